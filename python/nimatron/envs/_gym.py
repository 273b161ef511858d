"""The Gymnasium environment, in which one agent plays against a level."""

import warnings
from typing import Any, SupportsIndex, cast

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from nimatron._native import LEVELS, Game, is_solved
from nimatron._types import Position
from nimatron.envs._episode import METADATA, Episode, Observation

ID = "nimatron/Nim-v0"

_UNSOLVED = "This game is too large to solve, so the opponent moves at random until it is smaller."


def gym_env(
    position: Position,
    opponent: str = "hard",
    *,
    players: int = 2,
    seat: int | None = 0,
    render_mode: str | None = None,
) -> "NimGymEnv":
    """Return a Gymnasium environment in which a level plays every seat but the agent's.

    Seat 0 moves first, and with `seat=None` a seat is drawn for each game. The legal actions are
    in `info["action_mask"]`. The reward is 1 for a win, and -1 for a loss or an illegal action.
    """
    wrapped = gymnasium.make(
        ID,
        position=position,
        opponent=opponent,
        players=players,
        seat=seat,
        render_mode=render_mode,
    )
    return cast(NimGymEnv, wrapped.unwrapped)


class NimGymEnv(gymnasium.Env[Observation, Any]):
    """See `gym_env`."""

    metadata = METADATA
    action_space: "spaces.Discrete[np.int64]"

    def __init__(
        self,
        position: Position,
        opponent: str = "hard",
        *,
        players: int = 2,
        seat: int | None = 0,
        render_mode: str | None = None,
    ) -> None:
        self._episode = Episode(position, players, render_mode)
        if seat is not None and seat not in range(players):
            raise ValueError(f"The seat is None or a number from 0 to {players - 1}, not {seat!r}.")
        self._opponent = _read_level(opponent)
        if self._opponent != "easy" and not is_solved(position, players=players):
            warnings.warn(_UNSOLVED, stacklevel=2)

        self._chosen_seat = seat
        self._seat = 0
        self._is_running = False
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(self.game.action_count)
        self.observation_space = self._episode.observation_space()

    @property
    def game(self) -> Game:
        """The game in progress, which says what each action means. Move only through `step`."""
        return self._episode.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start again, from `options["position"]` if there is one, and play up to the agent's turn."""
        super().reset(seed=seed)
        self._episode.reset(options)
        if self._chosen_seat is None:
            self._seat = int(self.np_random.integers(self.game.players))
        else:
            self._seat = int(self._chosen_seat)
        self._is_running = True

        self._episode.show()
        self._play_opponents()
        return self._episode.observation(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("No game is in progress. Call reset to start one.")

        # If the opponents ended the game during reset, which has no reward, this step reports it.
        if not self._episode.is_over():
            self._episode.play(action)
            self._episode.show()
            self._play_opponents()

        terminated = self._episode.is_over()
        self._is_running = not terminated
        reward = self._episode.reward(self._seat)
        return self._episode.observation(), reward, terminated, False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask as booleans, under the name that sb3-contrib's MaskablePPO calls."""
        return self._episode.mask(self._seat).astype(np.bool_)

    def render(self) -> Any:
        return self._episode.render()

    def _play_opponents(self) -> None:
        while self.game.mover != self._seat and not self._episode.is_over():
            seed = self.np_random.bit_generator.random_raw()
            self.game.play(self.game.choose(self._opponent, seed=seed))
            self._episode.show()

    def _info(self) -> dict[str, Any]:
        info: dict[str, Any] = {"action_mask": self._episode.mask(self._seat), "seat": self._seat}
        if self._episode.illegal_move is not None:
            info["illegal_move"] = self._episode.illegal_move
        return info


def _read_level(name: str) -> str:
    """Return a level as `LEVELS` spells it. A wrong one is refused now, and not during a game."""
    level = str(name).strip().lower()
    if level not in LEVELS:
        raise ValueError(f'There is no level "{name}"; use easy, medium or hard.')
    return level


gymnasium.register(ID, entry_point=f"{__name__}:NimGymEnv")
