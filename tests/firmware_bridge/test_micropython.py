"""The firmware's own files under the real interpreter, against the real host, over a pty."""

import os
import subprocess
import tty
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from controller.cli import main
from drivers.money_wheel.encoder_simulator import EncoderSimulator
from drivers.readings import Fault, Measured, Motion, Ready, Unsure
from drivers.registry import make_driver
from drivers.runner import Runner
from engine.inputs import Spin
from firmware_bridge.install import lay_out
from tests.rigs.waiting import until

pytestmark = pytest.mark.needs("micropython")

HARDWARE = Path(__file__).parent / "simulated_pico"


class Pico:
    def __init__(self, disk):
        self.disk = disk
        self.board_end, self.host_end = os.openpty()
        tty.setraw(self.host_end)
        self.port = os.ttyname(self.host_end)
        self.process = None

    def start(self, *arguments):
        self.stop()
        self.process = subprocess.Popen(
            ["micropython", *arguments],
            cwd=self.disk,
            env=os.environ | {"MICROPYPATH": f":{HARDWARE}"},
            stdin=self.board_end,
            stdout=self.board_end,
        )

    def boot(self):
        self.start("-c", "import sys; sys.path.append(''); import machine; machine.reset()")

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def begin(self, edges):
        draft = self.disk / "draft"
        draft.write_text("".join(f"{at} {levels}\n" for at, levels in edges))
        draft.rename(self.disk / "edges")

    def play(self, edges, rest_seconds=4):
        at, levels = edges[-1]
        self.begin([*edges, (at + round(rest_seconds * 1e6), levels)])
        until(lambda: not (self.disk / "edges").exists())


@pytest.fixture
def blank_pico(tmp_path):
    (tmp_path / "disk").mkdir()
    pico = Pico(tmp_path / "disk")
    yield pico
    pico.stop()
    os.close(pico.board_end)
    os.close(pico.host_end)


@pytest.fixture
def pico(blank_pico):
    lay_out(blank_pico.disk)
    blank_pico.boot()
    return blank_pico


@pytest.fixture
def wheel(tmp_path):
    return EncoderSimulator(tmp_path, seed=1)


@contextmanager
def host(pico, wheel):
    readings = []
    driver = make_driver("encoder_wheel", wheel.settings() | {"port": pico.port})
    with Runner(driver, readings.append):
        until(lambda: of(Measured, readings))
        del readings[: readings.index(Ready())]
        yield readings


def of(kind, readings):
    return [reading for reading in readings if isinstance(reading, kind)]


def spin_to(wheel, stop):
    return wheel.edges(wheel.wheel.spin_to(stop))


def test_spins_arrive_once_each_across_a_wrap_of_the_ticks_and_a_ctrl_c(pico, wheel):
    with host(pico, wheel) as readings:
        pico.play(spin_to(wheel, "flag"))
        os.write(pico.host_end, b"\x03\x04\x01")
        pico.play(spin_to(wheel, "flag"))
        until(lambda: readings.count(Motion("resting")) == 2)
    assert of(Spin, readings) == [Spin(stop="flag")] * 2
    assert not of(Fault, readings)
    assert of(Measured, readings)[-1].facts["firmware_version"] == 1


def test_a_new_host_repeats_no_result(pico, wheel):
    with host(pico, wheel) as readings:
        pico.play(spin_to(wheel, "20"), rest_seconds=8)
        until(lambda: of(Spin, readings))
    with host(pico, wheel) as readings:
        pico.play(spin_to(wheel, "10"))
        until(lambda: of(Spin, readings))
    assert of(Spin, readings) == [Spin(stop="10")]
    assert not of(Fault, readings)


def test_a_spin_while_the_host_is_away_is_reported_and_not_posted(pico, wheel):
    with host(pico, wheel):
        pass
    pico.play(spin_to(wheel, "20")[:200], rest_seconds=0.1)
    with host(pico, wheel) as readings:
        assert [fault.code for fault in of(Fault, readings)] == ["unwatched"]
    assert not of(Spin, readings)


def test_a_board_reset_in_mid_spin_goes_to_the_dealer(pico, wheel):
    with host(pico, wheel) as readings:
        # Slowed to minutes, so that the wheel is still turning however late the reset comes.
        edges = enumerate(spin_to(wheel, "20"), start=1)
        pico.begin([(number * 20_000, levels) for number, (_, levels) in edges])
        until(lambda: of(Motion, readings))
        pico.stop()
        (pico.disk / "edges").unlink()
        pico.boot()
        until(lambda: of(Unsure, readings))
        pico.play(spin_to(wheel, "joker"))
        until(lambda: of(Spin, readings))
    assert of(Fault, readings)[0].code == "board_reset"
    assert of(Spin, readings) == [Spin(stop="joker")]


def test_more_edges_than_the_board_can_hold_are_reported(pico, wheel):
    with host(pico, wheel) as readings:
        pico.play([(number, number % 2) for number in range(5000)], rest_seconds=0)
        until(lambda: of(Fault, readings))
    assert of(Fault, readings)[0].code == "overflow"


def test_one_command_installs_the_firmware_and_later_replaces_it(blank_pico):
    blank_pico.start("-i", "-c", "import machine")
    for _ in range(2):
        result = CliRunner().invoke(main, ["firmware", "install", blank_pico.port])
        assert result.exit_code == 0, result.output
        assert "runs firmware version 1" in result.output
        (blank_pico.disk / "main.py").unlink()


def test_install_names_a_missing_port(tmp_path):
    result = CliRunner().invoke(main, ["firmware", "install", str(tmp_path / "pico")])
    assert result.exit_code == 1
    assert "check its plug" in result.output
