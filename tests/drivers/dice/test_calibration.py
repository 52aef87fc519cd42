import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drivers.dice.calibration import LandingArea, load_landing_area
from drivers.registry import make_driver

VERSION_1 = '{"version": 1, "landing_area": {"left": 0.1, "top": 0.2, "right": 0.9, "bottom": 1}}'


@pytest.mark.parametrize("text", [VERSION_1, "\ufeff" + VERSION_1.replace(", ", ",\r\n")])
def test_a_version_1_file_opens(tmp_path, text):
    (tmp_path / "dice-camera.json").write_text(text, encoding="utf-8")
    area = make_driver("dice_camera", {}, tmp_path).landing_area
    assert area == LandingArea(left=0.1, top=0.2, right=0.9, bottom=1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"version": 2, "polygon": []}', "version 2.*upgrade Feltline"),
        ("", "not JSON"),
        ("[" * 9000, "not JSON"),
        (" " * 20_000, "too large"),
        (VERSION_1.replace("0.9", "0.15"), "landing_area: the area must span"),
        (VERSION_1.replace("left", "lfet"), 'Did you mean "left"'),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_by_name(tmp_path, text, words):
    (tmp_path / "area.json").write_text(text)
    with pytest.raises(ValueError, match=f"area.json: .*{words}"):
        make_driver("dice_camera", {"calibration": "area.json"}, tmp_path)


def test_a_device_named_as_the_calibration_is_not_read(tmp_path):
    with pytest.raises(ValueError, match="/dev/null: this is not a file"):
        make_driver("dice_camera", {"calibration": "/dev/null"}, tmp_path)


def test_an_area_that_cannot_be_saved_is_not_used(tmp_path):
    driver = make_driver("dice_camera", {}, tmp_path)
    (tmp_path / "dice-camera.json.new").mkdir()
    with pytest.raises(OSError):
        driver.set_landing_area(LandingArea(left=0.5))
    assert driver.landing_area == LandingArea()


@given(
    st.dictionaries(
        st.sampled_from(["left", "top", "right", "bottom"]),
        st.floats() | st.floats(0, 1) | st.text(max_size=3) | st.none(),
    )
)
def test_any_area_is_refused_or_holds_pixels(tmp_path_factory, area):
    path = tmp_path_factory.getbasetemp() / "fuzzed.json"
    path.write_text(json.dumps({"version": 1, "landing_area": area}))
    try:
        rows, columns = load_landing_area(path).slices(80, 80)
    except ValueError as error:
        assert str(error).startswith(f"{path}: landing_area")
    else:
        assert min(rows.stop - rows.start, columns.stop - columns.start) >= 7
