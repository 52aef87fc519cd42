"""A Pico's pins, clock and console, for the firmware to run on under MicroPython's Unix port.

Importing it patches the interpreter. A file `edges` with lines of "microseconds levels" is
played into the pins and then removed. Time moves a step on at each wait for the console, so
the board keeps step with the host on any machine.
"""

# MicroPython has no pathlib.
# ruff: noqa: PTH107, PTH123, PTH208, SIM115

import os
import select
import sys
import time

import micropython

_TICKS = 1 << 30
_STEP_US = 50_000
_IDLE_STEP_US = 250_000
_real_poll, _real_stdin = select.poll, sys.stdin


class _Board:
    # The ticks wrap five seconds after boot.
    now = _TICKS - 5_000_000
    levels = 0
    interrupt_key = 3
    script = None
    script_start = 0
    upcoming = None


class Pin:
    IN, PULL_UP, IRQ_RISING, IRQ_FALLING = 0, 1, 8, 4

    def __init__(self, number, mode, pull):
        assert (mode, pull) == (Pin.IN, Pin.PULL_UP)
        self.bit = 1 << (number - 2)

    def __call__(self):
        return 0 if _Board.levels & self.bit else 1

    def irq(self, handler, trigger, hard):
        assert hard and trigger == Pin.IRQ_RISING | Pin.IRQ_FALLING
        _interrupts[self.bit] = (handler, self)


_interrupts = {}


def _set_levels(levels):
    changed, _Board.levels = levels ^ _Board.levels, levels
    for bit, (handler, pin) in _interrupts.items():
        if changed & bit:
            # A hard interrupt may not allocate.
            micropython.heap_lock()
            handler(pin)
            micropython.heap_unlock()


def _next_edge():
    words = _Board.script.readline().split()
    if words:
        return _Board.script_start + int(words[0]), int(words[1])
    _Board.script.close()
    _Board.script = None
    os.remove("edges")
    return None


def _step():
    if not _Board.script and "edges" in os.listdir():
        _Board.script, _Board.script_start = open("edges"), _Board.now
        _Board.upcoming = _next_edge()
    is_busy = _Board.upcoming and _Board.upcoming[0] - _Board.now < _IDLE_STEP_US
    until = _Board.now + (_STEP_US if is_busy else _IDLE_STEP_US)
    while _Board.upcoming and _Board.upcoming[0] <= until:
        _Board.now = _Board.upcoming[0]
        _set_levels(_Board.upcoming[1])
        _Board.upcoming = _next_edge()
    _Board.now = until


class _Console:
    buffer = property(lambda self: self)

    def read(self, count):
        data = _real_stdin.buffer.read(count)
        if data and data[0] == _Board.interrupt_key:
            raise KeyboardInterrupt
        return data


class _Poll:
    def register(self, stream, events):
        self.real = _real_poll()
        self.real.register(_real_stdin, events)

    def poll(self, milliseconds):
        if not milliseconds:
            return self.real.poll(0)
        _step()
        return self.real.poll(_STEP_US // 1000)


class _Patched:
    def __init__(self, module, **changes):
        self.module = module
        for name, value in changes.items():
            setattr(self, name, value)
        sys.modules[module.__name__] = self

    def __getattr__(self, name):
        return getattr(self.module, name)


def _ticks_us():
    return _Board.now % _TICKS


def _ticks_diff(later, earlier):
    return (later - earlier + _TICKS // 2) % _TICKS - _TICKS // 2


def _kbd_intr(key):
    _Board.interrupt_key = key


def reset():
    with open("main.py") as file:
        exec(file.read(), {"__name__": "__main__"})


_Patched(time, ticks_us=_ticks_us, ticks_diff=_ticks_diff)
_Patched(select, poll=_Poll)
_Patched(micropython, kbd_intr=_kbd_intr)
_Patched(sys, stdin=_Console())
