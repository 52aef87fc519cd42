"""Finds drivers, ours and other people's, through the `feltline.drivers` entry points."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoints, entry_points
from pathlib import Path
from typing import Any

from drivers.interface import AnyDriver
from engine.refusal import unknown


class NoDriver(LookupError):
    """No installed package offers a working driver of this name."""


@cache
def _installed() -> EntryPoints:
    return entry_points(group="feltline.drivers")


def driver_names() -> list[str]:
    return sorted(_installed().names)


def driver_type(name: str) -> type[AnyDriver]:
    if name not in _installed().names:
        raise NoDriver(unknown("driver", name, driver_names()))
    try:
        found: type[AnyDriver] = _installed()[name].load()
    except ImportError as error:
        raise NoDriver(f'driver "{name}" cannot be loaded ({error}): install it again') from error
    return found


def make_driver(name: str, settings: Mapping[str, Any], folder: Path = Path()) -> AnyDriver:
    """Raises NoDriver, ValidationError, or ValueError. Paths are relative to `folder`."""
    kind = driver_type(name)
    return kind(kind.settings_type.model_validate(dict(settings), context={"folder": folder}))
