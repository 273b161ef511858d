"""Turns a function into a program that `nimatron bot`, `grade` and `arena` can run."""

import os
import sys
from collections.abc import Callable
from typing import Any, TextIO

from nimatron._types import Move

# The parameters that a function may have, each with the field of the turn that it gets.
_FIELDS = {
    "legal": "legal",
    "players": "players",
    "time_left_ms": "time_left_ms",
    "clocks_ms": "clocks_ms",
    "game_code": "game",
    "ply": "ply",
    "seat": "seat",
}

_ADVICE = """\
This program is a bot, so Nimatron has to start it. Try one of these:
  nimatron grade -- {command}
  nimatron bot -- {command}"""


def run_program(choose: Callable[..., Move]) -> None:
    """Answer each turn with `choose(position)`, until there are no more turns.

    If `choose` has a parameter with one of these names, it is passed that too: `legal`, `players`,
    `time_left_ms`, `clocks_ms`, `game_code`, `ply` or `seat`.

    From this call on, whatever is printed goes to standard error.
    """
    # These take longer to import than the rest of the package, and the command needs none.
    import inspect
    import json
    import shlex
    import subprocess

    if sys.stdin.isatty():
        join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
        command = join([os.path.basename(sys.executable), *sys.orig_argv[1:]])
        print(_ADVICE.format(command=command), file=sys.stderr)
        return

    try:
        wanted = [name for name in inspect.signature(choose).parameters if name in _FIELDS]
    except ValueError:
        wanted = []  # A compiled function may have no signature.

    with _take_standard_output() as answers:
        for line in sys.stdin:
            turn = json.loads(line)
            fields = {name: turn.get(_FIELDS[name]) for name in wanted}
            move = choose(turn["position"], **fields)
            print(json.dumps(move, default=_plain), file=answers, flush=True)


def _take_standard_output() -> TextIO:
    """Keep standard output for the moves. Other text, a C library's too, goes to standard error."""
    # What was printed earlier then fares the same whether or not Python had buffered it.
    sys.stdout.flush()
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    return answers


def _plain(value: Any) -> Any:
    """A NumPy number or array as Python's own. Anything else is shown, for Nimatron to refuse."""
    return value.tolist() if hasattr(value, "tolist") else repr(value)
