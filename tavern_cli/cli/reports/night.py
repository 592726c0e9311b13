"""The answer for a night: who pays whom, then each game by person."""

import csv
import io
import unicodedata
from collections.abc import Mapping, Sequence
from functools import reduce

from tavern_cli.cli.output.accounts import signed, transfer_fields, who_pays_whom
from tavern_cli.cli.output.answers import LEGAL, Answer
from tavern_cli.cli.output.page import Column, Page
from tavern_cli.core.money.ledger import added
from tavern_cli.core.prose import count, printable
from tavern_cli.core.rules.disputes import in_order
from tavern_cli.night.standings import GameResult, NightResult
from .game import Reporter

Answered = Sequence[tuple[GameResult, Answer]]
_NARROWEST_COLUMN = 6
_FEWEST_ROWS = 5
_EVERY_GAME = "the whole of every game"


def record_answer(night: NightResult, reporter: Reporter) -> Answer:
    """A night's answer, or for a single record its one game's."""
    games = [(result, reporter.game(result)) for result in night.games]
    return night_answer(night, games, reporter) if night.is_night or not games else games[0][1]


def money_fields(night: NightResult, games: Answered, reporter: Reporter) -> dict[str, object]:
    def place(result: GameResult) -> dict[str, object]:
        file, begin = reporter.several_files and result.file, result.begin
        fields = {"line": begin.line.number, "file": file, "date": begin.date}
        return {name: value for name, value in fields.items() if value}

    return {
        "net": night.net,
        "won": night.won,
        "transfers": transfer_fields(night.transfers),
        "carried": night.totals.carried_coins,
        "games": [answer.as_dict() | place(result) for result, answer in games],
    }


def night_answer(night: NightResult, games: Answered, reporter: Reporter) -> Answer:
    """Who pays whom, with those of the night's `games` that are wanted."""
    money, disputed = money_fields(night, games, reporter), in_order(night.totals.disputed.values())
    if night.halt:
        return reporter.illegal_line(night.halt).adding(**money)._replace(disputed=disputed)
    turns, told = reporter.turns(None if night.finished else night.current), night.as_told
    needs = {"needs": printable(night.needs.reason)} if night.needs else {}

    def explain(page: Page) -> None:
        _tabulate(page, told)
        if night.needs:
            page.say(night.needs.reason)
        if games and page.shows_in_full(_EVERY_GAME):
            for number, (result, answer) in enumerate(games, 1):
                page.heading(_title(number, result))
                answer.lay_out(page)
            return
        for number, (_, answer) in page.last([*enumerate(games, 1)], _EVERY_GAME):
            page.numbered(number, answer.summary)
        turns.say(page, "Next")
        page.bullets(games[-1][1].prices if turns.fields else ())

    fields = {**LEGAL, "finished": night.finished, "next": turns.fields, **needs, **money}
    return Answer(_summary(told), fields, explain, disputed=disputed)


def _summary(night: NightResult) -> str:
    totals, finished, payments = night.totals, night.finished, who_pays_whom(night.transfers)
    if not night.games:
        return f"With no game yet, {payments}."
    games = count(totals.finished, "game" if finished else "finished game")
    remarks = []
    if totals.unproved:
        unproved = count(totals.unproved, "abandoned game")
        remarks.append(f"{unproved} unproved, with the stakes handed back")
    if carried := sum(totals.carried_coins.values()):
        remarks.append(f"{count(carried, 'carried coin')} shared out by seat")
    if not finished:
        remarks.append("another still in play")
    aside = f" ({'; '.join(remarks)})" if remarks else ""
    return f"After {games}{aside}, {payments}."


def _title(number: int, result: GameResult) -> str:
    date = f" ({result.begin.date})" if result.begin.date else ""
    return f"{number}. {result.begin.kind.book.title}{date}"


def _last_rows(night: NightResult) -> list[tuple[str, Mapping[str, int]]]:
    """The rows below the games, which end with what is still owed."""
    carried = added(night.totals.carried_coins, night.totals.paid_out)
    rows: list[tuple[str, Mapping[str, int]]] = [("Carried", carried)] if carried else []
    if night.won != night.net:
        debts = {name: net - night.won[name] for name, net in night.net.items()}
        rows += [("Won", night.won), ("Debts, payments", debts)]
    return [*rows, ("Net", night.net)]


def as_csv(night: NightResult) -> str:
    """The table of games by person, for a spreadsheet."""
    rows = [
        (f"{number}. {game.begin.kind.book.title}", game.begin.date, game.outcome.accounts.net)
        for number, game in enumerate(night.games, 1)
        if game.outcome
    ]
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(["Game", "Date", *map(_as_text, night.net)])
    for title, date, net in [*rows, *((title, "", net) for title, net in _last_rows(night))]:
        writer.writerow([title, _as_text(date), *(net.get(name, "") for name in night.net)])
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts with a sign, unless an apostrophe is before it."""
    is_formula = unicodedata.normalize("NFKC", cell).lstrip().startswith(("=", "+", "-", "@"))
    return "'" * is_formula + printable(cell)


def _tabulate(page: Page, night: NightResult) -> None:
    """Set out each game by person, in several tables if one is too wide, or else only the net."""
    rows: list[tuple[str, Mapping[str, int]]] = [
        (_title(number, result), result.outcome.accounts.net)
        for number, result in enumerate(night.games, 1)
        if result.outcome
    ]
    if len(rows) > _FEWEST_ROWS + 1 and not page.has_room_for(_EVERY_GAME, lines=len(rows)):
        earlier, rows = rows[:-_FEWEST_ROWS], rows[-_FEWEST_ROWS:]
        rows.insert(0, (f"{len(earlier):,} earlier", reduce(added, (net for _, net in earlier))))
    rows += _last_rows(night)
    room, names = 0, list(night.net)
    groups: list[list[str]] = []
    for name in names:
        width = 2 + max(len(name), _NARROWEST_COLUMN)
        if width > room:
            groups.append([])
            room = page.width - max(len(title) for title, _ in rows)
        groups[-1].append(name)
        room -= width
    if len(groups) > 1 and not page.has_room_for(_EVERY_GAME, lines=len(groups) * len(rows)):
        page.by_name(names, [Column("Net", {name: signed(night.net[name]) for name in names})])
        return
    for group in groups:
        cells = [(row, *(signed(net[n]) if n in net else "" for n in group)) for row, net in rows]
        page.table(("Game", *group), cells, "<" + ">" * len(group))
