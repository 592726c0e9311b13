"""Reads each person's net coins: from a ledger that a spreadsheet saves, or from `NAME=NET`."""

import re
from collections.abc import Sequence
from fractions import Fraction

from tavern_cli.core.prose import quoted
from tavern_cli.core.refusals import Unreadable, reading_line
from .entries import Figures, check_people, entries_above, read_entries, without_totals
from .grids import Grid, check_columns, find_grid, title_of
from .numbers import read_coins
from .seats import Names, check_name, check_player_count, read_seats
from .spreadsheets import currency_of, decimal_mark, is_number, read_number
from .units import check_one_unit
from .words import normalise

_HEADINGS = {
    "name": ("name", "player", "player name", "player nickname", "nickname"),
    "net": ("net", "profit", "balance"),
}
_COLUMNS = (*_HEADINGS,)
_FIGURE = re.compile(r"[-+(]?[^\w\s]?[0-9][0-9.,]*[-)]?,?")


def read_net_seats(seats: Sequence[str]) -> dict[str, int]:
    typed = {name: text.strip(" ,") for name, text in read_seats(seats, _FIGURE).items()}
    mark, net = decimal_mark(typed.values(), ""), {}
    for name, text in typed.items():
        what = f"{name}'s figure"
        net[name] = _whole(read_number(text, what, mark, dash_is_zero=True), what, text)
    check_one_unit(map(currency_of, typed.values()))
    return net


def read_ledger(data: bytes, sheet: str | None) -> dict[str, int]:
    """The rows of one name, in any case, are added up under its first spelling."""
    grid = find_grid(data, [*_HEADINGS.values()], sheet, or_else=[("game",), ("date",)])
    titles = _titles(grid)
    if not {*_COLUMNS} <= {*titles}:
        return _read_games(grid)
    entries = [*read_entries(grid, titles, _COLUMNS)]
    mark = decimal_mark((entry.cells["net"] for entry in entries), grid.separator)
    figures = {entry.row.line: Figures(entry.coins_in("net", mark)) for entry in entries}
    people = [*without_totals(entries, [*figures.values()])]
    check_people(people, titles, "net")
    may_be_running = title_of(grid.header.cells[titles.index("net")]) == "balance"
    net: dict[str, int] = {}
    spellings: dict[str, str] = {}
    for entry in people:
        with reading_line(entry.row.line):
            name = check_name(entry.cells["name"])
            name = spellings.setdefault(normalise(name), name)
            if name in net and may_be_running:
                raise Unreadable(
                    f"{name} has a second balance, which may replace the first or add to it. "
                    "Keep the last alone, or head the column net to add them up."
                )
            coins = _whole(figures[entry.row.line].coins, "The net column", entry.cells["net"])
            net[name] = net.get(name, 0) + coins
            check_player_count(len(net))
    above = [e for e in entries_above(grid, titles, _COLUMNS) if is_number(e.cells["net"])]
    # A figure such as the stakes would upset a ledger that balances without it.
    upset = sum(read_number(entry.cells["net"], "", mark or ".") for entry in above)
    if above and (sum(net.values()) or not upset):
        raise above[0].above_the_header()
    return net


def _titles(grid: Grid) -> list[str]:
    """The column of each cell. Of the headings that would do for one, the plainest is taken."""
    titles = [*map(title_of, grid.header.cells)]
    if "net" not in titles and {"profit", "balance"} <= {*titles}:
        why = "Either profit or balance may be what is owed; head the one that is net."
        raise Unreadable(why).on_line(grid.header.line)
    for column, headings in _HEADINGS.items():
        chosen = next((heading for heading in headings if heading in titles), None)
        titles = [column if title == chosen else title for title in titles]
    check_columns(titles, _COLUMNS, grid.header)
    return titles


def _read_games(grid: Grid) -> dict[str, int]:
    """What `replay --csv` prints: a column for each person, and a row called Net under the rest."""
    names = [re.sub(r"^'(?=\s*[^\w\s])", "", cell) for cell in grid.header.cells[2:] if cell]
    Names(names)
    rows = [*grid.below]
    if [*map(title_of, grid.header.cells[:2])] != ["game", "date"] or not rows:
        raise Unreadable("The table has no name or net column; it needs name and net.")
    mark = decimal_mark((cell for row in rows for cell in row.cells[2:]), grid.separator)
    check_one_unit(currency_of(cell) for row in rows for cell in row.cells[2:])
    net = dict.fromkeys(names, 0)
    for row in rows:
        with reading_line(row.line):
            if row.faults or row.hidden or any(row.cells[2 + len(names) :]):
                why = "The row is hidden, or has a figure under no name; show it, or delete it."
                raise Unreadable(next(iter(row.faults.values()), why))
            own = dict.fromkeys(names, 0) | {
                name: _whole(read_number(cell, f"{name}'s figure", mark, True), "A figure", cell)
                for name, cell in zip(names, row.cells[2:], strict=False)
                if cell
            }
            if title_of(row.cells[0]) not in ("net", "won", "total"):
                net = {name: net[name] + own[name] for name in names}
            elif own != net:
                raise Unreadable("It is not the sum of the rows above it. Mend it, or delete it.")
    return net


def _whole(figure: Fraction, what: str, written: str) -> int:
    if figure.denominator != 1:
        raise Unreadable(f"{what} must be whole coins, such as 7 or -4, not {quoted(written)}.")
    coins = read_coins(abs(figure.numerator), what)
    return -coins if figure < 0 else coins
