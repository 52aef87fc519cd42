import pytest
from hypothesis import given
from hypothesis import strategies as st

from drivers.shoe.deck import Deck
from drivers.shoe.hid import HidCodec
from drivers.shoe.scanner import ScannerCodec, ScannerSettings
from drivers.simulated_keyboard import key_event, tap
from tests.drivers.feeding import cards, cut, faults, feed

A, H, J, ENTER, SHIFT, CONTROL, CAPS_LOCK, F1 = 30, 35, 36, 28, 42, 29, 58, 59


def scanner(codes=None, **settings):
    return ScannerCodec(ScannerSettings(**settings), Deck(codes))


def told(codec, *chunks, apart=1.0):
    readings = feed(codec, *chunks, apart=apart)
    return cards(readings), faults(readings)


@pytest.mark.parametrize("line", [b"Th\r", b"TH\n", b"10h\r\n", b" th\t\r", b"\x02Th\x03\r"])
def test_plain_names_need_no_map(line):
    assert told(scanner(), line) == (["Th"], [])


def test_a_lingering_card_counts_once_however_long_it_stays():
    assert told(scanner(), *[b"Ah\r\n"] * 40, apart=0.05) == (["Ah"], [])


def test_the_same_card_later_is_another():
    assert told(scanner(), b"Ah\r", b"Ah\r", apart=0.2) == (["Ah", "Ah"], [])


def test_different_cards_may_come_at_once():
    assert told(scanner(), b"Ah\rKd\rAh\r") == (["Ah", "Kd", "Ah"], [])


def test_a_window_of_zero_keeps_every_read():
    assert told(scanner(repeat_ms=0), b"Ah\r\nAh\r\n") == (["Ah", "Ah"], [])


def test_the_prefix_is_dropped():
    assert told(scanner({"007": "Qs"}, prefix="]C0"), b"]C0007\r") == (["Qs"], [])


def test_an_unknown_code_keeps_its_place_and_its_secret():
    readings = feed(scanner({"007": "Qs"}), b"4711\r4711\r007\r")
    assert (cards(readings), faults(readings)) == (["??", "Qs"], ["unknown_card"])
    assert "4711" not in repr(readings)


@pytest.mark.parametrize("noise", [b"\xff\xfe\r", b"A\x00h\r", b"Ah\x80\r", b"A" * 9999 + b"\r"])
def test_noise_is_no_card(noise):
    assert told(scanner(), noise + b"Kd\r") == (["Kd"], ["noise"])


@pytest.mark.parametrize("burst", [b"q\xff7", bytes(300)], ids=["short", "longer than a line"])
def test_a_burst_of_noise_does_not_spoil_a_later_card(burst):
    assert told(scanner(), burst, b"Kd\r") == (["Kd"], ["noise"])


def test_a_code_right_after_noise_counts_unless_it_may_be_a_damaged_one():
    codes = {"123": "Ah", "23": "Kd"}
    assert told(scanner(codes), b"\x00\xff123\r") == (["Ah"], ["noise"])
    assert told(scanner(codes), b"\xff23\r") == ([], ["noise"])


def test_a_missing_line_end_is_named_once():
    assert told(scanner(), b"Ah", None, None, None, None, None) == ([], ["no_line_end"])


def test_keys_type_a_code():
    shifted = key_event(SHIFT, 1) + tap(A) + key_event(SHIFT, 0)
    held = key_event(H, 1) + key_event(H, 2) + key_event(H, 0)
    keys = tap(CAPS_LOCK) + shifted + held + tap(ENTER)
    assert told(HidCodec(scanner({"Ah": "2c", "ah": "3c"})), keys) == (["2c"], [])


def test_control_j_ends_a_line():
    keys = tap(A) + tap(H) + key_event(CONTROL, 1) + tap(J)
    assert told(HidCodec(scanner()), keys) == (["Ah"], [])


def test_a_key_that_types_nothing_spoils_the_scan():
    assert told(HidCodec(scanner()), tap(A) + tap(F1) + tap(H) + tap(ENTER)) == ([], ["noise"])


PLACES = st.lists(st.integers(0, 1000))
TEXT = st.lists(st.sampled_from([b"Ah", b"\r", b"\n", b"7" * 150]) | st.binary()).map(b"".join)
KEYS = st.lists(st.builds(key_event, st.integers(0, 100), st.integers(0, 2)) | st.just(tap(ENTER)))


@given(TEXT, PLACES)
def test_any_text_reads_the_same_however_it_is_split(data, places):
    assert feed(scanner(), *cut(data, places)) == feed(scanner(), data)


@given(KEYS.map(b"".join) | st.binary(), PLACES)
def test_any_keys_read_the_same_however_they_are_split(data, places):
    assert feed(HidCodec(scanner()), *cut(data, places)) == feed(HidCodec(scanner()), data)
