"""The rows of a table that are about people: not its remarks, repeated headers or totals.

A pot table and a ledger are both read this way. Each row with figures that is left out gets a note.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tavern_cli.core.clock import keep_time, note
from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.reading.grids import Grid, title_of
from tavern_cli.core.reading.spreadsheets import currency_of, is_number, read_number
from tavern_cli.core.reading.workbooks import Row
from tavern_cli.core.refusals import Unreadable, reading_line

_PLAINLY_TOTAL = re.compile(r"(?:grand )?totals?")
_TOTAL = re.compile(r"(?:grand |sub-?|pot )?totals?(?P<more> .*)?")
_AVERAGE = re.compile(r"average|avg\.?")
_TOTAL_OR_NAME = ("sum", "pot", "the pot", "mean", "all")


class Entry(NamedTuple):
    """A row that is a person or a total, with the cell of each column that is used."""

    row: Row
    cells: Mapping[str, str]

    @property
    def title(self) -> str:
        return title_of(self.cells["name"]) or self.cells["name"]


class Figures(NamedTuple):
    """An entry's numbers: its coins, and any score. One that has `folded` is surely a player."""

    coins: Fraction
    score: Fraction | None = None
    folded: bool = False


def read_entries(grid: Grid, titles: Sequence[str], used: Sequence[str]) -> Iterator[Entry]:
    """`titles` names the column of each cell, and `used` are the columns that are read."""
    places = {title: titles.index(title) for title in used if title in titles}
    headings = {title: title_of(grid.header.cells[place]) for title, place in places.items()}
    for row in grid.above:
        if any(map(is_number, row.cells)):
            note(f"Line {row.line} is ignored, being above the header. If a player, move it down.")
    for row in grid.below:
        keep_time()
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
            if row.hidden:
                note(f"Row {row.line} is hidden, and is counted. To leave it out, delete it.")
            yield Entry(row, dict.fromkeys(used, "") | cells)
        elif any(map(is_number, row.cells)):
            note(f"Line {row.line} is ignored, having nothing under {listed(places, 'or')}.")


def read_coins_cell(entry: Entry, column: str, mark: str | None) -> Fraction:
    with reading_line(entry.row.line):
        return read_number(entry.cells[column], f"The {column} column", mark, dash_is_zero=True)


def note_currencies(cells: Sequence[str]) -> None:
    if len(currencies := {*map(currency_of, cells)} - {""}) > 1:
        named = listed(sorted(currencies))
        note(f"{named} are all read as the same coin. If they differ, convert them.")


def without_totals(entries: Sequence[Entry], figures: Sequence[Figures]) -> Iterator[Entry]:
    """The people. A total must add up: one that does not may be a person, or show a lost row."""
    everyone = [
        own for entry, own in zip(entries, figures, strict=True) if not _may_be_total(entry)
    ]
    since_last_total: list[Figures] = []
    for entry, own in zip(entries, figures, strict=True):
        keep_time()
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
    return title in ("", *_TOTAL_OR_NAME) or bool(
        _TOTAL.fullmatch(title) or _AVERAGE.fullmatch(title)
    )


def _is_total(
    entry: Entry, own: Figures, groups: Sequence[Sequence[Figures]], is_last: bool
) -> bool:
    """Whether a row sums up one of the groups. One that may also be a person is refused."""
    title, name, line = entry.title, quoted(entry.cells["name"]), entry.row.line
    is_mean = title == "mean" or bool(_AVERAGE.fullmatch(title))
    total = _TOTAL.fullmatch(title)
    may_be_name = title in _TOTAL_OR_NAME or bool(total and total["more"])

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
    if summed:
        raise Unreadable(
            f"{name} may be a total, or a player, for its coins add up and the rest does not. "
            "Delete the row, or give the player another name."
        )
    if not may_be_name or (total and own.coins > max(stakes, default=0)):
        raise Unreadable(
            f"{name} is no player, but the rows come to {sum(stakes)}, which does not give its "
            f"{float(own.coins):.15g}."
        )
    note(f"{name} is read as a player. If it is a total, delete line {line}.")
    return False
