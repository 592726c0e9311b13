"""The live table's answers. Scripts get `replay`'s, and people only what the last line changed."""

import re
from dataclasses import replace
from typing import Any

from tavern_cli.core.prose import printable
from tavern_cli.core.refusals import Refusal
from tavern_cli.records.night import NightResult
from tavern_cli.records.reports.game import game_answer, together, turn_fields
from tavern_cli.records.reports.night import ReportsOf, money_fields, record_answer
from tavern_cli.records.state import GameState
from tavern_cli.terminal.output.accounts import explain_accounts
from tavern_cli.terminal.output.answers import LEGAL, Answer, say_disputes
from tavern_cli.terminal.output.page import Page


def standing(night: NightResult, needs: Refusal | None, reports_of: ReportsOf) -> Answer:
    """`replay`'s answer for the record so far, or what its headers still need."""
    if needs is None:
        return record_answer(night, reports_of)
    summary = re.sub("^Line [0-9]+: ", "", needs.message)
    fields = {**LEGAL, "finished": False, "next": [], "needs": printable(summary)}
    return Answer(summary, fields | (money_fields(night) if night.in_a_row else {}))


def in_short(answer: Answer, night: NightResult, happened: str, reports_of: ReportsOf) -> Answer:
    """The same answer, with a page of a few lines."""
    if not night.games or (game := night.games[-1].game) is None:
        return replace(answer, headline=f"{happened} {answer.summary}".strip(), explain=None)
    result = night.games[-1]
    own = game_answer(result, reports_of(result.record.kind.book.name))
    turns = [] if game.over else game.turns()

    def explain(page: Page) -> None:
        if result.accounts:
            if happened:
                page.say(own.summary)
            say_disputes(page, result.disputed)
            explain_accounts(page, result.accounts)
        page.bullets([*together(turns), *own.prices])

    headline = happened or own.summary
    return replace(answer, headline=headline, explain=explain, short=True)


def not_read(answer: Answer, game: GameState[Any] | None) -> Answer:
    """A refusal, with what would have been legal."""
    turns = game.turns() if game and not game.over else []
    headline = " ".join([answer.headline or answer.summary, *together(turns)])
    return replace(answer.adding(next=turn_fields(turns)), headline=headline)


def with_odds(answer: Answer, night: NightResult, reports_of: ReportsOf) -> Answer:
    """The same answer, with the whole page of the game in play, which has its odds."""
    if not night.games:
        return answer
    result = night.games[-1]
    own = game_answer(result, reports_of(result.record.kind.book.name))

    def explain(page: Page) -> None:
        if own.explain:
            own.explain(page)
        if "odds" not in own.fields and result.accounts is None:
            page.say("There are no odds to give from what the record has here.")

    return replace(answer, headline=own.summary, explain=explain)
