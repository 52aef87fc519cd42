"""What pyserial really does, where that is not what its interface suggests."""

import socket
import subprocess
import sys
import termios
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest
import serial
from serial.rfc2217 import PortManager

from drivers.interface import DeviceError
from drivers.serial_link import SerialLink
from drivers.simulated_port import SimulatedPort
from tests.rigs.namespaces import unshared

ADAPTER_LOSES_POWER = """
import socket, subprocess
from drivers import keepalive, serial_link
keepalive.DEAD_SECONDS = 2
subprocess.run("ip link set lo up".split(), check=True)
adapter = socket.create_server(("127.0.0.1", 0))
link = serial_link.SerialLink(f"socket://127.0.0.1:{adapter.getsockname()[1]}", 9600)
subprocess.run("ip link set lo down".split(), check=True)
while True:
    link.read()
"""


def echo_by_rfc_2217(listener):
    with listener.accept()[0] as line:
        protocol = PortManager(
            serial.serial_for_url("loop://"), SimpleNamespace(write=line.sendall)
        )
        while data := line.recv(1024):
            line.sendall(b"".join(protocol.filter(data)))


def test_an_rfc_2217_adapter_opens():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=echo_by_rfc_2217, args=[listener], daemon=True).start()
        url = f"rfc2217://127.0.0.1:{listener.getsockname()[1]}?timeout=60"
        with closing(SerialLink(url, 9600, timeout=60)) as link:
            link.write(b"A")
            assert link.read() == b"A"


@pytest.mark.needs("ip")
def test_a_network_adapter_that_loses_its_power_is_reported_gone():
    command = [*unshared("--net"), sys.executable, "-c", ADAPTER_LOSES_POWER]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert ended.stderr.endswith("has gone: check its plug and lead\n")


def test_a_plug_pulled_while_the_port_opens_is_an_unplug(tmp_path, monkeypatch):
    port, flush = SimulatedPort(tmp_path / "port"), termios.tcflush
    port.plug()
    monkeypatch.setattr(termios, "tcflush", lambda *how: (port.unplug(), flush(*how)))
    with pytest.raises(DeviceError, match="check its plug"):
        SerialLink(str(port.path), 9600)
