"""Wording for people."""


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone, as in NEXT."""
    return text[:1].upper() + text[1:]
