from importlib.metadata import EntryPoint, EntryPoints

import pytest
from click.testing import CliRunner

from controller.cli import main
from drivers import registry
from drivers.registry import NoDriver, driver_type, make_driver

BROKEN = {
    "absent": ("no_such_package:Driver", "cannot be loaded"),
    "misnamed": ("drivers.shoe.line:Missing", "cannot be loaded"),
    "crashing": ("crashing_plug_in:Driver", "division by zero"),
    "function": ("os:getcwd", "not a subclass"),
    "unfinished": ("drivers.interface:BytesDriver", "lacks kind, summary, settings_type, codec"),
}


@pytest.fixture
def broken_plug_ins(monkeypatch, tmp_path):
    (tmp_path / "crashing_plug_in.py").write_text("1 / 0")
    monkeypatch.syspath_prepend(tmp_path)
    broken = [EntryPoint(name, value, "feltline.drivers") for name, (value, _) in BROKEN.items()]
    installed = EntryPoints([*registry._installed(), *broken])
    monkeypatch.setattr(registry, "_installed", lambda: installed)


def test_a_misspelt_name_gets_the_likely_one():
    with pytest.raises(NoDriver, match='Did you mean "line_shoe"'):
        driver_type("line_sheo")


def test_paths_are_relative_to_the_table_file(tmp_path):
    (tmp_path / "decks.csv").write_text("card,code\nAh,#1")
    shoe = make_driver("line_shoe", {"port": "none", "deck_map": "decks.csv"}, tmp_path)
    assert shoe.deck.face("1") == "Ah"


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_plug_in_is_named(broken_plug_ins, name):
    with pytest.raises(NoDriver, match=f'"{name}".*{BROKEN[name][1]}'):
        driver_type(name)


def test_broken_plug_ins_do_not_break_the_list(broken_plug_ins):
    result = CliRunner().invoke(main, ["drivers"])
    assert result.exit_code == 0
    assert all(word in result.output for word in [*BROKEN, "line_shoe", "repeat_ms"])
