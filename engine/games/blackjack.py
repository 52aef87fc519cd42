"""Blackjack: the course of a round."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import ClassVar, Literal, NamedTuple

from engine.cards import DECK, PIPS, Dealt, first_unread
from engine.felt import Felt
from engine.game import Cue, Finish, Game, Move, Offer, deal_order
from engine.games.blackjack_decisions import BlackjackDecisions
from engine.games.blackjack_hand import (
    Box,
    could_be_blackjack,
    in_words,
    is_blackjack,
    is_soft,
    total,
)
from engine.games.blackjack_payout import BlackjackPayout
from engine.games.blackjack_rules import BlackjackRules
from engine.inputs import Act, Card
from engine.money import Money, half, say
from engine.refusal import Refused, unknown
from engine.results import Hand, Spot, face_down
from engine.rules import Rules

PEEK = Act(action="peek")
STAND = Act(action="stand")


class Round(NamedTuple):
    boxes: tuple[Box, ...]
    to_deal: tuple[int, ...]
    """The boxes still owed a card of the deal. The dealer counts as the box after the last."""
    dealer: tuple[Dealt, ...] = ()
    stage: Literal["deal", "insurance", "peek", "seats", "dealer"] = "deal"
    turn: int = 0
    insured: Mapping[int, Money] = MappingProxyType({})
    held: frozenset[int] = frozenset()
    """The numbers of the seats' face-down cards, in a hand-held game."""
    turn_passed: bool = False
    unread: int | None = None

    @property
    def box(self) -> Box:
        return self.boxes[self.turn]

    def with_boxes(self, place: int, *boxes: Box) -> "Round":
        return self._replace(boxes=self.boxes[:place] + boxes + self.boxes[place + 1 :])


class Blackjack(Game[BlackjackRules, None, Round]):
    name = "blackjack"
    title = "Blackjack"
    sensor = "shoe"
    rules_type: ClassVar[type[Rules]] = BlackjackRules
    decisions_type: ClassVar[type[BlackjackDecisions]] = BlackjackDecisions
    payout_type: ClassVar[type[BlackjackPayout]] = BlackjackPayout
    blank_memory = None
    deck = DECK
    fewest_seats = 1

    def __init__(self, rules: BlackjackRules) -> None:
        super().__init__(rules)
        self.decisions = self.decisions_type(rules)
        self.payout = self.payout_type(rules)

    def layout(self) -> Sequence[Spot]:
        return [Spot("main", "Bet", self.rules.pays["win"])]

    def how_to_play(self) -> Sequence[str]:
        seventeen = "draws to a soft 17" if self.rules.hit_soft_17 else "stands on every 17"
        cards = "any two cards" if self.rules.double_on == "any" else self.rules.double_on
        split = " Split a pair into two hands." if self.rules.max_hands > 1 else ""
        return (
            "Get closer to 21 than the dealer, without going over.",
            "Pictures count 10, and an ace 1 or 11. Take cards until you choose to stand.",
            f"Double your bet on {cards} for one more card.{split}",
            f"The dealer draws to 16 and {seventeen}.",
        )

    def pay_table(self) -> Sequence[tuple[str, str]]:
        return [(row.capitalize(), str(odds)) for row, odds in self.rules.pays.items()]

    def begin(self, felt: Felt[None]) -> Round:
        boxes = tuple(Box(seat, felt.stake(seat, "main")) for seat in felt.seats_in())
        return Round(boxes, deal_order(len(boxes) + 1, 2, self.rules.deal))

    def unread(self, play: Round) -> int | None:
        return play.unread

    def usual(self, play: Round) -> Act | None:
        if play.stage == "seats" and not play.box.is_owed_a_card:
            return STAND
        return PEEK if play.stage == "insurance" else None

    def implied(self, play: Round, move: Move) -> Act | None:
        if play.stage == "insurance":
            is_decision = isinstance(move, Act) and move.action in self.decisions.actions
            return PEEK if is_decision or isinstance(move, Card) else None
        if play.stage == "seats" and isinstance(move, Card):
            # A doubled hand takes no second card, so this one is for the next hand.
            return STAND if 0 < play.box.doubled_on < len(play.box.cards) else None
        return None

    def lands_face_up(self, play: Round) -> bool:
        if play.stage == "deal":
            to_dealer = play.to_deal[0] == len(play.boxes)
            return not play.dealer if to_dealer else not self.rules.face_down
        return not (self.rules.face_down and play.stage == "seats" and play.box.doubled_on)

    def deal(self, felt: Felt[None], play: Round, card: Dealt) -> Round | Finish[None]:
        place = play.to_deal[0] if play.to_deal else play.turn
        if place == len(play.boxes):
            dealt = play._replace(dealer=(*play.dealer, card))
        else:
            box = play.boxes[place]
            dealt = play.with_boxes(place, box._replace(cards=(*box.cards, card)))
            if not self.lands_face_up(play):
                dealt = dealt._replace(held=play.held | {card.number})
        return self._move_on(dealt._replace(to_deal=play.to_deal[1:]))

    def act(self, felt: Felt[None], play: Round, act: Act) -> Round | Finish[None]:
        actions = ("peek", *self.decisions.before_the_peek, *self.decisions.actions)
        if act.action not in actions:
            raise Refused(unknown("action", act.action, actions))
        if act.amount is not None and act.action not in ("insure", "double"):
            raise Refused(f"{act.action} takes no amount")
        if act.action in self.decisions.actions:
            return self._move_on(self._decide(play, act))
        if play.stage != "insurance":
            raise Refused(f"{act.action} comes straight after the deal, with an ace up")
        if act.action == "peek":
            return self._move_on(play._replace(stage="peek"))
        return self._insure(play, act)

    def _amount(self, act: Act, most: Money) -> Money:
        amount = most if act.amount is None else self.chips(act.amount)
        if amount > most:
            raise Refused(f"this hand may {act.action} for {say(most)} at most")
        return amount

    def _insure(self, play: Round, act: Act) -> Round:
        places = [
            place
            for place, box in enumerate(play.boxes)
            if act.seat in (None, box.seat) and box.seat not in play.insured and not box.ending
        ]
        if not places:
            raise Refused("that seat is not in, or has chosen already")
        if act.action == "insure":
            box = play.boxes[places[0]]
            stake = self._amount(act, half(box.stake, self.chip))
            return play._replace(insured={**play.insured, box.seat: stake})
        for place in places:
            if could_be_blackjack(play.boxes[place].cards):
                return play.with_boxes(place, play.boxes[place]._replace(ending="even_money"))
        raise Refused("even money is for a seat that holds blackjack")

    def _decide(self, play: Round, act: Act) -> Round:
        if play.stage != "seats":
            raise Refused("it is no seat's turn")
        box = play.box
        if act.seat not in (None, box.seat):
            raise Refused(f"it is seat {box.seat}'s turn")
        if reason := self.decisions.why_not(act.action, box, play.boxes, peeking=True):
            raise Refused(reason)
        if act.action == "double":
            stake = box.stake + self._amount(act, box.stake)
            return play.with_boxes(play.turn, box._replace(stake=stake, doubled_on=len(box.cards)))
        if act.action == "split":
            halves = (Box(box.seat, box.stake, (card,), is_split=True) for card in box.cards)
            return play.with_boxes(play.turn, *halves)
        ended = box._replace(ending=act.action)  # type: ignore[arg-type]
        return play.with_boxes(play.turn, ended)

    def _move_on(self, play: Round) -> Round | Finish[None]:
        """Do all that follows by itself, up to the next card or decision."""
        if play.to_deal:
            return play
        up, hole = play.dealer[:1], play.dealer[1:2]
        if play.stage == "deal":
            if unread := first_unread(up):
                return play._replace(unread=unread)
            if up[0].face[0] == "A":
                return play._replace(stage="insurance")
            play = play._replace(stage="peek" if PIPS[up[0].face[0]] == 10 else "seats")
        if play.stage == "peek":
            if unread := first_unread(hole):
                return play._replace(unread=unread)
            if is_blackjack(play.dealer):
                return self._finish(play._replace(stage="dealer", turn=len(play.boxes)))
        return self._to_next_hand(play)

    def _to_next_hand(self, play: Round) -> Round | Finish[None]:
        turn_passed = False
        for turn in range(play.turn, len(play.boxes)):
            box = play.boxes[turn]
            if box.ending:
                continue
            is_over = self.decisions.is_over(box)
            if not is_over:
                unread = first_unread(box.cards) if is_over is None else None
                return play._replace(
                    stage="seats", turn=turn, turn_passed=turn_passed, unread=unread
                )
            turn_passed = True
        return self._dealer_plays(play._replace(stage="dealer", turn=len(play.boxes)))

    def _dealer_plays(self, play: Round) -> Round | Finish[None]:
        if any(box.is_read and self.payout.is_left_to_beat(box) for box in play.boxes):
            if unread := first_unread(play.dealer):
                return play._replace(unread=unread)
            points = total(play.dealer)
            if points < 17 or (points == 17 and self.rules.hit_soft_17 and is_soft(play.dealer)):
                return play
        return self._finish(play)

    def _finish(self, play: Round) -> Round | Finish[None]:
        for box in play.boxes:
            if unread := first_unread(box.cards):
                return play._replace(unread=unread)
        items = tuple(self.payout.items(play.boxes, play.dealer, play.insured))
        verdicts = [item.result for item in items if item.spot == "main"]
        *seats, dealer = self._hands(play, all_turned=True)
        hands = [hand._replace(result=each) for hand, each in zip(seats, verdicts, strict=True)]
        winners = sorted({hand.seat for hand in hands if hand.seat and hand.result == "win"})
        is_bust = dealer.says.startswith("bust")
        headline = "Dealer busts" if is_bust else f"Dealer has {dealer.says}"
        mark = "Bust" if is_bust else dealer.says.replace("blackjack", "BJ").removeprefix("soft ")
        if not is_blackjack(play.dealer) and not any(map(self.payout.is_left_to_beat, play.boxes)):
            headline, mark = _without_a_draw(hands), "–"
        outcome = {"dealer": dealer.says, "winners": winners}
        return Finish(outcome, headline, mark, None, items, hands=(*hands, dealer))

    def hands(self, felt: Felt[None], play: Round) -> tuple[Hand, ...]:
        return self._hands(play, all_turned=False)

    def _hands(self, play: Round, *, all_turned: bool) -> tuple[Hand, ...]:
        hands = []
        for place, box in enumerate(play.boxes):
            hidden = () if all_turned or box.is_bust else play.held
            cards = tuple(
                (number, None if number in hidden else face) for number, face in box.cards
            )
            says = box.says() if all(face for _, face in cards) else ""
            active = play.stage == "seats" and place == play.turn
            hands.append(Hand(f"Seat {box.seat}", box.seat, cards, says, active))
        turned = play.dealer if play.stage == "dealer" else play.dealer[:1]
        cards = turned + face_down(play.dealer[len(turned) :])
        active = play.stage == "dealer" and not all_turned
        return (*hands, Hand("Dealer", None, cards, in_words(turned), active))

    def cue(self, felt: Felt[None], play: Round | None) -> Cue:
        if play is None:
            return Cue("Place your bets, then deal", "card")
        hands = self.hands(felt, play)
        if play.stage == "deal":
            return Cue(f"Card to {hands[play.to_deal[0]].name.lower()}", "card")
        if play.stage == "insurance":
            return Cue("Insurance? Then NEXT to peek", "card", None, self._insurance_offers(play))
        hand = hands[play.turn]
        holds = f"{hand.name} has {hand.says}" if hand.says else hand.name
        if play.stage == "dealer":
            return Cue(f"{holds}: draw a card", "card")
        box = play.box
        if box.is_owed_a_card:
            return Cue(f"{holds}: deal one card", "card", box.seat)
        offers = self.decisions.offers(box, play.boxes)
        if box.doubled_on:
            return Cue(f"{holds}: rescue or NEXT", None, box.seat, offers)
        return Cue(f"{holds}: card or NEXT", "card", box.seat, offers, play.turn_passed)

    def _insurance_offers(self, play: Round) -> tuple[Offer, ...]:
        offers = [Offer("peek", "Peek")]
        for box in play.boxes:
            if box.seat in play.insured or box.ending:
                continue
            most = half(box.stake, self.chip) or None
            offers.append(Offer("insure", "Insure", box.seat, None, most and self.chip, most))
            may_hold_blackjack = self.rules.face_down or could_be_blackjack(box.cards)
            if may_hold_blackjack and "even_money" in self.decisions.before_the_peek:
                offers.append(Offer("even_money", "Even money", box.seat))
        return tuple(offers)


def _without_a_draw(hands: Sequence[Hand]) -> str:
    """The headline when no hand was left for the dealer to beat."""
    won = [hand.says for hand in hands if hand.result == "win"]
    return "Dealer wins" if not won else "Blackjack!" if "blackjack" in won else "Twenty-one!"
