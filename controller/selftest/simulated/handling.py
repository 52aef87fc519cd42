"""The outside of a simulated device: what hands can do to it, and what eyes can see of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from drivers.simulation import Deed, Simulator


@dataclass(frozen=True)
class Handling:
    """The defaults are those of a part that can only be waited for, such as a sign."""

    perform: Callable[[Deed], None] = lambda _: None
    set_on: Callable[[str], None] = lambda _: None
    look: Callable[[], set[str]] = set


def handling_of(simulator: Simulator) -> Handling:
    return Handling(simulator.perform, partial(_set_on, simulator), partial(_look, simulator))


def _set_on(simulator: Any, stop: str) -> None:
    wheel = simulator.wheel
    if hasattr(simulator, "pockets"):
        simulator.follow(wheel.place(None))
        simulator.follow(wheel.place(simulator.pockets.index(stop)))
        return
    # Imported here, so that a card table's test does not load NumPy.
    from drivers.money_wheel.physics import STOP_DEGREES, STOPS

    ahead = next(place for place in count(wheel.flapper + 1) if STOPS[place % len(STOPS)] == stop)
    simulator.follow(wheel.turn((ahead + 0.5) * STOP_DEGREES - wheel.angle))


def _look(simulator: Simulator) -> set[str]:
    lit: set[str] = getattr(simulator, "lit", set)()
    return lit | ({"buzzer"} if getattr(simulator, "beeps", int)() else set())
