"""Copies the firmware to a board that runs MicroPython, with mpremote."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_bridge.pico import frames

LEAVE_FIRMWARE = frames.encode(frames.QUIT, [])
"""Send this first: a running firmware ignores the Ctrl-C that mpremote begins with."""

_PACKAGE = Path(__file__).parent
_COPY_SECONDS = 60


class InstallFailed(Exception):
    """The message gives the symptom and the next step."""


def lay_out(folder: Path) -> list[Path]:
    """Arrange the board's files in a folder, and return what goes at the top of its disk."""
    package = folder / _PACKAGE.name
    unwanted = shutil.ignore_patterns("__pycache__", "main.py")
    shutil.copytree(_PACKAGE / "pico", package / "pico", ignore=unwanted)
    shutil.copy(_PACKAGE / "__init__.py", package)
    # main.py goes last, so that a first install which is cut short starts nothing.
    return [package, Path(shutil.copy(_PACKAGE / "pico" / "main.py", folder))]


def install(port: str) -> None:
    """Copy the files and restart the board."""
    if find_spec("mpremote") is None:
        raise InstallFailed("mpremote is missing: install feltline[firmware]")
    with TemporaryDirectory() as folder:
        files = map(str, lay_out(Path(folder)))
        steps = ["connect", f"port:{port}", "resume", "fs", "cp", "-r", *files, ":.", "+", "reset"]
        try:
            subprocess.run(
                [sys.executable, "-m", "mpremote", *steps],
                check=True,
                text=True,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                timeout=_COPY_SECONDS,
            )
        except subprocess.CalledProcessError as error:
            raise _no_micropython(port, error.stdout.strip().rpartition("\n")[2]) from None
        except subprocess.TimeoutExpired:
            raise _no_micropython(port, "it stopped answering") from None


def _no_micropython(port: str, cause: str) -> InstallFailed:
    return InstallFailed(
        f"cannot copy to the board on {port} ({cause}): check that it has MicroPython on it"
    )
