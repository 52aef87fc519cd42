import threading

import pytest
import serial
from adafruit_pn532.uart import PN532_UART
from hypothesis import given
from hypothesis import strategies as st

from drivers.bench import Bench
from drivers.readings import Cleared, Measured
from drivers.shoe.deck import Deck
from drivers.shoe.pn532 import Pn532Shoe
from drivers.shoe.pn532_frames import command_frame
from drivers.shoe.pn532_tags import Pn532Codec
from drivers.shoe.simulated_pn532 import Pn532Simulator
from engine.inputs import Card
from tests.drivers.feeding import cards, cut, faults, feed

ACK = bytes.fromhex("0000ff00ff00")
ACE, OTHER_ACE, KING = "0400FF00FF0001", "04A1B2C3D4E5F6", "DEADBEEF"


def answer(data):
    return ACK + bytes([0, 0, 255, len(data), -len(data) % 256, *data, -sum(data) % 256, 0])


def field(*uids, ats=b""):
    targets = (
        bytes([1, 0, 0x44, 0x20 if ats else 0, len(uid) // 2]) + bytes.fromhex(uid) + ats
        for uid in uids
    )
    return answer(bytes([0xD5, 0x4B, len(uids)]) + b"".join(targets))


def reader():
    return Pn532Codec(Deck({ACE: "Ah", OTHER_ACE: "Ah", KING: "Kd"}), repeat_ms=2000)


def told(*chunks, apart=0.1):
    readings = feed(reader(), *chunks, apart=apart)
    return cards(readings), faults(readings)


def test_a_command_is_framed_as_the_chip_expects():
    assert command_frame(b"\x02") == bytes.fromhex("0000ff02fed4022a00")


def test_a_tag_that_lingers_or_flickers_counts_once():
    assert told(*[field(ACE)] * 50, field(), field(ACE), field(KING), field(ACE)) == (
        ["Ah", "Kd"],
        [],
    )


def test_two_tags_of_one_face_are_two_cards_at_any_speed():
    assert told(field(ACE) + field(OTHER_ACE)) == (["Ah", "Ah"], [])


def test_a_tag_counts_again_after_time_away():
    assert told(field(ACE), field(), field(), field(ACE), apart=1) == (["Ah", "Ah"], [])


@pytest.mark.parametrize("ats", [b"", b"\x03\x78\x80"])
def test_a_card_left_on_the_reader_does_not_hide_the_next(ats):
    assert told(field(ACE, ats=ats), field(ACE, KING, ats=ats)) == (["Ah", "Kd"], [])


def test_two_cards_at_once_are_unread():
    assert told(field(ACE, KING), field(KING)) == (["??", "??"], ["two_cards"])


def test_no_damaged_byte_makes_a_wrong_card_or_loses_the_next():
    frame = field(ACE)
    for place in range(len(frame)):
        damaged = frame[:place] + bytes([frame[place] ^ 0x10]) + frame[place + 1 :]
        assert told(damaged, field(KING)) in ((["Kd"], ["noise"]), (["Ah", "Kd"], ["noise"]))


def test_a_torn_frame_does_not_take_the_next_with_it():
    assert told(field(ACE)[:-6], field(KING)) == (["Kd"], ["noise"])


def test_silence_is_a_lasting_fault():
    readings = feed(reader(), None, None, None, None, field(), apart=2)
    assert (faults(readings), readings[-1]) == (["silent"], Cleared("silent"))


PIECES = st.binary(max_size=20).map(lambda body: answer(b"\xd5\x4b" + body)) | st.binary()


@given(st.lists(PIECES | st.just(field(ACE))).map(b"".join), st.lists(st.integers(0, 300)))
def test_any_stream_reads_the_same_however_it_is_split(data, places):
    assert feed(reader(), *cut(data, places)) == feed(reader(), data)


def test_uids_may_be_written_as_other_tools_do(tmp_path):
    (tmp_path / "map.csv").write_text("card,code\nKd,de:ad:be:ef\n")
    assert Pn532Shoe.read_codes(tmp_path / "map.csv") == {KING: "Kd"}


def test_the_chip_is_set_up_again_after_a_dip_in_its_power(tmp_path):
    with Bench("pn532_shoe", tmp_path, pace=100) as bench:
        assert bench.wait_for(Measured)[0].facts == {"chip": "PN532", "firmware": "1.6"}
        bench.simulator.dip_power()
        bench.wait_for(Measured, 2)
        bench.simulator.perform(Card(card="9c"))
        assert cards(bench.wait_for(Card)) == ["9c"]


class PatientClient(PN532_UART):
    """Its own limit of half a second is too short for a busy machine."""

    def _wait_ready(self, timeout=1):
        return super()._wait_ready(60)


def test_adafruits_client_reads_the_simulator(tmp_path):
    (tmp_path / "map.csv").write_text(f"card,code\nAh,{OTHER_ACE}\n")
    with (
        Pn532Simulator(tmp_path, {"deck_map": tmp_path / "map.csv"}, pace=100) as simulator,
        serial.Serial(simulator.settings()["port"], 115200, timeout=0.2) as uart,
    ):
        client = PatientClient(uart)
        assert client.firmware_version == (0x32, 1, 6, 7)
        assert client.listen_for_passive_target()
        dealer = threading.Thread(target=simulator.perform, args=[Card(card="Ah")])
        dealer.start()
        assert client.get_passive_target().hex().upper() == OTHER_ACE
    dealer.join()
