"""What is fitted to a table that has a hub, besides its link."""

from functools import partial

from controller.member.identity import Identity
from controller.member.part import Part
from controller.member.rig_copy import RigCopy
from controller.member.show import follow_show
from controller.mqtt.topics import RECORDED, topic
from controller.table.controller import Controller
from controller.table.play import Message
from controller.web.relay import Relay


def fit_member(table: Controller, relay: Relay, identity: Identity, part: Part) -> None:
    """Call before the table runs."""
    part.fit(table)
    # A stand-in rig must not replace the hub's copy of the true one.
    if identity.problem is None:
        table.writer.post(RigCopy(identity.file, table, part.report_rig).refresh)
    follow_show(table, relay)
    table.publisher.subscribe(topic(table.id, RECORDED), partial(_resend, table))


def _resend(table: Controller, _: str, recorded: Message | None) -> None:
    match recorded:
        case {"epoch": table.journal.epoch, "seq": int(seq)}:
            table.publisher.outbox.resend_after(seq)
