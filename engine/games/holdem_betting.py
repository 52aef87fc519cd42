"""No-limit betting. A place is a seat's position in the hand, from 0 at the button's left."""

from typing import NamedTuple, TypeVar

from engine.money import LARGEST_AMOUNT, ONE, Money, say
from engine.refusal import Refused

T = TypeVar("T")
UNCOUNTED = LARGEST_AMOUNT * ONE * 100
"""The stack of a seat that has entered none: it can call any bet."""


class Forced(NamedTuple):
    """The bets that the rules force or fix."""

    small_blind: Money
    big_blind: Money
    ante: Money
    big_blind_ante: Money
    min_bet: Money


class Betting(NamedTuple):
    behind: tuple[Money, ...]
    """The chips that each place has left."""
    put_in: tuple[Money, ...]
    """Each place's chips in the pot, this betting round's included."""
    dead: tuple[Money, ...]
    """The big blind's ante, which goes to the main pot and matches nobody's chips."""
    live: tuple[int, ...]
    bets: tuple[Money, ...]
    to_act: tuple[int, ...]
    current: Money
    """The bet to match."""
    full_raise: Money
    acted_at: tuple[Money | None, ...]
    """The bet to match when each place last acted in this betting round."""

    def to_call(self, place: int) -> Money:
        return min(self.current - self.bets[place], self.behind[place])

    def is_counted(self, place: int) -> bool:
        return self.behind[place] + self.put_in[place] + self.dead[place] != UNCOUNTED

    def is_unopposed(self, place: int) -> bool:
        """Every rival is all in, for no more than this place has already bet."""
        return all(
            other == place or (not self.behind[other] and self.bets[other] <= self.bets[place])
            for other in self.live
        )

    def owing(self) -> int | None:
        """The first place that has to put chips in or fold before play goes on."""
        for place in self.to_act:
            if self.bets[place] < self.current and not self.is_unopposed(place):
                return place
        return None

    def raise_range(self, place: int) -> tuple[Money, Money] | None:
        """The least and greatest totals, or None unless the betting is open to a raise."""
        most = self.bets[place] + self.behind[place]
        acted_at = self.acted_at[place]
        is_reopened = acted_at is None or self.current - acted_at >= self.full_raise
        if most <= self.current or not is_reopened:
            return None
        return min(self.current + self.full_raise, most), most


def blind_places(count: int) -> tuple[int, int]:
    return (1, 0) if count == 2 else (0, 1)


def post(stacks: tuple[Money, ...], forced: Forced) -> Betting:
    """Antes go in first, then the blinds, each for as much as the stack holds."""
    count = len(stacks)
    small, big = blind_places(count)
    antes = [min(stack, forced.ante) for stack in stacks]
    dead = _with((0,) * count, big, min(stacks[big], forced.big_blind_ante))
    behind = [stack - ante - owed for stack, ante, owed in zip(stacks, antes, dead, strict=True)]
    bets = [0] * count
    for place, blind in ((small, forced.small_blind), (big, forced.big_blind)):
        bets[place] = min(behind[place], blind)
        behind[place] -= bets[place]
    live = tuple(range(count))
    return Betting(
        tuple(behind),
        tuple(ante + bet for ante, bet in zip(antes, bets, strict=True)),
        dead,
        live,
        tuple(bets),
        tuple(place for place in clockwise_from(big + 1, live) if behind[place]),
        forced.big_blind,
        max(forced.big_blind, forced.min_bet),
        (None,) * count,
    )


def next_street(betting: Betting, min_bet: Money) -> Betting:
    count = len(betting.bets)
    with_chips = tuple(place for place in betting.live if betting.behind[place])
    to_act = with_chips if len(with_chips) > 1 else ()
    return betting._replace(
        bets=(0,) * count, to_act=to_act, current=0, full_raise=min_bet, acted_at=(None,) * count
    )


def fold(betting: Betting, place: int) -> Betting:
    return betting._replace(
        live=tuple(other for other in betting.live if other != place),
        to_act=tuple(other for other in betting.to_act if other != place),
    )


def call(betting: Betting, place: int) -> Betting:
    return _bet(betting, place, betting.to_call(place), betting.to_act[1:])


def raise_to(betting: Betting, place: int, total: Money) -> Betting:
    allowed = betting.raise_range(place)
    if allowed is None:
        raise Refused("this seat may call or fold, and cannot raise")
    least, most = allowed
    if total < least:
        raise Refused(f"a raise is to {say(least)} at least")
    if total > most:
        raise Refused(f"a raise is to {say(most)} at most")
    rivals = (other for other in clockwise_from(place + 1, betting.live) if other != place)
    raised = betting._replace(
        current=total, full_raise=max(betting.full_raise, total - betting.current)
    )
    to_act = tuple(other for other in rivals if betting.behind[other])
    return _bet(raised, place, total - betting.bets[place], to_act)


def clockwise_from(first: int, places: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(places, key=lambda place: place < first))


def _bet(betting: Betting, place: int, chips: Money, to_act: tuple[int, ...]) -> Betting:
    behind, put_in, dead, live, bets, _, current, full_raise, acted_at = betting
    return Betting(
        _with(behind, place, behind[place] - chips),
        _with(put_in, place, put_in[place] + chips),
        dead,
        live,
        _with(bets, place, bets[place] + chips),
        to_act,
        current,
        full_raise,
        _with(acted_at, place, current),
    )


def _with(values: tuple[T, ...], place: int, value: T) -> tuple[T, ...]:
    return (*values[:place], value, *values[place + 1 :])
