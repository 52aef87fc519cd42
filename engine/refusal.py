"""How the engine says no."""

import difflib
from collections.abc import Iterable


class Refused(Exception):
    """An input that the table cannot take. The message is the reason, worded for a dealer."""


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Word the complaint about a name that is not one of `known`, with the likely fix."""
    names = list(known)
    shown = name if len(name) <= 40 else f"{name[:40]}..."
    close = difflib.get_close_matches(shown.lower(), names, n=1)
    advice = f'Did you mean "{close[0]}"?' if close else f"Choose from: {', '.join(names)}."
    return f'no {what} "{shown}". {advice}'
