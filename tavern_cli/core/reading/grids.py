"""Finds a table in a CSV file or a workbook: the row that has the needed headings, and the rest."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tavern_cli.core.clock import check_deadline
from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.refusals import Unreadable, usage
from .files import as_text
from .spreadsheets import is_number
from .words import INVISIBLE, look_up, normalise
from .workbooks import TOO_LARGE, Row, Sheet, is_workbook, read_sheets

_ROWS_ABOVE_HEADER = 1000
_SEPARATORS = ",;\t|"
_END = "\0"  # a last line, which only an open quote can swallow


Columns = Sequence[Sequence[str]]
"""The headings that a table needs, each with any others that will do for it."""


class Grid(NamedTuple):
    """A table, cut at its header. `separator` is empty in a workbook."""

    above: Sequence[Row]
    header: Row
    below: Iterator[Row]
    separator: str


class _Search:
    """Tries ways to cut a file into rows, and remembers how close they came."""

    def __init__(self, needed: Columns) -> None:
        self._needed = needed
        self._missing = [column[0] for column in needed]

    def grid_in(self, rows: Iterator[Row], separator: str) -> Grid | None:
        above: list[Row] = []
        for row in islice(rows, _ROWS_ABOVE_HEADER + 1):
            titles = {*map(title_of, row.cells)}
            if not (missing := [column[0] for column in self._needed if titles.isdisjoint(column)]):
                return Grid(above, row, rows, separator)
            self._missing = min(self._missing, missing, key=len)
            above.append(row)
        return None

    def failure(self) -> Unreadable:
        missing, needed = listed(self._missing, "or"), listed(column[0] for column in self._needed)
        return Unreadable(f"The table has no {missing} column; it needs {needed}.")


def title_of(cell: str) -> str:
    """A column's name, without a unit or a colon after it."""
    return re.split(r"[(\[:?*]", normalise(cell))[0].replace("_", " ").strip()


def check_columns(titles: Sequence[str], used: Sequence[str], header: Row) -> None:
    if twice := [title for title in used if titles.count(title) > 1]:
        raise Unreadable(f"The table has two columns for {twice[0]}.").on_line(header.line)


def find_grid(data: bytes, needed: Columns, sheet: str | None, or_else: Columns = ()) -> Grid:
    """`or_else` are the headings of another layout, for a file that has not got the usual one."""
    if sheet is not None and not is_workbook(data):
        raise usage("--sheet chooses among the sheets of a workbook.")
    sheets, text = (read_sheets(data), "") if is_workbook(data) else ({}, as_text(data))
    searches = [_Search(columns) for columns in (needed, or_else) if columns]
    for search in searches:
        if grid := _in_text(text, search) if text else _in_workbook(sheets, search, sheet):
            return grid
    raise searches[0].failure()


def _in_workbook(sheets: dict[str, Sheet], search: _Search, chosen: str | None) -> Grid | None:
    if chosen is not None:
        by_spelling = {normalise(name): name for name in sheets}
        name = look_up(chosen, by_spelling, "a sheet of the workbook")
        sheets = {name: sheets[name]}
    grids = {}
    for name, sheet in sheets.items():
        rows = (row._replace(cells=[*map(_tidy, row.cells)]) for row in sheet.rows)
        if grid := search.grid_in(rows, ""):
            grids[name] = grid
    if len(grids) > 1:
        names = listed(map(quoted, grids))
        raise Unreadable(f"{names} each have a table; choose with --sheet NAME.")
    if not grids:
        return None
    name, grid = grids.popitem()
    if sheets[name].hidden and chosen is None:
        why = f"Only the hidden sheet {quoted(name)} has a table. If that is the one, give"
        raise Unreadable(f"{why} its name as --sheet.")
    if sheets[name].is_too_large:
        raise Unreadable(TOO_LARGE, "limit")
    return grid


def _in_text(text: str, search: _Search) -> Grid | None:
    declared = re.match(r'"?sep=([^"\n])', text, re.IGNORECASE)
    open_quote = None
    for separator in _SEPARATORS + (declared[1] if declared else ""):
        try:
            if separator in text and (grid := search.grid_in(_rows(text, separator), separator)):
                return grid
        except Unreadable as error:  # under the wrong separator, a sound quote may look open
            open_quote = open_quote or error
    if open_quote:
        raise open_quote
    return None


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text + _END), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            check_deadline()
            if any(cells := [_closed(cell, separator, line) for cell in cells]):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise Unreadable("A quote is opened here, and never closed.").on_line(line) from None


def _closed(cell: str, separator: str, line: int) -> str:
    """A cell may have several lines, but not ones that its quotes have taken from the table."""
    lines = cell.removesuffix(_END).split("\n")
    if len(lines) > 1:
        if cell.endswith(_END) and "\n" in cell.removesuffix(_END).strip():
            raise Unreadable("A quote is opened here, and never closed.").on_line(line)
        # A ditto mark opens a quote, and the cell then starts where it should have ended.
        fewest = 2 if cell.startswith((separator, "\n")) else 3
        for parts in (each.split(separator) for each in lines):
            if len(parts) >= fewest and any(map(is_number, parts)):
                why = f"A quoted cell swallows {quoted(separator.join(parts))}, which looks like a"
                raise Unreadable(f"{why} row. Take out the stray quotes.").on_line(line)
    return _tidy("\n".join(lines))


def _tidy(cell: str) -> str:
    cell = cell.strip().strip(INVISIBLE).strip()
    as_formula = re.fullmatch(r'="(.*)"', cell)  # how some exports keep a cell as text
    return as_formula[1] if as_formula else cell
