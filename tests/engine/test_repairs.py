import pytest

from engine.results import Retracted, Settled
from engine.timeline import MOST_SETUP, MOST_WAITING
from tests.engine.rounds import Dealer

NATURAL, SIX_CARDS = "9h 2h Kh 3h", "2h 2d Kh Kd 3c 4c"


def baccarat(**rules):
    return Dealer("baccarat", **rules).bet("player", 10)


class TestUndo:
    def test_retracts_a_settled_round_whose_number_is_used_again(self):
        dealer = Dealer("roulette").bet("red", 10).spin("1")
        assert dealer.undo().latest == (Retracted(1),)
        assert (dealer.spin("2").last.round, dealer.totals) == (1, {1: -10})

    def test_reaches_past_the_start_of_the_last_settled_round(self):
        dealer = Dealer("baccarat")
        for _ in range(10):
            dealer.deal(NATURAL)
        before = dealer.view
        dealer.bet("player", 10).deal(NATURAL).deal("2c")
        for _ in range(6):
            dealer.undo()
        assert dealer.view == before

    def test_takes_a_repair_back(self):
        dealer = Dealer("roulette").bet("red", 10).spin("1").send("correct", stop="2")
        assert dealer.undo().totals == {1: 10}
        assert dealer.void().undo().totals == {1: 10}

    def test_reaches_the_three_rounds_before_this_one_and_no_further(self):
        dealer = Dealer("roulette")
        for _ in range(6):
            dealer.spin("1")
        assert not dealer.undo().undo().undo().view["can_undo"]
        assert dealer.view["round"] == 4

    def test_takes_back_a_correction_that_settled_many_rounds(self):
        dealer = Dealer("baccarat").deal("?? 2h Kh 3h" + f" {NATURAL}" * 5).correct(1, "9h")
        assert len(dealer.settled) == 6
        assert (dealer.undo().settled, dealer.view["waiting"]) == ([], 20)

    def test_needs_something_to_undo(self):
        dealer = Dealer("roulette")
        with dealer.refuses("nothing to undo"):
            dealer.undo()


class TestVoid:
    def test_abandons_the_round_and_the_stakes_stand(self):
        dealer = baccarat().deal("2c 3c ?? 4c 5c").void()
        assert (dealer.latest, dealer.view["waiting"], dealer.stakes()) == ((), 0, {"player": 10})
        assert dealer.deal(NATURAL).nets == {1: 10}

    def test_between_rounds_retracts_the_last_and_keeps_both_rounds_stakes(self):
        dealer = baccarat().deal(NATURAL).bet("tie", 5).void()
        assert (dealer.settled, dealer.stakes()) == ([], {"player": 10, "tie": 5})

    def test_a_no_roll_puts_the_point_back(self):
        dealer = Dealer("craps").bet("pass", 10).roll(22, 34).void()
        assert (dealer.view["board"]["point"], dealer.stakes()) == (4, {"pass": 10})

    def test_reaches_three_rounds_back(self):
        dealer = Dealer("roulette").spin("1").spin("2").spin("3").spin("4").void().void().void()
        assert (len(dealer.settled), dealer.view["can_void"]) == (1, False)

    def test_needs_a_round(self):
        dealer = baccarat()
        with dealer.refuses("no round"):
            dealer.void()


class TestCorrect:
    def test_settles_the_last_round_again_under_its_number(self):
        dealer = baccarat().deal(NATURAL).correct(2, "6h")
        assert [type(result).__name__ for result in dealer.latest] == ["Retracted", "Settled"]
        assert (dealer.last.round, dealer.totals) == (1, {1: 0})

    def test_sets_left_over_cards_aside_and_says_so(self):
        dealer = baccarat().deal(SIX_CARDS).correct(1, "9h")
        assert dealer.notices == ["2 cards were left over: set them aside."]
        assert (dealer.nets, dealer.view["under_way"]) == ({1: 10}, False)

    def test_drops_a_key_that_no_longer_fits_and_says_so(self):
        dealer = Dealer("blackjack").bet("main", 10).deal("9h 9c Kd 9s").next().correct(1, "Ah")
        assert (dealer.notices, dealer.nets) == (
            ["A key no longer fits, and was dropped."],
            {1: 15},
        )

    def test_keeps_the_next_rounds_stakes_while_it_reopens_the_last(self):
        dealer = baccarat().deal(NATURAL).bet("banker", 7).correct(1, "2c")
        assert (dealer.settled, dealer.stakes()) == ([], {"player": 10})
        assert (dealer.deal("Kc").nets, dealer.stakes()) == ({1: -10}, {"banker": 7})

    def test_cards_that_waited_run_on_into_the_next_rounds(self):
        dealer = baccarat().deal(f"?? 2h Kh 3h {SIX_CARDS} 5c").correct(1, "9h")
        assert [settled.mark for settled in dealer.settled] == ["P", "B"]
        assert dealer.cards("Player") == ["5c"]

    def test_names_a_card_that_is_still_waiting(self):
        dealer = baccarat().deal("?? 2d Kh Kd ?? 4c").correct(5, "3c").correct(1, "2h")
        assert dealer.last.headline == "Banker wins 6 to 5"

    def test_the_last_roll_and_tells_of_a_bet_that_no_longer_fits(self):
        dealer = Dealer("craps").bet("pass", 10).roll(22).bet("pass_odds", 10).bet("field", 5)
        dealer.send("correct", dice=[3, 4])
        assert (dealer.totals, dealer.stakes()) == ({1: 10}, {"field": 5})
        assert "no longer fits" in dealer.notices[0]

    @pytest.mark.parametrize(
        ("fields", "reason"),
        [
            ({"stop": "37"}, "no stop"),
            ({"dice": [1, 1]}, "no dice"),
            ({"index": 1, "card": "Ah"}, "no card 1"),
        ],
    )
    def test_with_what_the_game_cannot_give_is_refused(self, fields, reason):
        dealer = Dealer("roulette").spin("1")
        with dealer.refuses(reason):
            dealer.send("correct", **fields)

    def test_the_last_spin_after_no_more_bets_for_the_next(self):
        dealer = Dealer("roulette").bet("red", 10).spin("1").bet("odd", 5).next()
        assert dealer.send("correct", stop="2").totals == {1: -10}
        assert (dealer.stakes(), dealer.view["bets_open"]) == ({"odd": 5}, False)

    def test_a_card_table_has_no_spin_to_correct(self):
        dealer = baccarat().deal(NATURAL)
        with dealer.refuses("no wheel"):
            dealer.send("correct", stop="1")

    def test_leaves_alone_the_commission_that_it_does_not_change(self):
        dealer = Dealer("baccarat").bet("banker", 100).deal("2h 9h 3h Kh").send("shuffle")
        assert [type(result) for result in dealer.correct(1, "4h").latest] == [Retracted, Settled]

    def test_to_a_duplicate_is_refused_only_where_the_card_lies_face_up(self):
        dealer = Dealer("three_card_poker").seats(1).deal("2c 3c 4c 5c 6c 7c").act("fold").next()
        with dealer.refuses("already out"):
            dealer.correct(4, "2c")
        assert dealer.correct(3, "3c").last.hands[0].says == "folded"

    def test_to_a_duplicate_of_the_card_before_is_refused_in_a_later_round_too(self):
        dealer = Dealer("holdem", burn=False).seats(1, 2).deal("2c 3c 4c 5c").act("fold")
        dealer.deal("2c 3c 4c 5c 6c 7c 8c")
        with dealer.refuses("already out"):
            dealer.correct(6, "6c")

    def test_to_the_face_that_the_card_has_is_no_duplicate(self):
        dealer = Dealer("holdem", burn=False).seats(1, 2).deal("2c 3c 4c 5c 6c 7c 8c")
        assert dealer.correct(6, "7c").cards("Board") == ["6c", "7c", "8c"]

    def test_of_a_down_card_to_a_later_up_card_makes_that_one_unread(self):
        dealer = Dealer("holdem", burn=False).seats(1, 2).deal("2c 3c 4c 5c 6c 7c 8c")
        assert dealer.correct(1, "7c").cards("Board") == ["6c", "??", "8c"]
        assert "now counts as unread" in dealer.notices[0]

    def test_to_a_duplicate_of_a_later_face_up_card_is_refused(self):
        dealer = Dealer("holdem", burn=False).seats(1, 2).deal("2c 3c 4c 5c 6c 7c 8c")
        with dealer.refuses("already out"):
            dealer.correct(5, "8c")


def test_discard_takes_out_a_card_drawn_by_mistake():
    dealer = baccarat().deal("9h 5c 2h Kh 3h").send("discard", index=2)
    assert dealer.last.headline == "Player wins 9 to 5"


@pytest.mark.parametrize(("dealt", "index", "card"), [("9h Kh 3h", 2, "2h"), ("9h 2h Kh", 4, "3h")])
def test_insert_puts_in_a_card_that_the_shoe_missed(dealt, index, card):
    dealer = baccarat().deal(dealt).send("insert", index=index, card=card)
    assert dealer.last.headline == "Player wins 9 to 5"


def test_cards_that_waited_still_run_on_after_a_discard():
    dealer = baccarat().deal("9h 2h Kh ?? 3h 5c").send("discard", index=4)
    assert (dealer.nets, dealer.cards("Player"), dealer.notices) == ({1: 10}, ["5c"], [])


def test_a_card_inserted_among_those_that_wait_waits_too():
    dealer = Dealer("three_card_poker").seats(1).deal("2c 3c 4c 5c 6c 7c 8c")
    assert dealer.send("insert", index=7, card="9c").view["waiting"] == 2


class TestLateSeats:
    def test_shares_the_cards_out_again(self):
        dealer = Dealer("blackjack").seats(1, 2, 3).bet("main", 5, seat=2).deal("2c 3c 4c 5c 6c 7c")
        dealer.seats(1, 3)
        assert (dealer.cards("Seat 3"), dealer.cards("Dealer")) == (["3c", "6c"], ["4c", None])
        assert dealer.notices == ["Seat 2 is out: give its stake back."]

    def test_cards_dealt_with_nobody_in_wait_for_it(self):
        dealer = Dealer("blackjack").deal("2c 3c 4c 5c")
        assert dealer.view["prompt"] == "Cards are waiting: say who is in"
        assert dealer.seats(6).cards("Seat 6") == ["2c", "4c"]

    def test_sets_aside_what_a_smaller_stud_deal_does_not_need(self):
        dealer = Dealer("three_card_poker").seats(1, 2).deal("2c 3c 4c 5c 6c 7c 8c 9c Tc").seats(1)
        assert (dealer.notices, dealer.view["waiting"]) == (
            ["3 cards were left over: set them aside."],
            0,
        )


class TestBurn:
    def test_counts_in_the_index_and_leaves_betting_open(self):
        dealer = Dealer("baccarat", burn_after_shuffle=2).send("shuffle").deal("5c 6c")
        assert dealer.cards("Burnt") == [None, None]
        assert dealer.bet("player", 10).deal(NATURAL).correct(4, "6h").totals == {1: 0}
        assert dealer.deal(NATURAL).last.round == 2

    @pytest.mark.parametrize(("first", "more"), [("Ac", 1), ("3c", 3), ("Kc", 10)])
    def test_by_value(self, first, more):
        dealer = baccarat(burn_after_shuffle="by_value").send("shuffle").deal(first + " 2c" * more)
        assert dealer.cards("Burnt") == [first] + [None] * more
        assert dealer.deal(NATURAL).nets == {1: 10}

    def test_by_an_unread_value_waits(self):
        dealer = baccarat(burn_after_shuffle="by_value").send("shuffle").deal(f"?? 2c {NATURAL}")
        assert dealer.view["unread"] == 1
        assert dealer.correct(1, "Ac").nets == {1: 10}

    def test_stands_when_the_cards_that_wait_for_seats_are_voided(self):
        dealer = Dealer("blackjack", burn_after_shuffle=1).send("shuffle").deal("5c 6c").void()
        assert (dealer.cards("Burnt"), dealer.view["waiting"]) == ([None], 0)
        assert dealer.void().view["prompt"] == "Burn a card"

    def test_by_an_unread_value_is_voided_whole(self):
        dealer = baccarat(burn_after_shuffle="by_value").send("shuffle").deal("?? 2c 3c")
        assert dealer.void().view["prompt"] == "Burn a card"

    def test_refuses_an_impossible_card_only_face_up(self):
        dealer = Dealer("spanish21", burn_after_shuffle="by_value").send("shuffle")
        with dealer.refuses("no ten"):
            dealer.deal("Tc")
        assert dealer.deal("Ac Tc").cards("Burnt") == ["Ac", None]

    def test_comes_before_no_more_bets(self):
        dealer = baccarat(burn_after_shuffle=1).send("shuffle")
        assert dealer.view["next"] is None
        with dealer.refuses("no cards have been dealt"):
            dealer.next()

    def test_is_not_dealt_again_after_a_misdeal(self):
        dealer = baccarat(burn_after_shuffle=1).send("shuffle").deal("5c 6c 7c").void()
        assert dealer.deal(NATURAL).nets == {1: 10}


def test_only_so_much_may_wait():
    dealer = baccarat().deal("?? 2c 3c 4c" + " 5c" * MOST_WAITING)
    with dealer.refuses("waiting already"):
        dealer.deal("5c")
    assert dealer.void().deal(NATURAL).nets == {1: 10}


def test_a_table_that_never_deals_does_not_grow_and_loses_no_stake():
    dealer = Dealer("roulette")
    for _ in range(MOST_SETUP + 10):
        dealer.bet("red", 1)
    assert len(dealer.state.line.current.setup) < 10
    assert dealer.spin("1").nets == {1: MOST_SETUP + 10}


def test_an_action_that_the_game_lacks_is_refused_even_while_play_waits():
    dealer = Dealer("blackjack").seats(1).deal("5h ?? 5d Ks")
    with dealer.refuses('Did you mean "double"'):
        dealer.act("dubble")


def test_a_new_night_in_mid_round_says_that_the_round_is_gone():
    assert "abandoned" in baccarat().deal("9h").send("open").notices[0]
    assert baccarat().send("open").notices == []


def test_undo_keeps_only_so_many_inputs(monkeypatch):
    monkeypatch.setattr("engine.table.MOST_UNDO_STEPS", 2)
    dealer = baccarat().bet("player", 10).bet("player", 10).undo().undo()
    assert (dealer.stakes(), dealer.view["can_undo"]) == ({"player": 10}, False)


def test_cards_that_wait_for_seats_can_be_repaired_and_wait_on():
    dealer = Dealer("blackjack").deal("2c 3c 4c").send("discard", index=1)
    assert dealer.seats(1).cards("Seat 1") == ["3c"]
