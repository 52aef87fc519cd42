"""Hands MQTT messages from any thread to the browsers that are watching."""

import itertools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from controller.limits import write_json
from controller.mqtt.topics import is_retained

LINK = "link"
MOST_RETAINED = 4000
MOST_RETAINED_BYTES = 64 * 1024 * 1024
MOST_RESULTS_WAITING = 1000


class Viewer:
    """What one browser has yet to be sent. Of a retained topic it is owed only the newest."""

    def __init__(self, wants: Callable[[str], bool], wake: Callable[[], object]) -> None:
        self.overrun = False
        self._wants = wants
        self._wake = wake
        self._waiting: dict[str | int, str] = {}
        self._events = itertools.count()
        self._lock = threading.Lock()

    def offer(self, topic: str, frame: str) -> None:
        if self.overrun or not (topic == LINK or self._wants(topic)):
            return
        with self._lock:
            was_idle = not self._waiting
            self._waiting.pop(topic, None)
            if is_retained(topic):
                self._waiting[topic] = frame
            else:
                number = next(self._events)
                self._waiting[number] = frame
                self.overrun = number >= MOST_RESULTS_WAITING
        if was_idle:
            self._wake()

    def take(self) -> list[str]:
        with self._lock:
            waiting, self._waiting, self._events = self._waiting, {}, itertools.count()
        return list(waiting.values())


class Relay:
    def __init__(self) -> None:
        self.listeners: list[Callable[[dict[str, Any]], None]] = []
        """Each hears, on the web server's thread, what any browser says. Anyone can be one."""
        self._retained: dict[str, str] = {}
        self._retained_bytes = 0
        self._viewers: set[Viewer] = set()
        self._lock = threading.RLock()
        self.set_link(up=True)

    @property
    def audience(self) -> int:
        return len(self._viewers)

    def publish(self, topic: str, payload: str) -> None:
        """`payload` must be JSON."""
        frame = f'{{"topic":{write_json(topic)},"payload":{payload}}}'
        with self._lock:
            if is_retained(topic) and not self._keep(topic, frame):
                return
            for viewer in self._viewers:
                viewer.offer(topic, frame)

    def forget(self, topic: str) -> None:
        """Browsers that may have heard the topic are sent an empty payload."""
        with self._lock:
            if frame := self._retained.pop(topic, None):
                self._retained_bytes -= len(frame)
                for viewer in self._viewers:
                    viewer.offer(topic, write_json({"topic": topic, "payload": {}}))

    def set_link(self, up: bool) -> None:
        self.publish(LINK, write_json({"up": up}))

    @contextmanager
    def watched_by(self, viewer: Viewer) -> Iterator[None]:
        with self._lock:
            for topic, frame in self._retained.items():
                viewer.offer(topic, frame)
            self._viewers.add(viewer)
        try:
            yield
        finally:
            with self._lock:
                self._viewers.discard(viewer)

    def _keep(self, topic: str, frame: str) -> bool:
        """Once the relay is full it takes no new topics, and those that it has carry on."""
        full = len(self._retained) >= MOST_RETAINED or self._retained_bytes >= MOST_RETAINED_BYTES
        if full and topic not in self._retained:
            return False
        self._retained_bytes += len(frame) - len(self._retained.get(topic, ""))
        self._retained[topic] = frame
        return True
