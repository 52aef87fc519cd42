"""What all simulated serial devices share: the port, and the ways in which a line goes wrong."""

import uuid
from functools import cached_property
from typing import Any

from drivers.simulated_port import SimulatedPort
from drivers.simulation import Simulator

LINE_FAULTS = {
    "unplugged": "the lead is out",
    "silent": "the port is there, but the device sends nothing",
    "wrong_baud": "the device is set to half the driver's speed",
    "noisy_line": "interference damages bytes on the lead",
}


def at_half_speed(data: bytes) -> bytes:
    """What a UART makes of 8N1 bytes that are sent at half its speed."""
    bits = "".join(f"0{f'{byte:08b}'[::-1]}1" for byte in data)
    samples = "".join(bit * 2 for bit in bits) + "1" * 10
    heard = bytearray()
    start = samples.find("0")
    while start >= 0:
        heard.append(int(samples[start + 1 : start + 9][::-1], 2))
        start = samples.find("10", start + 9)
        start += start >= 0
    return bytes(heard)


class SerialSimulator(Simulator):
    @cached_property
    def port(self) -> SimulatedPort:
        return SimulatedPort(self.folder / f"serial-{uuid.uuid4().hex[:8]}")

    def settings(self) -> dict[str, Any]:
        return self.wanted | {"port": str(self.port.path)}

    def plug(self) -> None:
        if self.fault != "unplugged":
            self.port.plug()

    def unplug(self) -> None:
        self.port.unplug()

    def send(self, data: bytes) -> None:
        if self.fault == "wrong_baud":
            data = at_half_speed(data)
        elif self.fault == "noisy_line":
            hit = self.random.randrange(len(data) // 2 + 1)
            data = data[:hit] + bytes([self.random.randrange(0x80, 0xFF)]) + data[hit + 1 :]
        if self.fault != "silent":
            self.port.write(data)
