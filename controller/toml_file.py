"""Reads the TOML that people edit, and words what is wrong as the file, the place and the fix."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from controller.errors import CannotStart
from engine.problems import problems
from engine.refusal import Refused

LARGEST_FILE = 256 * 1024


def read_toml(path: Path, newest_version: int) -> dict[str, Any]:
    """The file may say its `version`. Raises CannotStart."""
    try:
        # A device named by mistake has no size, and may have no end.
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(LARGEST_FILE + 1)
        if len(text.encode()) > LARGEST_FILE:
            raise CannotStart(f"{path}: is over {LARGEST_FILE} bytes: is this the right file?")
        document = tomllib.loads(text)
    except OSError as error:
        raise CannotStart(f"{path}: cannot be read ({error.strerror}): check the path") from None
    except UnicodeDecodeError:
        raise CannotStart(f"{path}: is not UTF-8 text: save it again as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise CannotStart(
            f'{path}: {error}: write TOML, with one key = "value" a line and text in plain quotes'
        ) from None
    version = document.get("version")
    if isinstance(version, int) and version > newest_version:
        raise CannotStart(
            f"{path}: version: this file is version {version}, for a newer Feltline, and this "
            f"one reads up to version {newest_version}: upgrade Feltline"
        )
    return document


@contextmanager
def blaming(path: Path, *within: str | int, otherwise: str = "") -> Iterator[None]:
    """Reword validation errors under `within`, and other complaints as being about `otherwise`."""
    try:
        yield
    except ValidationError as error:
        lines = (f"{path}: {line}" for line in problems(error, *within))
        raise CannotStart("\n".join(lines)) from None
    except (Refused, ValueError) as error:
        raise CannotStart(f"{path}: {otherwise}: {error}") from None
