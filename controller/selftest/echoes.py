"""What comes back to a table under test: its own message from the broker, and signs' word."""

import re
import secrets
import time
from collections import deque
from typing import Any

from controller.limits import RateLimit, write_json
from controller.mqtt.connection import Connection
from controller.mqtt.topics import TABLE_ID, topic
from controller.selftest.technician import wait_until
from controller.table.controller import Controller
from controller.web.relay import Relay

LEAF = "selftest"
_RESEND_SECONDS = 1
_PASSED_ON_A_SECOND = 20


class Echoes:
    """Make one for a table, before it runs."""

    def __init__(self, table: Controller, relay: Relay) -> None:
        self._table = table
        self._topic = topic(table.id, LEAF)
        self._awaited: deque[str] = deque(maxlen=8)
        self._heard: deque[str] = deque(maxlen=8)
        relay.listeners.append(self._hear)
        table.publisher.subscribe(self._topic, lambda _, message: self._hear(message or {}))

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
                session.publish(self._topic, write_json({"type": "echo", "nonce": nonce}), False)
                if wait_until(lambda: self.came_back(nonce), _RESEND_SECONDS):
                    return time.monotonic() - sent_at
            else:
                wait_until(lambda: self._table.publisher.connection.session, _RESEND_SECONDS)
        return None

    def _hear(self, message: dict[str, Any]) -> None:
        nonce = message.get("nonce")
        if isinstance(nonce, str) and nonce in list(self._awaited) and not self.came_back(nonce):
            self._heard.append(nonce)


def pass_on_confirmations(relay: Relay, connection: Connection) -> None:
    """For a sign server: tell a table, through the broker, that a sign has drawn its test."""
    rate = RateLimit(_PASSED_ON_A_SECOND, burst=5 * _PASSED_ON_A_SECOND)

    def pass_on(remark: dict[str, Any]) -> None:
        match remark:
            case {"type": "drawn", "table": str(table_id), "nonce": str(nonce)}:
                is_sound = re.fullmatch(TABLE_ID, table_id) and re.fullmatch(r"\w{1,64}", nonce)
                if is_sound and (session := connection.session) and rate.allows():
                    drawn = write_json({"type": "drawn", "nonce": nonce})
                    session.publish(topic(table_id, LEAF), drawn, False)

    relay.listeners.append(pass_on)
