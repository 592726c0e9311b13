"""The live table's answers. Scripts get `replay`'s, and people only what the last line changed."""

from dataclasses import replace

from tavern_cli.core.prose import printable
from tavern_cli.core.refusals import Refusal
from tavern_cli.records.night import NightResult
from tavern_cli.records.reports.game import game_answer, together, turn_fields
from tavern_cli.records.reports.night import money_fields, night_answer
from tavern_cli.records.reports.supplied import ReportsOf
from tavern_cli.records.state import AnyGame
from tavern_cli.terminal.output.accounts import explain_accounts
from tavern_cli.terminal.output.answers import LEGAL, Answer, say_disputes
from tavern_cli.terminal.output.page import Page


class LiveReport:
    """The answer after one line at the table, which people can be shown in short or with its odds.

    `whole` is `replay`'s answer with only the game in play, or else what the headers still `need`.
    """

    def __init__(self, night: NightResult, need: Refusal | None, reports_of: ReportsOf) -> None:
        self._result = night.current
        if night.current is None:
            assert need is not None
            fields = {**LEGAL, "finished": False, "next": [], "needs": printable(need.reason)}
            money = money_fields(night) if night.in_a_row else {}
            self.whole = self._own = Answer(need.reason, fields | money)
        else:
            self.whole = self._own = game_answer(night.current, reports_of)
            if night.in_a_row:
                self.whole = night_answer(night, [(night.current, self._own)])

    def in_short(self, happened: str) -> Answer:
        """With a page of a few lines: what happened, any verdict, and who may act."""
        result, own = self._result, self._own
        if result is None or result.game is None:
            return replace(self.whole, headline=f"{happened} {own.summary}".strip(), explain=None)
        turns = [] if result.game.over else result.game.turns()

        def explain(page: Page) -> None:
            if result.accounts:
                if happened:
                    page.say(own.summary)
                say_disputes(page, result.disputed)
                explain_accounts(page, result.accounts)
            page.bullets([*together(turns), *own.prices])

        return replace(self.whole, headline=happened or own.summary, explain=explain, short=True)

    def with_odds(self) -> Answer:
        """With the whole page of the game in play, which has its odds."""
        result, own = self._result, self._own
        if result is None:
            return self.whole

        def explain(page: Page) -> None:
            if own.explain:
                own.explain(page)
            if "odds" not in own.fields and result.accounts is None:
                page.say("There are no odds to give from what the record has here.")

        return replace(self.whole, headline=own.summary, explain=explain)


def not_read(answer: Answer, game: AnyGame | None) -> Answer:
    """The refusal of an unreadable line, with what would have been legal."""
    turns = game.turns() if game and not game.over else []
    headline = " ".join([answer.headline or answer.summary, *together(turns)])
    return replace(answer.adding(next=turn_fields(turns)), headline=headline)
