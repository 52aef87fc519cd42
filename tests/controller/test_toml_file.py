from pathlib import Path

import pytest

from controller.errors import CannotStart
from controller.toml_file import read_toml


def test_a_device_named_in_place_of_a_file_is_not_read_to_its_end():
    with pytest.raises(CannotStart, match="is this the right file"):
        read_toml(Path("/dev/zero"), newest_version=1)
