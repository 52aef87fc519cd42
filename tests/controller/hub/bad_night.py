"""A hub and ten tables, each in a network namespace, through every fault at once.

`python -m tests.controller.hub.bad_night [SECONDS]` cuts a table off for that long: by default, a
minute. It first enters namespaces of its own, so no mDNS reaches a real network and no process
outlives it.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from controller.hub.record import read_gaps
from tests.rigs.feltline import Api, Server
from tests.rigs.hub import Technician, event_text, journalled, member_file
from tests.rigs.waiting import until

ISOLATED = ["unshare", "--map-root-user", "--net", "--pid", "--kill-child", "--mount-proc"]
IDS = [f"t{number}" for number in range(10)]
_PATIENCE = 120


def ip(*commands, within=()):
    subprocess.run([*within, "ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)


class Machine:
    """A namespace with one lead to the room's switch, which runs one feltline command."""

    def __init__(self, number, data, *command):
        self.address, self.lead, self.data = f"10.77.0.{number}", f"lead{number}", data
        self._command = (*command, "--data", data, "--host", "0.0.0.0")
        holding = ["unshare", "--net", "sh", "-c", "echo; exec sleep infinity"]
        self._holder = subprocess.Popen(holding, stdout=subprocess.PIPE)
        self._holder.stdout.readline()
        self._within = ["nsenter", "--net", "--target", str(self._holder.pid)]
        ip(
            f"link add {self.lead} type veth peer name eth0 netns {self._holder.pid}",
            f"link set {self.lead} master switch up",
        )
        own = (f"addr add {self.address}/24 dev eth0", "link set eth0 up", "link set lo up")
        ip(*own, within=self._within)
        self.start()

    def start(self):
        self.server = Server(*self._command, prefix=self._within)

    def client(self, kind):
        return kind(f"http://{self.address}:{self.server.url.rpartition(':')[2]}", self.data)


def play_the_night(folder, cut_seconds):
    ip("link add switch type bridge", "addr add 10.77.0.1/24 dev switch", "link set switch up")
    (folder / "event.toml").write_text(event_text(dict.fromkeys(IDS, "roulette")))
    hub = Machine(2, folder / "hub", "hub", folder / "event.toml")
    machines = [
        Machine(number, folder / id, "run", member_file(folder, id, "roulette"))
        for number, id in enumerate(IDS, 10)
    ]
    technician, tables = hub.client(Technician), [each.client(Api) for each in machines]
    spins = 0

    def everyone_spins():
        nonlocal spins
        spins += 1
        for table in tables:
            table.enter(type="spin", stop=str(spins % 37))

    def until_recorded():
        until(lambda: len(technician.record("Spring gala")) >= spins * len(IDS), _PATIENCE)

    for id in IDS:
        technician.order("admit", code=technician.code_of(id), table=id)
    until(lambda: all(table.state()["event"] for table in tables), _PATIENCE)
    everyone_spins()
    until_recorded()

    psutil.Process(hub.server.process.pid).children()[0].kill()
    everyone_spins()
    until_recorded()

    # The broker acknowledges these while the hub is frozen, and they die with the two of them.
    broker = psutil.Process(hub.server.process.pid).children()[0]
    until(lambda: all(row["live"] for row in technician.status()["tables"]))
    hub.server.process.send_signal(signal.SIGSTOP)
    everyone_spins()
    until(lambda: all(table.health()["backlog"] == 0 for table in tables))
    hub.server.stop(signal.SIGKILL)
    until(lambda: not broker.is_running() or broker.status() == psutil.STATUS_ZOMBIE)
    everyone_spins()
    hub.start()

    # Isolated ports cannot reach each other, but this process still can: it plays the dealer.
    until_recorded()
    ip(*(f"link set {each.lead} type bridge_slave isolated on" for each in (hub, machines[0])))
    held, cut_ends = spins, time.monotonic() + cut_seconds
    while time.monotonic() < cut_ends:
        everyone_spins()
        time.sleep(1)
    assert sum(each["table"] == IDS[0] for each in technician.record()) == held
    machines[0].server.stop(signal.SIGKILL)
    ip(f"link set {hub.lead} type bridge_slave isolated off")
    machines[0].start()
    tables[0] = machines[0].client(Api)
    everyone_spins()
    until_recorded()

    assert technician.record() == [result for id in IDS for result in journalled(folder / id)]
    assert read_gaps(hub.data) == []
    print(f"{spins * len(IDS)} results, each recorded exactly once")


if __name__ == "__main__":
    if any(card.isup for card in psutil.net_if_stats().values()) or os.getpid() != 1:
        os.execvp(ISOLATED[0], [*ISOLATED, sys.executable, "-m", __spec__.name, *sys.argv[1:]])
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        play_the_night(Path(scratch), float(sys.argv[1]) if sys.argv[1:] else 60)
