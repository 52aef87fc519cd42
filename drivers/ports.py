"""The ports present on this machine, under names that survive a reboot where there are any."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Port(NamedTuple):
    link: str
    path: str


_PLACES = {
    "serial": ("serial/by-id/*", "serial/by-path/*", "serial[0-9]", "ttyUSB*", "ttyA*", "cu.*"),
    "keyboard": ("input/by-id/*-event-kbd", "input/by-path/*-event-kbd"),
    "camera": ("v4l/by-id/*-index0", "v4l/by-path/*-index0", "video[0-9]"),
    "i2c": ("i2c-*",),
    "gpio": ("gpiochip*",),
}
"""Where each kind of port shows under /dev, best name first."""


def ports_present(dev: Path = Path("/dev")) -> Iterator[Port]:
    """Each device once. Twins share a by-id name, so the second shows under by-path."""
    listed: set[Path] = set()
    for link, patterns in _PLACES.items():
        for path in (path for pattern in patterns for path in sorted(dev.glob(pattern))):
            if path.resolve() not in listed:
                listed.add(path.resolve())
                yield Port(link, str(path))
