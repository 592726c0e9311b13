"""Reads each person's net coins: from a ledger that a spreadsheet saves, or from `NAME=NET`."""

import re
from collections.abc import Sequence
from fractions import Fraction

from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.entries import (
    Figures,
    note_currencies,
    read_coins_cell,
    read_entries,
    without_totals,
)
from tavern_cli.core.reading.grids import check_columns, find_grid, title_of
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.reading.seats import check_name, check_player_count, read_seats
from tavern_cli.core.reading.spreadsheets import decimal_mark, read_number
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Unreadable, reading_line

_COLUMNS = ("name", "net")
_FIGURE = re.compile(r"[-+(]?[^\w\s]?[0-9][0-9.,]*[-)]?,?")


def read_net_seats(seats: Sequence[str]) -> dict[str, int]:
    typed = {name: text.strip(" ,") for name, text in read_seats(seats, _FIGURE).items()}
    mark, net = decimal_mark(typed.values(), ""), {}
    for name, text in typed.items():
        what = f"{name}'s figure"
        net[name] = _whole(read_number(text, what, mark, dash_is_zero=True), what, text)
    note_currencies([*typed.values()])
    return net


def read_ledger(data: bytes, sheet: str | None) -> dict[str, int]:
    """The rows of one name, in any case, are added up under its first spelling."""
    grid = find_grid(data, [("name", "player"), ("net",)], sheet)
    titles = [*map(title_of, grid.header.cells)]
    if "name" not in titles:
        titles = ["name" if title == "player" else title for title in titles]
    check_columns(titles, _COLUMNS, grid.header)
    entries = [*read_entries(grid, titles, _COLUMNS)]
    cells = [entry.cells["net"] for entry in entries]
    mark = decimal_mark(cells, grid.separator)
    figures = {entry.row.line: Figures(read_coins_cell(entry, "net", mark)) for entry in entries}
    net: dict[str, int] = {}
    spellings: dict[str, str] = {}
    for entry in without_totals(entries, [*figures.values()]):
        with reading_line(entry.row.line):
            name = check_name(entry.cells["name"])
            name = spellings.setdefault(normalise(name), name)
            coins = _whole(figures[entry.row.line].coins, "The net column", entry.cells["net"])
            net[name] = net.get(name, 0) + coins
            check_player_count(len(net))
    if not net:
        raise Unreadable("The table has a header but no players.")
    note_currencies(cells)
    return net


def _whole(figure: Fraction, what: str, written: str) -> int:
    if figure.denominator != 1:
        raise Unreadable(f"{what} must be whole coins, such as 7 or -4, not {quoted(written)}.")
    coins = read_coins(abs(figure.numerator), what)
    return -coins if figure < 0 else coins
