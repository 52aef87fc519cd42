import pytest

from tests.rigs.hub import LocalHub, event_text

TABLES = {"r1": "roulette", "b1": "blackjack"}


@pytest.fixture
def hub(tmp_path):
    """Mark a test that uses this with `needs("mosquitto")`."""
    running = LocalHub(tmp_path, event_text(TABLES)).start()
    yield running
    running.close()
