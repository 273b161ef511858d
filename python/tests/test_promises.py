"""What the package has promised, pinned. The files in `promises/` are only ever added to."""

import inspect
import json
import pkgutil
from pathlib import Path

import pytest

import nimatron
import nimatron.envs

FOLDER = Path(__file__).parent / "promises"

# Each public name, with the parameters that it takes if it can be called.
NAMES = json.loads((FOLDER / "names.json").read_text())

# A position of each variant, with what each of its actions means, and how it is observed.
GAMES = [json.loads(line) for line in (FOLDER / "games.jsonl").read_text().splitlines()]


def parameters(function):
    """Each as its kind, its name and any default, such as `KEYWORD_ONLY players=2`."""
    found = inspect.signature(function).parameters.values()
    plain = [one.replace(annotation=one.empty) for one in found if one.name != "self"]
    return [f"{one.kind.name} {one}" for one in plain]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_there_and_takes_what_it_took(name):
    found = pkgutil.resolve_name(name)
    if NAMES[name] is None:
        return

    now = parameters(found)
    assert now[: len(NAMES[name])] == NAMES[name]
    assert all("=" in added for added in now[len(NAMES[name]) :])


def test_every_public_name_is_pinned():
    public = [f"nimatron.{name}" for name in nimatron.__all__]
    public += [f"nimatron.envs.{name}" for name in nimatron.envs.__all__]
    public += [f"nimatron.Game.{name}" for name in dir(nimatron.Game) if not name.startswith("_")]
    assert set(public) <= set(NAMES)


@pytest.mark.parametrize("pinned", GAMES, ids=lambda pinned: pinned["position"]["variant"])
def test_an_action_keeps_its_number_and_an_observation_its_order(pinned):
    game = nimatron.Game(pinned["position"])
    assert [game.move_of(action) for action in range(game.action_count)] == pinned["moves"]
    assert game.observation() == pinned["observation"]
    assert game.largest_observed == pinned["largest_observed"]
    assert nimatron.analyse(pinned["position"]).items() >= pinned["analysis"].items()


def test_every_variant_is_pinned():
    assert {pinned["position"]["variant"] for pinned in GAMES} == set(nimatron.VARIANTS)
