import io
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drivers.readings import Ready
from drivers.recording import BadRecording, Recorder, Recording
from drivers.registry import make_driver
from engine.inputs import Card
from tests.drivers.feeding import cards, faults

VERSION_1 = b"""\
{"format":"feltline-signal","version":1,"driver":"line_shoe","settings":{"port":"/dev/ttyACM0"}}
{"at":0,"opened":true}
{"at":1.25,"signal":"QWgNCg=="}
{"at":3.5}
"""


def replay(data):
    recording = Recording(io.BytesIO(data))
    return list(recording.replay(make_driver(recording.header.driver, recording.header.settings)))


@pytest.fixture
def file():
    return io.BytesIO()


def recorder(file, name="line_shoe"):
    return Recorder(file, name, make_driver(name, {"port": "none"}))


@pytest.mark.parametrize(
    "data",
    [
        VERSION_1,
        b"\xef\xbb\xbf" + VERSION_1.replace(b"\n", b"\r\n\r\n"),
        VERSION_1 + b'{"at":4,"sig',
    ],
)
def test_version_one_replays(data):
    assert replay(data) == [Ready(), Card(card="Ah")]


def test_times_are_kept(file):
    tape = recorder(file)
    for now in (500.0, 500.05, 501.0):
        tape.signal(b"Ah\r", now)
    assert cards(replay(file.getvalue())) == ["Ah", "Ah"]


def test_each_opening_starts_a_fresh_codec(file):
    tape = recorder(file)
    tape.signal(b"K", 0)
    tape.opened(1)
    tape.signal(b"Ah\r", 2)
    assert replay(file.getvalue()) == [Ready(), Ready(), Card(card="Ah")]


def test_the_last_silence_is_replayed_however_long(file):
    tape = recorder(file, "cammegh_roulette")
    tape.opened(0)
    tape.end(1e12)
    assert faults(replay(file.getvalue())) == ["silent"]


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "not a recording"),
        (b"*X;2;011;34;0;136;1\n", "not a recording"),
        (VERSION_1.replace(b'"version":1', b'"version":2'), "version 2.*upgrade"),
        (VERSION_1.replace(b"1.25", b"-1"), "line 3 is damaged"),
        (VERSION_1.replace(b"QWgNCg==", b"Q"), "line 3 is damaged"),
        (
            b'{"format":"feltline-signal","version":1,"driver":"buttons"}\n{"at":0,"signal":"QQ=="}',
            "line 2 is not this driver's signal",
        ),
    ],
)
def test_a_bad_recording_is_named(data, complaint):
    with pytest.raises(BadRecording, match=complaint):
        replay(data)


@given(st.binary() | st.text('{}":,at0e9signl\n').map(str.encode))
def test_any_ending_gives_readings_or_a_message(ending):
    with suppress(BadRecording):
        assert cards(replay(VERSION_1 + ending))[0] == "Ah"
