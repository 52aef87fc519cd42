import pytest

from drivers.bench import Bench
from drivers.readings import Indication, Ready
from tests.rigs.waiting import until


def show(bench, seen, **lamps):
    bench.driver.indicate(Indication(**lamps))
    until(lambda: bench.simulator.lit() == seen)


@pytest.mark.parametrize("wanted", [{}, {"active_low": True, "attention": 12}])
def test_lamps_follow_the_table_and_go_out_with_it(tmp_path, wanted):
    with Bench("lamps", tmp_path, wanted) as bench:
        show(bench, {"bets_open"}, bets_open=True)
        show(bench, {"no_more_bets", "attention"}, no_more_bets=True, attention=True)
        bench.runner.stop()
        until(lambda: not bench.simulator.lit())


def test_the_buzzer_beeps_once_as_attention_lights(tmp_path):
    with Bench("lamps", tmp_path, {"buzzer": 26}) as bench:
        bench.wait_for(Ready)
        bench.driver.indicate(Indication(attention=True))
        until(bench.simulator.beeps)
        show(bench, {"attention", "bets_open"}, attention=True, bets_open=True)
        assert bench.simulator.beeps() == 1


@pytest.mark.parametrize(
    ("fault", "seen"), [("dead_lamp", {"attention"}), ("swapped_lamps", {"attention", "bets_open"})]
)
def test_each_built_in_fault_shows(tmp_path, fault, seen):
    with Bench("lamps", tmp_path, fault=fault) as bench:
        show(bench, seen, no_more_bets=True, attention=True)
