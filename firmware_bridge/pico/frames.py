"""Frames, the same in both directions: `$K 1f 2a*CRC32` and a newline.

A frame is printable, so that no byte of it is a key to MicroPython's console.
"""

from binascii import crc32

VERSION = 1
LONGEST_FRAME = 1024

HELLO = "H"
EDGES = "E"
START = "S"
ACK = "A"
QUIT = "Q"


def encode(kind: str, numbers: list[int]) -> bytes:
    body = " ".join([kind] + [f"{number:x}" for number in numbers]).encode()
    return b"$" + body + b"*" + _checksum(body) + b"\n"


def _checksum(body: bytes) -> bytes:
    return f"{crc32(body):08x}".encode()


class FrameReader:
    """Finds the frames in a stream, however it is split, and drops all else."""

    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, data: bytes) -> list[tuple[str, list[int]]]:
        lines = (self._unfinished + data).split(b"\n")
        self._unfinished = lines.pop()[-LONGEST_FRAME:]
        frames = [_decode(line[-LONGEST_FRAME:]) for line in lines]
        return [frame for frame in frames if frame]


def _decode(line: bytes) -> tuple[str, list[int]] | None:
    start, end = line.rfind(b"$"), line.rfind(b"*")
    body = line[start + 1 : end]
    if not 0 <= start < end or line[end + 1 :].rstrip(b"\r") != _checksum(body):
        return None
    try:
        words = body.decode().split(" ")
        numbers = [int(word, 16) for word in words[1:]]
    except (ValueError, UnicodeError):
        return None
    return (words[0], numbers) if all(0 <= n < 1 << 63 for n in numbers) else None
