"""Baccarat's roads: the charts of a shoe that its players read."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from engine.results import Json

ROWS = 6
_COLOURS = {"banker": "red", "player": "blue"}
_COLUMNS_BACK = {"big_eye": 1, "small": 2, "cockroach": 3}


def roads(coups: Sequence[str]) -> Json:
    decided = [_COLOURS[coup] for coup in coups if coup != "tie"]
    streaks = [len(list(streak)) for _, streak in groupby(decided)]
    big = _laid_out(decided or ["green"] * bool(coups))
    cell = -1
    for coup in coups:
        if coup == "tie":
            big[max(cell, 0)]["ties"] += 1  # Opening ties go on the first cell.
        else:
            cell += 1
    derived = {
        name: _laid_out(list(_derived(streaks, back))) for name, back in _COLUMNS_BACK.items()
    }
    return {"big": big, **derived}


def _derived(streaks: Sequence[int], back: int) -> Iterator[str]:
    """Red where the big road repeats the column `back` to its left, and blue where it breaks."""
    for column, length in enumerate(streaks):
        if column > back:
            yield "red" if streaks[column - 1] == streaks[column - 1 - back] else "blue"
        if column >= back:
            yield from (
                "blue" if streaks[column - back] == row else "red" for row in range(1, length)
            )


def _laid_out(colours: Sequence[str]) -> list[Json]:
    """A streak runs down its column, and turns right at the floor or at an earlier tail."""
    cells: dict[tuple[int, int], str] = {}
    first_column = 0
    for colour, streak in groupby(colours):
        while (first_column, 0) in cells:
            first_column += 1
        column, row, has_turned = first_column, 0, False
        for _ in streak:
            cells[column, row] = colour
            has_turned = has_turned or row + 1 == ROWS or (column, row + 1) in cells
            column, row = (column + 1, row) if has_turned else (column, row + 1)
    return [
        {"column": column, "row": row, "colour": colour, "ties": 0}
        for (column, row), colour in cells.items()
    ]
