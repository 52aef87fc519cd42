"""What a Pi is given when it joins a hub, and how it asks."""

import secrets
from pathlib import Path

from pydantic import BaseModel, Field

from controller.member.finding import HubAddress
from controller.member.proof import Hex
from controller.member.rig import Rig
from controller.stored import Stored
from controller.table.file import TableFile, TableId

MEMBERSHIP = "membership.json"


class Grant(BaseModel, defer_build=True):
    table: TableId
    number: Hex
    password: Hex = Field(repr=False)
    proof_key: Hex = Field(repr=False)
    rig: Rig | None = None
    """Of the table that this Pi takes over, until it has been unpacked."""


class Membership(Stored):
    joined_as: TableId
    """The id in this Pi's own file. If that is changed, the Pi has to join again."""
    grant: Grant


class Reply(BaseModel, defer_build=True):
    code: str = Field(pattern=r"^\d{4,8}$")
    grant: Grant | None = None


class Application:
    """One Pi's request to one hub. Each has its own key, so no hub can use it at another."""

    def __init__(self, hub: HubAddress, file: TableFile) -> None:
        self._hub = hub
        devices = [wiring.name[:80] for wiring in file.wiring]
        self._knock = {"key": secrets.token_hex(16), "table": file.id, "devices": devices}

    def ask(self) -> Reply:
        """Raises NoAnswer."""
        return self._hub.ask("join", self._knock, Reply)


def read_grant(data: Path, own_id: str) -> Grant | None:
    """Raises CannotStart."""
    membership, _ = Membership.load_or_set_aside(data / MEMBERSHIP, "let this table in again")
    return membership.grant if membership and membership.joined_as == own_id else None


def keep_grant(data: Path, own_id: str, grant: Grant) -> None:
    """Raises OSError."""
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    Membership(joined_as=own_id, grant=grant).save(data / MEMBERSHIP)
