"""Where frames come from: a USB camera, the Pi camera, a named pipe or a video file."""

import os
import select
import subprocess
import threading
import time
from collections import deque
from pathlib import Path

import cv2

from drivers.dice.files import Unreadable, Video
from drivers.dice.frames import Frame, JpegSplitter, from_jpeg
from drivers.interface import DeviceError, Link

PI_CAMERA = "pi"
_READ_SECONDS = 0.25
_SILENT_SECONDS = 8
_GONE = "the camera has stopped sending pictures: check its plug and lead"


def open_source(source: Path | str, size: tuple[int, int], fps: int) -> Link[Frame]:
    if source == PI_CAMERA:
        return NewestOnly(PiCamera(size, fps))
    path = Path(source)
    if path.is_fifo():
        return JpegPipe(os.open(path, os.O_RDONLY | os.O_NONBLOCK))
    if path.is_file():
        return PlayedVideo(path)
    if not path.exists():
        raise DeviceError(f"there is no camera at {path}: check its plug and the `source` setting")
    return NewestOnly(UsbCamera(path, size, fps))


class NewestOnly:
    """Drains a live camera on a thread of its own, so that a slow look never leaves a backlog."""

    def __init__(self, camera: Link[Frame]) -> None:
        self._camera = camera
        self._newest: Frame | None = None
        self._heard = time.monotonic()
        self._news = threading.Condition()
        self._ended = False
        self._thread = threading.Thread(target=self._drain, name="camera", daemon=True)
        self._thread.start()

    def read(self) -> Frame | None:
        with self._news:
            self._news.wait_for(lambda: self._newest or self._ended, _READ_SECONDS)
            frame, self._newest = self._newest, None
        if frame is None and (self._ended or time.monotonic() - self._heard > _SILENT_SECONDS):
            raise DeviceError(_GONE)
        return frame

    def close(self) -> None:
        self._ended = True
        self._thread.join(1)

    def _drain(self) -> None:
        try:
            while not self._ended:
                if frame := self._camera.read():
                    with self._news:
                        self._newest, self._heard = frame, time.monotonic()
                        self._news.notify()
        except OSError:
            pass  # `read` reports it, once the last frame has been taken.
        finally:
            self._ended = True
            self._camera.close()


class UsbCamera:
    def __init__(self, device: Path, size: tuple[int, int], fps: int) -> None:
        self._capture = cv2.VideoCapture(str(device), cv2.CAP_V4L2)
        if not self._capture.isOpened():
            raise DeviceError(
                f"{device} does not open as a camera: close any program that is using it, "
                "and check that this user is in the video group"
            )
        # USB 2 cannot carry 720p at 30 frames a second uncompressed.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
        self._capture.set(cv2.CAP_PROP_FPS, fps)

    def read(self) -> Frame:
        taken, picture = self._capture.read()
        if not taken:
            raise DeviceError(_GONE)
        return Frame(picture, time.monotonic())

    def close(self) -> None:
        self._capture.release()


class JpegPipe:
    """Every frame of a Motion JPEG stream. A full pipe holds its writer back."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._splitter = JpegSplitter()
        self._jpegs: deque[bytes] = deque()

    def read(self) -> Frame | None:
        if not self._jpegs and select.select([self._descriptor], [], [], _READ_SECONDS)[0]:
            chunk = os.read(self._descriptor, 1 << 20)
            if not chunk:
                raise DeviceError(_GONE)
            self._jpegs.extend(self._splitter.feed(chunk))
        return from_jpeg(self._jpegs.popleft(), time.monotonic()) if self._jpegs else None

    def close(self) -> None:
        os.close(self._descriptor)


class PiCamera(JpegPipe):
    """Through `rpicam-vid`, because picamera2 needs the system's own Python."""

    def __init__(self, size: tuple[int, int], fps: int) -> None:
        options = f"--width {size[0]} --height {size[1]} --framerate {fps} --codec mjpeg"
        options += " --quality 85 --timeout 0 --nopreview --flush --verbose 0 --output -"
        output, writing_end = os.pipe()
        super().__init__(output)
        try:
            self._program = subprocess.Popen(
                ["rpicam-vid", *options.split()],
                stdin=subprocess.DEVNULL,
                stdout=writing_end,
                stderr=subprocess.DEVNULL,
            )
        except OSError as error:
            super().close()
            raise DeviceError("rpicam-vid does not run: install rpicam-apps-lite") from error
        finally:
            os.close(writing_end)

    def close(self) -> None:
        self._program.kill()
        self._program.wait()
        super().close()


class PlayedVideo:
    """A video file at its own speed. It plays once, as a second showing would repeat its rolls."""

    def __init__(self, path: Path) -> None:
        try:
            self._video = Video(path)
        except Unreadable as error:
            raise DeviceError(str(error)) from error
        self._frames = iter(self._video)
        self._started = time.monotonic()

    def read(self) -> Frame | None:
        frame = next(self._frames, None)
        early = frame.at - (time.monotonic() - self._started) if frame else _READ_SECONDS
        time.sleep(min(max(early, 0), _READ_SECONDS))
        return frame

    def close(self) -> None:
        self._video.close()
