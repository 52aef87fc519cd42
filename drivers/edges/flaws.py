"""What real wiring does to a clean train of edges."""

import random
from itertools import pairwise

from firmware_bridge.edges import Edge

_CHATTER_US = 60


def bounced(edges: list[Edge], chance: random.Random, share: float) -> list[Edge]:
    """Some edges chatter: the line changes, falls back, and changes again."""
    noisy = edges[:1]
    for ((_, before), (at, after)), (next_at, _) in zip(pairwise(edges), edges[2:], strict=False):
        noisy.append((at, after))
        if chance.random() < share and next_at - at > 2 * _CHATTER_US:
            noisy += [(at + _CHATTER_US // 2, before), (at + _CHATTER_US, after)]
    return noisy + edges[1:][-1:]


def with_losses(
    edges: list[Edge], chance: random.Random, bursts: int, faster_than_us: int
) -> list[Edge]:
    """Runs of edges go missing where they come close together, as when a reader falls behind."""
    kept = list(edges)
    for _ in range(bursts if len(edges) > 100 else 0):
        first = chance.randrange(1, len(kept) - 20)
        count = chance.choice((1, 1, 2, 3, 4, 4, 8, 12))
        if kept[first + count][0] - kept[first - 1][0] < (count + 1) * faster_than_us:
            del kept[first : first + count]
    return kept
