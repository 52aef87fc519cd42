"""Notices a key or button that stays down."""

from collections.abc import Iterable, Iterator

from drivers.readings import Cleared, Fault, Reading

_CODE = "stuck_key"
_STUCK_SECONDS = 3


class Held:
    def __init__(self, noun: str) -> None:
        self._noun = noun
        self._since: dict[str, float] = {}
        self._stuck: list[str] = []

    def watch(self, down: Iterable[str], now: float) -> Iterator[Reading]:
        """`down` names all that are down at this moment."""
        self._since = {name: self._since.get(name, now) for name in down}
        stuck = sorted(name for name, since in self._since.items() if now - since >= _STUCK_SECONDS)
        if stuck != self._stuck:
            self._stuck = stuck
            yield self._fault() if stuck else Cleared(_CODE)

    def _fault(self) -> Fault:
        symptom = f'the "{self._stuck[0]}" {self._noun} is stuck down'
        return Fault(_CODE, f"{symptom}: free it, or move what lies on it", lasting=True)
