"""The board's main loop, installed as its main.py."""

import os
import select
import sys

import machine
from micropython import kbd_intr  # type: ignore[attr-defined, unused-ignore]

from firmware_bridge.pico.capture import Capture
from firmware_bridge.pico.outbox import EDGES_PER_FRAME, Outbox

_REPORT_US = 50_000
_HEARTBEAT_US = 250_000
_MOST_BYTES_A_TURN = 256
_CTRL_C = 3


def _read(console: "select.poll") -> bytes:
    """MicroPython's console blocks until it has all the bytes asked for, so ask for one."""
    data = b""
    while len(data) < _MOST_BYTES_A_TURN and console.poll(0 if data else 2):
        data += sys.stdin.buffer.read(1)
    return data


def _serve() -> None:
    capture = Capture()
    outbox = Outbox(boot=int.from_bytes(os.urandom(3), "big"))
    console = select.poll()
    console.register(sys.stdin, select.POLLIN)
    reported_at = 0
    while not outbox.told_to_quit:
        now = capture.now()
        outbox.receive(_read(console), now)
        backlog = capture.backlog()
        pause = _REPORT_US if backlog else _HEARTBEAT_US
        if backlog >= EDGES_PER_FRAME or now - reported_at >= pause:
            outbox.post(*capture.take(EDGES_PER_FRAME))
            reported_at = now
        sys.stdout.buffer.write(outbox.outgoing(now))


def main() -> None:
    # Any program that probes the port could send the byte that means Ctrl-C.
    kbd_intr(-1)
    try:
        _serve()
    except Exception:  # Starting again tells the host; sitting at the prompt would not.
        machine.reset()
    finally:
        kbd_intr(_CTRL_C)


if __name__ == "__main__":
    main()
