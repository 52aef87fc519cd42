"""The landing area, and the file that keeps it."""

import json
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationError, model_validator

from drivers.whole_file import replace_file
from engine.problems import problems
from engine.strict import Strict

_VERSION = 1
_MOST_BYTES = 10_000
_LEAST_SIDE = 0.1

_Share = Annotated[float, Field(ge=0, le=1)]


class LandingArea(Strict):
    """A rectangle, in shares of the picture's width and height from its top left corner."""

    left: _Share = 0
    top: _Share = 0
    right: _Share = 1
    bottom: _Share = 1

    @model_validator(mode="after")
    def _large_enough(self) -> Self:
        if round(min(self.right - self.left, self.bottom - self.top), 6) < _LEAST_SIDE:
            raise ValueError("the area must span a tenth of the picture each way: make it larger")
        return self

    def slices(self, height: int, width: int) -> tuple[slice, slice]:
        """Its rows and its columns in a picture of this size."""
        return (
            slice(int(self.top * height), int(self.bottom * height)),
            slice(int(self.left * width), int(self.right * width)),
        )


class _Calibration(Strict):
    version: Literal[1]
    landing_area: LandingArea


def load_landing_area(path: Path) -> LandingArea:
    """The whole picture until an area has been saved. Raises ValueError for a bad file."""
    try:
        return _parse(path)
    except FileNotFoundError:
        return LandingArea()
    except ValidationError as error:
        trouble = f"{'; '.join(problems(error))}. Mend it, or delete it and calibrate again"
    except (json.JSONDecodeError, UnicodeError, RecursionError) as error:
        trouble = f"this is not JSON ({error}): delete it and calibrate again"
    except (OSError, ValueError) as error:
        trouble = str(error)
    raise ValueError(f"{path}: {trouble}")


def save_landing_area(path: Path, area: LandingArea) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    text = _Calibration(version=1, landing_area=area).model_dump_json(indent=2)
    replace_file(path, f"{text}\n".encode())


def _parse(path: Path) -> LandingArea:
    if path.stat().st_size > _MOST_BYTES:
        raise ValueError("this is too large for a calibration: check the `calibration` setting")
    if not path.is_file():
        raise ValueError("this is not a file: check the `calibration` setting")
    stored = json.loads(path.read_text(encoding="utf-8-sig"))
    match stored:
        case {"version": int(version)} if version > _VERSION:
            raise ValueError(
                f"this calibration is version {version}, and this Feltline reads up to "
                f"{_VERSION}: upgrade Feltline, or delete the file and calibrate again"
            )
    return _Calibration.model_validate(stored).landing_area
