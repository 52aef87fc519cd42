import pytest

from tests.engine.rounds import Dealer

THROW = {2: 11, 3: 12, 4: 13, 5: 14, 6: 15, 7: 16, 8: 26, 9: 36, 10: 46, 11: 56, 12: 66}


def with_point(point):
    return Dealer("craps").roll(THROW[point])


@pytest.mark.parametrize(
    ("totals", "passes", "donts"),
    [
        ([7], 1, -1),
        ([11], 1, -1),
        ([2], -1, 1),
        ([3], -1, 1),
        ([12], -1, 0),
        ([4, 11, 4], 1, -1),
        ([9, 2, 7], -1, 1),
    ],
)
@pytest.mark.parametrize("spot", ["pass", "come"])
def test_line_bets(spot, totals, passes, donts):
    dealer = with_point(6) if spot == "come" else Dealer("craps")
    dealer.bet(spot, 1).bet(f"dont_{spot}", 1, seat=2).roll(*(THROW[total] for total in totals))
    assert dealer.totals == {1: passes, 2: donts}
    assert dealer.stakes(1) == dealer.stakes(2) == {}


@pytest.mark.parametrize(
    ("point", "taken", "laid", "placed"),
    [
        (4, 60, 15, 54),
        (10, 60, 15, 54),
        (5, 45, 20, 42),
        (9, 45, 20, 42),
        (6, 36, 25, 35),
        (8, 36, 25, 35),
    ],
)
def test_odds_and_place_bets(point, taken, laid, placed):
    dealer = Dealer("craps").bet("pass", 1).bet("dont_pass", 1, seat=2).roll(THROW[point])
    dealer.bet("pass_odds", 30).bet("dont_pass_odds", 30, seat=2).bet(f"place_{point}", 30, seat=3)
    assert dealer.roll(THROW[point]).nets == {1: 1 + taken, 2: -31, 3: placed}
    assert dealer.stakes(3) == {f"place_{point}": 30}
    assert dealer.undo().roll(34).nets == {1: -31, 2: 1 + laid, 3: -30}


@pytest.mark.parametrize(("throw", "come", "dont"), [(34, -10, 25), (22, 10, -40)])
def test_on_a_come_out_come_odds_go_back_and_dont_come_odds_work(throw, come, dont):
    dealer = with_point(6).bet("come", 10).bet("dont_come", 10, seat=2).roll(13)
    dealer.bet("come_odds_4", 30).bet("dont_come_odds_4", 30, seat=2).roll(33, throw)
    assert dealer.nets == {1: come, 2: dont}
    assert dealer.stakes() == {}


def test_a_come_bet_travels_to_a_number_that_has_just_paid():
    dealer = with_point(6).bet("come", 10).roll(13).bet("come_odds_4", 10).bet("come", 5).roll(13)
    assert (dealer.nets, dealer.stakes()) == ({1: 30}, {"come_4": 5})


def test_place_bets_and_hardways_are_off_on_a_come_out():
    dealer = Dealer("craps").bet("place_6", 6).bet("hard_6", 1).roll(34, 15)
    assert (dealer.totals, dealer.stakes()) == ({}, {"place_6": 6, "hard_6": 1})


@pytest.mark.parametrize(("number", "pays"), [(4, 7), (6, 9), (8, 9), (10, 7)])
def test_a_hardway_stays_up_until_the_easy_way_or_a_seven(number, pays):
    dealer = with_point(5).bet(f"hard_{number}", 1).roll(number // 2 * 11)
    assert dealer.nets == {1: pays}
    assert (dealer.roll(THROW[number]).nets, dealer.stakes()) == ({1: -1}, {})
    assert dealer.undo().roll(34).nets == {1: -1}


@pytest.mark.parametrize(
    ("spot", "wins"),
    [
        ("field", {2: 2, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1, 12: 2}),
        ("any_seven", {7: 4}),
        ("any_craps", {2: 7, 3: 7, 12: 7}),
        ("two", {2: 30}),
        ("twelve", {12: 30}),
        ("three", {3: 15}),
        ("eleven", {11: 15}),
    ],
)
def test_one_roll_bets(spot, wins):
    for total, throw in THROW.items():
        dealer = Dealer("craps").bet(spot, 1).roll(throw)
        assert (dealer.nets, dealer.stakes()) == ({1: wins.get(total, -1)}, {})


@pytest.mark.parametrize("spot", ["come", "dont_come", "pass_odds", "come_odds_4", "come_4"])
def test_bets_that_need_a_point(spot):
    dealer = Dealer("craps").bet("pass", 1)
    with dealer.refuses("point is on|odds behind|no spot"):
        dealer.bet(spot, 1)


def test_odds_are_exempt_from_the_limits():
    dealer = Dealer("craps", max_bet=10).bet("pass", 10).roll(13).bet("pass_odds", 100)
    with dealer.refuses("over the maximum"):
        dealer.bet("field", 100)


def test_take_down_returns_all_but_a_contract_bet():
    dealer = Dealer("craps").bet("pass", 1).bet("dont_pass", 2).roll(15).bet("dont_pass_odds", 6)
    dealer.bet("come", 3).bet("dont_come", 4).roll(13)
    for spot in ("pass", "come", "come_4"):
        with dealer.refuses("stays up"):
            dealer.act("take_down", spot=spot)
    dealer.act("take_down", spot="dont_pass").act("take_down", seat=1, spot="dont_come")
    assert dealer.stakes() == {"pass": 1, "come_4": 3}
    assert dealer.bet("field", 1).send("leave", seat=1).stakes() == {"pass": 1, "come_4": 3}


def test_the_dice_pass_on_a_seven_out_or_when_declined():
    dealer = Dealer("craps").seats(2, 4, 6).roll(34, 22, 13, 15)
    board = dealer.view["board"]
    assert (board["shooter"], board["point"], board["run"]) == (2, 6, {"rolls": 4, "points": 1})
    board = dealer.roll(34).view["board"]
    assert (board["shooter"], board["run"]["rolls"], board["longest_run"]) == (4, 0, 5)
    assert dealer.act("pass_dice").act("pass_dice").view["board"]["shooter"] == 2


def test_calls():
    dealer = Dealer("craps").roll(11, 56, 22, 15, 22, 14, 34)
    assert [settled.headline for settled in dealer.settled] == [
        *("2 craps", "11 winner", "The point is 4", "Easy 6", "Hard 4 winner"),
        *("The point is 5", "Seven out"),
    ]


def test_every_total_is_called_while_a_point_is_on():
    dealer = with_point(5).roll(66, 12, 44, 46, 36, 56, 23)
    assert [settled.headline for settled in dealer.settled[1:]] == [
        "12 craps",
        "3 craps",
        "Hard 8",
        "Easy 10",
        "9",
        "11",
        "5 winner",
    ]


def test_the_sign_lists_come_bets_only_while_a_point_is_on():
    def winning(dealer):
        return [spot.spot for spot in dealer.roll(34).last.winning]

    assert winning(Dealer("craps")) == ["pass", "any_seven"]
    assert winning(with_point(4)) == ["dont_pass", "come", "dont_pass_odds", "any_seven"]


def test_a_new_shooter_starts_a_new_run():
    dealer = Dealer("craps").seats(1, 2, 3)
    fresh = {"point": None, "shooter": 1, "run": {"rolls": 0, "points": 0}, "longest_run": 0}
    assert dealer.view["board"] == fresh
    assert dealer.roll(22, 22).act("pass_dice").view["board"] == fresh | {
        "shooter": 2,
        "longest_run": 2,
    }
    assert dealer.roll(22, 22, 22, 34).view["board"] == fresh | {"shooter": 3, "longest_run": 4}
    with dealer.refuses("only the shooter"):
        dealer.act("pass_dice", seat=1)


def test_the_dealer_is_told_the_point_and_what_may_come_down():
    dealer = Dealer("craps").bet("pass", 1)
    assert dealer.view["prompt"] == "Coming out: place your bets, then throw"
    assert dealer.offers == ["take_down 1 pass"]
    assert dealer.roll(22).bet("field", 1, seat=2).offers == ["take_down 2 field", "pass_dice"]
    assert dealer.next().view["prompt"] == "The point is 4. No more bets"


def test_take_down_prefers_the_come_bet_that_has_not_travelled():
    dealer = with_point(6).bet("dont_come", 4).roll(13).bet("dont_come", 5)
    assert dealer.act("take_down", spot="dont_come").stakes() == {"dont_come_4": 4}
    with dealer.refuses("no such stake"):
        dealer.act("take_down", spot="field")


def test_a_seat_that_only_bets_keeps_the_dice_too():
    dealer = Dealer("craps").bet("place_6", 6).bet("place_6", 6, seat=2).roll(22, 23)
    assert dealer.view["board"]["shooter"] == 1
