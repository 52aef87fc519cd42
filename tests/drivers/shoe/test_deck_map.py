from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drivers.shoe.deck_map import BadDeckMap, read_deck_map, write_deck_map
from drivers.shoe.pn532 import Pn532Shoe
from engine.cards import DECK

VERSION_1 = "Feltline deck map version 1,\r\ncard,code\r\nAh,#007\r\nTd,#1E5\r\n"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("maps") / "decks.csv"


def read(path, text):
    path.write_bytes(text.encode())
    return read_deck_map(path)


@pytest.mark.parametrize(
    "text",
    [
        VERSION_1,
        "\ufeffcard;code\nAH;#007\n;\n\n10d;#1E5",
        "Red decks\t\n\nCode\tNote\tCard\n007\tbent\tace of hearts\n1E5\t\ttd\n",
        '"card", "code"\n"Ah", "#007"\ncard,code\nTd , #1E5,\nTd,#1E5\n',
    ],
)
def test_a_map_reads_the_same_however_it_was_saved(path, text):
    assert read(path, text) == {"007": "Ah", "1E5": "Td"}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("card,code\nAh,4.01235E+12", "line 2: a spreadsheet has rounded"),
        ("card;code\nAh;4,01E+12", "line 2: a spreadsheet has rounded"),
        ("card,code\nAh,1234\nKd,7", "line 3: .* dropped leading zeros.* #0007"),
        ("card,code\nAh,#1\nKd,#1", "line 3: this code is Ah"),
        ("card,code\nAx,#1", "line 2: 'Ax' is no card"),
        ("card,code\n??,#1", "line 2: .* is no card"),
        ("card,code\nAh", "line 2: the code is empty"),
        ("Ah,#1", "no row names the columns"),
        ("Feltline deck map version 2\ncard,code", "version 2.* upgrade"),
        pytest.param("x" * 2**21, "larger than 1 MiB", id="huge"),
    ],
)
def test_damage_is_named(path, text, complaint):
    with pytest.raises(BadDeckMap, match=f"decks.csv: .*{complaint}"):
        read(path, text)


def test_a_missing_map_says_how_to_make_one(tmp_path):
    with pytest.raises(BadDeckMap, match="feltline teach"):
        read_deck_map(tmp_path / "none.csv")


CODES = st.text(st.characters(min_codepoint=32, max_codepoint=126)).map(str.strip).filter(bool)


@given(st.dictionaries(CODES, st.sampled_from(DECK)))
def test_what_is_written_is_read_back(path, codes):
    write_deck_map(path, codes)
    assert read_deck_map(path) == codes


@given(st.binary() | st.text('Ah,;#01"\r\n\0').map(str.encode))
def test_any_rows_give_cards_or_a_message(path, rows):
    path.write_bytes(b"card,code\n" + rows)
    with suppress(BadDeckMap):
        assert set(read_deck_map(path).values()) <= set(DECK)


def test_one_tag_spelt_in_two_ways_cannot_be_two_cards(path):
    path.write_text("card,code\nAh,04:aa:bb:cc\nKd,04AABBCC")
    with pytest.raises(BadDeckMap, match="line 3: this code is Ah"):
        Pn532Shoe.read_codes(path)
