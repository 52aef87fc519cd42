"""Which Pi is which table, and the secrets that follow from that."""

import hmac
import secrets
from pathlib import Path
from typing import Any

from pydantic import Field

from controller.errors import CannotStart
from controller.limits import BadJson, read_object, write_json
from controller.stored import Damaged, Stored, write_whole
from engine.refusal import Refused

HUB_USER = "_hub"


class _Saved(Stored):
    secret: str = Field(default_factory=lambda: secrets.token_hex(32), repr=False)
    members: dict[str, str] = Field(default_factory=dict)
    """Each table's id, and the number that its Pi was given on joining."""


class Roster:
    """Every key derives from one secret and a member's number, which changes with the Pi."""

    def __init__(self, data: Path) -> None:
        """Raises CannotStart or OSError."""
        self._path = data / "roster.json"
        self._rigs = data / "rigs"
        self._rigs.mkdir(exist_ok=True)
        try:
            self._saved = _Saved.load(self._path) or _Saved()
        except Damaged:
            raise CannotStart(
                f"{self._path}: is damaged: restore it from your spare hub, "
                "or move it away and run `feltline join` at each table"
            ) from None
        if not self._path.exists():
            self._saved.save(self._path)

    @property
    def members(self) -> dict[str, str]:
        return self._saved.members

    @property
    def hub_name(self) -> str:
        return f"feltline-{self._derived('name')[:6]}"

    def admit(self, table: str) -> str:
        """The new member's number. Any Pi that was this table is now locked out."""
        number = secrets.token_hex(8)
        saved = self._saved.model_copy(update={"members": self.members | {table: number}})
        saved.save(self._path)
        self._saved = saved
        return number

    def passwords(self) -> dict[str, str]:
        return {user: self.password(user) for user in (HUB_USER, *self.members)}

    def password(self, user: str) -> str:
        return self._derived(f"password {user} {self.members.get(user)}")

    def proof_key(self, number: str) -> str:
        return self._derived(f"proof {number}")

    def has_rig(self, table: str) -> bool:
        return self._rig_file(table).exists()

    def rig(self, table: str) -> dict[str, Any]:
        """Raises Refused or OSError."""
        try:
            return read_object(self._rig_file(table).read_bytes())
        except BadJson:
            raise Refused(
                f'the hub\'s copy of the rig of "{table}" is damaged: join without taking over'
            ) from None

    def keep_rig(self, table: str, rig: dict[str, Any]) -> None:
        path, content = self._rig_file(table), write_json(rig).encode()
        if not path.exists() or path.read_bytes() != content:
            write_whole(path, content)

    def _rig_file(self, table: str) -> Path:
        return self._rigs / f"{table}.json"

    def _derived(self, purpose: str) -> str:
        return hmac.new(self._saved.secret.encode(), purpose.encode(), "sha256").hexdigest()
