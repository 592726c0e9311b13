"""Reads stakes from a table, as any spreadsheet saves it, or from `NAME=PAID:SCORE` seats."""

import re
from collections.abc import Mapping, Sequence

from tavern_cli.core.clock import note
from tavern_cli.core.money.pots import Stake
from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.entries import (
    Entry,
    Figures,
    note_currencies,
    read_coins_cell,
    read_entries,
    without_totals,
)
from tavern_cli.core.reading.grids import check_columns, find_grid, title_of
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.reading.seats import Names, check_name, check_player_count, read_seats
from tavern_cli.core.reading.spreadsheets import TRUTHS, decimal_mark, is_number, read_number
from tavern_cli.core.reading.words import normalise, unknown, yes_or_no
from tavern_cli.core.reading.workbooks import Row
from tavern_cli.core.refusals import Unreadable, reading_line

FOLDED = ("fold", "folds", "folded")
_NEEDED = ("name", "paid", "score")
_COLUMNS = (*_NEEDED, "folded")
_NO_SCORE = ("", "-", "n/a", "na", "#n/a", "null", "none", "nan")
_FOLDED_OR_NOT = (
    TRUTHS | dict.fromkeys(("x", "✓", "✔", *FOLDED), True) | dict.fromkeys(_NO_SCORE, False)
)
_SEAT = re.compile(r"[0-9]+:.*")


def read_stake_seats(seats: Sequence[str]) -> list[Stake]:
    stakes = []
    for name, text in read_seats(seats, _SEAT).items():
        paid, colon, score = normalise(text).partition(":")
        if not colon:
            raise Unreadable(f"{quoted(text)} is not PAID:SCORE, as in Ann=9:4 or Cat=1:fold.")
        rank = None if score.strip() in FOLDED else read_number(score, f"{name}'s score", ".")
        stakes.append(Stake(name, read_coins(paid, f"What {name} paid"), rank))
    return stakes


def read_pot_file(data: bytes, sheet: str | None = None) -> list[Stake]:
    grid = find_grid(data, [(title,) for title in _NEEDED], sheet)
    titles, entries = _titles(grid.header), []
    for entry in read_entries(grid, titles, _COLUMNS):
        _check_other_columns(entry, grid.header, titles)
        entries.append(entry)
        check_player_count(len(entries) // 2)  # exactly, once the totals are known
    numbers = [entry.cells[title] for entry in entries for title in ("paid", "score")]
    mark = decimal_mark(numbers, grid.separator)
    stakes: list[Stake] = []
    for entry in without_totals(entries, [_figures(entry, mark) for entry in entries]):
        with reading_line(entry.row.line):
            stakes.append(_read_stake(entry, mark))
            Names([stake.name for stake in stakes])
    if not stakes:
        raise Unreadable("The table has a header but no players.")
    _note_doubts(stakes)
    note_currencies([entry.cells["paid"] for entry in entries])
    return stakes


def _titles(header: Row) -> list[str]:
    """The column of each cell. Without one called folded, any heading with `fold` in it is that."""
    titles = [title_of(cell) for cell in header.cells]
    folding = [
        i
        for i, cell in enumerate(header.cells)
        if "fold" in normalise(cell) and titles[i] not in _COLUMNS
    ]
    for place in folding:
        heading = quoted(header.cells[place])
        if "folded" in map(title_of, header.cells):
            note(f"The column {heading} is ignored, for the one called folded says who folded.")
        elif re.search(r"\b(?:un|not? |never |didn't )fold", normalise(header.cells[place])):
            raise Unreadable(
                f"The column {heading} may say who did not fold; head it folded, with yes for "
                "those who did."
            ).on_line(header.line)
        else:
            titles[place] = "folded"
    check_columns(titles, _COLUMNS, header)
    return titles


def _check_other_columns(entry: Entry, header: Row, titles: Sequence[str]) -> None:
    """They are ignored, but not if they alone say that somebody folded."""
    row, cells = entry
    with reading_line(row.line):
        if _has_folded(cells):
            return
        for heading, title, cell in zip(header.cells, titles, row.cells, strict=False):
            if title not in _COLUMNS and re.search(r"\bfold", normalise(cell)):
                says = f"The column {quoted(heading)} has {quoted(cell)} for {cells['name']}"
                if normalise(cell) in FOLDED:
                    raise Unreadable(f"{says}; put that in a column called folded.")
                note(f"{says}, which is ignored. If they folded, say so in a column called folded.")


def _figures(entry: Entry, mark: str | None) -> Figures:
    """A score that may be read in two ways is left for a player's row to refuse."""
    score = entry.cells["score"]
    number = read_number(score, "", mark or ".") if is_number(score) else None
    return Figures(read_coins_cell(entry, "paid", mark), number, _has_folded(entry.cells))


def _note_doubts(stakes: Sequence[Stake]) -> None:
    *others, last = stakes
    if len(others) > 1 and 0 < last.paid == sum(stake.paid for stake in others):
        note(
            f"{quoted(last.name)} is read as a player, who paid as much as all the others. "
            "If that row is a total, call it Total."
        )
    for name in (stake.name for stake in stakes if stake.name.startswith("# ")):
        note(f"{quoted(name)} is read as a player. To leave them out, delete the row.")


def _read_stake(entry: Entry, mark: str | None) -> Stake:
    cells, paid = entry.cells, read_coins_cell(entry, "paid", mark)
    name, score = check_name(cells["name"]), normalise(cells["score"])
    if paid < 0 or paid.denominator != 1:
        raise Unreadable(f"The paid column must hold whole coins, not {quoted(cells['paid'])}.")
    coins = read_coins(str(paid), "The paid column")
    if _has_folded(cells):
        return Stake(name, coins, None)
    if score in _NO_SCORE:
        raise Unreadable(f"{name} has not folded, so the score column needs a number.")
    if normalise(cells["folded"]) == "#n/a":
        note(f"The folded column has an error for {name}, who is read as still in.")
    return Stake(name, coins, read_number(cells["score"], "The score column", mark))


def _has_folded(cells: Mapping[str, str]) -> bool:
    said = normalise(cells["folded"])
    try:
        says_so = (
            _FOLDED_OR_NOT[said]
            if said in _FOLDED_OR_NOT
            else yes_or_no(re.sub(r"[.,]0+$", "", said))
        )
    except Unreadable:
        known = ("yes", "no", "true", "false", "1", "0", "x")
        raise unknown(said, "a value of the folded column", known) from None
    return says_so or normalise(cells["score"]) in FOLDED
