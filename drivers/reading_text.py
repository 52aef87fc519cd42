"""Readings written out, as JSON objects and as lines for a person."""

from dataclasses import asdict
from typing import Any

from drivers.readings import Cleared, Fault, Key, Measured, Motion, Picture, Reading, Ready, Unsure
from engine.inputs import write_input


def write_reading(reading: Reading) -> dict[str, Any]:
    match reading:
        case Unsure(reason, guesses):
            return {"type": "unsure", "reason": reason, "guesses": list(map(write_input, guesses))}
        case Picture(jpeg):
            return {"type": "picture", "bytes": len(jpeg)}
        case Measured(facts):
            return {"type": "measured", "facts": dict(facts)}
        case Ready() | Fault() | Cleared() | Motion() | Key():
            return {"type": type(reading).__name__.lower(), **asdict(reading)}
        case _:
            return write_input(reading)


def describe(reading: Reading) -> str:
    """Such as `card      Ah`."""
    written = write_reading(reading)
    match reading:
        case Fault() | Unsure():
            detail = reading.reason
        case Measured(facts):
            detail = ", ".join(f"{name} = {value}" for name, value in facts.items())
        case _:
            detail = " ".join(str(written[key]) for key in written if key not in ("type", "id"))
    return f"{written['type']:<9} {detail}".rstrip()
