"""Saves a file so that a power cut leaves the old one or the new one, never a part of either."""

import os
from pathlib import Path


def replace_file(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Raises OSError. The umask applies to `mode`."""
    draft = path.with_name(f"{path.name}.new")
    draft.touch(mode=mode)
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
