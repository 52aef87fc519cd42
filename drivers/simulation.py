"""The interface of a simulated device. It stands in at the wire, so the real driver runs."""

import random
import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, Self, TypeAlias

from drivers.readings import Key
from engine.inputs import Input

PATIENCE_SECONDS = 10
"""How long a simulator waits for its driver before it carries on unheard."""

Deed: TypeAlias = Input | Key
"""What a person does to a device: draws this card, spins to this stop, presses this key."""


class Simulator(ABC):
    faults: ClassVar[Mapping[str, str]] = {}
    """Each fault that can be built into this device, by name, with a description."""
    unplug_shows = True
    """False where a pulled lead looks just like an idle device, as on a bare GPIO pin."""

    def __init__(
        self,
        folder: Path,
        wanted: Mapping[str, Any] | None = None,
        *,
        seed: int = 0,
        pace: float = 1,
        fault: str | None = None,
    ) -> None:
        """`folder` takes ports and scratch files; `wanted` is the table file's own settings."""
        self.folder = folder
        self.wanted = dict(wanted or {})
        self.random = random.Random(seed)
        self.pace = pace
        self.fault = fault
        self.closed = threading.Event()

    @classmethod
    def faults_for(cls, wanted: Mapping[str, Any]) -> Mapping[str, str]:
        """Those of `faults` that a device with these settings can have."""
        return cls.faults

    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """Table-file settings that point the real driver at this device, at this pace."""

    @abstractmethod
    def plug(self) -> None:
        """Connect the device, for the first time or again."""

    @abstractmethod
    def unplug(self) -> None:
        """Pull the plug. Does nothing when it is already out."""

    @abstractmethod
    def perform(self, deed: Deed) -> None:
        """Act the deed out, and return when the device has sent all of it."""

    def wait(self, seconds: float) -> None:
        """Let this much of the device's time pass, or less if it is closed meanwhile."""
        self.closed.wait(seconds / self.pace)

    def close(self) -> None:
        self.closed.set()
        self.unplug()

    def __enter__(self) -> Self:
        self.plug()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
