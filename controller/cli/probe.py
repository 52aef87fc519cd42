"""`feltline probe`: watch one device."""

import queue
import signal
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from functools import partial
from typing import Any, BinaryIO

import click

from controller.cli._driver import named_driver, settings_option
from controller.cli._numbers import NumberRange
from controller.cli._shared import BadFile, json_option, print_json
from drivers.interface import AnyDriver
from drivers.reading_text import describe, write_reading
from drivers.readings import Reading, Ready
from drivers.recording import BadRecording, Recorder, Recording
from drivers.runner import Runner

_Readings = Generator[Reading, None, None]


@click.command()
@click.argument("name", metavar="DRIVER")
@settings_option
@click.option("--record", type=click.Path(dir_okay=False), help="Save the raw signal here.")
@click.option("--replay", type=click.File("rb"), help="Read a saved signal, not the device.")
@click.option("--seconds", type=NumberRange(0, 1e6), help="Stop after this long.")
@json_option
def command(
    name: str,
    settings: dict[str, Any],
    record: str | None,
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
        readings = _recorded(record, name, driver, seconds) if record else _live(driver, seconds)
    for number in (signal.SIGINT, signal.SIGTERM):  # A script's background job ignores SIGINT.
        before = signal.signal(number, signal.default_int_handler)
        click.get_current_context().call_on_close(partial(signal.signal, number, before))
    with suppress(KeyboardInterrupt), closing(readings):
        for reading in readings:
            if as_json:
                print_json(write_reading(reading))
            else:
                click.echo(describe(reading))


def _recorded(path: str, name: str, driver: AnyDriver, seconds: float | None) -> _Readings:
    try:
        with click.open_file(path, "wb") as file:
            recorder = Recorder(file, name, driver)
            try:
                yield from _live(driver, seconds, recorder)
            finally:
                recorder.end(time.monotonic())
    except OSError as error:
        raise BadFile(f"cannot write {path} ({error.strerror}): choose another place") from None


def _live(driver: AnyDriver, seconds: float | None, recorder: Recorder | None = None) -> _Readings:
    seen: queue.SimpleQueue[Reading | OSError] = queue.SimpleQueue()

    def record(write: Callable[..., None], *entry: object) -> None:
        try:
            write(*entry)
        except OSError as error:  # The runner would take a full disk for a lost device.
            seen.put(error)

    def report(reading: Reading) -> None:
        if recorder and isinstance(reading, Ready):
            record(recorder.opened, time.monotonic())
        seen.put(reading)

    runner = Runner(driver, report)
    runner.tap = partial(record, recorder.signal) if recorder else None
    end = None if seconds is None else time.monotonic() + seconds
    with runner, suppress(queue.Empty):
        while True:
            news = seen.get(timeout=None if end is None else max(end - time.monotonic(), 0))
            if isinstance(news, OSError):
                raise news
            yield news


def _replayed(file: BinaryIO, name: str, settings: dict[str, Any]) -> _Readings:
    try:
        recording = Recording(file)
        if (recorded := recording.header.driver) != name:
            raise BadRecording(f'this is a recording of "{recorded}": name that driver')
        yield from recording.replay(named_driver(name, recording.header.settings | settings))
    except BadRecording as error:
        raise BadFile(f"{file.name}: {error}") from None
