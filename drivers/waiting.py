"""Waits for what another thread, a device or a person will bring about."""

import time
from collections.abc import Callable

_GLANCE_SECONDS = 0.005


def wait_until(condition: Callable[[], object], seconds: float) -> bool:
    """Whether the condition came true in time."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(_GLANCE_SECONDS)
    return True
