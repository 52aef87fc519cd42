"""A simulated USB number pad."""

from collections.abc import Mapping
from typing import ClassVar

from drivers.readings import Key
from drivers.simulated_keyboard import KEYBOARD_FAULTS, KeyboardSimulator, key_event, tap
from drivers.simulation import Deed

KEY_CODES = {
    "/": 98, "*": 55, "backspace": 14,
    "7": 71, "8": 72, "9": 73, "-": 74,
    "4": 75, "5": 76, "6": 77, "+": 78,
    "1": 79, "2": 80, "3": 81, "enter": 96,
    "0": 82, ".": 83,
}  # fmt: skip
_NUM_LOCK = 69
_BROKEN_KEY = {"stuck_key": "5", "dead_key": "enter"}
_PRESS_SECONDS = 0.2


class KeypadSimulator(KeyboardSimulator):
    faults: ClassVar[Mapping[str, str]] = KEYBOARD_FAULTS | {
        "stuck_key": "the 5 key is stuck down",
        "dead_key": "the Enter key makes no contact",
    }

    def plug(self) -> None:
        super().plug()
        if self.fault == "stuck_key":
            self.send(key_event(KEY_CODES[_BROKEN_KEY[self.fault]], 1))

    def perform(self, deed: Deed) -> None:
        if not isinstance(deed, Key) or deed.name not in KEY_CODES:
            raise ValueError(f"a number pad has only these keys: {' '.join(KEY_CODES)}")
        self.wait(_PRESS_SECONDS)
        if deed.name != _BROKEN_KEY.get(self.fault or ""):
            code = KEY_CODES[deed.name]
            repeats = key_event(code, 2) * self.random.choice([0, 0, 0, 3])
            # Cheap pads switch Num Lock on and off around each key.
            lock = tap(_NUM_LOCK)
            self.send(lock + key_event(code, 1) + repeats + key_event(code, 0) + lock)
