"""A real driver running against its simulator, with everything that it reports kept."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self, TypeVar

from drivers.readings import Reading
from drivers.registry import NoDriver, driver_type, make_driver
from drivers.runner import Runner
from drivers.waiting import wait_until

_Kind = TypeVar("_Kind")


class Bench:
    """`options` go to the simulator: `seed`, `pace` and `fault`."""

    def __init__(
        self, name: str, folder: Path, wanted: Mapping[str, Any] | None = None, **options: Any
    ) -> None:
        simulator_type = driver_type(name).simulator_type()
        if simulator_type is None:
            raise NoDriver(f'driver "{name}" has no simulator: define `simulator_type`')
        self.simulator = simulator_type(folder, wanted, **options)
        self.driver = make_driver(name, self.simulator.settings())
        self.readings: list[Reading] = []
        self.runner = Runner(self.driver, self.readings.append)
        self._running = ExitStack()

    def __enter__(self) -> Self:
        self._running.enter_context(self.simulator)
        self._running.enter_context(self.runner)
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def of(self, kind: type[_Kind]) -> list[_Kind]:
        """The readings of this kind so far."""
        return [reading for reading in self.readings if isinstance(reading, kind)]

    def wait_until(self, condition: Callable[[], object], seconds: float = 60) -> None:
        """Raises TimeoutError."""
        if not wait_until(condition, seconds):
            latest = ", ".join(f"{reading!r:.200}" for reading in self.readings[-10:])
            raise TimeoutError(f"not seen in {seconds} s; the last readings were [{latest}]")

    def wait_for(self, kind: type[_Kind], count: int = 1) -> list[_Kind]:
        """The readings of this kind, once there are at least `count`."""
        self.wait_until(lambda: len(self.of(kind)) >= count)
        return self.of(kind)
