"""The shapes of the dicts that the package takes and returns."""

from typing import Any, TypedDict

Position = dict[str, Any]
"""Such as {"variant": "nim", "ending": "misere", "heaps": [3, 5, 7]}."""

Move = dict[str, Any]
"""Such as {"heap": 0, "take": 1}."""


class Preset(TypedDict):
    """A well-known game."""

    name: str
    title: str
    rules: str
    position: Position
    max_players: int


# Python 3.10 has no NotRequired, so the keys that may be absent have classes of their own.
class _AnalysisOptions(TypedDict, total=False):
    grundy: int
    grundy_unknown: bool
    more: bool


class Analysis(_AnalysisOptions):
    """Who wins a game of two with best play, and how."""

    mover_wins: bool
    winning_moves: list[Move]


class _ExplanationOptions(TypedDict, total=False):
    twist: dict[str, Any]
    winning: dict[str, Any]


class Explanation(_ExplanationOptions):
    """Why a position is won or lost."""

    mover_wins: bool
    summary: str
    reasons: list[str]
    figures: list[dict[str, Any]]
