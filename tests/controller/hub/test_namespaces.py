import subprocess
import sys
from pathlib import Path

import pytest

from tests.controller.hub.bad_night import ISOLATED

LONGER_THAN_THE_KEEPALIVE = "12"


@pytest.mark.needs("mosquitto", "unshare", "nsenter", "ip")
@pytest.mark.timeout(400)
def test_the_hub_ends_a_bad_night_with_each_result_exactly_once():
    if subprocess.run([*ISOLATED, "ip", "link", "add", "switch", "type", "bridge"]).returncode:
        pytest.skip("needs permission to make network namespaces")
    command = [sys.executable, "-m", "tests.controller.hub.bad_night", LONGER_THAN_THE_KEEPALIVE]
    night = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)
    assert "each recorded exactly once" in night.stdout, night.stderr
