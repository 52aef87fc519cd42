"""A table that has been borrowed for a self-test."""

import time
from collections.abc import Mapping
from pathlib import Path

from controller.selftest.desk import Desk
from controller.selftest.echoes import Echoes
from controller.selftest.rehearsal import Rehearsal
from controller.selftest.technician import Technician
from controller.selftest.watch import Watch
from controller.table.controller import Controller
from controller.table.device import Device
from drivers.readings import Motion, Reading
from drivers.simulation import Deed
from engine.refusal import Refused

SIGN = "sign"
_REST_SECONDS = 2


class Rig:
    """Make it and hand it back on the table's writer thread."""

    def __init__(
        self, table: Controller, echoes: Echoes, data: Path, stand_ins: Mapping[str, Technician]
    ) -> None:
        """`stand_ins` work the simulated parts, by name. Raises Refused."""
        live = table.live
        if table.dealing is not live:
            raise Refused("a self-test is already running")
        if live.play.state.under_way or live.flight.motion != "resting" or live.flight.doubt:
            raise Refused("a round is under way: finish or void it, then start the self-test")
        self.table = table
        self.echoes = echoes
        self.data = data
        self.desk = Desk()
        self.stand_ins = stand_ins
        self.rehearsal = Rehearsal(table)
        self.watches = [Watch(device) for device in table.devices]
        self._touched_at = 0.0
        self._is_moving = False
        table.listeners.append(self._hear)
        self.show_test()
        table.divert(self.rehearsal.dealing)

    def technician(self, part: str) -> Technician:
        return self.stand_ins.get(part, self.desk)

    def show_test(self) -> str:
        """On the writer thread. Returns the nonce with which a sign will confirm this state."""
        nonce = self.echoes.new_nonce()
        self.table.state_extras["test"] = {"nonce": nonce}
        return nonce

    def is_at_rest(self) -> bool:
        touched_at = max(self._touched_at, self.desk.prompted_at)
        return not self._is_moving and time.monotonic() - touched_at > _REST_SECONDS

    def hand_back(self) -> None:
        for watch in self.watches:
            watch.close()
        self.table.listeners.remove(self._hear)
        self.table.state_extras["test"] = None
        self.table.divert(self.table.live)

    def _hear(self, device: Device, reading: Reading) -> None:
        if isinstance(reading, Motion):
            self._is_moving = reading.phase != "resting"
        elif isinstance(reading, Deed):
            self._touched_at = time.monotonic()
        next(watch for watch in self.watches if watch.device is device).hear(reading)
