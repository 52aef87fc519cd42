"""A technician who has hands and eyes, and knows no more of a device than a person would."""

import random
from collections.abc import Callable, Mapping

from controller.demo.chance import Chance
from controller.selftest.checks.deeds import said
from controller.selftest.technician import Step, wait_until
from drivers.simulation import Deed
from engine.game import AnyGame

PATIENCE_SECONDS = 6
"""A simulated deed is over when `hands` returns, so this only allows for a busy machine."""


class SimulatedTechnician:
    def __init__(
        self,
        game: AnyGame,
        seed: int,
        hands: Callable[[Deed], None] = lambda _: None,
        eyes: Callable[[], set[str]] = set,
    ) -> None:
        self._chance = Chance(game, random.Random(seed))
        self._hands = hands
        self._eyes = eyes
        self._landed = ""

    def do(self, step: Step, is_done: Callable[[], object]) -> bool:
        if deed := self._chance.outcome() if step.by_chance else step.deed:
            self._hands(deed)
            self._landed = said(deed)
        return wait_until(is_done, PATIENCE_SECONDS)

    def call(self, text: str, outcomes: tuple[str, ...]) -> str:
        return self._landed

    def sees(self, text: str, sight: Mapping[str, bool]) -> bool:
        def matches() -> bool:
            seen = self._eyes()
            return all((name in seen) == lit for name, lit in sight.items())

        return wait_until(matches, PATIENCE_SECONDS)
