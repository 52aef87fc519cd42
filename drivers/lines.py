"""Cuts a stream of bytes into lines, in bounded memory."""

import re
from collections.abc import Iterator

LONGEST_LINE = 200

_LINE_END = re.compile(rb"[\r\n]")
_TEXT = re.compile(rb"[ -~]{0,%d}" % LONGEST_LINE)


def is_text(line: bytes) -> bool:
    """Whether a device could have meant this line: printable ASCII, and not overlong."""
    return _TEXT.fullmatch(line) is not None


class Lines:
    """A line ends at its first CR or LF, so none waits for the second. Empty lines are dropped."""

    def __init__(self) -> None:
        self.unfinished = b""
        self._skipping = False

    def feed(self, chunk: bytes) -> Iterator[bytes]:
        """An overlong line comes out once, as soon as it is one byte past the limit."""
        *ended, rest = _LINE_END.split(chunk)
        for piece in ended:
            yield from self._add(piece)
            if line := self.drop():
                yield line
        yield from self._add(rest)

    def drop(self) -> bytes:
        """Give up on the unfinished line, and return it."""
        line, self.unfinished, self._skipping = self.unfinished, b"", False
        return line

    def _add(self, piece: bytes) -> Iterator[bytes]:
        if not self._skipping:
            self.unfinished += piece
        if len(self.unfinished) > LONGEST_LINE:
            overlong = self.drop()[: LONGEST_LINE + 1]
            self._skipping = True
            yield overlong
