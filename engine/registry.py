"""The games, by name."""

from collections.abc import Mapping
from typing import Any

from engine.game import AnyGame
from engine.games.baccarat import Baccarat
from engine.games.blackjack import Blackjack
from engine.games.caribbean_stud import CaribbeanStud
from engine.games.craps import Craps
from engine.games.holdem import Holdem
from engine.games.let_it_ride import LetItRide
from engine.games.money_wheel import MoneyWheel
from engine.games.roulette import Roulette
from engine.games.spanish21 import Spanish21
from engine.games.three_card_poker import ThreeCardPoker
from engine.refusal import Refused, unknown

_GAMES: tuple[type[AnyGame], ...] = (
    Blackjack,
    Spanish21,
    Baccarat,
    CaribbeanStud,
    LetItRide,
    ThreeCardPoker,
    Roulette,
    MoneyWheel,
    Craps,
    Holdem,
)
GAMES = {game.name: game for game in _GAMES}


def make_game(name: str, rules: Mapping[str, Any] | None = None) -> AnyGame:
    """Raises `Refused` for an unknown game, and pydantic's `ValidationError` for bad rules."""
    if name not in GAMES:
        raise Refused(unknown("game", name, GAMES))
    kind = GAMES[name]
    return kind(kind.rules_type.model_validate(dict(rules or {})))
