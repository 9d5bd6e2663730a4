import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import mazeway

ROOT = Path(__file__).parents[2]


@pytest.fixture
def examples():
    return ROOT / "examples"


@pytest.fixture
def command():
    """Runs the command that MAZEWAY_COMMAND names, or the one on the PATH, for its output."""
    program = os.environ.get("MAZEWAY_COMMAND") or shutil.which("mazeway")
    if program is None:
        pytest.skip("set MAZEWAY_COMMAND to compare with the command")

    def run(*arguments):
        ran = subprocess.run([program, *map(str, arguments)], capture_output=True, text=True)
        assert ran.returncode in (0, 1), ran.stderr
        return [*map(json.loads, ran.stdout.splitlines())] if "--json" in arguments else ran.stdout

    return run


@pytest.fixture
def hall():
    """Its routes from corner to corner take minutes to count."""
    return mazeway.parse("S" + "." * 17 + "\n" + ("." * 18 + "\n") * 16 + "." * 17 + "D")


@pytest.fixture
def room():
    return mazeway.Maze(open=np.ones((4, 5), bool))
