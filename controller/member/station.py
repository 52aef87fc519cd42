"""A station that has a hub. It starts again, in place, when the hub makes it another table."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from controller.member.fitting import fit_member
from controller.member.identity import assume_identity
from controller.member.link import LOOKING, Link
from controller.member.part import Part
from controller.mqtt.settings import AwaitedBroker
from controller.repeating import repeating
from controller.station import Station, open_station
from controller.table.file import ServerKeys, TableFile

_TEND_SECONDS = 1


class MemberStation:
    def __init__(self, own: TableFile, data: Path, server: ServerKeys) -> None:
        self._own, self._data, self._server = own, data, server
        self._stack = ExitStack()
        self._link: Link | None = None
        self._changing = threading.Lock()
        self._is_stopped = False

    @contextmanager
    def running(self) -> Iterator[Station]:
        try:
            self._station = self._open()
            port = urlsplit(self._station.url).port
            self._server = self._server.model_copy(update={"http_port": port})
            with repeating(self._tend, _TEND_SECONDS):
                yield self._station
        finally:
            with self._changing:
                self._is_stopped = True
                self._stack.close()

    def _open(self) -> Station:
        identity = assume_identity(self._own, self._data)
        part = Part(identity, self._data)
        file = replace(identity.file, setup=part.setup)
        fitting = partial(fit_member, identity=identity, part=part)
        broker = AwaitedBroker(reason=LOOKING)
        station = open_station(self._stack, file, self._data, self._server, broker, fitting)
        self._link = Link(self._own, self._data, identity, station.table)
        return station

    def _tend(self) -> None:
        if self._link and self._link.tend():
            return
        with self._changing:
            if not self._is_stopped:
                self._link = None
                self._stack.close()
                self._station.table = self._open().table
