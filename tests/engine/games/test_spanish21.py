import pytest

from tests.engine.rounds import Dealer


def table(**rules):
    return Dealer("spanish21", **rules).bet("main", 100)


def hand(cards, **rules):
    """The seat takes these cards against a dealer's 18."""
    first, second, *hits = cards.split()
    return table(**rules).deal(f"{first} 9c {second} 9d {' '.join(hits)}")


@pytest.mark.parametrize(
    ("cards", "net"),
    [
        ("Kh 5d 6c", 100),
        ("Kh 5d 2c 4c", 100),
        ("2h 3d 4c 5s 7h", 150),
        ("2h 3d 4c 5s 2d 5h", 200),
        ("2h 3d 4c 2s 2d 3h 5h", 300),
        ("2h 3d 2c 2s 2d 3h 3c 4h", 300),
        ("8h 6d 7c", 150),
        ("7h 7d 7c", 150),
        ("6h 7h 8h", 200),
        ("7d 7d 7d", 200),
        ("6s 8s 7s", 300),
        ("7s 7s 7s", 300),
    ],
)
def test_21_wins_at_once_with_its_bonus(cards, net):
    assert hand(cards).nets == {1: net}


def test_21_beats_the_dealers_21():
    dealer = table().bet("main", 100, seat=2).deal("Kh Kd 6c 5h Qd 5s 6d").next().deal("Kc")
    assert dealer.nets == {1: 100, 2: -100}


def test_blackjack_beats_the_dealers_and_there_is_no_even_money():
    dealer = table().deal("Ah As Kd Kc")
    with dealer.refuses('no action "even_money"'):
        dealer.act("even_money")
    assert dealer.next().nets == {1: 150}


def test_surrender_gives_up_half_rounded_down():
    dealer = Dealer("spanish21", smallest_chip=25).bet("main", 75).deal("Kh 9c 6d 9d")
    assert dealer.act("surrender").nets == {1: -25}


def test_surrender_comes_after_the_check_and_on_the_first_two_cards():
    assert table().deal("Kh Ac 6d Kd").act("surrender").nets == {1: -100}
    for dealer in (hand("Kh 2d 4c"), hand("8h 8d").act("split").deal("Kd")):
        with dealer.refuses("first two cards"):
            dealer.act("surrender")


def test_a_double_on_three_cards_may_be_rescued_and_not_doubled_again():
    dealer = hand("2h 3d 5c").act("double").deal("2c")
    assert [offer["action"] for offer in dealer.view["actions"]] == ["stand", "rescue"]
    assert dealer.act("rescue").nets == {1: -100}


def test_only_a_doubled_hand_is_rescued():
    dealer = hand("Kh 5d")
    with dealer.refuses("only a doubled hand"):
        dealer.act("rescue")


def test_a_card_after_a_double_goes_to_the_next_hand():
    assert table().deal("5h 6c 5d Kd").act("double").deal("9c Kc").nets == {1: 200}


@pytest.mark.parametrize(("bonus", "net"), [(True, 300), (False, 200)])
def test_bonus_after_double(bonus, net):
    assert hand("6h 7d", bonus_after_double=bonus).act("double").deal("8c").nets == {1: net}


def test_split_aces_may_be_split_again_hit_and_doubled():
    dealer = hand("Ah Ad").act("split").deal("Ac").act("split").deal("2c 7c").next()
    assert dealer.deal("5c").act("double").deal("5d Kd").nets == {1: 400}


def test_a_ten_is_refused_face_up_and_unread_face_down():
    dealer = table().deal("Kh 9c Kd")
    assert dealer.deal("Th").next().view["unread"] == 4
    with dealer.refuses("no ten of spades"):
        dealer.correct(4, "Ts")
    with dealer.refuses("no ten of hearts"):
        table().deal("Th")


def test_an_implied_stand_never_falls_on_another_seat_after_a_repair():
    dealer = table().bet("main", 100, seat=2).deal("5h 2d 9c 6d 3d 9d").act("double").deal("2c 4c")
    assert dealer.correct(7, "Kc").cards("Seat 2") == ["2d", "3d", "4c"]
    assert (dealer.view["turn"], dealer.notices) == (2, [])
    dealer.undo().correct(1, "5c").correct(7, "Kc")  # Nor after a second repair.
    assert (dealer.view["turn"], dealer.notices) == (2, [])


def test_a_doubled_hand_is_asked_to_rescue_or_stand():
    view = hand("2h 3d").act("double").deal("2c").view
    assert (view["prompt"], view["expects"]) == ("Seat 1 has 7: rescue or NEXT", None)


def test_the_shoe_has_six_decks():
    dealer = Dealer("spanish21").seats(1, 2, 3).deal("2c " * 6)
    assert dealer.view["warnings"] == []
    assert "holds 6" in dealer.deal("2c").view["warnings"][0]


def test_the_dealer_draws_nothing_against_21_or_a_surrender():
    assert table().deal("Kh 5c 5d 5s 6c").last.headline == "Twenty-one!"
    assert table().deal("Kh 5c 5d 5s").act("surrender").nets == {1: -50}


def test_by_default_a_doubled_21_has_its_bonus_and_two_suits_are_mixed():
    assert hand("6h 7h").act("double").deal("8c").nets == {1: 300}
