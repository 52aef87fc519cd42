import json
import tomllib

import pytest
from click.testing import CliRunner

from controller.cli import main
from engine.registry import GAMES, make_game

BET = '{"type":"bet","seat":1,"spot":"red","amount":12.5,"id":"a"}'
SPIN = '{"type":"spin","stop":"1"}'


def feltline(*arguments, lines=()):
    return CliRunner().invoke(main, arguments, input="\n".join(lines))


def printed(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_prints_results_and_totals_and_counts_a_repeated_id_once():
    lines = [BET, BET, SPIN, '{"type":"correct","stop":"2"}']
    result = feltline("play", "roulette", "-", "--json", lines=lines)
    assert result.exit_code == 0
    assert [(each["type"], each.get("nets")) for each in printed(result)] == [
        ("settled", {"1": 12.5}),
        ("retracted", None),
        ("settled", {"1": -12.5}),
        ("totals", {"1": -12.5}),
    ]


def test_totals_count_commission():
    cards = [json.dumps({"type": "card", "card": card}) for card in ("2h", "9h", "3h", "Kh")]
    lines = ['{"type":"bet","seat":1,"spot":"banker","amount":25}', *cards, '{"type":"shuffle"}']
    assert printed(feltline("play", "baccarat", "-", "--json", lines=lines))[1:] == [
        {"type": "commission", "seat": 1, "amount": 1.25},
        {"type": "totals", "nets": {"1": 23.75}},
    ]


def test_a_refused_line_is_named_and_the_script_goes_on():
    result = feltline(
        "play", "roulette", "-", "--json", lines=["", '{"type":"spin","stop":"99"}', SPIN]
    )
    refused, settled, _ = printed(result)
    assert (result.exit_code, refused["line"], settled["round"]) == (1, 2, 1)


def test_speaks_in_words_without_json():
    result = feltline("play", "roulette", "-", "--rule", "pays.even_money=2", lines=[BET, SPIN])
    assert "Seat 1: 1 red, red pays 2 to 1 (+25)\nTotals: seat 1 +25" in result.stdout


def test_reads_a_script_as_notepad_saves_it(tmp_path):
    script = tmp_path / "night.jsonl"
    script.write_bytes(f"\ufeff# A night\r\n\r\n{BET}\r\n {SPIN}".encode())
    assert printed(feltline("play", "roulette", str(script), "--json"))[-1]["nets"] == {"1": 12.5}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'\n{"type": spin}', "line 2, column 10"),
        (b"[" * 4000, "line 1"),  # Newer Pythons nest deeper, and find its end missing.
        (b"1" * 5000, "line 1: over 4096 characters"),
        (SPIN.encode("utf-16"), "line 1 or later: not UTF-8"),
    ],
    ids=["syntax", "nesting", "size", "encoding"],
)
def test_a_bad_script_names_the_file_the_place_and_the_fix(tmp_path, content, message):
    script = tmp_path / "night.jsonl"
    script.write_bytes(content)
    result = feltline("play", "roulette", str(script))
    assert result.exit_code == 2
    assert f"night.jsonl: {message}" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rulette", "-"], 'Did you mean "roulette"?'),
        (["roulette", "-", "--rule", "wheel=triple"], "wheel: should be 'double_zero' or"),
        (["roulette", "-", "--rule", "wheel"], "KEY=VALUE"),
        (["roulette", "missing.jsonl"], "missing.jsonl"),
    ],
)
def test_a_bad_command_line_exits_2(arguments, message):
    result = feltline("play", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize("game", GAMES)
def test_rules_prints_what_a_table_file_takes(game):
    pasted = tomllib.loads(feltline("rules", game, "--rule", "smallest_chip=25").stdout)["rules"]
    assert make_game(game, pasted).rules == make_game(game, {"smallest_chip": 25}).rules
