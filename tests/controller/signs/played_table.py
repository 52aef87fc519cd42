"""A real engine, played at random, whose state is what a controller would publish."""

import random

from engine.cards import DECK
from engine.inputs import read_input
from engine.registry import make_game
from engine.table import Table
from engine.view import public_view

STAKED_SPOTS = {
    "blackjack": ["main"],
    "spanish21": ["main"],
    "caribbean_stud": ["ante"],
    "three_card_poker": ["ante", "pairplus"],
    "let_it_ride": ["main"],
}
SEATED_GAMES = {*STAKED_SPOTS, "holdem"}
SINGLE_DECK_GAMES = SEATED_GAMES - {"blackjack", "spanish21"}


class PlayedTable:
    def __init__(self, game, *, seats=(1, 2, 4, 5, 7), rules=None, seed=1, event="Winter Gala"):
        self.game = game
        self._seats = seats if game in SEATED_GAMES else ()
        self._random = random.Random(seed)
        self._deck = []
        self._table = Table(make_game(game, rules))
        self._state = self._table.start()
        self.enter(type="open", event=event)
        for seat in self._seats:
            self.enter(type="sit", seat=seat, stack=20_000 if game == "holdem" else None)

    @property
    def view(self):
        return public_view(self._table, self._state)

    def state(self, **changes):
        view = self.view
        added = {
            "name": view["title"],
            "motion": "resting",
            "question": None,
            "notices": [],
            "retracted": None,
            "keypad": None,
            "test": None,
        }
        return view | added | changes

    def enter(self, **entry):
        self._state, _ = self._table.apply(self._state, read_input(entry))
        return self

    def deal(self, cards):
        for card in cards.split():
            self.enter(type="card", card=card)
        return self

    def stake(self):
        least = self.view["guide"]["min_bet"] or 25
        for seat in self._seats:
            for spot in STAKED_SPOTS.get(self.game, ()):
                amount = least * self._random.choice((1, 1, 2, 4))
                self.enter(type="bet", seat=seat, spot=spot, amount=amount)
        return self

    def play(self, rounds):
        for _ in range(rounds):
            number = self.stake().view["round"]
            while self.step().view["round"] == number:
                pass
        return self

    def step(self):
        """Whatever might happen next."""
        view = self.view
        if view["expects"] == "spin":
            return self.enter(type="spin", stop=self._stop(view["board"]))
        if view["expects"] == "roll":
            return self.enter(type="roll", dice=self._random.choices(range(1, 7), k=2))
        if self.game == "holdem" and view["turn"]:
            return self._bet_or_fold({offer["action"] for offer in view["actions"]})
        if view["expects"] == "card" and not self._would_press_next(view):
            return self._draw()
        return self.enter(type="next")

    def _stop(self, board):
        stops = [each["stop"] for each in board.get("symbols", ()) for _ in range(each["stops"])]
        return self._random.choice(stops or list(board["counts"]))

    def _would_press_next(self, view):
        says = next((hand["says"] for hand in view["hands"] if hand["active"]), "")
        total = "".join(filter(str.isdigit, says)) if view["turn"] else ""
        return view["hands"] and view["next"] and int(total or 21) >= 15

    def _bet_or_fold(self, actions):
        stays = "check" if "check" in actions else "call"
        folds = "check" not in actions and self._random.random() < 0.3
        return self.enter(type="act", action="fold" if folds else stays)

    def _draw(self):
        """Works through one shuffled deck after another, so no card comes too often."""
        fresh_deck = self.game in SINGLE_DECK_GAMES and not self.view["under_way"]
        if fresh_deck or not self._deck:
            deck = [card for card in DECK if self.game != "spanish21" or card[0] != "T"]
            self._deck = self._random.sample(sorted(deck), len(deck))
        return self.enter(type="card", card=self._deck.pop())
