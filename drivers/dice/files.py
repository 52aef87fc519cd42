"""Reads the dice in photos and videos, and refuses any other file."""

import itertools
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np

from drivers.dice import MOST_PIXELS
from drivers.dice.frames import Frame
from drivers.dice.network_inputs import Image
from drivers.dice.reader import DiceReader
from drivers.dice.sight import Sight
from drivers.dice.throws import ThrowWatcher

_MOST_PHOTO_BYTES = 100_000_000
_MOST_VIDEO_BYTES = 4_000_000_000
_MOST_VIDEO_PIXELS = 4096 * 2304
_USUAL_FPS = 30


class Unreadable(ValueError):
    """A file that cannot be used. The message names it, and says what to do."""


def sights_in(path: Path, reader: DiceReader) -> Iterator[Sight]:
    """One sight for a photo, and one for each throw in a video. Raises Unreadable."""
    if not path.is_file():
        raise Unreadable(f"{path}: there is no such file: name a photo or a video")
    try:
        with path.open("rb"):
            is_photo = cv2.haveImageReader(bytes(path))  # type: ignore[arg-type]
    except OSError as error:
        raise Unreadable(f"{path}: cannot be opened ({error.strerror})") from error
    if is_photo:
        yield reader.read_closely(_photo(path))
        return
    watcher = ThrowWatcher(reader)
    with closing(Video(path)) as video:
        for frame in video:
            if throw := watcher.feed(frame):
                yield throw.sight


class Video:
    def __init__(self, path: Path) -> None:
        if path.stat().st_size > _MOST_VIDEO_BYTES:
            raise Unreadable(f"{path}: the file is over 4 GB: cut it into shorter videos")
        self._capture = cv2.VideoCapture(bytes(path.absolute()), cv2.CAP_FFMPEG)  # type: ignore[call-overload]
        width = self._capture.get(cv2.CAP_PROP_FRAME_WIDTH)
        if width * self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > _MOST_VIDEO_PIXELS:
            raise Unreadable(f"{path}: the video is larger than 4K: scale it down")
        if not self._capture.grab():
            raise Unreadable(
                f"{path}: this is no picture or video that can be read: use JPEG, PNG or MP4"
            )

    def __iter__(self) -> Iterator[Frame]:
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        interval = 1 / (fps if 1 <= fps <= 240 else _USUAL_FPS)
        for number in itertools.count():
            decoded, picture = self._capture.retrieve()
            if decoded:
                yield Frame(picture, number * interval)
            if not self._capture.grab():
                return

    def close(self) -> None:
        self._capture.release()


def _photo(path: Path) -> Image:
    if path.stat().st_size > _MOST_PHOTO_BYTES:
        raise Unreadable(f"{path}: the picture is over 100 MB: scale it down")
    try:
        picture = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error as error:
        limit = MOST_PIXELS // 1_000_000
        raise Unreadable(
            f"{path}: the picture is over {limit} megapixels: scale it down"
        ) from error
    if picture is None:
        raise Unreadable(f"{path}: the picture is damaged or cut short: copy it again")
    return picture
