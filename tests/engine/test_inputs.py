from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.inputs import INPUT_TYPES, Card, Roll, Spin, read_input, write_input
from engine.refusal import Refused

FIELDS = sorted(
    {
        field.alias or name
        for kind in INPUT_TYPES.values()
        for name, field in kind.model_fields.items()
    }
)
SCALARS = (
    st.none() | st.booleans() | st.integers() | st.floats() | st.decimals() | st.text(max_size=5)
)


def test_spellings_that_people_type():
    assert read_input({"type": "Card", "card": "10H"}) == Card(card="Th")
    assert read_input({"type": "spin", "stop": 17}) == Spin(stop="17")
    assert read_input({"type": "spin", "stop": " Joker"}) == Spin(stop="joker")
    assert read_input({"type": "roll", "dice": ["3", 4.0]}) == Roll(dice=(3, 4))


@pytest.mark.parametrize(
    "amount",
    [
        0,
        -5,
        True,
        "lots",
        float("nan"),
        float("inf"),
        10**12 + 1,
        Decimal("1e999999"),
        Decimal("1e-999999"),
        "0.0000001",
    ],
)
def test_an_amount_that_is_no_stake_is_refused(amount):
    with pytest.raises(Refused, match=r"^amount: "):
        read_input({"type": "bet", "seat": 1, "spot": "red", "amount": amount})


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ([], "a JSON object"),
        ({"type": "crad"}, 'Did you mean "card"'),
        ({"type": "\ud800\x1b[2J"}, r'no input type "\?\?\[2J"'),
        ({"type": "x" * 41}, r'"x{40}\.\.\."'),
        ({"type": "card"}, "card: this is missing"),
        ({"type": "card", "card": "1x"}, "a rank"),
        ({"type": "roll", "dice": [1, 7]}, r"dice\[1\]: should be less than or equal to 6"),
        ({"type": "correct", "card": "Ah"}, '"index" with "card"'),
        ({"type": "next", "seat": 1}, "seat: unknown key"),
    ],
)
def test_a_bad_input_is_refused_with_the_fix(data, reason):
    with pytest.raises(Refused, match=reason):
        read_input(data)


@pytest.mark.parametrize(
    ("data", "field", "last_allowed", "first_refused"),
    [
        ({"type": "leave"}, "seat", 9999, 10_000),
        ({"type": "leave"}, "seat", 1, True),
        ({"type": "seats"}, "in", [1] * 100, [1] * 101),
        ({"type": "spin"}, "stop", "x" * 40, "x" * 41),
        ({"type": "roll"}, "dice", [1, 6], [0, 6]),
        ({"type": "roll"}, "dice", [1, 6], [True, 6]),
        ({"type": "open"}, "event", "x" * 200, "x" * 201),
        ({"type": "next"}, "id", "x" * 200, "x" * 201),
        ({"type": "next"}, "id", "x", ""),
        ({"type": "correct", "stop": "17"}, "id", "x", ""),
        ({"type": "correct", "index": 1}, "card", "Ah", None),
    ],
)
def test_an_input_at_its_limit_is_written_as_it_came(data, field, last_allowed, first_refused):
    allowed = data | {field: last_allowed}
    assert write_input(read_input(allowed)) == allowed
    with pytest.raises(Refused):
        read_input(data | {field: first_refused})


def test_an_id_may_be_a_number():
    assert read_input({"type": "next", "id": 7}).id == "7"


@settings(max_examples=400)
@given(
    st.sampled_from(sorted(INPUT_TYPES)),
    st.dictionaries(st.sampled_from(FIELDS), SCALARS | st.lists(SCALARS, max_size=3), max_size=3),
)
def test_any_object_is_refused_or_survives_being_written(kind, fields):
    with suppress(Refused):
        entry = read_input(fields | {"type": kind})
        assert read_input(write_input(entry)) == entry
