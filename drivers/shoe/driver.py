"""What the three shoes share: a deck map."""

from typing import TypeVar

from pydantic import Field

from drivers.interface import BytesDriver, Settings, SettingsPath
from drivers.shoe.deck import Deck
from drivers.shoe.deck_map import read_deck_map


class ShoeSettings(Settings):
    deck_map: SettingsPath | None = Field(
        default=None, description="the CSV file that `feltline teach` made for these cards"
    )


ShoeSettingsT = TypeVar("ShoeSettingsT", bound=ShoeSettings)


class Shoe(BytesDriver[ShoeSettingsT]):
    """Its codec hands each card's code to `deck`, which `feltline teach` replaces to hear them."""

    kind = "shoe"

    def __init__(self, settings: ShoeSettingsT) -> None:
        super().__init__(settings)
        self.deck = Deck(read_deck_map(settings.deck_map) if settings.deck_map else None)
