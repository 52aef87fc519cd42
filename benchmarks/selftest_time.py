"""How long `feltline selftest --simulate` takes on each example table, against a 30 s target.

Each is a fresh process with no standard input, timed from its start to its exit.
"""

import subprocess
import sys
import time

from benchmarks.selftest_rigs import EXAMPLES

TARGET_SECONDS = 30


def main() -> None:
    print("| Example | Passed | Seconds | Share of the target |\n| --- | --- | --- | --- |")
    for path in EXAMPLES:
        command = [sys.executable, "-m", "controller", "selftest", str(path), "--simulate"]
        began = time.monotonic()
        ended = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        seconds = time.monotonic() - began
        passed = "NO" if ended.returncode else "yes"
        print(f"| {path.stem} | {passed} | {seconds:.1f} | {seconds / TARGET_SECONDS:.0%} |")


if __name__ == "__main__":
    main()
