"""Numbers as spreadsheets write them: `7.0`, `7,00`, `1 234`, `1,234.00`, `1E+06`."""

import re
from collections.abc import Iterable
from fractions import Fraction

from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.referee.refusals import Unreadable


def decimal_mark(cells: Iterable[str], separator: str) -> str | None:
    """The table's decimal mark, if any of its numbers gives it away."""
    cells = list(cells)
    marks = {next(iter(found)) for cell in cells if len(found := _readings(cell)) == 1}
    if not marks and separator == "," and any("," in cell for cell in cells):
        return "."  # where the comma is the decimal mark, spreadsheets separate by semicolons
    return marks.pop() if len(marks) == 1 else None


def read_number(cell: str, what: str, mark: str | None) -> Fraction:
    """Read a number; `mark` decides one that can be read in two ways, such as 1.000."""
    readings = _readings(cell)
    if not readings:
        raise Unreadable(f"{what} must be a number, not {quoted(cell)}.")
    if len(set(readings.values())) == 1:
        return readings.popitem()[1]
    if mark is None:
        small, large = sorted(readings.values(), key=abs)
        raise Unreadable(
            f"{what} has {quoted(cell)}, which may be {float(small):g} or {large}; "
            "write it without the separator."
        )
    return readings[mark]


def _readings(cell: str) -> dict[str, Fraction]:
    """The cell's value under each decimal mark that makes sense of it."""
    text = normalise(cell).strip("'$€£ ")
    readings = {}
    for mark, group in (".,", ",."):
        match = len(text) < 100 and re.fullmatch(
            rf"([-+]?)([0-9]+|[1-9][0-9]{{0,2}}(?:[{group} '][0-9]{{3}})+|(?=[{mark}][0-9]))"
            rf"(?:[{mark}]([0-9]*))?(e[-+]?[0-9]{{1,2}})?",
            text,
        )
        if match:
            sign, whole, part, exponent = match.groups("")
            digits = re.sub("[^0-9]", "", whole)
            readings[mark] = Fraction(f"{sign}0{digits}.{part}0{exponent}")
    return readings
