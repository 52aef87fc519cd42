"""Edges straight from the Pi's own pins."""

import threading
import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from drivers.pins import PinSettings, opening
from firmware_bridge.edges import Edge, Edges, Gap

_READ_SECONDS = 0.05
_CALLBACK_LAG_US = 100_000
_CLOCK_STEP_US = 1_000_000
_MOST_EDGES = 100_000


class GpioLink:
    def __init__(self, settings: PinSettings) -> None:
        """The settings list their pins in channel order."""
        from gpiozero import InputDevice

        pins = settings.pins().values()
        self._lock = threading.Lock()
        self._edges: list[Edge] = []
        self._gap: Gap | None = None
        self._clock = self._stamp_offset = 0
        # gpiozero holds its callbacks weakly.
        self._callbacks = [partial(self._on_edge, 1 << bit) for bit in range(len(pins))]
        with opening(settings) as (factory, parts):
            inputs = [
                parts.enter_context(InputDevice(pin, pull_up=True, pin_factory=factory))
                for pin in pins
            ]
            self._watch(inputs)
            self._opened = parts.pop_all()

    def read(self) -> Edges:
        time.sleep(_READ_SECONDS)
        with self._lock:
            edges, gap = tuple(self._edges), self._gap
            self._edges, self._gap = [], None
            self._clock = max(self._clock, self._now() - _CALLBACK_LAG_US)
            return Edges(self._clock, self._levels, edges, gap)

    def close(self) -> None:
        self._opened.close()

    def _watch(self, inputs: Sequence[Any]) -> None:
        self._factory = inputs[0].pin_factory
        self._origin = self._factory.ticks()
        self._levels: int = sum(each.is_active << bit for bit, each in enumerate(inputs))
        for each, callback in zip(inputs, self._callbacks, strict=True):
            each.pin.edges = "both"
            each.pin.when_changed = callback

    def _on_edge(self, bit: int, ticks: float, high: bool) -> None:
        with self._lock:
            stamp, now = self._microseconds(ticks), self._now()
            if abs(stamp + self._stamp_offset - now) > _CLOCK_STEP_US:
                # The kernel's stamps are finer than a callback's time, but may be on another clock.
                self._stamp_offset = now - stamp
            self._clock = max(self._clock, stamp + self._stamp_offset)
            self._levels = self._levels & ~bit if high else self._levels | bit
            if len(self._edges) >= _MOST_EDGES:
                self._edges, self._gap = [], "overflow"
            self._edges.append((self._clock, self._levels))

    def _now(self) -> int:
        return self._microseconds(self._factory.ticks())

    def _microseconds(self, ticks: float) -> int:
        return round(float(self._factory.ticks_diff(ticks, self._origin)) * 1e6)
