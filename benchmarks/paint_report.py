"""The report of a benchmark that times a message to a page, and then the page's painting."""

import statistics
from collections.abc import Sequence


def print_report(timings: Sequence[Sequence[float]], start: str, page: str, target_ms: int) -> None:
    """Each timing is the milliseconds from `start` to the message, and to the paint."""
    messages, paints = zip(*timings, strict=True)
    print(f"| From the {start} to | p50, ms | p95, ms | Worst, ms | p50 over the message's |")
    print("| --- | --- | --- | --- | --- |")
    for name, times in (("the message at the page", messages), (f"the painted {page}", paints)):
        p50 = statistics.median(times)
        p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
        ratio = p50 / statistics.median(messages)
        print(f"| {name} | {p50:.0f} | {p95:.0f} | {max(times):.0f} | {ratio:.1f} |")
    on_time = sum(paint < target_ms for paint in paints)
    print(f"\n{on_time} of {len(paints)} were painted within {target_ms} ms.")
