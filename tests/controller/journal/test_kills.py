"""A slice of the benchmark. It forks, so it needs a process of its own."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.needs("mosquitto")


def test_thirty_kills_across_the_games_lose_and_double_nothing(pytestconfig):
    command = [sys.executable, "-m", "benchmarks.kills", "--kills", "30"]
    ended = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    assert "| All | 30 |" in ended.stdout
