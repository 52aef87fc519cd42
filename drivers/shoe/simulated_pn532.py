"""A PN532 behind a pseudo-terminal, with tagged cards passing over it."""

import queue
import re
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

from drivers.shoe.deck_map import write_deck_map
from drivers.shoe.pn532 import Pn532Shoe
from drivers.shoe.simulated_cards import CARD_FAULTS, MarkedCards
from drivers.simulated_serial import LINE_FAULTS, SerialSimulator
from drivers.simulation import PATIENCE_SECONDS, Deed
from drivers.waiting import wait_until
from engine.cards import DECK

_DECKS = 8
_DRAW_SECONDS = 0.3
_SEARCH_SECONDS = 0.05
_MARGIN_SECONDS = 1

_HEADER = re.compile(rb"\x00\xff(.)(.)", re.DOTALL)
_ACK = bytes.fromhex("0000ff00ff00")
_SYNTAX_ERROR = b"\x7f"
_FOR_EVER = 0xFF


class Pn532Simulator(SerialSimulator):
    faults: ClassVar[Mapping[str, str]] = LINE_FAULTS | {
        "wrong_deck": CARD_FAULTS["wrong_deck"],
        "torn_frames": "the adapter drops the end of every other answer",
        "dead_antenna": "the chip answers, but finds no tag",
    }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._deck_map = Path(self.wanted.get("deck_map") or self._tag_decks())
        self._cards = MarkedCards(Pn532Shoe.read_codes(self._deck_map))
        self._repeat_ms: int = self.wanted.get("repeat_ms", 2000) if self.pace <= 1 else 0
        self._left_at: dict[bytes, float] = {}
        self._field: queue.SimpleQueue[bytes | threading.Event] = queue.SimpleQueue()
        """What each coming search finds: a tag, or a marker to set once the tag has gone."""
        self._awake = False
        self._retries = _FOR_EVER
        self._searching = False
        self._answers = 0
        self._chip = threading.Thread(target=self._serve, name="Pn532Simulator", daemon=True)

    def settings(self) -> dict[str, Any]:
        return super().settings() | {"deck_map": str(self._deck_map), "repeat_ms": self._repeat_ms}

    def plug(self) -> None:
        self.dip_power()
        super().plug()
        if self._chip.ident is None:
            self._chip.start()

    def dip_power(self) -> None:
        """The chip forgets its set-up and sleeps, while its adapter stays on the bus."""
        self._awake, self._retries, self._searching = False, _FOR_EVER, False

    def perform(self, deed: Deed) -> None:
        code = self._cards.draw(deed)
        taught = code is not None and self.fault != "wrong_deck"
        uid = bytes.fromhex(code if code and taught else self._new_uid())
        self.wait(_DRAW_SECONDS)
        if self.fault in (*LINE_FAULTS, "dead_antenna") or not self.port.path.exists():
            return
        if self._repeat_ms and uid in self._left_at:
            forgotten_at = self._left_at[uid] + self._repeat_ms / 1000 + _MARGIN_SECONDS
            self.closed.wait(forgotten_at - time.monotonic())
        self._pass_over(uid)
        self._left_at[uid] = time.monotonic()

    def _pass_over(self, uid: bytes) -> None:
        """A card lingers for some searches rather than some time, so a slow host misses none."""
        field, gone = self._field, threading.Event()
        for _ in range(self.random.randint(1, 4)):
            field.put(uid)
        field.put(gone)
        wait_until(lambda: gone.is_set() or not self.port.path.exists(), PATIENCE_SECONDS)
        if not gone.is_set():
            self._field = queue.SimpleQueue()

    def _tag_decks(self) -> Path:
        path = self.port.path.with_suffix(".csv")
        write_deck_map(path, {self._new_uid(): face for face in DECK * _DECKS})
        return path

    def _new_uid(self) -> str:
        return f"04{self.random.getrandbits(48):012X}"

    def _serve(self) -> None:
        heard = b""
        while not self.closed.is_set():
            heard = heard[-300:] + self.port.read(0 if self._searching else 0.1)
            if b"\x55\x55" in heard:
                self._awake = True
            while (header := _HEADER.search(heard)) and len(heard) > header.end() + header[1][0]:
                end = header.end() + header[1][0]
                data, check, heard = heard[header.end() : end], heard[end], heard[end + 1 :]
                intact = (header[1][0] + header[2][0]) % 256 == (sum(data) + check) % 256 == 0
                if intact and self._awake:
                    self.send(_ACK)
                    self._obey(data)
            if self._searching:
                self._search()

    def _obey(self, data: bytes) -> None:
        self._searching = False
        match list(data):
            case [0xD4, 0x02]:
                self._answer(b"\xd5\x03\x32\x01\x06\x07")
            case [0xD4, 0x14, 0x01, *_]:
                self._answer(b"\xd5\x15")
            case [0xD4, 0x32, 0x05, _, _, retries]:
                self._retries = retries
                self._answer(b"\xd5\x33")
            case [0xD4, 0x4A, 1 | 2, 0x00]:
                self._searching = True
            case _:
                self._answer(_SYNTAX_ERROR)

    def _search(self) -> None:
        try:
            found = self._field.get(timeout=_SEARCH_SECONDS)
        except queue.Empty:
            found = None
        if isinstance(found, bytes):
            self._answer(b"\xd5\x4b\x01\x01\x00\x44\x00" + bytes([len(found)]) + found)
        elif self._retries != _FOR_EVER:
            self._answer(b"\xd5\x4b\x00")
        if isinstance(found, threading.Event):
            found.set()

    def _answer(self, data: bytes) -> None:
        self._searching = False
        self._answers += 1
        frame = bytes([0, 0, 0xFF, len(data), 256 - len(data), *data, -sum(data) % 256, 0])
        self.send(frame[:-3] if self.fault == "torn_frames" and self._answers % 2 else frame)
