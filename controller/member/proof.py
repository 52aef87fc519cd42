"""How a hub shows a table that it is the one that the table joined.

Any guest can answer an mDNS query, and a table must not hand its password to one. The proof covers
the hub's own address, so a guest cannot pass the question on and offer the answer as its own.
"""

import hmac
from typing import Annotated

from pydantic import BaseModel, Field

from controller.table.file import Port, TableId

SERVICE = "_feltline._tcp.local."

Hex = Annotated[str, Field(pattern=r"^[0-9a-f]{16,64}$")]


class Challenge(BaseModel, defer_build=True):
    table: TableId
    number: Hex
    nonce: Hex


class Claim(BaseModel, defer_build=True):
    address: str
    mqtt_port: Port
    tls: bool
    is_member: bool
    """False once another Pi has taken this table over."""

    def signed(self, key: str, challenge: Challenge) -> str:
        asked = f"{challenge.table} {challenge.nonce}"
        said = f"{self.address} {self.mqtt_port} {self.tls} {self.is_member}"
        return hmac.new(key.encode(), f"{asked} {said}".encode(), "sha256").hexdigest()


class Proof(BaseModel, defer_build=True):
    claim: Claim
    signature: Hex

    def holds(self, key: str, challenge: Challenge) -> bool:
        return hmac.compare_digest(self.signature, self.claim.signed(key, challenge))
