"""Finds drivers, ours and other people's, through the `feltline.drivers` entry points."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoints, entry_points
from pathlib import Path
from typing import Any

from drivers.interface import AnyDriver, Driver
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
        found = _installed()[name].load()
    except Exception as error:  # Importing a plug-in runs its code, which may raise anything.
        raise NoDriver(f'driver "{name}" cannot be loaded ({error}): install it again') from error
    if not (isinstance(found, type) and issubclass(found, Driver)):
        raise NoDriver(f'driver "{name}" is not a subclass of Driver: tell its author')
    lacking = [part for part in ("kind", "summary", "settings_type") if not hasattr(found, part)]
    if lacking := lacking + sorted(found.__abstractmethods__):
        raise NoDriver(f'driver "{name}" lacks {", ".join(lacking)}: tell its author')
    return found


def make_driver(name: str, settings: Mapping[str, Any], folder: Path = Path()) -> AnyDriver:
    """Raises NoDriver, ValidationError, or ValueError. Paths are relative to `folder`."""
    kind = driver_type(name)
    return kind(kind.settings_type.model_validate(dict(settings), context={"folder": folder}))
