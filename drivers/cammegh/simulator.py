"""A Cammegh wheel behind a pseudo-terminal. It sends its status unasked, between spins too."""

import threading
from collections.abc import Mapping
from typing import Any, ClassVar

from drivers.simulated_serial import LINE_FAULTS, SerialSimulator
from drivers.simulation import PATIENCE_SECONDS, Deed
from engine.inputs import Spin

_LINE_SECONDS = 0.5
_LEAST_IDLE_SECONDS = 0.1
_WARNING = {"sensor_fault": 4, "no_ball": 1}


class CammeghSimulator(SerialSimulator):
    faults: ClassVar[Mapping[str, str]] = LINE_FAULTS | {
        "torn_frames": "the adapter drops the start of every other line",
        "sensor_fault": "the wheel reports a sensor or motor fault, and finds no pocket",
        "no_ball": "the wheel sees no ball",
        "missed_result": "the link drops out just as the ball lands",
    }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._spin = self.random.randint(1, 256)
        self._number = str(self.random.randint(0, 36))
        self._direction = 0
        self._lines_sent = 0
        self._spinning = threading.Lock()
        self._idler = threading.Thread(target=self._idle, name="CammeghSimulator", daemon=True)

    def plug(self) -> None:
        super().plug()
        if self._idler.ident is None:
            self._idler.start()

    def perform(self, deed: Deed) -> None:
        if not isinstance(deed, Spin):
            raise ValueError("a roulette wheel can only spin")
        self.port.await_host(PATIENCE_SECONDS)
        with self._spinning:
            self._direction ^= 1
            self._hold(state=2, lines=2)
            self._hold(state=3, lines=self.random.randint(5, 8))
            self._hold(state=4, lines=self.random.randint(12, 18))
            if self.fault not in _WARNING:
                self._land(deed.stop)
            self._send_status(state=2)

    def _land(self, number: str) -> None:
        self._number = number
        if self.fault != "missed_result":
            self._send_line(f"{number:>2}")
            self._hold(state=5, lines=self.random.randint(2, 4))
        self._spin = self._spin % 256 + 1

    def _hold(self, state: int, lines: int) -> None:
        for _ in range(lines):
            self._send_status(state)
            self.wait(_LINE_SECONDS)

    def _idle(self) -> None:
        while not self.closed.wait(min(max(_LINE_SECONDS / self.pace, _LEAST_IDLE_SECONDS), 1)):
            with self._spinning:
                self.port.read(0)  # A polling host's questions would otherwise fill the port.
                self._send_status(state=2)

    def _send_status(self, state: int) -> None:
        if self.wanted.get("bare"):
            return
        warning = _WARNING.get(self.fault or "", 0)
        speed = self.random.randint(130, 180)
        self._send_line(
            f"*X;{state};{self._spin:03};{self._number:>2};{warning:X};{speed:03};{self._direction}"
        )

    def _send_line(self, line: str) -> None:
        self._lines_sent += 1
        if self.fault == "torn_frames" and self._lines_sent % 2:
            line = line[self.random.randint(3, 12) :]
        self.send(f"{line}\r\n".encode())
