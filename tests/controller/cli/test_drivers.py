import json

from click.testing import CliRunner

from controller.cli import main


def drivers(*arguments):
    return CliRunner().invoke(main, ["drivers", *arguments])


def test_settings_come_with_their_defaults():
    driver = json.loads(drivers("line_shoe", "--json").output.splitlines()[0])
    settings = {each["key"]: (each["required"], each["default"]) for each in driver["settings"]}
    assert driver["kind"] == "shoe"
    assert (settings["port"], settings["repeat_ms"]) == ((True, None), (False, 150))


def test_an_unknown_driver_gets_the_likely_one():
    result = drivers("keypda")
    assert result.exit_code == 2
    assert 'Did you mean "keypad"' in result.output
