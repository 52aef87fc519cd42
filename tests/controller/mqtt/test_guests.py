"""What other machines can and cannot do on a table's embedded broker."""

import gc
import socket

import pytest
from amqtt.session import Session

from controller.mqtt.broker import MOST_SUBSCRIPTIONS
from tests.rigs.subscriber import Subscriber
from tests.rigs.waiting import PATIENCE, until

GUESTS_ADDRESS = "127.0.0.2"
FORGED = ("feltline/t1/result", '{"epoch":"x","seq":9}')
ACCEPTED, NOT_AUTHORISED = 0, 5


def packet(kind, *parts):
    """A text is sent with its length before it."""
    body = b"".join(len(p).to_bytes(2) + p.encode() if isinstance(p, str) else p for p in parts)
    return bytes([kind, len(body)]) + body


def connect(table, client_id, will=(), source=GUESTS_ADDRESS):
    """Asks to resume that id's session. Returns the line and the broker's answer."""
    line = socket.create_connection(("127.0.0.1", table.station.broker.port), PATIENCE, (source, 0))
    line.sendall(packet(0x10, "MQTT", bytes([4, 4 * bool(will), 0, 0]), client_id, *will))
    return line, line.recv(4, socket.MSG_WAITALL)[3]


@pytest.fixture
def table(start_table, monkeypatch):
    monkeypatch.setattr(
        "controller.mqtt.broker._GuardedBroker._is_local",
        lambda _, session: session.remote_address != GUESTS_ADDRESS,
    )
    return start_table("roulette")


@pytest.fixture
def results_heard(table, keep):
    """Spins once, and gives the seq of every result that a sign has heard."""
    sign = keep(Subscriber(table.station.broker.port))

    def after_a_spin():
        table.enter(type="spin", stop="17")
        until(lambda: sign.newest("/result").get("seq") == 1)
        return [result["seq"] for result in sign.results()]

    return after_a_spin


@pytest.mark.parametrize("client_id", ["phone", "scoreboard"])
def test_a_guest_cannot_publish_under_any_id(table, results_heard, keep, client_id):
    keep(connect(table, "scoreboard", source="127.0.0.1")[0])
    guest = keep(connect(table, client_id)[0])
    guest.sendall(packet(0x32, FORGED[0], b"\0\1", FORGED[1].encode()))
    assert guest.recv(4, socket.MSG_WAITALL) == packet(0x40, b"\0\1")
    assert results_heard() == [1]


def test_a_guest_cannot_add_a_will_to_a_session_that_it_already_has(table, results_heard, keep):
    first, answer = connect(table, "phone")
    assert answer == ACCEPTED
    second, answer = connect(table, "phone", will=FORGED)
    assert answer == NOT_AUTHORISED
    first.close()
    second.close()
    assert results_heard() == [1]


def test_nothing_is_kept_for_a_guest_that_was_refused(table):
    def guests_sessions():
        gc.collect()
        sessions = (each for each in gc.get_objects() if type(each) is Session)
        return sum(session.remote_address == GUESTS_ADDRESS for session in sessions)

    for number in range(20):
        connect(table, f"phone-{number}", will=FORGED)[0].close()
    until(lambda: guests_sessions() == 0)


def test_subscriptions_past_the_limit_are_refused(table, keep):
    guest, answers = keep(connect(table, "phone")[0]), []
    for number in range(MOST_SUBSCRIPTIONS + 1):
        guest.sendall(packet(0x82, b"\0\1", f"nothing/{number}", b"\0"))
        answers.append(guest.recv(5, socket.MSG_WAITALL)[4])
    assert answers == [0] * MOST_SUBSCRIPTIONS + [0x80]


def test_a_guest_that_announces_too_large_a_message_is_cut_off(table, keep):
    guest = keep(connect(table, "phone")[0])
    publish_300_000_bytes, ping = b"\x30\xe0\xa7\x12\x00\x01a", packet(0xC0)
    guest.sendall(publish_300_000_bytes + ping)
    assert guest.recv(2) == b""


def test_a_client_is_sent_only_what_it_subscribed_to(table, keep):
    port = table.station.broker.port
    everything = keep(Subscriber(port))
    until(lambda: everything.payloads("/status"))
    scoreboard = keep(Subscriber(port, "feltline/+/result"))
    table.enter(type="spin", stop="17")
    scoreboard.results(at_least=1)
    assert {each.topic for each in scoreboard.heard} == {"feltline/t1/result"}
