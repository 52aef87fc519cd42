"""What a driver can report. It says what it saw, and never who won."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from engine.inputs import Card, Input, Roll, Spin

Fact: TypeAlias = str | int | float | bool | None


@dataclass(frozen=True)
class Ready:
    """The device is open. The runner reports this, after every reopening too."""


@dataclass(frozen=True)
class Fault:
    """Trouble, worded as the symptom and then the next step. It never names a card."""

    code: str
    """A stable name for this kind of trouble, such as `noise`."""
    reason: str
    lasting: bool = False
    """A lasting fault stands until `Cleared`. Any other is one event, and fades."""


@dataclass(frozen=True)
class Cleared:
    code: str


@dataclass(frozen=True)
class Motion:
    """A wheel or a throw, between results. Signs say "no more bets" while `closing`."""

    phase: Literal["moving", "closing", "resting"]


@dataclass(frozen=True)
class Unsure:
    """A spin or throw has ended, and the dealer has to call it."""

    reason: str
    guesses: tuple[Spin | Roll, ...] = ()


@dataclass(frozen=True)
class Picture:
    """A JPEG of what the camera saw, sent just before the roll or the doubt that it explains."""

    jpeg: bytes


@dataclass(frozen=True)
class Key:
    """A number-pad key: 0 to 9, `.`, `+`, `-`, `*`, `/`, `enter` or `backspace`."""

    name: str


@dataclass(frozen=True)
class Measured:
    """Facts for health and the self-test, such as a firmware version. They are public."""

    facts: Mapping[str, Fact]


Reading: TypeAlias = Input | Ready | Fault | Cleared | Motion | Unsure | Picture | Key | Measured
Outcome: TypeAlias = Card | Spin | Roll


@dataclass(frozen=True)
class Indication:
    """What the table wants its lamps to show."""

    bets_open: bool = False
    no_more_bets: bool = False
    attention: bool = False
