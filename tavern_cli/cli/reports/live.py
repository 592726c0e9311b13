"""The live table's answers. Scripts get `replay`'s, and people only what the last line changed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tavern_cli.cli.output.accounts import explain_accounts, who_pays_whom
from tavern_cli.cli.output.answers import LEGAL, Answer, say_disputes
from tavern_cli.cli.output.page import Page
from tavern_cli.cli.reports.game import game_answer, illegal_line, together, turn_fields
from tavern_cli.cli.reports.night import money_fields, night_answer
from tavern_cli.cli.reports.supplied import ReportsOf
from tavern_cli.core.prose import printable
from tavern_cli.core.refusals import Refusal
from tavern_cli.night.standings import NightResult
from tavern_cli.night.state import AnyGame


class LiveReport:
    """The answer after one line at the table, which people can be shown in short or with its odds.

    `whole` is `replay`'s answer with only the game in play, or else what the headers still `need`.
    """

    def __init__(self, night: NightResult, need: Refusal | None, reports_of: ReportsOf) -> None:
        self._night, self._result = night, night.current
        if night.current is None:
            assert need is not None
            fields = {**LEGAL, "finished": False, "next": [], "needs": printable(need.reason)}
            money = money_fields(night) if night.is_night else {}
            self.whole = self._own = Answer(need.reason, fields | money)
        else:
            self.whole = self._own = game_answer(night.current, reports_of)
            if night.is_night:
                self.whole = night_answer(night, [(night.current, self._own)])

    def in_short(self, happened: str, *, is_news: bool = True) -> Answer:
        """With a page of a few lines: what happened, any verdict, and who may act.

        A line that `is_news` to no game, such as a debt, gets who pays whom instead.
        """
        result, own = self._result, self._own
        if result is None or result.game is None:
            return replace(
                self.whole, headline=f"{happened} {own.summary}".strip(), explain=None, short=True
            )
        game, accounts = result.game, result.accounts
        is_told = accounts is not None and not game.is_hidden
        turns = [] if game.over or (is_told and not game.is_provisional) else game.turns()

        def explain(page: Page) -> None:
            if accounts and is_told and is_news:
                if happened and game.claim is None:
                    page.say(own.summary)
                say_disputes(page, result.disputed)
                if game.claim is None:  # whose sentence has the coins
                    explain_accounts(page, accounts)
            if is_news:
                page.bullets(together(turns))
            else:
                page.say(f"As it stands, {who_pays_whom(self._night.as_told.transfers)}.")

        said = own.summary if game.claim and is_news else happened or own.summary
        return replace(self.whole, headline=said, explain=explain, short=True)

    def in_full(self, *, for_odds: bool) -> Answer:
        """With the whole page of the game in play, which has its board and its odds."""
        result, own = self._result, self._own
        if result is None:
            return self.whole

        def explain(page: Page) -> None:
            say_disputes(page, result.disputed)
            page.gap()
            if own.explain:
                own.explain(page)
            if for_odds and "odds" not in own.fields and result.accounts is None:
                page.say("There are no odds to give from what the record has here.")

        return replace(self.whole, headline=own.summary, explain=explain, short=True)


def not_read(answer: Answer, game: AnyGame | None) -> Answer:
    """The refusal of an unreadable line, with what would have been legal."""
    turns = game.turns() if game and not game.over else []
    headline = " ".join([answer.headline or answer.summary, *together(turns)])
    return replace(answer.adding(next=turn_fields(turns)), headline=headline)


def refused_in_short(night: NightResult, reports_of: ReportsOf) -> Answer:
    """The refusal of an illegal line, which people see with no dispute but its own."""
    assert night.halt is not None
    own = replace(illegal_line(night.halt), disputed=night.halt.disputed)
    whole = LiveReport(night, None, reports_of).whole if night.current else night_answer(night, [])

    def explain(page: Page) -> None:
        say_disputes(page, own.disputed)
        page.gap()
        if own.explain:
            own.explain(page)

    return replace(whole, explain=explain, short=True)


def with_dealt(
    answer: Answer,
    added: Sequence[str],
    told: Sequence[str],
    private: Mapping[str, str],
    viewer: str | None,
) -> Answer:
    """The answer at a table that deals: with the lines added, what they did, and new secrets."""

    def explain(page: Page) -> None:
        if viewer and viewer in private:
            page.say(private[viewer])
        if answer.explain:
            answer.explain(page)

    given = answer.fields.get("private")
    secrets = {name: printable(said) for name, said in private.items()}
    secrets |= given if isinstance(given, dict) else {}
    return replace(
        answer.adding(added=[*added], private=secrets),
        summary=" ".join([*(told if added else ()), answer.summary]),
        explain=explain,
    )
