"""A published figure beside the one that the engine gives."""

from fractions import Fraction
from typing import NamedTuple

STANDARD_ERRORS = 1.96


class Figure(NamedTuple):
    name: str
    found: str
    published: str
    agrees: bool


def exact(name: str, found: int | Fraction, published: int | Fraction) -> Figure:
    return Figure(name, _spelled(found), _spelled(published), found == published)


def percent(name: str, found: Fraction, published: str) -> Figure:
    """Compared to as many places as were published."""
    places = len(published.partition(".")[2])
    rounded = f"{float(found * 100):.{places}f}"
    return Figure(name, f"{rounded}%", f"{published}%", rounded == published)


def estimate(name: str, mean: float, standard_error: float, published: str) -> Figure:
    """Agrees when the 95% confidence interval holds the published percentage."""
    found, margin = 100 * mean, 100 * STANDARD_ERRORS * standard_error
    agrees = abs(found - float(published)) <= margin
    return Figure(name, f"{found:.2f}% ± {margin:.2f}", f"{published}%", agrees)


def _spelled(number: int | Fraction) -> str:
    return f"{int(number):,}" if number == int(number) else str(number)
