"""The PN532's answers in, cards out."""

from collections.abc import Iterator

from drivers.readings import Fault, Measured, Reading
from drivers.shoe.deck import Deck
from drivers.shoe.pn532_frames import Frames
from drivers.silence import Silence
from engine.cards import UNREAD
from engine.inputs import Card

_NOISE = Fault("noise", "the NFC reader's answers are damaged: check its leads and `baud`")
_TOGETHER = Fault(
    "two_cards", "two cards reached the reader together: name both by hand, and draw one at a time"
)
_SILENT = "the NFC reader does not answer: check its power, that its switches say HSU, and `baud`"
_SILENT_SECONDS = 3
_NOISE_SECONDS = 1
"""The reader is asked many times a second, so a bad lead is reported no oftener than this."""

_FIRMWARE, _TARGETS = b"\xd5\x03", b"\xd5\x4b"
_HAS_ATS = 0x20


class Pn532Codec:
    def __init__(self, deck: Deck, repeat_ms: int) -> None:
        self._deck = deck
        self._repeat_seconds = repeat_ms / 1000
        self._frames = Frames()
        self._seen_at: dict[str, float] = {}
        self._in_field: list[str] = []
        self._quiet_until = float("-inf")
        self._silence = Silence(_SILENT_SECONDS, _SILENT)

    def feed(self, signal: bytes | None, now: float) -> Iterator[Reading]:
        for frame in self._frames.feed(signal or b""):
            yield from self._damaged(now) if frame is None else self._answer(frame, now)
        yield from self._silence.check(now)

    def _damaged(self, now: float) -> Iterator[Reading]:
        if now >= self._quiet_until:
            self._quiet_until = now + _NOISE_SECONDS
            yield _NOISE

    def _answer(self, frame: bytes, now: float) -> Iterator[Reading]:
        kind, body = frame[:2], frame[2:]
        if kind == _TARGETS:
            tags = _tags(body)
            yield from self._damaged(now) if tags is None else self._field(tags, now)
        elif kind == _FIRMWARE and len(body) == 4:
            yield Measured({"chip": f"PN5{body[0]:02X}", "firmware": f"{body[1]}.{body[2]}"})
        yield from self._silence.heard(now)

    def _field(self, tags: list[str], now: float) -> Iterator[Reading]:
        """A tag is one physical card, so it counts once until it has been away for a while."""
        self._seen_at = {
            tag: at for tag, at in self._seen_at.items() if now - at < self._repeat_seconds
        }
        arrived = [tag for tag in tags if tag not in self._seen_at and tag not in self._in_field]
        self._in_field = tags
        self._seen_at |= dict.fromkeys(tags, now)
        if len(arrived) == 1:
            yield from self._deck.drawn(arrived[0])
        elif arrived:  # Nothing tells which of them left the shoe first.
            yield from [Card(card=UNREAD)] * len(arrived)
            yield _TOGETHER


def _tags(body: bytes) -> list[str] | None:
    """The UIDs in an answer to InListPassiveTarget, or None if it is malformed."""
    if not body or body[0] > 2:
        return None
    tags, rest = [], body[1:]
    for _ in range(body[0]):
        # Target number, SENS_RES (two bytes), SEL_RES, the UID's length, the UID, perhaps an ATS.
        if len(rest) < 5 or rest[4] not in (4, 7, 10) or len(rest) < 5 + rest[4]:
            return None
        has_ats, end = rest[3] & _HAS_ATS, 5 + rest[4]
        tags.append(rest[5:end].hex().upper())
        rest = rest[end:]
        if has_ats and rest:
            rest = rest[rest[0] :]
    return tags
