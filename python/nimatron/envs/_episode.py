"""What the two environments share: one game, as arrays, rewards and text."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from nimatron._native import Game, render
from nimatron._types import Position

Observation = NDArray[np.int64]
Mask = NDArray[np.int8]

METADATA: dict[str, Any] = {"render_modes": ["ansi", "human"], "render_fps": 1}

WIN = 1.0
LOSS = -1.0


class Episode:
    """A game that an illegal action ends, as a loss for its player."""

    def __init__(self, position: Position, players: int, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f'There is no render mode "{render_mode}"; use ansi or human.')
        self.game = Game(position, players=players)
        self.render_mode = render_mode
        # Why the mover's action was illegal, if it was.
        self.illegal_move: str | None = None

    def reset(self, options: dict[str, Any] | None) -> None:
        self.game.reset((options or {}).get("position"))
        self.illegal_move = None

    def play(self, action: SupportsIndex) -> None:
        self._check_is_action(action)
        try:
            self.game.play(action)
        except ValueError as refusal:
            self.illegal_move = str(refusal)

    def is_over(self) -> bool:
        return self.illegal_move is not None or self.game.is_over()

    def reward(self, seat: int) -> float:
        if self.illegal_move is not None:
            return LOSS if seat == self.game.mover else 0.0
        if not self.game.is_over():
            return 0.0
        return WIN if seat in self.game.winners() else LOSS

    def observation_space(self) -> spaces.Space[Any]:
        length = len(self.game.observation())
        return spaces.Box(0, self.game.largest_observed, (length,), np.int64)

    def observation(self) -> Observation:
        return np.array(self.game.observation(), np.int64)

    def mask(self, seat: int) -> Mask:
        """A 1 for each action that this seat may play now."""
        mask = np.zeros(self.game.action_count, np.int8)
        if seat == self.game.mover and self.illegal_move is None:
            mask[self.game.legal_actions()] = 1
        return mask

    def render(self) -> str | None:
        """Return the text in the mode "ansi", and print it in the mode "human"."""
        if self.render_mode == "ansi":
            return self._text()
        if self.render_mode == "human":
            print(self._text(), end="\n\n")
        return None

    def show(self) -> None:
        """The mode "human" shows every position without being asked."""
        if self.render_mode == "human":
            self.render()

    def _check_is_action(self, action: SupportsIndex) -> None:
        """Raise for a value outside the action space, which is a bug and not an illegal move.

        `Game.play` raises the same error for both, but `move_of` raises only for this.
        """
        self.game.move_of(action)

    def _text(self) -> str:
        mover = agent_name(self.game.mover)
        if self.illegal_move is not None:
            status = f"{mover} has lost by an illegal move. {self.illegal_move}"
        elif self.game.is_over():
            status = f"Won by {', '.join(map(agent_name, self.game.winners()))}."
        else:
            status = f"{mover} is to move."
        return f"{render(self.game.position)}\n{status}"


def agent_name(seat: int) -> str:
    return f"player_{seat}"
