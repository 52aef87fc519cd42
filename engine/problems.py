"""Validation errors reworded as the place and the fix."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

_MOST_PROBLEMS = 10
_PLAIN_WORDS = {"missing": "this is missing: add it", "extra_forbidden": "unknown key: remove it"}


def problems(error: ValidationError, *within: str | int) -> list[str]:
    """One line for each problem, such as `devices[0].baud: should be a valid integer`."""
    return [_line(detail, within) for detail in error.errors()[:_MOST_PROBLEMS]]


def _line(detail: ErrorDetails, within: tuple[str | int, ...]) -> str:
    steps = (step for step in (*within, *detail["loc"]) if step != "[key]")
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step[:40]}" for step in steps)
    words = _PLAIN_WORDS.get(detail["type"], detail["msg"])
    words = words.removeprefix("Value error, ").removeprefix("Input ")
    return f"{place.removeprefix('.')}: {words}" if place else words
