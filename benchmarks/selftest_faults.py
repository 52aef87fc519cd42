"""Whether the self-test finds every fault, and blames the part that has it and no other.

Each fault of each simulator is built into an example table, which then gets the quick profile.
Several run at once, because most of the time goes on waiting for a device that says nothing.
"""

from concurrent.futures import ThreadPoolExecutor

import click

from benchmarks.selftest_rigs import example_faults, simulated_report


@click.command(help=__doc__)
@click.option("--seed", default=0, show_default=True)
def main(seed: int) -> None:
    tables, right = example_faults(), 0
    print("| Fault | Blamed rightly | Check | Message |\n| --- | --- | --- | --- |")
    with ThreadPoolExecutor(4) as pool:
        reports = pool.map(lambda fault: simulated_report(tables[fault], fault, seed), tables)
        for fault, report in zip(tables, reports, strict=True):
            is_right = report.verdict == "fail" and report.failed == [fault.partition(".")[0]]
            right += is_right
            bad = [f"{each.check} | {each.detail}" for each in report.results if each.is_bad]
            print(f"| `{fault}` | {'yes' if is_right else 'NO'} | {bad[0] if bad else '|'} |")
    kinds = {fault.partition(".")[2] for fault in tables}
    print(f"\n{right} of {len(tables)} faults, of {len(kinds)} kinds, were blamed rightly.")


if __name__ == "__main__":
    main()
