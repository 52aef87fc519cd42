"""The `keypad` driver. It names each key pressed; the table gives keys their meaning."""

from collections.abc import Iterator

from drivers.controls.held import Held
from drivers.interface import BytesDriver
from drivers.key_events import ENTER_KEYS, NUMBER_PAD, KeyboardLink, KeyboardSettings, Strokes
from drivers.readings import Fault, Key, Reading
from drivers.simulation import Simulator

# Some pads send the codes of a full keyboard's top row.
_TOP_ROW = dict(zip(range(2, 13), "1234567890-", strict=True)) | {52: ".", 53: "/"}
_NAMES = NUMBER_PAD | _TOP_ROW | dict.fromkeys(ENTER_KEYS, "enter") | {14: "backspace"}

_LOST = Fault("lost_keys", "some key presses were lost: check the screen, and press them again")


class KeypadCodec:
    def __init__(self) -> None:
        self._strokes = Strokes()
        self._down: set[str] = set()
        self._held = Held("key")

    def feed(self, signal: bytes | None, now: float) -> Iterator[Reading]:
        for stroke in self._strokes.feed(signal or b""):
            if stroke is None:
                self._down.clear()
                yield _LOST
            elif name := _NAMES.get(stroke.code):
                if stroke.pressed:
                    self._down.add(name)
                    yield Key(name)
                else:
                    self._down.discard(name)
            yield from self._held.watch(self._down, now)
        yield from self._held.watch(self._down, now)


class Keypad(BytesDriver[KeyboardSettings]):
    kind = "keypad"
    summary = "USB number pad for the dealer"
    settings_type = KeyboardSettings

    def open(self) -> KeyboardLink:
        return KeyboardLink(self.settings.device)

    def codec(self) -> KeypadCodec:
        return KeypadCodec()

    @classmethod
    def simulator_type(cls) -> type[Simulator]:
        from drivers.controls.simulated_keypad import KeypadSimulator

        return KeypadSimulator
