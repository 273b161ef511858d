"""The `nimatron` command that the wheel carries, wherever Python could make it differ."""

import json
import os
import select
import signal
import sys
import urllib.request
from pathlib import Path

import pytest

import nimatron

termios = pytest.importorskip("termios")

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it is only so on Linux")


class Terminal:
    """A command with a terminal of its own, in which Ctrl-C is a key."""

    def __init__(self, start, *words):
        self.ours, self.theirs = os.openpty()
        self.first_settings = termios.tcgetattr(self.theirs)
        on_terminal = {"stdin": self.theirs, "stdout": self.theirs, "stderr": self.theirs}
        size = ["sh", "-c", 'stty rows 24 cols 80 && exec "$@"', "sh"]
        self.process = start("setsid", "--ctty", *size, *words, **on_terminal)
        self.shown = b""

    def wait_for(self, text):
        while text.encode() not in self.shown:
            assert select.select([self.ours], [], [], 60)[0], self.shown
            self.shown += os.read(self.ours, 65536)

    def type(self, keys):
        os.write(self.ours, keys.encode())


@pytest.fixture
def terminal(start, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    opened = []

    def terminal(*words):
        opened.append(Terminal(start, *words))
        return opened[-1]

    yield terminal
    for each in opened:
        os.close(each.ours)
        os.close(each.theirs)


def test_it_has_the_name_and_the_statuses_of_the_program(run):
    assert run("nimatron", "--version").stdout.startswith(f"nimatron {nimatron.__version__} ")
    assert "Usage: nimatron" in run("nimatron", "--help").stdout
    assert run("nimatron", "solve", "3", "5").returncode == 0
    assert run("nimatron", "solve", "--batch", "no-such-file").returncode == 1
    assert run("nimatron", "bot", "--heaps", "x").returncode == 2


def test_it_runs_with_its_streams_closed(run):
    assert run("sh", "-c", "nimatron solve 3 5 <&- >&- 2>&-").returncode == 0


@on_linux
def test_an_argument_need_not_be_unicode(run):
    name = os.fsdecode(b"caf\xe9.txt")
    Path(name).write_text("3 5 7\n")
    assert json.loads(run("nimatron", "solve", "--batch", name).stdout)["mover_wins"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_hosts_a_game_and_stops_cleanly(stop, server, start):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://{server.address}/") as page:
        assert b"Nimatron" in page.read()

    flags = ["bot", server.address, "--games", "1", "--name"]
    bots = [start("nimatron", *flags, name) for name in ["ann", "bob"]]
    assert [bot.wait(60) for bot in bots] == [0, 0]

    server.send_signal(stop)
    assert server.wait(60) == 0


@on_linux
def test_ctrl_c_ends_a_command_that_does_not_listen_for_it(terminal):
    batch = terminal("nimatron", "solve", "--batch", "-")
    batch.type("3 5 7\n3 5 6\n")
    batch.wait_for("mover_wins")
    batch.type("\x03")
    assert batch.process.wait(60) == -signal.SIGINT


@on_linux
def test_the_full_screen_gives_the_terminal_back(terminal):
    screen = terminal("nimatron")
    screen.wait_for("computer")
    assert termios.tcgetattr(screen.ours) != screen.first_settings

    screen.type("\x03")
    assert screen.process.wait(60) == 0
    assert termios.tcgetattr(screen.ours) == screen.first_settings


@on_linux
@pytest.mark.parametrize(
    ("variables", "is_ascii"),
    [
        ({"LANG": "C"}, True),
        ({"LC_CTYPE": "C"}, True),
        ({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, False),
    ],
)
def test_the_users_locale_decides_what_is_drawn(variables, is_ascii, terminal, monkeypatch):
    for name in ["LC_ALL", "LC_CTYPE", "LANG"]:
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)

    screen = terminal("nimatron")
    screen.wait_for("quit")
    assert screen.shown.isascii() == is_ascii


@on_linux
def test_the_sandbox_holds_and_its_helpers_import_nothing_that_was_handed_in(run, tmp_path):
    escaped = tmp_path / "escaped"
    escape = f"open({str(escaped)!r}, 'w')"
    submission = Path("handed-in/ann")
    submission.mkdir(parents=True)
    for module in ["nimatron", "signal", "sitecustomize"]:
        (submission / f"{module}.py").write_text(escape)

    (submission / "bot.py").write_text(f"""
import json
try:
    {escape}
except PermissionError:
    print(json.dumps(json.loads(input())["legal"][0] | {{"take": 1}}))
""")
    graded = run("nimatron", "grade", "--each", "handed-in", "--json", "--time-limit", "1s")
    legal_moves = json.loads(graded.stdout)["categories"][0]
    assert legal_moves["passed"] == legal_moves["tried"] > 1
    assert not escaped.exists()


@on_linux
def test_a_sandboxed_program_does_not_inherit_the_signal_that_python_ignores(run):
    Path("handed-in").mkdir()
    Path("handed-in/ann.sh").write_text("grep SigIgn /proc/self/status >&2; exit 1")
    graded = run("nimatron", "grade", "--each", "handed-in", "--json")
    [line] = json.loads(graded.stdout)["problem"]["output"]
    ignored = int(line[-16:], 16)
    bit = 1 << (signal.SIGXFSZ - 1)
    assert not ignored & bit
