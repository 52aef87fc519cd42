from decimal import Decimal

import pytest

from tests.engine.rounds import Dealer


def table(stake=100, **rules):
    return Dealer("blackjack", **rules).bet("main", stake)


@pytest.mark.parametrize(
    ("deal", "draw", "net", "reason"),
    [
        ("Kh 9c Qd 9s", "", 100, "20 beats 18, bet pays 1 to 1"),
        ("Kh 9c 8d 9s", "", 0, "both have 18, bet pushes"),
        ("Kh 9c 7d 9s", "", -100, "17 against 18, bet loses"),
        ("Kh 9c 2d 7s", "6c", 100, "dealer busts, bet pays 1 to 1"),
        ("Kh 9c Qd 7s", "5c", -100, "20 against 21, bet loses"),
        ("Kh 6c 8d As", "", 100, "18 beats 17, bet pays 1 to 1"),
    ],
)
def test_a_hand_that_stands(deal, draw, net, reason):
    dealer = table().deal(deal).next().deal(draw)
    assert (dealer.nets, dealer.reasons) == ({1: net}, [reason])


def test_blackjack_pays_three_to_two_and_the_dealer_draws_nothing():
    dealer = table(25).deal("Ah 5c Kd 6s")
    assert dealer.nets == {1: Decimal("37.5")}
    assert dealer.last.headline == "Blackjack!"


def test_a_win_rounds_up_to_the_smallest_chip():
    assert table(25, smallest_chip=25).deal("Ah 5c Kd 6s").nets == {1: 50}


def test_a_ten_up_is_checked_at_once():
    dealer = table().bet("main", 100, seat=2).deal("Ah 9c Kc Kd 9d As")
    assert dealer.nets == {1: 0, 2: -100}
    assert dealer.last.outcome == {"dealer": "blackjack", "winners": []}


def test_a_bust_loses_even_if_the_dealer_busts():
    dealer = table().bet("main", 100, seat=2).deal("Kh Kd 6c 6h Qd Ts Kc").next().deal("Ks")
    assert dealer.nets == {1: -100, 2: 100}
    assert dealer.last.outcome == {"dealer": "bust 26", "winners": [2]}


def test_the_dealer_draws_nothing_against_no_live_hand():
    dealer = table().deal("Kh 5c 6h 5s Kc")
    assert (dealer.nets, dealer.last.headline) == ({1: -100}, "Dealer wins")


def test_two_aces_count_twelve():
    assert table().deal("Ah 9c Ad 9s").view["prompt"] == "Seat 1 has soft 12: card or NEXT"


def test_a_hand_ends_by_itself_at_21_and_the_state_says_so():
    dealer = table().bet("main", 100, seat=3).deal("Kh 9d 9c 6h 7d 9s")
    assert (dealer.view["turn"], dealer.view["turn_passed"]) == (1, False)
    view = dealer.deal("5c").view
    assert (view["turn"], view["turn_passed"], view["next"]) == (3, True, "Stand")
    assert not dealer.deal("2c").view["turn_passed"]


def test_a_seat_with_no_stake_gets_its_outcome_and_odds():
    item = Dealer("blackjack").seats(4).deal("Ah 5c Kd 6s").last.items[0]
    assert (item.seat, item.result, str(item.odds), item.net) == (4, "win", "3 to 2", 0)


def test_packets_give_each_hand_whole():
    assert table(deal="packets").deal("Ah Kd 5c 6s").nets == {1: 150}


@pytest.mark.parametrize(("hits", "net"), [(False, 100), (True, -100)])
def test_soft_seventeen(hits, net):
    dealer = table(hit_soft_17=hits).deal("Kh 6c 8d As").next().deal("2c" if hits else "")
    assert dealer.nets == {1: net}


def test_a_dealer_who_hits_soft_seventeen_stands_on_a_hard_one():
    assert table(hit_soft_17=True).deal("Kh 7c 8d Ks").next().nets == {1: 100}


class TestAceUp:
    def test_insurance_is_half_of_its_own_seats_stake_and_pays_two_to_one(self):
        dealer = table().bet("main", 40, seat=2).deal("9h 9d Ac 9c 9s Kd")
        assert dealer.act("insure", seat=2).act("peek").nets == {1: -100, 2: 0}

    def test_insurance_is_lost_when_there_is_no_blackjack(self):
        assert table().deal("Kh Ac Kd 8d").act("insure").next(2).nets == {1: 50}

    def test_insurance_rounds_down_and_is_gone_in_the_next_round(self):
        dealer = table(75, smallest_chip=25).deal("9h Ac 9c Kd").act("insure").next()
        assert dealer.nets == {1: -25}
        assert dealer.bet("main", 75).deal("9h Ac 9c Kd").next().nets == {1: -75}

    @pytest.mark.parametrize("hole", ["Kd", "5d"])
    def test_even_money_is_paid_once(self, hole):
        assert table().deal(f"Ah Ac Kc {hole}").act("even_money").next().totals == {1: 100}

    def test_even_money_needs_a_blackjack_and_excludes_insurance(self):
        dealer = table().bet("main", 100, seat=2).deal("9h Ah Ac 9c Kc 5d")
        offers = [(offer["action"], offer["seat"]) for offer in dealer.view["actions"]]
        assert offers == [("peek", None), ("insure", 1), ("insure", 2), ("even_money", 2)]
        with dealer.refuses("holds blackjack"):
            dealer.act("even_money", seat=1)
        dealer.act("even_money")
        with dealer.refuses("chosen already"):
            dealer.act("insure", seat=2)

    def test_insurance_needs_an_ace_up(self):
        dealer = table().deal("9h 9s 9c 9d")
        with dealer.refuses("ace up"):
            dealer.act("insure")

    def test_a_card_implies_the_peek(self):
        assert table().deal("5h Ac 5c 8d Kd").next().nets == {1: 100}

    def test_a_decision_implies_the_peek(self):
        assert table().deal("5h Ac 6c Kd").act("double").nets == {1: -100}

    def test_a_card_after_an_unkeyed_dealer_blackjack_opens_the_next_round(self):
        dealer = Dealer("blackjack").seats(1).deal("5h Ac 6c Kd 9s")
        assert (dealer.last.mark, dealer.cards("Seat 1")) == ("BJ", ["9s"])

    def test_that_card_is_set_aside_when_nobody_is_in_the_next_round(self):
        dealer = table().deal("5h Ac 6c Kd 9s")
        assert dealer.notices == ["A card was left over: set it aside."]
        assert dealer.view["bets_open"]


class TestDouble:
    def test_takes_exactly_one_card(self):
        assert table().deal("5h 9c 4d 7s").act("double").deal("2c Kd").nets == {1: 200}

    def test_for_less_and_never_for_more(self):
        dealer = table().deal("5h 9c 6d 9s")
        with dealer.refuses("100 at most"):
            dealer.act("double", amount=101)
        assert dealer.act("double", amount=30).deal("Kd").nets == {1: 130}

    def test_only_on_two_cards(self):
        dealer = table().deal("2h 9c 3d 9s 4c")
        with dealer.refuses("first two cards"):
            dealer.act("double")

    def test_cannot_stand_before_its_card(self):
        dealer = table().deal("5h 9c 6d 9s").act("double")
        with dealer.refuses("owed a card"):
            dealer.act("stand")

    @pytest.mark.parametrize(
        ("rule", "allowed"), [("9-11", [9, 10, 11]), ("10-11", [10, 11]), ("any", range(8, 13))]
    )
    def test_double_on(self, rule, allowed):
        def offered(total):
            view = table(double_on=rule).deal(f"5h 9c {total - 5}d 9s").view
            return "double" in [offer["action"] for offer in view["actions"]]

        assert [total for total in range(8, 13) if offered(total)] == list(allowed)


class TestSplit:
    def test_twenty_one_after_a_split_pays_even_money(self):
        dealer = table().deal("As 9h Ad 8c").act("split").deal("Kd 5c")
        assert [(item.hand, item.net // 10**6) for item in dealer.last.items] == [
            (1, 100),
            (2, -100),
        ]

    def test_the_first_hand_is_played_out_before_the_second_gets_a_card(self):
        dealer = table().deal("8s 9h 8d 9c").act("split").deal("3d").act("double").deal("Kd Qc")
        assert dealer.cards("Seat 1") == ["8s", "3d", "Kd", "8d", "Qc"]
        assert dealer.next().nets == {1: 200}

    def test_split_aces_are_not_split_again(self):
        assert table().deal("As 9h Ad 8c").act("split").deal("Ah Ac").nets == {1: -200}

    @pytest.mark.parametrize(("rules", "splits"), [({}, 3), ({"max_hands": 2}, 1)])
    def test_up_to_the_most_hands(self, rules, splits):
        dealer = table(**rules).deal("8s 9h 8d 9c")
        for _ in range(splits):
            dealer.act("split").deal("8h")
        with dealer.refuses("hands at most"):
            dealer.act("split")

    def test_by_value_or_by_rank(self):
        assert table().deal("Ks 9h Qd 9c").act("split").view["turn"] == 1
        dealer = table(split_by="rank").deal("Ks 9h Qd 9c")
        with dealer.refuses("equal rank"):
            dealer.act("split")


def test_a_decision_out_of_turn_is_refused():
    dealer = table().bet("main", 100, seat=2).deal("9h 9d 9c 5h 5d 9s")
    with dealer.refuses("seat 1's turn"):
        dealer.act("stand", seat=2)


class TestFaceDown:
    def test_no_total_shows_and_21_does_not_end_the_hand(self):
        dealer = table(face_down=True).deal("Ah 9c Kd 9s")
        assert dealer.cards("Seat 1") == [None, None]
        assert dealer.view["prompt"] == "Seat 1: card or NEXT"
        assert dealer.next().nets == {1: 150}

    def test_a_bust_turns_the_hand_up(self):
        dealer = table(face_down=True).bet("main", 5, seat=2).deal("Kh 9d 9c 2d 9h 9s 3c")
        assert dealer.cards("Seat 1") == [None, None, "3c"]
        assert dealer.deal("Qc").cards("Seat 1") == ["Kh", "2d", "3c", "Qc"]

    def test_a_double_card_stays_down_until_the_round_settles(self):
        dealer = table(face_down=True).deal("5h 9c 6d 5s").act("double").deal("Kd")
        assert dealer.cards("Seat 1") == [None, None, None]
        assert dealer.deal("4c").last.hands[0].says == "21"


class TestUnread:
    def test_an_unread_hole_card_holds_play_up_only_at_the_dealers_turn(self):
        dealer = table().deal("Kh 9c 5d ?? 5c")
        assert dealer.view["unread"] is None
        assert dealer.next().deal("3c").view["unread"] == 4
        assert dealer.correct(4, "7s").nets == {1: 100}

    def test_an_unread_hole_card_under_a_ten_is_needed_at_once(self):
        dealer = table().deal("Kh Kc Kd ??").next()
        assert (dealer.view["unread"], dealer.view["waiting"]) == (4, 1)
        assert dealer.correct(4, "7s").nets == {1: 100}

    def test_an_unread_hit_holds_later_cards_and_keys_in_order(self):
        dealer = table().deal("5h 6c 5d Ks ?? 4c").next().deal("2d")
        assert dealer.view["prompt"] == "Card 5 (Seat 1) was not read: name it"
        assert dealer.correct(5, "5c").reasons == ["19 beats 18, bet pays 1 to 1"]

    def test_a_hand_that_cannot_be_21_may_stand_unread(self):
        dealer = table().deal("?? 9c 9d 9s").next()
        assert (dealer.view["unread"], dealer.view["waiting"]) == (1, 0)
        assert dealer.correct(1, "Kc").nets == {1: 100}


class TestThePeek:
    @pytest.mark.parametrize("hole", ["Kd", "5d"])
    @pytest.mark.parametrize(
        ("action", "fields", "reason"),
        [
            ("split", {}, "equal value"),
            ("stand", {"seat": 2}, "seat 1's turn"),
            ("stand", {"amount": 5}, "no amount"),
            ("double", {"amount": 500}, "100 at most"),
        ],
    )
    def test_an_illegal_decision_tells_nothing_of_the_hole_card(self, hole, action, fields, reason):
        dealer = table().deal(f"9h Ac 7c {hole}")
        with dealer.refuses(reason):
            dealer.act(action, **fields)

    def test_one_that_was_implied_is_no_key_for_a_repair_to_drop(self):
        dealer = table().deal("5h Ac 5c 8d Kd").correct(2, "9c")
        assert (dealer.notices, dealer.view["turn"]) == ([], 1)

    def test_a_hit_is_left_over_when_a_repair_gives_the_dealer_blackjack(self):
        dealer = Dealer("blackjack").seats(1).deal("5h Ac 5c 8d 2d").correct(4, "Kd")
        assert (dealer.last.mark, dealer.view["under_way"]) == ("BJ", False)
        assert dealer.notices == ["A card was left over: set it aside."]


def test_an_ace_counts_one_on_a_hard_twelve():
    assert table().deal("Ah 9c Ad 9s Kc").view["prompt"] == "Seat 1 has 12: card or NEXT"


def test_the_dealer_is_led_through_a_round():
    dealer = table().bet("main", 40, seat=2)
    assert dealer.prompts("8h Ad Ac 8d 4c 2s") == [
        *("Card to seat 2", "Card to dealer", "Card to seat 1", "Card to seat 2"),
        *("Card to dealer", "Insurance? Then NEXT to peek"),
    ]
    assert (dealer.active, dealer.view["hands"][-1]["says"]) == ([], "11")
    assert dealer.act("insure").offers == ["peek", "insure 2 0.01 20"]
    assert dealer.next().offers == ["stand 1", "double 1 0.01 100", "split 1"]
    assert (dealer.active, dealer.cards("Dealer")) == (["Seat 1"], ["Ac", None])
    assert dealer.next().act("double").view["prompt"] == "Seat 2 has soft 15: deal one card"
    assert dealer.prompts("6c") == ["Dealer has soft 13: draw a card"]
    assert (dealer.active, dealer.cards("Dealer")) == (["Dealer"], ["Ac", "2s"])
    last = dealer.deal("5c").last
    assert (last.headline, last.mark) == ("Dealer has soft 18", "18")
    assert [(hand.says, hand.active) for hand in last.hands] == [
        ("16", False),
        ("21", False),
        ("soft 18", False),
    ]


def test_a_hard_22_busts():
    last = table().deal("Kh 9c 6d 9s 6c").last
    assert (last.hands[0].says, last.headline, last.mark) == ("bust 22", "Dealer wins", "–")
    assert table(face_down=True).deal("Kh 9c 6d 9s 6c").nets == {1: -100}


@pytest.mark.parametrize(
    ("cards", "unread"),
    [("?? 9c Kd 9s", 1), ("Ah 9c ?? 9s", 3), ("?? 9c ?? 9s", 1), ("?? 9c 9d 9s", None)],
)
def test_an_unread_card_is_asked_for_at_once_if_it_could_make_blackjack(cards, unread):
    assert table().deal(cards).view["unread"] == unread


def test_an_unread_card_may_be_split_and_is_asked_for_once_it_could_be_a_split_ace():
    dealer = table().deal("?? 9c 8d 9s").act("split").deal("2c")
    assert dealer.view["unread"] == 1


def test_a_doubled_hand_ends_even_on_an_unread_card():
    dealer = table().bet("main", 5, seat=2).deal("5h 9d 9c 6d 8d 9s").act("double").deal("??")
    assert (dealer.view["turn"], dealer.view["unread"]) == (2, None)


def test_a_hand_held_game_offers_what_the_cards_may_not_allow():
    dealer = table(face_down=True).deal("5h Ac 9d 9s")
    assert "even_money 1" in dealer.offers
    assert "split 1" in dealer.next().offers


def test_a_stand_peeks_even_when_no_hand_has_a_turn():
    assert table().deal("Ah Ac Kc 5d").act("stand").nets == {1: 150}


def test_an_unread_first_hit_is_asked_for_at_once():
    assert table().deal("2h 9c 3d 9s ??").view["unread"] == 5
