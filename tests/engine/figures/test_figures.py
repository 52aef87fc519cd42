from fractions import Fraction

import pytest
from click.testing import CliRunner

from benchmarks.figures import wheels
from benchmarks.figures.__main__ import main
from benchmarks.figures.catalogue import QUICK
from benchmarks.figures.figure import estimate, exact, percent
from engine.registry import make_game


@pytest.mark.parametrize("name", QUICK)
def test_the_engine_gives_the_published_figures(name):
    figures = list(QUICK[name]())
    assert figures
    assert [figure for figure in figures if not figure.agrees] == []


def test_one_wrong_row_in_a_pay_table_fails_the_run(monkeypatch):
    assert CliRunner().invoke(main, ["roulette"]).exit_code == 0
    monkeypatch.setattr(wheels, "make_game", lambda name: make_game(name, {"pays": {"corner": 7}}))
    run = CliRunner().invoke(main, ["roulette"])
    assert run.exit_code == 1
    assert "| Edge on 22 other spots | 15.7895% | 5.2632% | NO |" in run.output


def test_a_near_miss_is_a_miss():
    assert not exact("", Fraction(7, 496), Fraction(7, 495)).agrees
    assert not percent("", Fraction(52_633, 1_000_000), "5.2632").agrees
    assert not estimate("", 0.0046, 0.0005, "0.35").agrees
    assert estimate("", 0.0044, 0.0005, "0.35").agrees
