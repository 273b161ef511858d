"""The functions on dicts. The engine has its own tests, so these are about the way to it."""

import copy
import doctest
import json
import random
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import nimatron

CLASSIC = {"variant": "nim", "ending": "misere", "heaps": [3, 5, 7]}
OVER = {"variant": "nim", "ending": "misere", "heaps": [0]}
TOO_HARD = {
    "variant": "sum",
    "ending": "misere",
    "parts": [{"variant": "kayles", "heaps": [30]}, {"variant": "greedy", "heaps": [40, 70]}],
}
POSITIONS = {preset["name"]: preset["position"] for preset in nimatron.presets()}
each_position = pytest.mark.parametrize("position", POSITIONS.values(), ids=POSITIONS)


def nim(heaps):
    return {"variant": "nim", "ending": "normal", "heaps": heaps}


def holding_itself():
    heaps = []
    heaps.append(heaps)
    return heaps


def test_the_presets_have_every_variant():
    assert {position["variant"] for position in POSITIONS.values()} == set(nimatron.VARIANTS)


def test_a_preset_takes_changes():
    changed = nimatron.preset("Fibonacci", heaps=(30,), ending="misere")
    assert changed == {"variant": "fibonacci", "ending": "misere", "heaps": [30], "limit": 29}


@each_position
def test_the_answers_are_those_of_the_command(position, run):
    solved = json.loads(
        run("nimatron", "solve", "--json", "--position", json.dumps(position)).stdout
    )
    assert nimatron.explain(position) == solved.pop("explanation")
    del solved["position"]
    assert nimatron.analyse(position) == solved


@each_position
def test_hard_wins_a_won_game_and_changes_no_dict(position):
    hards_turn = nimatron.analyse(position)["mover_wins"]
    for seed in range(1000):
        move = nimatron.choose(position, "hard" if hards_turn else "easy", seed=seed)
        assert move in nimatron.legal_moves(position)

        before = copy.deepcopy(position)
        after = nimatron.play(position, move)
        assert position == before
        if nimatron.is_over(after):
            break
        position = after
        hards_turn = not hards_turn

    assert nimatron.legal_moves(after) == []
    assert hards_turn == (position["ending"] == "normal")


def test_the_levels_are_ever_more_often_right():
    position = nim([4, 9])

    def wins(level):
        moves = [nimatron.choose(position, level, seed=seed) for seed in range(200)]
        return moves.count({"heap": 1, "take": 5})

    assert nimatron.LEVELS == ("easy", "medium", "hard")
    assert wins("easy") < 50 < wins("medium") < wins("hard") == 200


def test_a_seed_or_the_random_module_decides_a_move():
    position = nim([10**15])
    assert nimatron.choose(position, "easy", seed=7) == nimatron.choose(position, "easy", seed=7)

    random.seed(1)
    first, second = nimatron.choose(position, "easy"), nimatron.choose(position, "easy")
    random.seed(1)
    assert nimatron.choose(position, "easy") == first != second


def test_only_a_deal_draws_from_the_random_module():
    random.seed(1)
    state = random.getstate()
    nimatron.presets()
    nimatron.preset("classic")
    assert random.getstate() == state

    deals = [nimatron.preset("random"), nimatron.preset("random")]
    random.seed(1)
    assert nimatron.preset("random") == deals[0] != deals[1]


def test_three_players_have_another_verdict():
    assert not nimatron.explain(nim([2, 2]))["mover_wins"]
    assert nimatron.explain(nim([1, 1, 1]))["mover_wins"]
    assert not nimatron.explain(nim([1, 1, 1]), players=3)["mover_wins"]


def test_huge_heaps_are_exact():
    most = 2**53 - 1
    assert nimatron.analyse(nim([most, 1]))["winning_moves"] == [{"heap": 0, "take": most - 1}]
    assert nimatron.legal_ranges(nim([most])) == [{"heap": 0, "take": [1, most]}]


def test_numpy_values_are_read():
    move = {"heap": np.int8(1), "take": np.uint64(2)}
    assert nimatron.play(nim(np.array([3, 5])), move) == nim([3, 3])


def test_a_game_that_is_too_hard_says_so_and_can_still_be_played():
    assert nimatron.is_solved(CLASSIC)
    assert not nimatron.is_solved(TOO_HARD)
    assert nimatron.choose(TOO_HARD) in nimatron.legal_moves(TOO_HARD)


REFUSALS = {
    "Row 1 has only 3 stones; you asked for 4.": lambda: nimatron.play(
        CLASSIC, {"heap": 0, "take": 4}
    ),
    'The move needs "take".': lambda: nimatron.play(CLASSIC, {"heap": 0}),
    "A move must be a dict, not tuple.": lambda: nimatron.play(CLASSIC, (0, 1)),
    "A position must be a dict, not NoneType.": lambda: nimatron.analyse(None),
    'This position has no field "k"': lambda: nimatron.analyse(CLASSIC | {"k": 2}),
    'This position has no field "1"': lambda: nimatron.analyse(CLASSIC | {1: 2}),
    'There is no variant "chess"': lambda: nimatron.is_over(CLASSIC | {"variant": "chess"}),
    "to 9007199254740991, not -1.": lambda: nimatron.analyse(nim([-1])),
    "to 9007199254740991, not 1.5.": lambda: nimatron.analyse(nim([1.5])),
    "to 9007199254740991, not true.": lambda: nimatron.analyse(nim([True])),
    "to 9007199254740991, not 1e+30.": lambda: nimatron.analyse(nim([10**30])),
    "numbers and text, not set.": lambda: nimatron.analyse(nim({1, 2})),
    "nested too deeply.": lambda: nimatron.analyse(nim(holding_itself())),
    "it is too large to search.": lambda: nimatron.analyse(TOO_HARD),
    "more than 100000 moves": lambda: nimatron.legal_moves(nim([10**15])),
    'There is no preset "chess"': lambda: nimatron.preset("chess"),
    'has no "k" to set.': lambda: nimatron.preset("classic", k=2),
    'no level "best"; use easy, medium or hard.': lambda: nimatron.choose(CLASSIC, "best"),
    "there is no move to choose.": lambda: nimatron.choose(OVER),
    "A seed is a whole number": lambda: nimatron.choose(CLASSIC, seed=-1),
    "The number of players is": lambda: nimatron.choose(CLASSIC, players="3"),
    "for 2 to 20 players, not 21.": lambda: nimatron.explain(CLASSIC, players=21),
}


@pytest.mark.parametrize("sentence", REFUSALS)
def test_bad_input_is_a_plain_value_error(sentence):
    with pytest.raises(ValueError) as refusal:
        REFUSALS[sentence]()
    assert refusal.type is ValueError
    assert sentence in str(refusal.value)


SEARCHED = {"variant": "octal", "code": "0.137", "ending": "misere", "heaps": [25]}
SEARCHES = [nimatron.analyse, nimatron.explain, nimatron.choose, nimatron.is_solved]


@pytest.mark.parametrize("search", SEARCHES)
def test_another_thread_runs_during_a_search(search):
    may_run = threading.Event()
    has_run = threading.Event()
    other = threading.Thread(target=lambda: may_run.wait() and has_run.set())
    other.start()

    # With so long an interval, a thread runs only if this one lets go of the GIL.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        may_run.set()
        ran_meanwhile = any(search(SEARCHED) and has_run.is_set() for _ in range(1000))
    finally:
        sys.setswitchinterval(interval)
    other.join()
    assert ran_meanwhile


def test_the_examples_in_the_docs_are_right():
    manual = Path(__file__).parents[2] / "docs/python.md"
    blocks = manual.read_text(encoding="utf-8").replace("```\n", "\n")
    examples = doctest.DocTestParser().get_doctest(blocks, {}, manual.name, str(manual), 0)

    for results in [doctest.testmod(nimatron), doctest.DocTestRunner().run(examples)]:
        assert results.attempted > 0
        assert results.failed == 0
