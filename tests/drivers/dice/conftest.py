from random import Random

import pytest

from benchmarks.dice_throws import Watch
from drivers.dice.reader import DiceReader
from drivers.dice.simulator.stage import Stage


@pytest.fixture(scope="session")
def reader():
    return DiceReader()


@pytest.fixture
def stage():
    return Stage(Random(1))


@pytest.fixture
def watch(reader):
    """Shows acts to one codec, and gives the rolls and doubts that they caused."""
    watching = Watch(reader)
    return lambda *acts: [call for _, call in watching.calls(*acts)]
