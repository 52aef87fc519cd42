"""Whether the self-test raises a false alarm on a healthy rig.

The example tables take turns at the quick profile, each run with a seed of its own. The 200 runs
take a few minutes.
"""

from collections import Counter

import click

from benchmarks.selftest_rigs import EXAMPLES, simulated_report


@click.command(help=__doc__)
@click.option("--runs", default=200, show_default=True)
def main(runs: int) -> None:
    tried, alarms = Counter[str](), list[tuple[str, str]]()
    for seed in range(runs):
        path = EXAMPLES[seed % len(EXAMPLES)]
        report = simulated_report(path, seed=seed)
        tried[path.stem] += 1
        if report.verdict != "pass":
            found = "; ".join(result.detail for result in report.results if result.is_bad)
            alarms.append((path.stem, f"seed {seed}: {report.headline}: {found}"))
    print("| Example | Runs | False alarms |\n| --- | --- | --- |")
    for name, count in tried.items():
        print(f"| {name} | {count} | {sum(table == name for table, _ in alarms)} |")
    print(f"\n{len(alarms)} false alarms in {runs} runs; the target is none.")
    for table, alarm in alarms:
        print(f"- {table}, {alarm}")


if __name__ == "__main__":
    main()
