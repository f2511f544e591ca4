import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import pmsim

ROOT = Path(__file__).resolve().parents[2]
FLOOR = {
    "brushes": [{"name": "floor", "mins": [-100000, -100000, -16], "maxs": [100000, 100000, 0]}],
    "player": {"feet": [0, 0, 0]},
}


@pytest.fixture(autouse=True)
def at_the_root(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture
def floor():
    return pmsim.load(FLOOR)


@pytest.fixture
def program():
    """Runs the program, and returns what it printed."""

    def run(*arguments, input="", stream="stdout"):
        done = subprocess.run([os.environ["PMSIM"], *map(str, arguments)], input=input, text=True, capture_output=True)
        return getattr(done, stream)

    return run


@pytest.fixture
def apart():
    """Runs a script in a process of its own, in which `floor` is loaded. It must end well, and say nothing aside."""

    def run(script):
        text = f"import pmsim, numpy as np\nFLOOR = {FLOOR}\nfloor = pmsim.load(FLOOR)\n" + textwrap.dedent(script)
        command = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", text]
        done = subprocess.run(command, text=True, capture_output=True, timeout=120)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run
