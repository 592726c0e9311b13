"""Reads stakes from a table, as any spreadsheet saves it, or from `NAME=PAID:SCORE` seats."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tavern_cli.core.clock import note
from tavern_cli.core.money.pots import Stake
from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.reading.grids import Grid, Row, find_grid, title_of
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.reading.seats import Names, check_name, check_player_count, read_seats
from tavern_cli.core.reading.spreadsheets import currency_of, decimal_mark, is_number, read_number
from tavern_cli.core.reading.words import normalise, unknown, yes_or_no
from tavern_cli.core.refusals import Unreadable, reading_line

FOLDED = ("fold", "folds", "folded")
_NEEDED = ("name", "paid", "score")
_COLUMNS = (*_NEEDED, "folded")
_NO_SCORE = ("", "-", "n/a", "na", "#n/a", "null", "none", "nan")
_SEAT = re.compile(r"[0-9]+:.*")
_TOTAL = re.compile(r"|(?:grand |sub-?|pot )?totals?(?: .*)?")
_AVERAGE = re.compile(r"average|avg\.?")
_TOTAL_OR_NAME = ("sum", "pot", "the pot", "mean", "all")


class _Entry(NamedTuple):
    """A row that is not empty, nor a remark: a player, or else a total."""

    line: int
    cells: Mapping[str, str]

    @property
    def title(self) -> str:
        return title_of(self.cells["name"]) or self.cells["name"]

    @property
    def may_be_total(self) -> bool:
        return self.title in _TOTAL_OR_NAME or self.is_no_player

    @property
    def is_no_player(self) -> bool:
        return bool(_TOTAL.fullmatch(self.title) or _AVERAGE.fullmatch(self.title))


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
    grid = find_grid(data, _NEEDED, sheet)
    titles = _titles(grid.header)
    for row in grid.above:
        if all(is_number(_cells(row, titles)[title]) for title in ("paid", "score")):
            note(f"Line {row.line} is ignored, being above the header. If a player, move it down.")
    entries = [*_entries(grid, titles)]
    numbers = [entry.cells[title] for entry in entries for title in ("paid", "score")]
    mark = decimal_mark(numbers, grid.separator)

    stakes: list[Stake] = []
    for entry in _without_totals(entries, mark):
        with reading_line(entry.line):
            stakes.append(_read_stake(entry.cells, mark))
            Names([stake.name for stake in stakes])
    if not stakes:
        raise Unreadable("The table has a header but no players.")
    _note_doubts(stakes, entries)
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
    if twice := [title for title in _COLUMNS if titles.count(title) > 1]:
        raise Unreadable(f"The table has two columns for {twice[0]}.").on_line(header.line)
    return titles


def _cells(row: Row, titles: Sequence[str]) -> dict[str, str]:
    return dict.fromkeys(_COLUMNS, "") | dict(zip(titles, row.cells, strict=False))


def _entries(grid: Grid, titles: Sequence[str]) -> Iterator[_Entry]:
    headings, found = [title_of(cell) for cell in grid.header.cells], 0
    for row in grid.below:
        first, *rest = row.cells
        is_remark = first.startswith("# ") and not any(
            c[:1].isdigit() or is_number(c) for c in rest
        )
        if is_remark or [title_of(cell) for cell in row.cells] == headings:
            continue
        if any(row.cells[len(titles) :]):
            why = f"It has more cells than the header; put quotes around any {grid.separator!r}."
            raise Unreadable(why).on_line(row.line)
        cells = _cells(row, titles)
        if any(cells[title] for title in _COLUMNS):
            _check_other_columns(row, cells, grid.header, titles)
            yield _Entry(row.line, cells)
            found += 1
            check_player_count(found // 2)  # exactly, once the totals are known
        elif len([cell for cell in row.cells if is_number(cell)]) > 1:
            note(f"Line {row.line} is ignored, having nothing under name, paid or score.")


def _check_other_columns(
    row: Row, cells: Mapping[str, str], header: Row, titles: Sequence[str]
) -> None:
    """They are ignored, but not if they alone say that somebody folded."""
    with reading_line(row.line):
        if normalise(cells["score"]) in FOLDED or _has_folded(normalise(cells["folded"])):
            return
        for heading, title, cell in zip(header.cells, titles, row.cells, strict=False):
            if title not in _COLUMNS and re.search(r"\bfold", normalise(cell)):
                says = f"The column {quoted(heading)} has {quoted(cell)} for {cells['name']}"
                if normalise(cell) in FOLDED:
                    raise Unreadable(f"{says}; put that in a column called folded.")
                note(f"{says}, which is ignored. If they folded, say so in a column called folded.")


def _without_totals(entries: Sequence[_Entry], mark: str | None) -> Iterator[_Entry]:
    """A total must add up, for one that does not may mean that a row is lost."""
    paid = {}
    for entry in entries:
        with reading_line(entry.line):
            paid[entry.line] = _read_paid(entry.cells["paid"], mark)
    stakes = [paid[entry.line] for entry in entries if not entry.may_be_total]
    since_last_total: list[Fraction] = []
    for entry in entries:
        coins = paid[entry.line]
        if not entry.may_be_total:
            since_last_total.append(coins)
            yield entry
        elif _sums_up(entry, coins, stakes) or _sums_up(entry, coins, since_last_total):
            since_last_total = []
        elif entry.is_no_player and entry.title:
            raise Unreadable(
                f"{quoted(entry.cells['name'])} is no player, but the stakes come to "
                f"{sum(stakes)}, which does not give its {coins}."
            ).on_line(entry.line)
        elif not entry.title:
            raise Unreadable("The name column is empty.").on_line(entry.line)
        else:
            note(
                f"{quoted(entry.cells['name'])} is read as a player. If it is a total, "
                f"delete line {entry.line}."
            )
            yield entry


def _sums_up(entry: _Entry, coins: Fraction, stakes: Sequence[Fraction]) -> bool:
    if len(stakes) < (1 if entry.is_no_player or entry.title == "sum" else 2):
        return False
    if entry.title == "mean" or _AVERAGE.fullmatch(entry.title):
        return abs(coins - Fraction(sum(stakes), len(stakes))) <= Fraction(1, 2)
    return coins == sum(stakes)


def _note_doubts(stakes: Sequence[Stake], entries: Sequence[_Entry]) -> None:
    *others, last = stakes
    if len(others) > 1 and 0 < last.paid == sum(stake.paid for stake in others):
        note(
            f"{quoted(last.name)} is read as a player, who paid as much as all the others. "
            "If that row is a total, call it Total."
        )
    for name in (stake.name for stake in stakes if stake.name.startswith("# ")):
        note(f"{quoted(name)} is read as a player. To leave them out, delete the row.")
    if len(currencies := {currency_of(entry.cells["paid"]) for entry in entries} - {""}) > 1:
        note(
            f"{listed(sorted(currencies))} are all read as the same coin. "
            "If they differ, convert them."
        )


def _read_paid(cell: str, mark: str | None) -> Fraction:
    return Fraction(0) if normalise(cell) == "-" else read_number(cell, "The paid column", mark)


def _read_stake(cells: Mapping[str, str], mark: str | None) -> Stake:
    name, score, folded = (
        check_name(cells["name"]),
        normalise(cells["score"]),
        normalise(cells["folded"]),
    )
    if not name:
        raise Unreadable("The name column is empty.")
    paid = _read_paid(cells["paid"], mark)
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
