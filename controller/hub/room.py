"""The hub's state, on one thread: it hears the tables, and tells them and the signs their parts."""

import logging
import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from controller.event.assignment import Assignment
from controller.event.file import EventFile
from controller.hub.broker import Broker
from controller.hub.door import Door
from controller.hub.recorder import Recorder
from controller.hub.roster import Roster
from controller.hub.show import Show, logos
from controller.hub.tables import Tables
from controller.hub.wins import Wins
from controller.limits import RateLimit, write_json
from controller.mqtt import topics
from controller.mqtt.connection import Connection
from controller.mqtt.session import Session
from controller.mqtt.topics import ROOM, topic
from controller.table.play import Message
from controller.table.writer import Writer
from engine.refusal import Refused, unknown

log = logging.getLogger(__name__)

BEAT_SECONDS = 3
_TICK_SECONDS = 0.2
_RESULTS_RECALLED = 2000
_RECALL_SECONDS = 1


class Room:
    """Once it has begun, reach it only through `writer`."""

    def __init__(
        self, data: Path, roster: Roster, recorder: Recorder, broker: Broker, line: Connection
    ) -> None:
        self.writer = Writer("hub")
        self.roster, self.recorder, self.broker, self.line = roster, recorder, broker, line
        self.tables = Tables(recorder, self._ask_again)
        self.door = Door()
        self.show = Show(data)
        self.event: EventFile
        self.assignments: dict[str, Assignment] = {}
        self.file_problems: list[str] = []
        self._wins = Wins()
        self._session: Session | None = None
        self._retained: dict[str, Message] = {}
        self._beat = ""
        self._complaints = RateLimit(per_second=0.1, burst=5)
        self._listen(topics.RESULT, self._take_result)
        self._listen(topics.STATE, self.tables.state)
        self._listen(topics.STATUS, self.tables.status)
        self._listen(topics.HEALTH, self._take_health)
        self._listen(topics.RIG, roster.keep_rig)

    def begin(self, event: EventFile) -> None:
        self.adopt(event)
        self._next_beat()
        self._tick()

    def adopt(self, event: EventFile) -> None:
        self.event = event
        self.assignments = {
            table: Assignment.of(event.id, event.title, setup)
            for table, setup in event.tables.items()
        }
        self._recall_wins()
        self._publish_event()
        self.show.begin(event.id)

    def admit(self, code: str, table: str, take_over: bool) -> None:
        """Make a waiting Pi this table. Raises Refused, or OSError."""
        applicant = self.door.with_code(code)
        if table not in self.event.tables:
            raise Refused(f"the event has {unknown('table', table, self.event.tables)}")
        if self.tables[table].is_live:
            raise Refused(
                f'"{table}" has joined and is still running: to replace it, switch it off'
            )
        if take_over and not self.roster.has_rig(table):
            raise Refused(f'the hub has no copy of the rig of "{table}": join without taking over')
        rig = self.roster.rig(table) if take_over else None
        number = self.roster.admit(table)
        self.broker.reload_passwords()
        self.tables.forget(table)
        grant = {
            "table": table,
            "number": number,
            "password": self.roster.password(table),
            "proof_key": self.roster.proof_key(number),
            "rig": rig,
        }
        self.door.let_in(applicant, grant)
        log.info("%s has joined from %s", table, applicant.address)

    def _listen(self, leaf: str, take: Callable[[str, Message], None]) -> None:
        def hand_over(name: str, payload: Message | None) -> None:
            table = name.split("/")[1]
            # A result that is dropped here is asked for again.
            if payload and table in self.roster.members and not self.writer.crowded:
                self.writer.post(partial(self._guarded, name, take, table, payload))

        self.line.subscribe(topic("+", leaf), hand_over)

    def _guarded(
        self, source: str, take: Callable[[str, Message], None], table: str, payload: Message
    ) -> None:
        try:
            take(table, payload)
        except (ValueError, OSError) as error:
            if self._complaints.allows():
                log.warning("could not use %s (%s)", source, type(error).__name__)

    def _take_result(self, table: str, payload: Message) -> None:
        result = self.tables.result(table, payload)
        if self.tables[table].is_in(self.event.id, result):
            self._note_win(table, payload)

    def _take_health(self, table: str, payload: Message) -> None:
        night = self.tables[table].night
        self.tables.health(table, payload)
        # Results can come before the health that says which event they belong to.
        if self.tables[table].night != night:
            self.writer.within(_RECALL_SECONDS, self._recall_wins)

    def _recall_wins(self) -> None:
        self._wins = Wins()
        for result in self.recorder.latest(self.event.id, _RESULTS_RECALLED):
            self._guarded("a recorded result", self._note_win, result.get("table", ""), result)

    def _note_win(self, table: str, payload: Message) -> None:
        if table in self.event.tables:
            self._wins.note(payload, self.event.keys.big_wins)

    def _ask_again(self, table: str, recorded: Message) -> None:
        if self._session:
            self._session.publish(topic(table, topics.RECORDED), write_json(recorded), retain=False)

    def _next_beat(self) -> None:
        """Signs drop a hold or an announcement when the beat stops, so a dead hub hides no game."""
        self.writer.within(BEAT_SECONDS, self._next_beat)
        self._beat = secrets.token_hex(4)

    def _tick(self) -> None:
        self.writer.within(_TICK_SECONDS, self._tick)
        if self._session is not self.line.session:
            self._session, self._retained = self.line.session, {}
            self._publish_event()
        self._retain(topic(ROOM, topics.SHOW), self.show.message(self.event) | {"beat": self._beat})
        wins = [win | {"name": self.event.tables[win["table"]].name} for win in self._wins.newest]
        self._retain(topic(ROOM, topics.WINS), {"wins": wins})

    def _publish_event(self) -> None:
        for table, assignment in self.assignments.items():
            self._retain(topic(table, topics.ASSIGNMENT), assignment.model_dump(mode="json"))
        for leaf, logo in logos(self.event).items():
            self._retain(topic(ROOM, leaf), {"image": logo})

    def _retain(self, name: str, payload: Message) -> None:
        if self._session and self._retained.get(name) != payload:
            self._retained[name] = payload
            self._session.publish(name, write_json(payload), retain=True)
