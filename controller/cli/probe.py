"""`feltline probe`: watch one device."""

import queue
import signal
import time
from collections.abc import Generator
from contextlib import closing, suppress
from functools import partial
from typing import Any, BinaryIO

import click

from controller.cli._driver import named_driver, settings_option
from controller.cli._shared import BadFile, json_option, print_json
from drivers.interface import AnyDriver
from drivers.reading_text import describe, write_reading
from drivers.readings import Reading, Ready
from drivers.recording import BadRecording, Recorder, Recording
from drivers.runner import Runner


@click.command()
@click.argument("name", metavar="DRIVER")
@settings_option
@click.option("--record", type=click.File("wb", lazy=True), help="Save the raw signal here.")
@click.option("--replay", type=click.File("rb"), help="Read a saved signal, not the device.")
@click.option("--seconds", type=click.FloatRange(0, 1e6), help="Stop after this long.")
@json_option
def command(
    name: str,
    settings: dict[str, Any],
    record: BinaryIO | None,
    replay: BinaryIO | None,
    seconds: float | None,
    as_json: bool,
) -> None:
    """Run one driver and print what it observes, until Ctrl-C."""
    if record and replay:
        raise click.UsageError("give --record or --replay, not both")
    if replay:
        readings = _replayed(replay, name, settings)
    else:
        driver = named_driver(name, settings)
        readings = _live(driver, _recorder(record, name, driver) if record else None, seconds)
    for number in (signal.SIGINT, signal.SIGTERM):  # A script's background job ignores SIGINT.
        before = signal.signal(number, signal.default_int_handler)
        click.get_current_context().call_on_close(partial(signal.signal, number, before))
    with suppress(KeyboardInterrupt), closing(readings):
        for reading in readings:
            if as_json:
                print_json(write_reading(reading))
            else:
                click.echo(describe(reading))


def _recorder(file: BinaryIO, name: str, driver: AnyDriver) -> Recorder:
    try:
        return Recorder(file, name, driver)
    except (OSError, click.FileError) as error:
        raise BadFile(f"cannot write {file.name} ({error}): choose another place") from None


def _live(
    driver: AnyDriver, recorder: Recorder | None, seconds: float | None
) -> Generator[Reading, None, None]:
    seen: queue.SimpleQueue[Reading] = queue.SimpleQueue()

    def report(reading: Reading) -> None:
        if recorder and isinstance(reading, Ready):
            recorder.opened(time.monotonic())
        seen.put(reading)

    runner = Runner(driver, report)
    runner.tap = recorder.signal if recorder else None
    end = None if seconds is None else time.monotonic() + seconds
    try:
        with runner, suppress(queue.Empty):
            while True:
                yield seen.get(timeout=None if end is None else max(end - time.monotonic(), 0))
    finally:
        if recorder:
            recorder.end(time.monotonic())


def _replayed(
    file: BinaryIO, name: str, settings: dict[str, Any]
) -> Generator[Reading, None, None]:
    try:
        recording = Recording(file)
        if (recorded := recording.header.driver) != name:
            raise BadRecording(f'this is a recording of "{recorded}": name that driver')
        yield from recording.replay(named_driver(name, recording.header.settings | settings))
    except BadRecording as error:
        raise BadFile(f"{file.name}: {error}") from None
