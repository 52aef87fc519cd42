"""A stretch of a sensor's signal, whichever way it reached the host."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

Microseconds = Annotated[int, Field(ge=0, lt=2**64)]
Levels = Annotated[int, Field(ge=0, le=0b1111)]
"""One bit a channel, set while its sensor pulls the pin low."""

Edge: TypeAlias = tuple[Microseconds, Levels]
Gap: TypeAlias = Literal["board_reset", "overflow", "unwatched"]


@dataclass(frozen=True)
class Edges:
    until: Microseconds
    """Nothing else happened up to this time, by the device's own clock."""
    levels: Levels
    """The levels at that time."""
    edges: tuple[Edge, ...] = ()
    """The time of each change, and the levels after it."""
    gap: Gap | None = None
    """Why some of the signal before this is missing."""
    firmware: int | None = None
    """The bridge's version, when there is a bridge."""
