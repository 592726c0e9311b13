"""The answers for a record of Ascent."""

from collections.abc import Mapping
from fractions import Fraction

from tavern_cli.core.money.ratios import percent
from tavern_cli.core.prose import coins, count, listed, who_wins
from tavern_cli.core.referee.grounds import by, ruling
from tavern_cli.games.ascent.odds import Advice
from tavern_cli.games.ascent.replay import AscentReplay, KingsReplay, QueensReplay, Settlement
from tavern_cli.games.ascent.report import odds_answer
from tavern_cli.terminal.accounts import signed
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.game_records import GameRecords
from tavern_cli.terminal.page import Page


def _verdict(game: AscentReplay, settlement: Settlement) -> str:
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


def finished(game: AscentReplay, settlement: Settlement) -> Answer:
    return Answer(
        _verdict(game, settlement),
        {"scores": settlement.scores, "winners": settlement.winners},
        lambda page: _tabulate(page, settlement.scores, {}, {}),
    )


def unfinished(game: AscentReplay, odds: Advice | dict[str, Fraction] | None) -> Answer:
    standings = game.standings()
    net = {} if game.stake is None else standings.accounts.net
    advice = odds_answer(game.kind, odds) if isinstance(odds, Advice) else None
    race = odds if isinstance(odds, dict) else {}

    def explain(page: Page) -> None:
        _tabulate(page, standings.scores, net, race)
        if advice:
            advice.lay_out(page)

    fields: dict[str, object] = {"scores": standings.scores}
    if net:
        fields["net"] = net
    if odds:
        fields["odds"] = advice.fields if advice else {"race": race}
    return Answer(f"{game.monarch} is the Monarch.", fields, explain)


def _tabulate(
    page: Page, scores: Mapping[str, int], net: Mapping[str, int], race: Mapping[str, Fraction]
) -> None:
    columns = {"Player": list(scores), "Score": [*map(str, scores.values())]}
    if net:
        columns["Net"] = [*map(signed, net.values())]
    if race:
        columns["Wins the race"] = [*map(percent, race.values())]
    page.table(list(columns), zip(*columns.values(), strict=True), "<>>>"[: len(columns)])


KINGS = GameRecords(KingsReplay, finished, unfinished)
QUEENS = GameRecords(QueensReplay, finished, unfinished)
