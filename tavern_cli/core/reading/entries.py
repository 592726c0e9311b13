"""The rows of a table that are about people: not its remarks, repeated headers or totals.

A pot table and a ledger are both read this way. What could be a person's coins is never left
out, and any other row with figures that is left out gets a note.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tavern_cli.core.clock import check_deadline, note
from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.refusals import Unreadable, reading_line
from .grids import Grid, title_of
from .spreadsheets import currency_of, is_number, read_number
from .units import UNITS, check_one_unit
from .workbooks import Row

_PLAINLY_TOTAL = re.compile(r"(?:grand )?totals?")
_TOTAL = re.compile(r"(?:grand |sub-?|pot )?totals?(?P<more> .*)?")
_AVERAGE = re.compile(r"average|avg\.?")
_TOTAL_OR_NAME = ("sum", "mean", "all")
_POT = ("pot", "the pot")
_CURRENCY_HEADING = re.compile(r".*currenc.*|ccy|curr?\.?|units?|coin|denomination|währung|devise")
_CODES = (
    "AUD BRL CAD CHF CNY CZK DKK EUR GBP HKD HUF ILS INR JPY KRW MXN NOK NZD PLN RON RUB SEK SGD "
    "TRY UAH USD ZAR"
)


class Entry(NamedTuple):
    """A row that is a person or a total, with the cell of each column that is used."""

    row: Row
    cells: Mapping[str, str]

    @property
    def title(self) -> str:
        return title_of(self.cells["name"]) or self.cells["name"]

    def coins_in(self, column: str, mark: str | None) -> Fraction:
        with reading_line(self.row.line):
            return read_number(self.cells[column], f"The {column} column", mark, dash_is_zero=True)

    def refused(self, why: str) -> Unreadable:
        """`why` follows the row's name."""
        return Unreadable(f"{quoted(self.cells['name'])} {why}").on_line(self.row.line)

    def above_the_header(self) -> Unreadable:
        mend = "Move the row down if it is a player's, or else delete it."
        return self.refused(f"stands above the header. {mend}")

    def total_or_player(self) -> Unreadable:
        mend = "For a player, move the row to the top, under a name that no total would have."
        return self.refused(f"may be a total, or a player. Delete the row if it is a total. {mend}")


class Figures(NamedTuple):
    """An entry's numbers: its coins, and any score. One that has `folded` is surely a player."""

    coins: Fraction
    score: Fraction | None = None
    folded: bool = False


def read_entries(grid: Grid, titles: Sequence[str], used: Sequence[str]) -> Iterator[Entry]:
    """`titles` names the column of each cell, and `used` are the columns that are read."""
    places = {title: titles.index(title) for title in used if title in titles}
    headings = {title: title_of(grid.header.cells[place]) for title, place in places.items()}
    for row in grid.below:
        check_deadline()
        first, *rest = row.cells
        cells = {title: row.cells[p] for title, p in places.items() if p < len(row.cells)}
        has_figures = any(cell[:1].isdigit() or is_number(cell) for cell in rest)
        if faults := [row.faults[place] for place in places.values() if place in row.faults]:
            raise Unreadable(faults[0]).on_line(row.line)
        if first.startswith("# ") and not has_figures:
            continue
        if {title: title_of(cell) for title, cell in cells.items()} == headings:
            continue
        if any(row.cells[len(titles) :]):
            why = f"It has more cells than the header; put quotes around any {grid.separator!r}."
            raise Unreadable(why).on_line(row.line)
        if any(cells.values()):
            yield Entry(row, dict.fromkeys(used, "") | cells)
        elif any(map(is_number, row.cells)):
            note(f"Line {row.line} is ignored, having nothing under {listed(places, 'or')}.")


def entries_above(grid: Grid, titles: Sequence[str], used: Sequence[str]) -> Iterator[Entry]:
    """The rows with figures that stand above the header, cut as if they stood below it."""
    for row in grid.above:
        if any(map(is_number, row.cells)):
            note(f"Line {row.line} is ignored, being above the header.")
            entry = Entry(row, dict.fromkeys(used, "") | dict(zip(titles, row.cells, strict=False)))
            name = entry.cells["name"]
            if not (_may_be_total(entry) or is_number(name) or name.endswith(":")):
                yield entry


def check_people(people: Sequence[Entry], titles: Sequence[str], column: str) -> None:
    """Refuse coins that may not be meant to count, or that cannot be added up."""
    if not people:
        raise Unreadable("The table has a header but no players.")
    for entry in people:
        if entry.row.hidden and entry.coins_in(column, "."):
            why = f"The row of {quoted(entry.cells['name'])} is hidden. Show it if it counts, or"
            raise Unreadable(f"{why} else delete it.").on_line(entry.row.line)
        if entry.cells["name"].startswith("# "):
            mend = "Take out the #, or delete the row."
            raise entry.refused(f"may be a player, or struck out. {mend}")
    place = titles.index(column)
    shown = (currency_of(cells[column]) or row.currencies.get(place, "") for row, cells in people)
    check_one_unit(shown)
    for place, title in enumerate(titles):
        units = [cell for row, _ in people for cell in row.cells[place : place + 1] if cell]
        if _CURRENCY_HEADING.fullmatch(title) or (title != "name" and all(map(_is_unit, units))):
            check_one_unit([*units, *(currency_of(entry.cells[column]) for entry in people)])


def _is_unit(cell: str) -> bool:
    return cell in UNITS or cell in _CODES.split() or bool(len(cell) == 1 and currency_of(cell))


def without_totals(entries: Sequence[Entry], figures: Sequence[Figures]) -> Iterator[Entry]:
    """The people. A total must add up: one that does not may be a person, or show a lost row."""
    everyone = [own for each, own in zip(entries, figures, strict=True) if not _may_be_total(each)]
    since_last_total: list[Figures] = []
    for entry, own in zip(entries, figures, strict=True):
        check_deadline()
        if _may_be_total(entry):
            with reading_line(entry.row.line):
                if _is_total(entry, own, [everyone, since_last_total], entry is entries[-1]):
                    since_last_total = []
                    continue
            everyone.append(own)
        since_last_total.append(own)
        yield entry


def _may_be_total(entry: Entry) -> bool:
    title = entry.title
    sums_up = _TOTAL.fullmatch(title) or _AVERAGE.fullmatch(title)
    return bool(sums_up) or title in ("", *_POT, *_TOTAL_OR_NAME)


def _is_total(
    entry: Entry, own: Figures, groups: Sequence[Sequence[Figures]], is_last: bool
) -> bool:
    """Whether a row sums up one of the groups. One that may also be a person is refused."""
    title, name, line = entry.title, quoted(entry.cells["name"]), entry.row.line
    is_mean = title == "mean" or bool(_AVERAGE.fullmatch(title))
    total = _TOTAL.fullmatch(title)
    may_be_name = title in (*_POT, *_TOTAL_OR_NAME) or bool(total and total["more"])

    def gives(figure: Fraction, parts: Sequence[Fraction]) -> bool:
        if is_mean:
            return bool(parts) and abs(figure - Fraction(sum(parts), len(parts))) <= Fraction(1, 2)
        return figure == sum(parts)

    # With equal stakes any row repeats the one above it, so a name must sum up at least two.
    fewest = 2 if may_be_name or not title else 1
    summed = [g for g in groups if len(g) >= fewest and gives(own.coins, [f.coins for f in g])]
    for group in summed:
        scores = [each.score for each in group if each.score is not None]
        adds_up = not own.folded and (own.score is None or gives(own.score, scores))
        if adds_up or (is_last and _PLAINLY_TOTAL.fullmatch(title)):
            note(f"Line {line} is left out, as {'an average' if is_mean else 'a total'}.")
            return True
    stakes = [each.coins for each in groups[0]]
    if not title:
        raise Unreadable("The name column is empty.")
    if summed or title in _POT or (may_be_name and is_last and not total):
        raise entry.total_or_player()
    if not may_be_name or (total and (is_last or own.coins > max(stakes, default=0))):
        why = f"{name} is no player, but the rows come to {sum(stakes)}, which does not give its"
        raise Unreadable(f"{why} {float(own.coins):.15g}.")
    note(f"{name} is read as a player. If it is a total, delete line {line}.")
    return False
