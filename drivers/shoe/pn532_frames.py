"""The PN532's serial framing: 00 00 FF, length, its checksum, data, its checksum, 00."""

from collections.abc import Iterator

ACK = b""
"""An acknowledgement is a frame with no data."""

_START = b"\x00\xff"
_TO_THE_CHIP = 0xD4


def command_frame(command: bytes) -> bytes:
    data = bytes([_TO_THE_CHIP]) + command
    return bytes([0, *_START, len(data), -len(data) & 0xFF, *data, -sum(data) & 0xFF, 0])


class Frames:
    def __init__(self) -> None:
        self._buffer = bytearray()
        self._in_damage = False

    def feed(self, chunk: bytes) -> Iterator[bytes | None]:
        """Each frame's data, and None once for each stretch of damaged bytes."""
        self._buffer += chunk
        while taken := self._take():
            size, data = taken
            is_padding = size == 1 and self._buffer[0] == 0 and not self._buffer.startswith(_START)
            del self._buffer[:size]
            if data is not None or not (is_padding or self._in_damage):
                self._in_damage = data is None
                yield data

    def _take(self) -> tuple[int, bytes | None] | None:
        """The size and data of the frame in front, one byte if none starts there, or None yet."""
        buffer = self._buffer
        if not _START.startswith(buffer[:2]):
            return 1, None
        if len(buffer) < 4:
            return None
        length, check = buffer[2:4]
        if (length, check) == (0, 0xFF):
            return 4, ACK
        if not length or (length + check) & 0xFF:
            return 1, None
        size = 4 + length + 1
        if len(buffer) < size:
            return None
        return (1, None) if sum(buffer[4:size]) & 0xFF else (size, bytes(buffer[4 : size - 1]))
