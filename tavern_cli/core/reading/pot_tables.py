"""Reads stakes from a table, as any spreadsheet saves it, or from `NAME=PAID:SCORE` seats."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice

from tavern_cli.core.money.pots import Stake
from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.reading.seats import Names, check_player_count
from tavern_cli.core.reading.spreadsheets import decimal_mark, read_number
from tavern_cli.core.reading.words import INVISIBLE, normalise, unknown, yes_or_no
from tavern_cli.core.referee.refusals import Unreadable, reading_line

FOLDED = ("fold", "folds", "folded")
_NEEDED = ("name", "paid", "score")
_COLUMNS = (*_NEEDED, "folded")
_ROWS_ABOVE_HEADER = 1000
_SEPARATORS = ",;\t|"
_NO_SCORE = ("", "-", "n/a", "na", "#n/a", "null", "none", "nan")

Row = tuple[int, list[str]]


def read_stake_seats(seats: Mapping[str, str]) -> list[Stake]:
    stakes = []
    for name, text in seats.items():
        paid, colon, score = normalise(text).partition(":")
        if not colon:
            raise Unreadable(f"{quoted(text)} is not PAID:SCORE, as in Ann=9:4 or Cat=1:fold.")
        rank = None if score.strip() in FOLDED else read_number(score, f"{name}'s score", ".")
        stakes.append(Stake(name, read_coins(paid, f"What {name} paid"), rank))
    return stakes


def read_pot_table(text: str) -> list[Stake]:
    separator, header, rows = _find_header(text)
    titles = [_title(cell) for cell in header]
    if twice := [title for title in _COLUMNS if titles.count(title) > 1]:
        raise Unreadable(f"The table has two columns called {twice[0]}.")
    players = []
    for line, row in rows:
        cells = dict.fromkeys(_COLUMNS, "") | dict(zip(titles, row, strict=False))
        if any(row[len(titles) :]) and not _is_remark(row):
            why = f"It has more cells than the header; put quotes around any {separator!r}."
            raise Unreadable(why).on_line(line)
        is_header = [_title(cell) for cell in row] == titles
        if any(cells[title] for title in _COLUMNS) and not is_header and not _is_remark(row):
            players.append((line, cells))
            check_player_count(len(players) - 1)  # the last row may be a total
    numbers = [cells[title] for _, cells in players for title in ("paid", "score")]
    mark = decimal_mark(numbers, separator)
    stakes: list[Stake] = []
    for line, cells in players:
        with reading_line(line):
            if not (line == players[-1][0] and _is_total(cells, stakes, mark)):
                stakes.append(_read_stake(cells, mark))
                Names([stake.name for stake in stakes])
    if not stakes:
        raise Unreadable("The table has a header but no players.")
    return stakes


def _read_stake(cells: Mapping[str, str], mark: str | None) -> Stake:
    name, score, folded = cells["name"], normalise(cells["score"]), normalise(cells["folded"])
    if not name:
        raise Unreadable("The name column is empty.")
    paid = read_number(cells["paid"], "The paid column", mark)
    if paid < 0 or paid.denominator != 1:
        raise Unreadable(f"The paid column must hold whole coins, not {quoted(cells['paid'])}.")
    coins = read_coins(str(paid), "The paid column")
    if _has_folded(folded) or score in FOLDED:
        return Stake(name, coins, None)
    if score in _NO_SCORE:
        raise Unreadable(f"{name} has not folded, so the score column needs a number.")
    return Stake(name, coins, read_number(score, "The score column", mark))


def _has_folded(cell: str) -> bool:
    if cell in ("x", "✓", "✔", *FOLDED, *_NO_SCORE):
        return cell not in _NO_SCORE
    try:
        return yes_or_no(re.sub(r"[.,]0+$", "", cell))
    except Unreadable:
        known = ("yes", "no", "true", "false", "1", "0", "x")
        raise unknown(cell, "a value of the folded column", known) from None


def _is_total(cells: Mapping[str, str], stakes: list[Stake], mark: str | None) -> bool:
    """A last row that adds up the stakes. Reading it as a player would double the pot."""
    if not stakes or _title(cells["name"]) not in ("", "total", "totals", "sum", "grand total"):
        return False
    return read_number(cells["paid"], "The paid column", mark) == Fraction(
        sum(stake.paid for stake in stakes)
    )


def _is_remark(row: list[str]) -> bool:
    return row[0].startswith("# ") and not any(cell[:1].isdigit() for cell in row[1:])


def _title(cell: str) -> str:
    """A column's name, without a unit or a colon after it."""
    return re.split(r"[(\[:?*]", normalise(cell))[0].strip()


def _find_header(text: str) -> tuple[str, list[str], Iterator[Row]]:
    """The separator and header under which the needed columns appear, and the rows below."""
    declared = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    closest: set[str] = set()
    for separator in _SEPARATORS + (declared[1] if declared and declared[1] != '"' else ""):
        rows = _rows(text, separator)
        for _, row in islice(rows, _ROWS_ABOVE_HEADER + 1):
            found = {_title(cell) for cell in row}.intersection(_NEEDED)
            if len(found) == len(_NEEDED):
                return separator, row, rows
            closest = max(closest, found, key=len)
    missing = listed((title for title in _NEEDED if title not in closest), "or")
    raise Unreadable(f"The table has no {missing} column; it needs name, paid and score.")


def _rows(text: str, separator: str) -> Iterator[Row]:
    if separator not in text:
        return
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            if any(row):
                yield reader.line_num, [_cell(cell) for cell in row]
    except csv.Error as error:
        raise Unreadable(f"A quote is left open ({error}).").on_line(reader.line_num) from None


def _cell(cell: str) -> str:
    cell = cell.strip().strip(INVISIBLE).strip()
    as_formula = re.fullmatch(r'="(.*)"', cell)  # how some exports keep a cell as text
    return as_formula[1] if as_formula else cell
