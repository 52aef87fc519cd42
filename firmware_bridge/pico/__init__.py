"""The files that go on the board. They run under MicroPython, which has no `typing`."""
