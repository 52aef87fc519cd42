"""Hold'em's blinds and antes."""

from decimal import Decimal
from typing import Self

from pydantic import Field, model_validator

from engine.money import Amount, AmountOrZero, money
from engine.rules import DealRules


class HoldemRules(DealRules):
    seats: int = Field(default=10, ge=2, le=10, description="how many seats there are")
    min_bet: Amount | None = Field(
        default=None, description="the least opening bet; the small blind unless set"
    )
    max_bet: None = Field(default=None, description="the game has no limit")
    small_blind: Amount = Field(default=Decimal(25), description="posted left of the button")
    big_blind: Amount | None = Field(default=None, description="twice the small blind unless set")
    ante: AmountOrZero = Field(default=Decimal(0), description="posted by each seat")
    big_blind_ante: AmountOrZero = Field(
        default=Decimal(0), description="posted by the big blind for everyone"
    )
    burn: bool = Field(default=True, description="a card is burnt before the flop, turn and river")

    @model_validator(mode="after")
    def _blinds_can_be_posted(self) -> Self:
        for key in ("small_blind", "big_blind", "ante", "big_blind_ante", "min_bet"):
            if money(getattr(self, key) or 0) % money(self.smallest_chip):
                raise ValueError(f"{key} must be a multiple of smallest_chip: change either")
        if self.big_blind and self.big_blind < self.small_blind:
            raise ValueError("big_blind is below small_blind: raise it")
        if self.ante and self.big_blind_ante:
            raise ValueError("ante and big_blind_ante are both set: keep one")
        return self
