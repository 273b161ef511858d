"""The PettingZoo environment, in which every seat is an agent."""

from typing import Any, SupportsIndex, cast

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from nimatron._native import Game
from nimatron._types import Position
from nimatron.envs._episode import METADATA, Episode, Mask, Observation, agent_name

MaskedObservation = dict[str, Observation | Mask]


def aec_env(position: Position, *, players: int = 2, render_mode: str | None = None) -> "NimAECEnv":
    """Return a PettingZoo environment whose agents, `player_0` and on, move in turn.

    An observation is a dict of `observation` and `action_mask`. At the end each winner gets 1 and
    each loser -1. An illegal action ends the game, with -1 for its player and 0 for the others.
    """
    return NimAECEnv(position, players=players, render_mode=render_mode)


class NimAECEnv(AECEnv[str, MaskedObservation, Any]):
    """See `aec_env`."""

    metadata = METADATA | {"name": "nimatron_v0", "is_parallelizable": False}

    def __init__(
        self, position: Position, *, players: int = 2, render_mode: str | None = None
    ) -> None:
        self._episode = Episode(position, players, render_mode)
        self.render_mode = render_mode
        self._seats = {agent_name(seat): seat for seat in range(players)}
        self.possible_agents = list(self._seats)

        actions = self.game.action_count
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._seats}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._seats}
        self._seat_agents()

    @property
    def game(self) -> Game:
        """The game in progress, which says what each action means. Move only through `step`."""
        return self._episode.game

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return cast("spaces.Discrete[np.int64]", self.action_spaces[agent])

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start again, from `options["position"]` if there is one.

        The game has no chance in it, so a seed only decides what the action spaces sample.
        """
        self._episode.reset(options)
        if seed is not None:
            seeds = np.random.SeedSequence(seed).generate_state(len(self._seats))
            for space, own_seed in zip(self.action_spaces.values(), seeds, strict=True):
                space.seed(int(own_seed))
        self._seat_agents()
        self._episode.show()

    def observe(self, agent: str) -> MaskedObservation:
        return {
            "observation": self._episode.observation(),
            "action_mask": self._episode.mask(self._seats[agent]),
        }

    def step(self, action: SupportsIndex | None) -> None:
        if not self.agents:
            raise ValueError("The game is over. Call reset to start another.")
        if self._episode.is_over():
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"The game is not over, so {self.agent_selection} needs an action.")

        self._episode.play(action)
        self.agent_selection = self.possible_agents[self.game.mover]
        if self._episode.is_over():
            self._end()
        self._episode.show()

    def render(self) -> str | None:
        return self._episode.render()

    def close(self) -> None:
        """There is nothing to close."""

    def _new_observation_space(self) -> spaces.Space[Any]:
        mask = spaces.Box(0, 1, (self.game.action_count,), np.int8)
        return spaces.Dict(observation=self._episode.observation_space(), action_mask=mask)

    def _seat_agents(self) -> None:
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def _end(self) -> None:
        self.terminations = dict.fromkeys(self.agents, True)
        self.rewards = {agent: self._episode.reward(seat) for agent, seat in self._seats.items()}
        self._accumulate_rewards()
        if self._episode.illegal_move is not None:
            self.infos[self.agent_selection] = {"illegal_move": self._episode.illegal_move}
