"""What roulette and the money wheel share: a spin, the spots that it covers, and a tally."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.felt import Felt
from engine.game import Finish, RulesT
from engine.layout_game import LayoutGame
from engine.payout import Wager
from engine.refusal import Refused, quoted
from engine.results import Item, Json, Spot


@dataclass(frozen=True)
class Tally:
    counts: Mapping[str, int] = field(default_factory=dict)
    """How often each stop has come tonight."""


class WheelGame(LayoutGame[RulesT, Tally]):
    blank_memory = Tally()
    call_to_play = "spin"

    @abstractmethod
    def covers(self, spot: str, stop: str) -> bool: ...

    @abstractmethod
    def call(self, stop: str) -> str:
        """The result as the dealer calls it."""

    def outcome(self, stop: str) -> Json:
        return {"stop": stop}

    def winning(self, stop: str) -> tuple[Spot, ...]:
        return (self.spots[stop],)

    def spin(self, felt: Felt[Tally], stop: str) -> Finish[Tally]:
        if stop not in self.stops:
            raise Refused(f"this wheel has no stop {quoted(stop)}")
        counts = felt.memory.counts
        tally = Tally({**counts, stop: counts.get(stop, 0) + 1})
        items = tuple(
            self._settle(Wager(seat, spot, stake, self.spots[spot].label.lower()), stop)
            for (seat, spot), stake in sorted(felt.stakes.items())
        )
        return Finish(
            self.outcome(stop), self.call(stop), stop.capitalize(), tally, items, self.winning(stop)
        )

    def _settle(self, wager: Wager, stop: str) -> Item:
        odds = self.spots[wager.spot].odds
        if odds and self.covers(wager.spot, stop):
            return wager.wins(odds, self.chip, self.call(stop))
        return wager.loses(self.call(stop))

    def board(self, felt: Felt[Tally], play: bool | None) -> Json:
        counts = {stop: felt.memory.counts.get(stop, 0) for stop in self.stops}
        return {"spins": sum(counts.values()), "counts": counts}
