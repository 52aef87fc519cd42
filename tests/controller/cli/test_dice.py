import json
import struct
import subprocess
import sys
import zlib
from random import Random

import cv2
import pytest
from click.testing import CliRunner

from controller.cli import main
from drivers.dice.simulator.stage import HEIGHT, WIDTH, Stage


@pytest.fixture(autouse=True)
def photo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    *_, picture = Stage(Random(3)).throw((5, 2, 6))
    cv2.imwrite("a.jpg", picture)
    return picture


def read(*arguments):
    return CliRunner().invoke(main, ["dice", "read", *arguments])


def film(name, *acts):
    writer = cv2.VideoWriter(name, cv2.VideoWriter.fourcc(*"mp4v"), 30, (WIDTH, HEIGHT))
    for act in acts:
        for picture in act:
            writer.write(picture)
    writer.release()


def png_chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def test_a_photo_is_one_line():
    assert read("./a.jpg", "--json").stdout == '{"file":"./a.jpg","dice":[2,5,6],"sure":true}\n'
    assert read("a.jpg").stdout == "a.jpg: 2 5 6\n"


def test_a_blurred_photo_is_not_sure(photo):
    cv2.imwrite("soft.png", cv2.GaussianBlur(photo, (0, 0), 3))
    cv2.imwrite("blur.png", cv2.GaussianBlur(photo, (0, 0), 3.5))
    assert json.loads(read("soft.png", "--json").stdout)["sure"] is False
    assert "(unsure: the picture is blurred)" in read("blur.png").stdout


def test_a_video_is_one_line_for_each_throw():
    stage = Stage(Random(4))
    first = (stage.throw((1, 4)), stage.rest(15), stage.rake(), stage.rest(9))
    film("two.mp4", *first, stage.throw((3, 3)), stage.rest(15))
    lines = read("two.mp4", "--json").stdout.splitlines()
    assert [json.loads(line)["dice"] for line in lines] == [[1, 4], [3, 3]]


def test_a_video_with_no_throw_prints_no_json():
    film("still.mp4", Stage(Random(4)).rest(5))
    result = read("still.mp4", "--json")
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", "still.mp4: no throw\n")


def test_bad_files_are_refused_and_the_rest_are_read(tmp_path):
    header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", 20_000, 20_000, 8, 2, 0, 0, 0))
    jpeg = (tmp_path / "a.jpg").read_bytes()
    files = {
        "empty.jpg": (b"", "no picture or video"),
        "notes.txt": (b"seven out\n" * 900, "no picture or video"),
        "cut.jpg": (jpeg[: len(jpeg) // 2], "cut short"),
        "vast.png": (b"\x89PNG\r\n\x1a\n" + header + png_chunk(b"IDAT", b"x"), "64 megapixels"),
        "phone.heic": (b"\0\0\0\x18ftypheic", "save it as JPEG"),
        "heavy.jpg": (jpeg, "over 100 MB"),
    }
    for name, (content, _) in files.items():
        (tmp_path / name).write_bytes(content)
    with (tmp_path / "heavy.jpg").open("ab") as heavy:
        heavy.truncate(200_000_000)
    # A process of its own, because OpenCV reads its limits once, when it is first imported.
    command = [sys.executable, "-m", "controller", "dice", "read", *files, "absent.jpg", "a.jpg"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (2, "a.jpg: 2 5 6\n")
    errors = dict(line.split(": ", 2)[1:] for line in result.stderr.splitlines() if "Error" in line)
    assert "no such file" in errors.pop("absent.jpg")
    assert all(words in errors[name] for name, (_, words) in files.items()), errors
