"""A barcode scanner's text, one line a card, however it reaches us."""

import re
from collections.abc import Iterator

from pydantic import Field, field_validator

from drivers.lines import Lines, is_text
from drivers.readings import Fault, Reading
from drivers.shoe.deck import Deck
from drivers.shoe.driver import ShoeSettings

_NOISE = Fault(
    "noise", "the shoe sent noise: check that no card was missed, then its lead and `baud`"
)
_NO_LINE_END = Fault(
    "no_line_end", "a scan came without a line end: set the scanner's suffix to CR (Enter)"
)
_NOISE_ENDS_SECONDS = 0.15
_LINE_END_SECONDS = 2

_FRAMING = b"\x02\x03\t "
"""Scanners can be set to wrap a code in STX and ETX, or to follow it with a tab."""
_LEADING_NOISE = re.compile(rb"^[^ -~]+")


class ScannerSettings(ShoeSettings):
    prefix: str = Field(
        default="",
        max_length=40,
        coerce_numbers_to_str=True,
        description="what the scanner is set to send before each code",
    )
    repeat_ms: int = Field(
        default=150,
        ge=0,
        le=10_000,
        description="the same code again within this time is one lingering card; 0 turns it off",
    )

    @field_validator("prefix")
    @classmethod
    def _sendable(cls, prefix: str) -> str:
        if not prefix.isascii() or "\r" in prefix or "\n" in prefix:
            raise ValueError(
                "a prefix is ASCII with no line end: copy it from the scanner's set-up"
            )
        return prefix


class ScannerCodec:
    def __init__(self, settings: ScannerSettings, deck: Deck) -> None:
        self._deck = deck
        self._prefix = settings.prefix.encode().lstrip(_FRAMING)
        self._repeat_seconds = settings.repeat_ms / 1000
        self._lines = Lines()
        self._heard_at: float | None = None
        self._last_code = ""
        self._last_code_at = 0.0

    def feed(self, signal: bytes | None, now: float) -> Iterator[Reading]:
        if self._heard_at is not None:
            yield from self._after_silence(now - self._heard_at)
        if signal:
            self._heard_at = now
            for line in self._lines.feed(signal):
                yield from self._line(line.strip(_FRAMING), now)

    def _after_silence(self, seconds: float) -> Iterator[Reading]:
        unfinished = self._without_prefix(self._lines.unfinished.strip(_FRAMING))
        if seconds > _NOISE_ENDS_SECONDS and not is_text(unfinished):
            self._lines.drop()  # So that a burst of noise does not spoil the next card.
            yield _NOISE
        elif seconds > _NOISE_ENDS_SECONDS and not self._lines.unfinished:
            self._lines.drop()  # An overlong burst was reported as it came, and is over too.
        elif seconds > _LINE_END_SECONDS and unfinished:
            self._heard_at = None
            yield _NO_LINE_END

    def _line(self, line: bytes, now: float) -> Iterator[Reading]:
        code = self._without_prefix(line)
        if is_text(code):
            yield from self._scanned(code.decode(), now)
            return
        after_noise = self._without_prefix(_LEADING_NOISE.sub(b"", line))
        if is_text(after_noise) and self._deck.is_whole(after_noise.decode()):
            yield from self._scanned(after_noise.decode(), now)
        yield _NOISE

    def _without_prefix(self, line: bytes) -> bytes:
        return line.removeprefix(self._prefix).lstrip(_FRAMING)

    def _scanned(self, code: str, now: float) -> Iterator[Reading]:
        if not code:
            return
        lingering = code == self._last_code and now - self._last_code_at < self._repeat_seconds
        self._last_code, self._last_code_at = code, now
        if not lingering:
            yield from self._deck.drawn(code)
