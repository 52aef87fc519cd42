"""The real smbus2, down to the system calls that it makes."""

import errno
import os

import pytest
import smbus2.smbus2 as smbus

from drivers.interface import DeviceError
from drivers.money_wheel.as5600_link import SAMPLE, As5600Link
from drivers.registry import make_driver

REGISTERS = {0x0B: 0x20, 0x0C: 0x0A, 0x0D: 0xBC}


class Kernel:
    def __init__(self):
        self.refusals = 0
        self.transfers = set()

    def ioctl(self, _, request, argument):
        if request == smbus.I2C_SLAVE:
            self.address = argument
        elif request == smbus.I2C_SMBUS:
            self.transfer(argument)

    def transfer(self, message):
        if self.refusals:
            self.refusals -= 1
            raise OSError(errno.EIO, "no answer")
        self.transfers.add((self.address, message.read_write, message.command))
        if message.size == smbus.I2C_SMBUS_BYTE_DATA:
            message.data.contents.byte = REGISTERS[message.command]
        else:
            message.data.contents.block[1:3] = [REGISTERS[message.command + n] for n in (0, 1)]


@pytest.fixture
def kernel(monkeypatch):
    kernel = Kernel()
    monkeypatch.setattr(smbus, "ioctl", kernel.ioctl)
    return kernel


@pytest.fixture
def link(kernel):
    link = As5600Link(smbus.SMBus(os.devnull))
    yield link
    link.close()


def test_it_reads_status_and_raw_angle_and_writes_nothing(kernel, link):
    assert {sample[1:] for sample in SAMPLE.iter_unpack(link.read())} == {(0x20, 0xABC)}
    assert kernel.transfers == {(0x36, smbus.I2C_SMBUS_READ, register) for register in (0x0B, 0x0C)}


def test_one_refused_transfer_is_noise_and_two_are_an_unplug(kernel, link):
    kernel.refusals = 1
    assert link.read()
    kernel.refusals = 2
    with pytest.raises(DeviceError, match="no AS5600 answers at 0x36"):
        link.read()


def test_a_missing_bus_says_how_to_turn_it_on():
    with pytest.raises(DeviceError, match=r"/dev/i2c-255.*raspi-config"):
        make_driver("as5600_wheel", {"bus": 255}).open()
