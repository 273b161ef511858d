"""The tests run against the installed package, and never touch the user's own Nimatron folder."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(sys.executable).parent


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("NIMATRON_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("NIMATRON_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PATH", str(SCRIPTS), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run():
    """Runs a command to its end."""

    def run(*words, input=""):
        return subprocess.run(
            words, input=input, capture_output=True, encoding="utf-8", timeout=120, check=False
        )

    return run


@pytest.fixture
def start():
    """Starts a command, which is killed after the test."""
    started = []

    def start(*words, **settings):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        started.append(subprocess.Popen(words, **pipes | settings))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def server(start):
    """A server on loopback, which has its `address` as an attribute."""
    process = start("nimatron", "serve", "--listen", "127.0.0.1:0")
    process.address = process.stdout.readline().removeprefix("listening on ").strip()
    return process
