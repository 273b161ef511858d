"""`run_program`, and the example that uses it."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

PYTHON = "python" if sys.platform == "win32" else "python3"
EXAMPLE = Path(__file__).parents[2] / "examples/q_learning.py"
TURN = {
    "position": {"variant": "nim", "ending": "normal", "heaps": [3, 5]},
    "legal": [{"heap": 0, "take": [1, 3]}, {"heap": 1, "take": [1, 5]}],
    "players": 2,
    "time_left_ms": 10_000,
    "game": "K7QF2M",
    "ply": 4,
    "seat": 0,
}


def program(code):
    Path("bot.py").write_text(f"import nimatron\n{code}\n")
    return [PYTHON, "bot.py"]


def test_the_grader_finds_the_hard_level_perfect(run):
    bot = program("nimatron.run_program(nimatron.choose)")
    graded = run("nimatron", "grade", "--json", "--variant", "nim,wythoff", "--", *bot)
    assert json.loads(graded.stdout)["perfect"]


def test_the_arena_runs_it(run):
    bot = program("nimatron.run_program(nimatron.choose)")
    arena = run("nimatron", "arena", "--json", "easy", " ".join(bot))
    first, second = json.loads(arena.stdout)["standings"]
    assert (first["name"], second["name"]) == ("bot", "easy")


def test_what_it_prints_is_not_taken_for_a_move(run):
    bot = program("""
import os, numpy
def choose(position):
    print("thinking")
    os.write(1, b"a library's note")
    return {"heap": numpy.int64(1), "take": 2}
nimatron.run_program(choose)""")
    ran = run(*bot, input=f"{json.dumps(TURN)}\n" * 2)
    assert ran.stdout == '{"heap": 1, "take": 2}\n' * 2
    assert ran.stderr == "thinking\na library's note" * 2


def test_any_callable_gets_the_fields_that_it_names(run):
    bot = program("""
class Bot:
    def __call__(self, board, ply, *, clocks_ms, game_code="", game="its own"):
        return [board["heaps"], ply, clocks_ms, game_code, game]
nimatron.run_program(Bot())""")
    answer = json.loads(run(*bot, input=json.dumps(TURN)).stdout)
    assert answer == [[3, 5], 4, None, "K7QF2M", "its own"]


def test_a_callable_with_no_signature_gets_the_position(run):
    bot = program("nimatron.run_program(dict)")
    assert json.loads(run(*bot, input=json.dumps(TURN)).stdout) == TURN["position"]


def test_its_exception_reaches_the_grader(run):
    bot = program("nimatron.run_program(lambda position: position['stones'])")
    graded = run("nimatron", "grade", "--position", json.dumps(TURN["position"]), "--", *bot)
    assert graded.returncode == 1
    assert "KeyError: 'stones'" in graded.stdout + graded.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no openpty")
def test_at_a_terminal_it_says_how_to_run_it(start):
    ours, theirs = os.openpty()
    bot = start(*program("nimatron.run_program(print)"), stdin=theirs, stderr=subprocess.PIPE)
    assert "nimatron grade -- python3 bot.py\n" in bot.communicate(timeout=60)[1]
    os.close(ours)
    os.close(theirs)


def test_the_example_learns_and_then_plays_on_a_server(server, start, run):
    assert len(EXAMPLE.read_text().splitlines()) < 60

    flags = [server.address, "--preset", "marienbad", "--games", "2"]
    start("nimatron", "bot", *flags, "--level", "easy")
    played = run("nimatron", "bot", *flags, "--timeout", "2m", "--", sys.executable, EXAMPLE)
    assert played.returncode == 0
    assert re.search(r"it keeps (\d+) of \1 won positions", played.stderr)

    history = run("nimatron", "history", server.address, "--name", "q_learning", "--json")
    assert history.stdout.count('"no_moves"') == 2
