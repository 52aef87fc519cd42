"""Simulated pins and buses, by name. Unlike a serial port, they cannot be reached by a path."""

from typing import Any

from drivers.interface import DeviceError

attached: dict[str, Any] = {}


def simulated(name: str) -> Any:
    try:
        return attached[name]
    except KeyError:
        raise DeviceError(
            f'no simulator "{name}" runs in this process: remove the `simulator` setting'
        ) from None
