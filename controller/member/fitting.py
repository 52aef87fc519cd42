"""What is fitted to a table that has a hub, besides its link."""

from functools import partial

from controller.limits import write_json
from controller.member.identity import Identity
from controller.member.part import Part
from controller.member.rig import Rig
from controller.member.show import follow_show
from controller.mqtt.topics import RECORDED, RIG, topic
from controller.table.controller import Controller
from controller.table.play import Message
from controller.web.relay import Relay


def fit_member(table: Controller, relay: Relay, identity: Identity, part: Part) -> None:
    """Call before the table runs."""
    # A stand-in rig must not replace the hub's copy of the true one.
    if identity.problem is None:
        try:
            # Straight to the outbox, because the table's screens are open to guests.
            table.publisher.outbox.retain(RIG, write_json(Rig.of(identity.file).model_dump()))
        except (OSError, ValueError) as error:
            part.problems.append(f"the hub has no copy of this rig for a spare Pi: {error}")
    part.fit(table)
    follow_show(table, relay)
    table.publisher.subscribe(topic(table.id, RECORDED), partial(_resend, table))


def _resend(table: Controller, _: str, recorded: Message | None) -> None:
    match recorded:
        case {"epoch": table.journal.epoch, "seq": int(seq)}:
            table.publisher.outbox.resend_after(seq)
