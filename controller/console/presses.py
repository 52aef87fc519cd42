"""What a press on the console does to the table. All of it runs on the writer thread."""

from collections import deque
from collections.abc import Callable, Sequence

from controller.table.controller import Controller
from controller.table.play import Message, Play
from engine.inputs import Bet, Input, Next, Void
from engine.money import to_json
from engine.refusal import Refused
from engine.timeline import prepare_again, starting_at

_IDS_REMEMBERED = 200


class Presses:
    def __init__(self, table: Controller) -> None:
        self._table = table
        # The journal knows only the presses that became inputs, and a held NEXT is not one.
        self._answered: deque[str] = deque(maxlen=_IDS_REMEMBERED)

    def once(self, press_id: str, seen: Message, act: Callable[[], object]) -> bool:
        """False for a repeat. `seen` is what the dealer's screen showed, as far as it matters."""
        if press_id in self._answered or self._table.journal.knows(press_id):
            return False
        view = self._table.dealing.view()
        now = view | {"cards": len(view["cards"])}
        if any(now.get(key) != shown for key, shown in seen.items()):
            raise Refused("the table had moved on, so nothing was done: look again")
        act()
        self._answered.append(press_id)
        self._table.show()
        return True

    def enter(self, press_id: str, entry: Input) -> None:
        if isinstance(entry, Next):
            self._table.press_next(press_id)
        else:
            self._table.take(entry.model_copy(update={"id": press_id}))

    def resume(self, press_id: str) -> None:
        """Give up the round or the question in hand. A settled round always stands."""
        dealing = self._table.dealing
        if dealing.play.state.under_way:
            self._table.take(Void(id=press_id))
        dealing.flight.doubt = None

    def same_again(self, press_id: str) -> None:
        """Put the last round's stakes on the spots that are empty, where the rules allow."""
        refusals = []
        bets = _bets_to_repeat(self._table.dealing.play)
        for number, bet in enumerate(bets):
            try:
                self.enter(f"{press_id}/{number}" if number else press_id, bet)
            except Refused as refusal:
                refusals.append(refusal)
        if len(refusals) == len(bets):
            raise refusals[0] if refusals else Refused("there are no stakes to repeat")
        if refusals:
            self._table.dealing.notices.add(f"Not every stake was repeated: {refusals[0]}.")


def _bets_to_repeat(play: Play) -> Sequence[Bet]:
    line = play.state.line
    if not line.past:
        return []
    last = line.past[-1]
    before_the_deal, _ = prepare_again(play.game, starting_at(last.start), last.setup)
    return [
        Bet.model_validate({"seat": seat, "spot": spot, "amount": to_json(stake)})
        for (seat, spot), stake in before_the_deal.now.felt.stakes.items()
        if spot in play.game.spots and not line.now.felt.stake(seat, spot)
    ]
