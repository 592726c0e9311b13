"""Reads stakes from a table, as any spreadsheet saves it, or from `NAME=PAID:SCORE` seats."""

import re
from collections.abc import Mapping, Sequence

from tavern_cli.core.money.pots import Stake, divide, highest_wins
from tavern_cli.core.prose import quoted
from tavern_cli.core.refusals import Unreadable, reading_line
from .entries import Entry, Figures, check_people, entries_above, read_entries, without_totals
from .grids import check_columns, find_grid, title_of
from .numbers import read_coins
from .seats import Names, check_name, check_player_count, read_seats
from .spreadsheets import TRUTHS, decimal_mark, is_number, read_number
from .words import normalise, unknown, yes_or_no
from .workbooks import Row

FOLDED = ("fold", "folds", "folded")
_NEEDED = ("name", "paid", "score")
_COLUMNS = (*_NEEDED, "folded")
_NO_SCORE = ("", "-", "n/a", "na", "#n/a", "null", "none", "nan")
_TICKS = ("x", "✓", "✔", *FOLDED)
_FOLDED_OR_NOT = TRUTHS | dict.fromkeys(_TICKS, True) | dict.fromkeys(_NO_SCORE, False)
_NOT_FOLDED = re.compile(r"\b(?:un|not? |never |(?:did|has)(?:n't| not) )fold")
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


def read_pot_file(data: bytes, sheet: str | None, highest: bool) -> list[Stake]:
    grid = find_grid(data, [(title,) for title in _NEEDED], sheet)
    titles, entries = _titles(grid.header), []
    for entry in entries_above(grid, titles, _COLUMNS):
        paid, score, folded = (normalise(entry.cells[title]) for title in _COLUMNS[1:])
        if is_number(paid) and (is_number(score) or score in FOLDED or _FOLDED_OR_NOT.get(folded)):
            raise entry.above_the_header()
    for entry in read_entries(grid, titles, _COLUMNS):
        _check_other_columns(entry, grid.header, titles)
        entries.append(entry)
        check_player_count(len(entries) // 2)  # exactly, once the totals are known
    numbers = [entry.cells[title] for entry in entries for title in ("paid", "score")]
    mark = decimal_mark(numbers, grid.separator)
    people = [*without_totals(entries, [_figures(entry, mark) for entry in entries])]
    stakes: list[Stake] = []
    for entry in people:
        with reading_line(entry.row.line):
            stakes.append(_read_stake(entry, mark))
            Names([stake.name for stake in stakes])
    check_people(people, titles, "paid")
    if people[-1] is entries[-1] and _ends_in_a_total(stakes):
        raise people[-1].total_or_player()
    _check_errors(people, highest_wins(stakes) if highest else stakes)
    return stakes


def _titles(header: Row) -> list[str]:
    """The column of each cell. Without one called folded, any heading with `fold` in it is that."""
    titles = [title_of(cell) for cell in header.cells]
    for place, heading in enumerate(() if "folded" in titles else header.cells):
        if "fold" in normalise(heading) and titles[place] not in _COLUMNS:
            if _NOT_FOLDED.search(normalise(heading)):
                raise Unreadable(
                    f"The column {quoted(heading)} may say who did not fold; head it folded, with "
                    "yes for those who did."
                ).on_line(header.line)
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
            said = normalise(cell)
            is_ticked = said not in ("1", "0") and _FOLDED_OR_NOT.get(said, said in ("y", "yes"))
            is_tally = re.fullmatch(r"(?:has |did )?fold(?:s|ed)?", title) and said == "1"
            about = normalise(heading) if is_ticked or is_tally else said
            says_so = re.search(r"\bfold(?:s|ed)?\b", f"{about} {said}".replace("_", " "))
            if title not in _COLUMNS and says_so and not _NOT_FOLDED.search(about):
                raise Unreadable(
                    f"The column {quoted(heading)} has {quoted(cell)} for {cells['name']}. If they "
                    "folded, say so in a column called folded; if not, clear the cell."
                )


def _ends_in_a_total(stakes: Sequence[Stake]) -> bool:
    """Whether the last row, under whatever name, has the figures that a row of sums would."""
    *others, last = stakes
    sums = 0, sum(stake.rank or 0 for stake in others)
    return len(others) > 1 and 0 < last.paid == sum(s.paid for s in others) and last.rank in sums


def _check_errors(people: Sequence[Entry], stakes: Sequence[Stake]) -> None:
    """A failed look-up in the folded column is no matter only where it changes no coins."""
    unknown = [entry for entry in people if normalise(entry.cells["folded"]) == "#n/a"]
    names = {entry.cells["name"] for entry in unknown}
    if_folded = [s._replace(rank=None) if s.name in names else s for s in stakes]
    nobody_is_left = all(stake.rank is None for stake in if_folded)
    if unknown and (nobody_is_left or divide(if_folded).payouts != divide(stakes).payouts):
        why = "The folded column has an error, on which the payout depends; write yes or no."
        raise Unreadable(why).on_line(unknown[0].row.line)


def _figures(entry: Entry, mark: str | None) -> Figures:
    """A score that may be read in two ways is left for a player's row to refuse."""
    score = entry.cells["score"]
    number = read_number(score, "", mark or ".") if is_number(score) else None
    return Figures(entry.coins_in("paid", mark), number, _has_folded(entry.cells))


def _read_stake(entry: Entry, mark: str | None) -> Stake:
    cells, paid = entry.cells, entry.coins_in("paid", mark)
    name, score = check_name(cells["name"]), normalise(cells["score"])
    if paid < 0 or paid.denominator != 1:
        raise Unreadable(f"The paid column must hold whole coins, not {quoted(cells['paid'])}.")
    coins = read_coins(str(paid), "The paid column")
    if _has_folded(cells):
        return Stake(name, coins, None)
    if score in _NO_SCORE:
        raise Unreadable(f"{name} has not folded, so the score column needs a number.")
    return Stake(name, coins, read_number(cells["score"], "The score column", mark))


def _has_folded(cells: Mapping[str, str]) -> bool:
    said = normalise(cells["folded"])
    try:
        is_known = said in _FOLDED_OR_NOT
        says_so = _FOLDED_OR_NOT[said] if is_known else yes_or_no(re.sub(r"[.,]0+$", "", said))
    except Unreadable:
        known = ("yes", "no", "true", "false", "1", "0", "x")
        raise unknown(said, "a value of the folded column", known) from None
    return says_so or normalise(cells["score"]) in FOLDED
