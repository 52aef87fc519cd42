"""The last result that a broker acknowledged.

It is kept beside the journal and never synced: losing it only repeats some results. Being outside
the journal, it also shows when the journal has lost results that the room has already seen.
"""

from contextlib import suppress
from pathlib import Path


class Delivered:
    def __init__(self, path: Path, epoch: str) -> None:
        self.seq = 0
        self._path = path
        self._prefix = f"1 {epoch} "
        with suppress(OSError, ValueError):
            self.seq = max(0, int(path.read_text(encoding="utf-8").removeprefix(self._prefix)))

    def advance(self, seq: int) -> None:
        if seq <= self.seq:
            return
        self.seq = seq
        # Written in place at a fixed width, so that a kill never leaves it empty.
        with suppress(OSError):
            self._path.touch()
            with self._path.open("r+", encoding="utf-8") as file:
                file.write(f"{self._prefix}{seq:012}\n")
