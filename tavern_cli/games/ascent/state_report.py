"""The answers for a record of Ascent."""

from collections.abc import Mapping
from fractions import Fraction

from tavern_cli.cli.output.accounts import money_columns
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Column, Page
from tavern_cli.cli.reports.supplied import GameReports
from tavern_cli.core.money.ratios import percent
from tavern_cli.core.prose import coins, count, listed, who_wins
from tavern_cli.core.rules.grounds import by, ruling
from tavern_cli.games.ascent.odds import Advice
from tavern_cli.games.ascent.report import odds_answer
from tavern_cli.games.ascent.state import (
    AscentState,
    KingsState,
    Prospects,
    QueensState,
    Settlement,
)


def _verdict(game: AscentState, settlement: Settlement) -> str:
    winners, net = settlement.winners, settlement.accounts.net
    if not winners:
        return "The game is abandoned before a challenge is finished, so by a ruling nobody wins."
    points = count(settlement.scores[winners[0]], "point")
    leads = f"{listed(winners)} {'lead' if len(winners) > 1 else 'leads'} with {points}"
    moves = [f"{n} is {'up' if c > 0 else 'down'} {coins(abs(c))}" for n, c in net.items() if c]
    money = listed(moves) if moves else "everyone is square"
    if game.abandoned:
        stands = leads if game.stake is None else f"{money}; {leads}"
        return f"The game is abandoned, and by a ruling its finished challenges stand: {stands}."
    wins = f"{who_wins(winners)} with {points}"
    if game.stake is None:
        return f"{wins}, {by(settlement.grounds)}."
    grounds = {ruling("stakes"), *game.grounds}
    return f"{by(grounds).replace('by', 'By', 1)}, {money}; {wins if game.played_out else leads}."


def finished(game: AscentState, settlement: Settlement) -> Answer:
    return Answer(
        _verdict(game, settlement),
        {"scores": settlement.scores, "winners": settlement.winners},
        lambda page: _tabulate(page, settlement, {}),
    )


def unfinished(game: AscentState, odds: Prospects | None) -> Answer:
    standings = game.standings()
    advice = odds_answer(game.kind, odds) if isinstance(odds, Advice) else None
    race = odds if isinstance(odds, dict) else {}

    def explain(page: Page) -> None:
        _tabulate(page, standings, race)
        if advice:
            advice.lay_out(page)

    fields: dict[str, object] = {"scores": standings.scores}
    if game.stake is not None:
        fields["net"] = standings.accounts.net
    if odds:
        fields["odds"] = advice.fields if advice else {"race": race}
    stake = f", for a stake of {coins(game.stake)}" if game.stake else ""
    return Answer(f"{_who_is_to_act(game)}{stake}.", fields, explain)


def _who_is_to_act(game: AscentState) -> str:
    monarch = f"{game.monarch}, the Monarch,"
    if game.shown is None:
        return f"{monarch} is to show a {game.kind.noun}"
    shown = f"{monarch} has shown the {game.shown.seen_as}"
    if game.played:
        return f"{shown}, and is to call"
    called = f" and called {game.call}" if game.call else ""
    return f"{shown}{called}, and {listed(game.contenders(), 'or')} is to play"


def _tabulate(page: Page, standings: Settlement, race: Mapping[str, Fraction]) -> None:
    scores = Column("Score", {name: str(score) for name, score in standings.scores.items()})
    columns = [scores, *money_columns(standings.accounts)]
    if race:
        columns.append(Column("Wins the race", {name: percent(p) for name, p in race.items()}))
    page.by_name(standings.scores, columns, "Player")


KINGS = GameReports(KingsState, finished, unfinished)
QUEENS = GameReports(QueensState, finished, unfinished)
