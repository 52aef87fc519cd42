"""The `buttons` driver: NEXT and UNDO, each a switch between a GPIO pin and ground."""

import queue
import struct
from collections.abc import Iterator
from typing import NamedTuple

from pydantic import Field

from drivers.controls.held import Held
from drivers.interface import Driver
from drivers.pins import Pin, PinSettings, opening
from drivers.readings import Reading
from drivers.simulation import Simulator
from engine.inputs import Next, Undo

_INPUTS: dict[str, Next | Undo] = {"next": Next(), "undo": Undo()}
_PACKED = struct.Struct("<d??")
_PRESSED_SECONDS, _IDLE_SECONDS = 0.01, 0.25
_SETTLE_SECONDS = 1


class ButtonSettings(PinSettings):
    next: Pin = Field(default=5, description="the GPIO number of the NEXT button")
    undo: Pin = Field(default=6, description="the GPIO number of the UNDO button")
    debounce_ms: int = Field(
        default=20, ge=1, le=200, description="how long a contact must hold steady to count"
    )

    def pins(self) -> dict[str, int]:
        return {"next": self.next, "undo": self.undo}


class Contacts(NamedTuple):
    """Which contacts are closed from this moment of the board's clock."""

    at: float
    next: bool
    undo: bool


class ButtonLink:
    def __init__(self, settings: ButtonSettings) -> None:
        import gpiozero

        self._edges: queue.SimpleQueue[tuple[float, str, bool]] = queue.SimpleQueue()
        self._closed: dict[str, bool] = {}
        self._changed_at = 0.0
        with opening(settings) as (self._factory, parts):
            self._began = self._factory.ticks()
            for name, pin in settings.pins().items():
                button = parts.enter_context(
                    gpiozero.DigitalInputDevice(pin, pull_up=True, pin_factory=self._factory)
                )
                self._closed[name] = button.is_active
                button.when_activated = lambda name=name: self._edge(name, True)
                button.when_deactivated = lambda name=name: self._edge(name, False)
            self._parts = parts.pop_all()
        self._first: Contacts | None = Contacts(0, **self._closed)

    def read(self) -> Contacts | None:
        """Each edge, and the passing of time while a contact is closed or has just opened."""
        if first := self._first:
            self._first = None
            return first
        pressed, quiet_at = any(self._closed.values()), self._clock()
        try:
            edge = self._edges.get(timeout=_PRESSED_SECONDS if pressed else _IDLE_SECONDS)
        except queue.Empty:
            settling = quiet_at - self._changed_at < _SETTLE_SECONDS
            return Contacts(quiet_at, **self._closed) if pressed or settling else None
        self._changed_at, name, closed = edge
        self._closed[name] = closed
        return Contacts(self._changed_at, **self._closed)

    def close(self) -> None:
        self._parts.close()

    def _edge(self, name: str, closed: bool) -> None:
        self._edges.put((self._clock(), name, closed))

    def _clock(self) -> float:
        return float(self._factory.ticks_diff(self._factory.ticks(), self._began))


class _Switch:
    """One contact, debounced. gpiozero's own debouncing differs from one back end to the next."""

    def __init__(self, closed: bool, at: float) -> None:
        self.down = closed
        self._closed, self._since = closed, at

    def is_pressed_by(self, closed: bool, at: float, steady_seconds: float) -> bool:
        was_down = self.down
        if at - self._since >= steady_seconds:
            self.down = self._closed
        if closed != self._closed:
            self._closed, self._since = closed, at
        return self.down and not was_down


class ButtonCodec:
    def __init__(self, debounce_ms: int) -> None:
        self._steady_seconds = debounce_ms / 1000
        self._switches: dict[str, _Switch] = {}
        self._held = Held("button")

    def feed(self, signal: Contacts | None, now: float) -> Iterator[Reading]:
        if signal is None:
            return
        for name, press in _INPUTS.items():
            closed = getattr(signal, name)
            # A button that is down when the device opens was not pressed for this round.
            switch = self._switches.setdefault(name, _Switch(closed, signal.at))
            if switch.is_pressed_by(closed, signal.at, self._steady_seconds):
                yield press
        down = [name for name, switch in self._switches.items() if switch.down]
        yield from self._held.watch(down, signal.at)


class Buttons(Driver[ButtonSettings, Contacts]):
    kind = "buttons"
    summary = "NEXT and UNDO buttons on GPIO pins"
    settings_type = ButtonSettings

    def open(self) -> ButtonLink:
        return ButtonLink(self.settings)

    def codec(self) -> ButtonCodec:
        return ButtonCodec(self.settings.debounce_ms)

    def pack(self, signal: Contacts) -> bytes:
        return _PACKED.pack(*signal)

    def unpack(self, packed: bytes) -> Contacts:
        return Contacts(*_PACKED.unpack(packed))

    @classmethod
    def simulator_type(cls) -> type[Simulator]:
        from drivers.controls.simulated_pins import ButtonsSimulator

        return ButtonsSimulator
