"""What comes back to a table under test: its own message from the broker, and signs' word."""

import secrets
import time
from collections import deque
from typing import Any

from controller.limits import write_json
from controller.mqtt.topics import HEALTH, topic
from controller.selftest.confirmations import LEAF
from controller.table.controller import Controller
from controller.web.relay import Relay
from drivers.waiting import wait_until

_RESEND_SECONDS = 1


class Echoes:
    """Make one for a table, before it runs."""

    def __init__(self, table: Controller, relay: Relay) -> None:
        self._table = table
        self._awaited: deque[str] = deque(maxlen=8)
        self._heard: deque[str] = deque(maxlen=8)
        relay.listeners.append(self._hear)
        for leaf in (LEAF, HEALTH):
            table.publisher.subscribe(topic(table.id, leaf), lambda _, said: self._hear(said or {}))

    def new_nonce(self) -> str:
        self._awaited.append(secrets.token_hex(8))
        return self._awaited[-1]

    def came_back(self, nonce: str) -> bool:
        return nonce in list(self._heard)

    def round_trip(self, patience: float) -> float | None:
        """The seconds that a message takes to the broker and back, or None if none returns."""
        deadline = time.monotonic() + patience
        nonce, sent_at = self.new_nonce(), None
        while time.monotonic() < deadline:
            if session := self._table.publisher.connection.session:
                sent_at = sent_at or time.monotonic()
                # It goes as health, which any broker that serves this table lets it write and read.
                health = write_json(self._table.health | {"nonce": nonce})
                session.publish(topic(self._table.id, HEALTH), health, retain=False)
                if wait_until(lambda: self.came_back(nonce), _RESEND_SECONDS):
                    return time.monotonic() - sent_at
            else:
                wait_until(lambda: self._table.publisher.connection.session, _RESEND_SECONDS)
        return None

    def _hear(self, message: dict[str, Any]) -> None:
        nonce = message.get("nonce")
        if isinstance(nonce, str) and nonce in list(self._awaited) and not self.came_back(nonce):
            self._heard.append(nonce)
