"""Carries the room's show to this table's own sign, and blinks its lamps when it is named."""

from functools import partial

from controller.limits import write_json
from controller.mqtt.topics import EVENT_LOGO, ROOM, SHOW, topic
from controller.table.controller import Controller
from controller.table.play import Message
from controller.web.relay import Relay
from drivers.readings import Indication

_BLINK_SECONDS = 0.4
_BLINKS_A_BEAT = 10


def follow_show(table: Controller, relay: Relay) -> None:
    lamps = _Blinker(table)
    for leaf in (SHOW, EVENT_LOGO):
        table.publisher.connection.subscribe(topic(ROOM, leaf), partial(_pass_on, relay))
    table.publisher.subscribe(topic(ROOM, SHOW), lamps.hear)


def _pass_on(relay: Relay, name: str, payload: Message | None) -> None:
    if payload:
        relay.publish(name, write_json(payload))


class _Blinker:
    """Counts its blinks, so that it stops by itself if the hub goes."""

    def __init__(self, table: Controller) -> None:
        self._table = table
        self._left = 0
        self._lit = False

    def hear(self, _: str, show: Message | None) -> None:
        named = (show or {}).get("identify")
        is_named = isinstance(named, list) and self._table.id in named
        self._left = _BLINKS_A_BEAT if is_named else 0
        if is_named:
            self._table.writer.within(_BLINK_SECONDS, self._blink)

    def _blink(self) -> None:
        if not self._left:
            return self._indicate(self._table.indication or Indication())
        self._left, self._lit = self._left - 1, not self._lit
        self._indicate(Indication(self._lit, self._lit, self._lit))
        return self._table.writer.within(_BLINK_SECONDS, self._blink)

    def _indicate(self, indication: Indication) -> None:
        for device in self._table.devices:
            device.wiring.driver.indicate(indication)
