import time


def eventually(condition, seconds=60):
    """Wait for something that no reading announces."""
    give_up_at = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < give_up_at, f"not so after {seconds} s"
        time.sleep(0.005)
