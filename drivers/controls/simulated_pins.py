"""Simulated buttons and lamps, each on a board of gpiozero's mock pins that is its own."""

import threading
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar

from gpiozero.pins.mock import MockFactory, MockPin

from drivers.controls.buttons import ButtonSettings
from drivers.controls.lamps import LampSettings
from drivers.pins import SIMULATED_BOARDS
from drivers.simulation import PATIENCE_SECONDS, Deed, Simulator
from drivers.waiting import wait_until
from engine.inputs import Next, Undo

_REACH_SECONDS = 0.2


class _Pin(MockPin):  # type: ignore[misc]
    shorted = False
    """A pin that is shorted to ground stays low, whatever its pull-up."""

    def drive_high(self) -> None:
        if not self.shorted:
            super().drive_high()


class _Board(MockFactory):  # type: ignore[misc]
    """Its clock can be stepped by hand, so that a busy machine never stretches a bounce."""

    def __init__(self) -> None:
        super().__init__(pin_class=_Pin)
        self._ahead = 0.0
        self._stopped_at: float | None = None
        self._lock = threading.Lock()

    def ticks(self) -> float:
        with self._lock:
            return (self._stopped_at or time.monotonic()) + self._ahead

    def step(self, seconds: float) -> None:
        self._ahead += seconds

    @contextmanager
    def clock_stopped(self) -> Iterator[None]:
        with self._lock:
            self._stopped_at = time.monotonic()
        try:
            yield
        finally:
            self._stopped_at = None


class _PinSimulator(Simulator):
    unplug_shows = False

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._name = f"board-{uuid.uuid4().hex[:8]}"
        self._board = SIMULATED_BOARDS[self._name] = _Board()
        self._plugged = False

    def settings(self) -> dict[str, Any]:
        return self.wanted | {"board": self._name}

    def plug(self) -> None:
        self._plugged = self.fault != "unplugged"

    def unplug(self) -> None:
        self._plugged = False


class ButtonsSimulator(_PinSimulator):
    faults: ClassVar[Mapping[str, str]] = {
        "unplugged": "the buttons' lead is off the header",
        "stuck_key": "the NEXT button is stuck down",
        "dead_key": "the UNDO button makes no contact",
        "swapped_buttons": "NEXT and UNDO are wired to each other's pins",
        "worn_contact": "the contacts open again in the middle of each press",
    }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._wiring = ButtonSettings.model_validate(self.wanted)
        self._next = self._board.pin(self._wiring.next)
        self._undo = self._board.pin(self._wiring.undo)
        self._next.shorted = self.fault == "stuck_key"

    def perform(self, deed: Deed) -> None:
        if not isinstance(deed, Next | Undo):
            raise ValueError("the only buttons are NEXT and UNDO")
        swapped = self.fault == "swapped_buttons"
        pin = self._next if isinstance(deed, Next) != swapped else self._undo
        self.wait(_REACH_SECONDS)
        if self._plugged and not (self.fault == "dead_key" and pin is self._undo):
            wait_until(lambda: self._is_watched() or self.closed.is_set(), PATIENCE_SECONDS)
            with self._board.clock_stopped():
                for _ in range(2 if self.fault == "worn_contact" else 1):
                    self._move(pin.drive_low, pin.drive_high)
                    self._move(pin.drive_high, pin.drive_low)

    def _is_watched(self) -> bool:
        """Whether the driver has hooked the release of UNDO, the last thing it does to open."""
        hook = self._undo.when_changed
        return hook is not None and hook.__self__.when_deactivated is not None

    def _move(self, there: Callable[[], None], back: Callable[[], None]) -> None:
        """The contact chatters, and then holds."""
        steady = self._wiring.debounce_ms / 1000
        for edge in [there, back] * self.random.randint(0, 4) + [there]:
            edge()
            self._board.step(self.random.uniform(0.01, 0.2) * steady)
        self._board.step(self.random.uniform(2, 6) * steady)


class LampsSimulator(_PinSimulator):
    faults: ClassVar[Mapping[str, str]] = {
        "unplugged": "the lamps' lead is off the header",
        "dead_lamp": "the no-more-bets lamp has blown",
        "swapped_lamps": "the bets-open and no-more-bets lamps are wired to each other's pins",
    }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        wiring = LampSettings.model_validate(self.wanted)
        self._on = not wiring.active_low
        self._lamps = lamps = {name: self._board.pin(pin) for name, pin in wiring.pins().items()}
        self._buzzer = lamps.pop("buzzer", None)
        if self.fault == "swapped_lamps":
            lamps["bets_open"], lamps["no_more_bets"] = lamps["no_more_bets"], lamps["bets_open"]
        elif self.fault == "dead_lamp":
            del lamps["no_more_bets"]

    def perform(self, deed: Deed) -> None:
        raise ValueError("lamps can only be looked at")

    def lit(self) -> set[str]:
        """Which of `bets_open`, `no_more_bets` and `attention` a person sees alight."""
        return {
            name
            for name, pin in self._lamps.items()
            if self._plugged and pin.function == "output" and pin.state == self._on
        }

    def beeps(self) -> int:
        """How many times the buzzer has sounded."""
        changes = self._buzzer.states[1:] if self._buzzer and self._plugged else ()
        return sum(change.state == self._on for change in changes)
