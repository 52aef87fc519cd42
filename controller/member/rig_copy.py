"""Keeps the hub's copy of a table's rig up with its calibrations and deck maps."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from controller.limits import write_json
from controller.member.rig import Rig
from controller.mqtt.topics import RIG
from controller.table.controller import Controller
from controller.table.file import TableFile

_CHECK_SECONDS = 3


class RigCopy:
    """Use it on the writer thread."""

    def __init__(
        self, file: TableFile, table: Controller, report: Callable[[str | None], None]
    ) -> None:
        self._file, self._table, self._report = file, table, report
        self._drivers = [wiring.driver for wiring in file.wiring]
        self._seen: dict[Path, int] | None = None

    def refresh(self) -> None:
        self._table.writer.within(_CHECK_SECONDS, self.refresh)
        if (stamps := self._stamps()) == self._seen:
            return
        self._seen = stamps
        try:
            # A driver reads its files as it is made, so one with a mistake replaces no good copy.
            for driver in self._drivers:
                type(driver)(driver.settings)
            rig = Rig.of(self._file)
        except (OSError, ValueError) as error:
            self._report(f"the hub cannot copy this rig for a spare Pi: {error}")
        else:
            # Straight to the outbox, because the table's screens are open to guests.
            self._table.publisher.outbox.retain(RIG, write_json(rig.model_dump()))
            self._report(None)

    def _stamps(self) -> dict[Path, int]:
        stamps = {}
        for driver in self._drivers:
            for _, value in driver.settings:
                with suppress(OSError):
                    if isinstance(value, Path) and value.is_file():
                        stamps[value] = value.stat().st_ctime_ns
        return stamps
