"""How the engine says no."""

import difflib
from collections.abc import Iterable

_LONGEST_NAME = 40


class Refused(Exception):
    """An input that the table cannot take. The message is the reason, worded for a dealer."""


def quoted(name: str) -> str:
    """A name that somebody typed, made safe to print in a message."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in name[:_LONGEST_NAME])
    return f'"{shown}..."' if len(name) > _LONGEST_NAME else f'"{shown}"'


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Word the complaint about a name that is not one of `known`, with the likely fix."""
    names = list(known)
    close = difflib.get_close_matches(name[:_LONGEST_NAME].lower(), names, n=1)
    advice = f'Did you mean "{close[0]}"?' if close else f"Choose from: {', '.join(names)}."
    return f"no {what} {quoted(name)}. {advice}"
