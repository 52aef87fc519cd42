"""Holds a table's new setup back until nothing is in play."""

from collections.abc import Callable

from controller.errors import Unavailable
from controller.journal.store import Journal
from controller.table.dealing import Dealing
from controller.table.setup import Setup
from engine.game import AnyGame
from engine.refusal import Refused


class Changeover:
    def __init__(self, setup: Setup, dealing: Dealing, journal: Journal) -> None:
        self.in_force = setup
        self.wanted: Setup | None = setup
        """Set from the start, for the journal may have left off under other rules."""
        self.amend: Callable[[AnyGame], AnyGame] = lambda game: game
        self._dealing = dealing
        self._journal = journal

    def make_if_due(self) -> None:
        if self.wanted and self._switch_to(self.amend(self.wanted.game)):
            self.in_force, self.wanted = self.wanted, None

    def _switch_to(self, game: AnyGame) -> bool:
        """False if it has to wait. The next input tries again."""
        dealing = self._dealing
        if dealing.play.plays(game):
            return True
        if dealing.flight.motion != "resting":
            return False
        try:
            play = dealing.play.switched_to(game)
            self._journal.change_rules(play)
        except (Refused, Unavailable):
            return False
        dealing.play = play
        dealing.notices.add(f"New rules are in force for {game.title}.")
        return True
