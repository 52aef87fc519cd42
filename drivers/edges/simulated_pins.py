"""Ways to play a simulated wheel into GPIO inputs: mock pins, or real outputs looped back."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from gpiozero import OutputDevice
from gpiozero.pins.mock import MockFactory, MockPin

from drivers.pins import SIMULATED_BOARDS
from firmware_bridge.edges import Edge


class _SensorPin(MockPin):  # type: ignore[misc]
    """Its sensor outweighs the pull resistor, and its edges carry the factory's time."""

    def _set_pull(self, value: str) -> None:
        self._pull = value

    def _call_when_changed(self) -> None:
        self._last_change = self.factory.ticks()
        super()._call_when_changed()


class SimulatedPins:
    """Mock pins of their own, on the wheel's clock. As on a Pi, unplugged leads float high."""

    def __init__(self, name: str, pins: Iterable[int]) -> None:
        self._name = name
        self._clock = 0.0
        self._factory = MockFactory(pin_class=_SensorPin)
        self._factory.ticks = lambda: self._clock
        self._pins = [self._factory.pin(pin) for pin in pins]
        self._plugged = False
        self._drive(0)
        SIMULATED_BOARDS[name] = self._factory

    def settings(self) -> dict[str, str]:
        return {"board": self._name}

    def plug(self, levels: int) -> None:
        self._plugged = True
        self._drive(levels)

    def unplug(self) -> None:
        self._plugged = False
        self._drive(0)

    def play(self, edges: Sequence[Edge], length: int, last: bool) -> None:
        start = self._clock
        for at, levels in edges if self._plugged else ():
            self._clock = start + at / 1e6
            self._drive(levels)
        self._clock = start + length / 1e6
        for pin in self._pins:
            pin.clear_states()

    def _drive(self, levels: int) -> None:
        for bit, pin in enumerate(self._pins):
            (pin.drive_low if levels >> bit & 1 else pin.drive_high)()


class LoopBack:
    """Spare outputs, wired to the inputs in place of the sensors. It plays at life speed."""

    def __init__(
        self, pins: Sequence[int], factory: Any = None, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        """`pins` are in the order of the driver's channels."""
        self._pins = pins
        self._factory = factory
        self._sleep = sleep
        self._outputs: list[Any] = []

    def settings(self) -> dict[str, str]:
        return {}

    def plug(self, levels: int) -> None:
        self.unplug()
        for pin in self._pins:
            self._outputs.append(OutputDevice(pin, active_high=False, pin_factory=self._factory))
        self._drive(levels)

    def unplug(self) -> None:
        while self._outputs:
            self._outputs.pop().close()

    def play(self, edges: Sequence[Edge], length: int, last: bool) -> None:
        # Lateness is never made up: a wheel that runs slow is more lifelike than one that jerks.
        done = 0
        for at, levels in edges:
            self._sleep((at - done) / 1e6)
            self._drive(levels)
            done = at
        self._sleep((length - done) / 1e6)

    def _drive(self, levels: int) -> None:
        for bit, output in enumerate(self._outputs):
            output.value = levels >> bit & 1
