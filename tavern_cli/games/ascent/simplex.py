"""An exact linear program, small enough that importing a solver would take longer than solving.

The tableau stays in integers: after a pivot, every entry divides by the pivot before (Bareiss).
Bland's rule keeps it from cycling.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple


class Optimum(NamedTuple):
    """The solution of a linear program. `prices` has each row's dual value."""

    value: Fraction
    point: list[Fraction]
    prices: list[Fraction]


def maximise(gains: Sequence[int], rows: Sequence[Sequence[int]]) -> Optimum:
    """Of gains . x, for x >= 0. A row is its coefficients, then a bound of 0 or more."""
    columns = len(gains)
    tableau, divisor = [*map(list, rows), [*(-gain for gain in gains), 0]], 1
    outside, inside = [*range(columns)], [*range(columns, columns + len(rows))]
    while rising := [j for j in range(columns) if tableau[-1][j] < 0]:
        j = min(rising, key=outside.__getitem__)
        i = _first_to_bind(tableau, j, inside)
        top = tableau[i]
        pivot = top[j]
        for number, row in enumerate(tableau):
            if number != i:
                factor = row[j]
                row[:] = [
                    (a * pivot - factor * b) // divisor for a, b in zip(row, top, strict=True)
                ]
                row[j] = -factor
        top[j], divisor = divisor, pivot
        inside[i], outside[j] = outside[j], inside[i]
    level = {variable: row[-1] for variable, row in zip(inside, tableau, strict=False)}
    price = dict(zip(outside, tableau[-1], strict=False))
    return Optimum(
        Fraction(tableau[-1][-1], divisor),
        [Fraction(level.get(j, 0), divisor) for j in range(columns)],
        [Fraction(price.get(columns + i, 0), divisor) for i in range(len(rows))],
    )


def _first_to_bind(tableau: Sequence[Sequence[int]], j: int, inside: Sequence[int]) -> int:
    first, *others = sorted(
        (i for i in range(len(inside)) if tableau[i][j] > 0), key=inside.__getitem__
    )
    for i in others:
        if tableau[i][-1] * tableau[first][j] < tableau[first][-1] * tableau[i][j]:
            first = i
    return first
