"""Simulated barcode scanners."""

import time
from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

from drivers.shoe.deck_map import read_deck_map
from drivers.shoe.simulated_cards import CARD_FAULTS, MarkedCards
from drivers.simulated_keyboard import KEYBOARD_FAULTS, KeyboardSimulator, key_event, tap
from drivers.simulated_serial import LINE_FAULTS, SerialSimulator
from drivers.simulation import PATIENCE_SECONDS, Deed, Simulator
from engine.cards import DECK

_DRAW_SECONDS = 0.3
_LINGERS = 0.2
_MARGIN_SECONDS = 0.6
"""How late a busy machine may be in reading a card without taking the next for its echo."""

_KEYS = "··1234567890-=·\tqwertyuiop[]\r·asdfghjkl;'`·\\zxcvbnm,./··· "
_SHIFTED = '··!@#$%^&*()_+··QWERTYUIOP{}··ASDFGHJKL:"~·|ZXCVBNM<>?'
"""A US keyboard in order of key code, with a dot for each key that types nothing."""
_CONTROL, _SHIFT = 29, 42


class _ScannerSimulator(Simulator):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        deck_map = self.wanted.get("deck_map")
        taught = read_deck_map(Path(deck_map)) if deck_map else None
        self._cards = MarkedCards(taught or {face: face for face in DECK})
        # Faster than life, no window can tell a lingering card from the next, so none lingers.
        self.repeat_ms: int = self.wanted.get("repeat_ms", 150) if self.pace <= 1 else 0
        self._last_code = ""
        self._last_code_at = 0.0

    def perform(self, deed: Deed) -> None:
        code = self._cards.draw(deed)
        if code is None or self.fault == "wrong_deck":
            code = f"X{self.random.randrange(10**9):09}"
        self.wait(_DRAW_SECONDS)
        for _ in range(2 if self.fault == "double_read" else 1):
            self._scan(code)

    def _scan(self, code: str) -> None:
        if self.repeat_ms and code == self._last_code:
            distinct_at = self._last_code_at + self.repeat_ms / 1000 + _MARGIN_SECONDS
            self.closed.wait(distinct_at - time.monotonic())
        lingers = self.repeat_ms and self.random.random() < _LINGERS
        reads = self.random.randint(2, 4) if lingers else 1
        self._transmit([f"{self.wanted.get('prefix', '')}{code}"] * reads)
        self._last_code, self._last_code_at = code, time.monotonic()

    @abstractmethod
    def _transmit(self, lines: list[str]) -> None:
        """Send these in one write, so that no delay on a busy machine can come between them."""


class LineShoeSimulator(_ScannerSimulator, SerialSimulator):
    faults: ClassVar[Mapping[str, str]] = LINE_FAULTS | CARD_FAULTS

    def settings(self) -> dict[str, Any]:
        return super().settings() | {"repeat_ms": self.repeat_ms}

    def _transmit(self, lines: list[str]) -> None:
        self.port.await_host(PATIENCE_SECONDS)
        end = self.random.choice(["\r", "\n", "\r\n"])
        self.send("".join(line + end for line in lines).encode())


class HidShoeSimulator(_ScannerSimulator, KeyboardSimulator):
    faults: ClassVar[Mapping[str, str]] = (
        KEYBOARD_FAULTS | CARD_FAULTS | {"no_line_end": "the scanner is set to send no Enter"}
    )

    def settings(self) -> dict[str, Any]:
        return super().settings() | {"repeat_ms": self.repeat_ms}

    def _transmit(self, lines: list[str]) -> None:
        end = "" if self.fault == "no_line_end" else "\r"
        self.send(b"".join(_typed(character) for line in lines for character in line + end))


def _typed(character: str) -> bytes:
    if character in _KEYS:
        return tap(_KEYS.index(character))
    if character in _SHIFTED:
        return key_event(_SHIFT, 1) + tap(_SHIFTED.index(character)) + key_event(_SHIFT, 0)
    return key_event(_CONTROL, 1) + _typed(chr(ord(character) | 0x60)) + key_event(_CONTROL, 0)
