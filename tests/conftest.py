import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Hypothesis also draws on the literals of whichever of our modules happen to be loaded. That would
# make a test's examples depend on the tests before it, and no setting turns it off.
providers._get_local_constants = providers.Constants


def pytest_runtest_setup(item):
    for mark in item.iter_markers("needs"):
        for program in mark.args:
            if shutil.which(program) is None:
                # CI installs every program, so there a missing one is a failure.
                (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {program} on PATH")
    for mark in item.iter_markers("shared"):
        if not (SHARED_DATA / mark.args[0]).is_dir():
            pytest.skip(f"needs the outside data set ../shared/data/{mark.args[0]}")


# Debian keeps mosquitto and ip here, off an ordinary user's PATH.
os.environ["PATH"] += os.pathsep + "/usr/sbin"


@pytest.fixture(scope="session")
def shared_data():
    """The outside data sets. Mark a test that uses them with `shared(folder)`."""
    return SHARED_DATA
