from decimal import Decimal

import pytest

from engine.money import Odds, half, money, round_down, to_json, winnings
from engine.results import verdict_of


@pytest.mark.parametrize(("stake", "chip", "won"), [(10, 5, 15), (25, 25, 50), (5, 1, 8)])
def test_a_win_at_three_to_two_rounds_up_to_the_chip(stake, chip, won):
    assert winnings(money(stake), Odds(3, 2), money(chip)) == money(won)


@pytest.mark.parametrize(("stake", "chip", "taken"), [(50, 5, 25), (25, 5, 10), (25, 25, 0)])
def test_half_a_stake_rounds_down_to_the_chip(stake, chip, taken):
    assert half(money(stake), money(chip)) == money(taken)


def test_what_the_house_takes_rounds_down():
    assert round_down(money(Decimal("14.99")), money(5)) == money(10)


@pytest.mark.parametrize(
    ("amount", "written"),
    [("25", 25), ("37.5", 37.5), ("999999999.999999", 999999999.999999), ("1e9", 10**9)],
)
def test_an_amount_is_a_json_number_while_that_is_exact(amount, written):
    assert to_json(money(Decimal(amount))) == written


def test_an_amount_with_more_digits_than_a_double_is_text():
    assert to_json(money(Decimal("1000000000.000001"))) == "1000000000.000001"


def test_the_least_amount_wins_or_loses():
    assert [verdict_of(net) for net in (1, 0, -1)] == ["win", "push", "lose"]
