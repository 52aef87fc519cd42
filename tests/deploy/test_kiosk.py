"""The kiosk's script against a real table, with a stand-in for the compositor."""

import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from tests.rigs.feltline import COMMAND, table_file
from tests.rigs.waiting import PATIENCE, free_port, until

pytestmark = pytest.mark.needs("curl", "jq")

KIOSK = Path(__file__).parents[2] / "deploy/kiosk.sh"


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, start_new_session=True, text=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def table(folder, id, port):
    file = table_file(folder, "craps", id=id)
    return running(
        *COMMAND, "run", file, "--data", folder / id, "--mqtt-port=0", f"--http-port={port}"
    )


def kiosk_for(folder, port):
    """Its compositor writes its process id and arguments to the file `shown`."""
    shown, cage = folder / "shown", folder / "cage"
    cage.write_text(f'#!/bin/sh\necho $$ "$@" >{shown}.new; mv {shown}.new {shown}; exec sleep 600')
    cage.chmod(0o755)
    (folder / "url").write_bytes(f"\ufeffhttp://127.0.0.1:{port}/sign\r\n".encode())
    environment = {"PATH": f"{folder}:{os.environ['PATH']}"}
    return running(KIOSK, folder / "url", folder, env=environment, stdout=subprocess.PIPE)


def test_the_browser_ends_with_the_kiosk(tmp_path):
    port, shown = free_port(), tmp_path / "shown"
    with table(tmp_path, "craps-1", port), kiosk_for(tmp_path, port) as kiosk:
        until(shown.exists)
        kiosk.terminate()
        kiosk.wait(PATIENCE)
        assert not psutil.pid_exists(int(shown.read_text().split()[0]))


def test_the_kiosk_waits_for_its_table_and_ends_when_the_table_has_another_id(tmp_path):
    port, shown = free_port(), tmp_path / "shown"
    with kiosk_for(tmp_path, port) as kiosk:
        assert kiosk.stdout.readline().startswith("Waiting for")
        with table(tmp_path, "spare", port):
            until(shown.exists)
            assert shown.read_text().split()[-1] == f"http://127.0.0.1:{port}/sign/spare"
        assert kiosk.poll() is None
        with table(tmp_path, "craps-1", port):
            assert kiosk.wait(PATIENCE) == 0
