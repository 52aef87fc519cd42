"""A driver that reads edges, from the Pi's pins or through the bridge, with one decoder."""

from typing import Protocol, TypeVar

from pydantic import TypeAdapter

from drivers.edges.bridge_link import BridgeLink
from drivers.edges.gpio_link import GpioLink
from drivers.edges.report import Report
from drivers.edges.settings import EdgeSettings
from drivers.interface import Driver, Link
from drivers.readings import Fault, Reading
from firmware_bridge.edges import Edges, Gap

EdgeSettingsT = TypeVar("EdgeSettingsT", bound=EdgeSettings)

_RECORDED = TypeAdapter(Edges)
_GAPS: dict[Gap, str] = {
    "board_reset": "the bridge restarted: check its USB lead, and enter any missed spin by hand",
    "overflow": "edges came faster than they were read: enter any missed spin by hand",
    "unwatched": "the wheel turned while the table was off: enter any missed spin by hand",
}


class Decoder(Protocol):
    """Times are in seconds by the device's clock. Readings go to the decoder's `Report`."""

    def resume(self, at: float, levels: int) -> None:
        """The signal starts here, or starts again after a hole."""

    def edge(self, at: float, levels: int) -> None: ...

    def wait(self, until: float) -> None: ...


class EdgeCodec:
    def __init__(self, decoder: Decoder, report: Report, settings: EdgeSettings) -> None:
        self._decoder = decoder
        self._report = report
        self._inverted = settings.inverted
        self._started = False

    def feed(self, signal: Edges | None, now: float) -> list[Reading]:
        if signal is None:
            return self._report.take()
        if signal.gap:
            self._report.add(Fault(signal.gap, _GAPS[signal.gap]))
        if signal.gap or not self._started:
            self._resume(signal)
        edge, inverted = self._decoder.edge, self._inverted
        for at, levels in signal.edges:
            edge(at / 1e6, levels ^ inverted)
        self._decoder.wait(signal.until / 1e6)
        return self._report.take()

    def _resume(self, signal: Edges) -> None:
        self._started = True
        at, levels = signal.edges[0] if signal.edges else (signal.until, signal.levels)
        self._decoder.resume(at / 1e6, levels ^ self._inverted)
        route = "gpio" if signal.firmware is None else "bridge"
        self._report.measure(route=route, firmware_version=signal.firmware)


class EdgeDriver(Driver[EdgeSettingsT, Edges]):
    def open(self) -> Link[Edges]:
        settings = self.settings
        return BridgeLink(settings.port, settings.baud) if settings.port else GpioLink(settings)

    def pack(self, signal: Edges) -> bytes:
        return _RECORDED.dump_json(signal, exclude_defaults=True)

    def unpack(self, packed: bytes) -> Edges:
        return _RECORDED.validate_json(packed)
