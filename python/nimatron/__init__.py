"""Nim and its family: the rules, an exact solver, explanations and computer players.

A position and a move are dicts, as Nimatron's protocol writes them. Heaps count from 0.

>>> position = {"variant": "nim", "ending": "normal", "heaps": [3, 4, 5]}
>>> analyse(position)["winning_moves"]
[{'heap': 0, 'take': 2}]
>>> play(position, {"heap": 0, "take": 2})["heaps"]
[1, 4, 5]

Bad input raises ValueError. The environments for reinforcement learning are in `nimatron.envs`.
"""

from nimatron._native import (
    LEVELS,
    MAX_ACTIONS,
    VARIANTS,
    Game,
    __version__,
    analyse,
    choose,
    explain,
    is_over,
    is_solved,
    legal_moves,
    legal_ranges,
    play,
    preset,
    presets,
    render,
)
from nimatron._program import run_program
from nimatron._types import Analysis, Explanation, Move, Position, Preset

__all__ = [
    "LEVELS",
    "MAX_ACTIONS",
    "VARIANTS",
    "Analysis",
    "Explanation",
    "Game",
    "Move",
    "Position",
    "Preset",
    "__version__",
    "analyse",
    "choose",
    "explain",
    "is_over",
    "is_solved",
    "legal_moves",
    "legal_ranges",
    "play",
    "preset",
    "presets",
    "render",
    "run_program",
]
