import random
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge.host import Host, WrongFirmware
from firmware_bridge.pico import frames
from firmware_bridge.pico.outbox import Outbox

NUMBERS = st.lists(st.integers(0, 2**63 - 1), max_size=8)
FRAMES = st.lists(st.tuples(st.sampled_from("HESAQ"), NUMBERS), max_size=8)


class Line:
    """A board and a host, and a wire that may tear what it carries."""

    def __init__(self, torn_share=0.0, seed=0):
        self.board, self.host = Outbox(boot=1), Host(session=100)
        self.reports, self.now = [], 0
        self.torn_share, self.chance = torn_share, random.Random(seed)
        while not self.host.greeted:
            self.exchange()

    def carry(self, data):
        if data and self.chance.random() < self.torn_share:
            tear = self.chance.randrange(len(data))
            return data[:tear] + self.chance.randbytes(2) + data[tear + 5 :]
        return data

    def exchange(self, turns=1):
        for _ in range(turns):
            self.now += 100_000
            self.board.receive(self.carry(self.host.reply()), self.now)
            self.reports += self.host.feed(self.carry(self.board.outgoing(self.now)))

    def post(self, *levels, after=1000, lost=0):
        self.now += after
        self.board.post(self.now, 0, [(self.now, each) for each in levels], lost)

    def gaps(self):
        self.exchange(5)
        self.post()
        self.exchange(2)
        return [report.gap for report in self.reports if report.gap]

    def levels(self):
        return [levels for report in self.reports for _, levels in report.edges]


def test_the_frames_of_version_1():
    assert frames.encode("S", [0x2A]) == b"$S 2a*17743c0f\n"
    stream = b"$H 1 4 9c1f 2a 0*6711219e\n$E 2a 0 1000 3 0 301 103*87f56c85\n"
    (report,) = Host(session=0x2A).feed(stream)
    assert (report.until, report.levels, report.edges) == (0x30, 3, ((0, 1), (0x20, 3)))


@given(FRAMES, st.binary(max_size=30), st.integers(1, 50))
def test_frames_survive_noise_between_them_and_any_splitting(sent, noise, size):
    stream = b"".join(noise + frames.encode(*frame) for frame in sent)
    reader = frames.FrameReader()
    pieces = (stream[at : at + size] for at in range(0, len(stream), size))
    assert [frame for piece in pieces for frame in reader.feed(piece)] == sent


@given(NUMBERS)
def test_a_frame_holds_no_console_key(numbers):
    assert frames.encode("E", numbers)[:-1].decode().isprintable()


def test_any_flipped_bit_spoils_a_frame():
    frame = frames.encode("E", [1, 2, 300, 4, 0, 0x51])
    for bit in range(8 * len(frame)):
        damaged = bytearray(frame)
        damaged[bit // 8] ^= 1 << bit % 8
        assert frames.FrameReader().feed(bytes(damaged)) == []


def test_an_endless_line_takes_bounded_memory():
    reader = frames.FrameReader()
    for _ in range(100):
        reader.feed(b"$" + b"7" * 4096)
    assert sum(map(sys.getsizeof, vars(reader).values())) < 2 * frames.LONGEST_FRAME


@given(FRAMES, st.binary())
def test_nonsense_with_a_good_checksum_upsets_neither_side(nonsense, noise):
    line = Line()
    stream = noise + b"".join(frames.encode(*frame) for frame in nonsense if frame[0] != "H")
    line.board.receive(stream, line.now)
    assert line.host.feed(stream) == []
    line.exchange(10)
    line.post(5)
    line.exchange(5)
    assert line.levels() == [5]


@pytest.mark.parametrize("seed", range(5))
def test_a_torn_line_loses_repeats_and_reorders_nothing(seed):
    line = Line(torn_share=0.4, seed=seed)
    sent = [number % 16 for number in range(300)]
    for levels in sent:
        line.post(levels)
        line.exchange(2)
    line.exchange(200)
    assert line.levels() == sent
    assert line.gaps() == []


def test_a_board_reset_is_marked_and_time_runs_on():
    line = Line()
    line.post(1, after=9_000_000)
    line.post(2, after=9_000_000)
    line.exchange()
    line.board, line.now = Outbox(boot=2), 0
    assert line.gaps() == ["board_reset"]
    times = [report.until for report in line.reports]
    assert times == sorted(times)


def test_a_host_that_falls_far_behind_is_told():
    line = Line()
    for _ in range(500):
        line.post(1)
    assert len(line.board.waiting) <= 200
    assert line.gaps() == ["overflow"]


@pytest.mark.parametrize(("still_us", "gaps"), [(1_000_000, ["unwatched"]), (4_000_000, [])])
def test_a_host_that_dies_before_it_can_have_judged_a_spin_loses_it_loudly(still_us, gaps):
    line = Line()
    for _ in range(5):
        line.post(*[1] * 40)
    line.post(after=still_us)
    line.exchange(3)
    line.host, line.reports = Host(session=200), []
    assert line.gaps() == gaps
    assert line.levels() == []


def test_other_firmware_is_refused_by_its_version():
    with pytest.raises(WrongFirmware, match=r"version 2.*feltline firmware install"):
        Host(session=1).feed(Outbox(boot=1, version=2).outgoing(0))
