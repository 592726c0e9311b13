"""The live table's answers. Scripts get `replay`'s, and people only what the last line changed."""

from collections.abc import Collection, Mapping

from tavern_cli.cli.output.accounts import explain_accounts, who_pays_whom
from tavern_cli.cli.output.answers import LEGAL, Answer, say_disputes
from tavern_cli.cli.output.page import Page
from tavern_cli.core.prose import listed, printable
from tavern_cli.core.refusals import Refusal
from tavern_cli.night.entries import Claim, Debt, Entry, Joins, Leaves, Settled
from tavern_cli.night.headers import own_keys
from tavern_cli.night.kinds import AnyKind
from tavern_cli.night.lines import Line
from tavern_cli.night.notes import write_note
from tavern_cli.night.standings import NightResult
from .game import Reporter
from .night import money_fields, night_answer


class TableReport:
    """How the table stands, which people can be shown in short or with its odds.

    `whole` is `replay`'s answer with only the game in play, or else what the record `needs`. A lone
    game's also has the `money` fields of a night.
    """

    def __init__(self, night: NightResult, needs: Refusal | None, reporter: Reporter) -> None:
        self._night, self._result, self._reporter = night, night.current, reporter
        games = [(night.current, reporter.game(night.current))] if night.current else []
        self.money = money_fields(night, games, reporter)
        if night.halt and not games:
            self._own = reporter.illegal_line(night.halt)
        elif games:
            self._own = games[0][1]
        else:
            assert needs is not None
            fields = {**LEGAL, "finished": False, "next": [], "needs": printable(needs.reason)}
            self._own = Answer(needs.reason, fields)
        is_night = night.is_night and bool(games or night.halt)
        alone = self._own.adding(**self.money)
        self.whole = night_answer(night, games, reporter) if is_night else alone

    def in_short(self, happened: str, *, is_news: bool = True) -> Answer:
        """With a page of a few lines: what happened, any verdict, and who may act.

        A line that `is_news` to no game, such as a debt, gets who pays whom instead.
        """
        result, own = self._result, self._own
        outcome = result.outcome if result else None
        outcome = None if outcome and outcome.is_hidden else outcome
        is_declared = bool(result and result.course and isinstance(result.course.ending, Claim))
        turns = self._reporter.turns(None if outcome and not outcome.is_provisional else result)

        def explain(page: Page) -> None:
            if not is_news:
                page.say(f"As it stands, {who_pays_whom(self._night.as_told.transfers)}.")
                return
            if result and outcome:
                if happened and not is_declared:
                    page.say(own.summary)
                say_disputes(page, result.disputed)
                if not is_declared:  # whose sentence has the coins
                    explain_accounts(page, outcome.accounts)
            page.bullets(turns)

        said = own.summary if is_declared and is_news else happened or own.summary
        if result is None and is_news:
            said = f"{happened} {own.summary}".strip()
        summary = f"{happened} {self.whole.summary}".strip()
        return self.whole._replace(summary=summary, headline=said, explain=explain, short=True)

    def with_picture(self) -> Answer:
        """With the game in play as its viewer sees it, what acting is worth, and who may act."""
        result, reporter = self._result, self._reporter
        if result is None or (course := result.course) is None or result.begin.is_only_a_result:
            return self.with_odds()
        viewer = reporter.viewer if reporter.viewer in result.begin.seats.everyone else None

        def explain(page: Page) -> None:
            say_disputes(page, result.disputed)
            reporter.report(result).draw(page, course.game.view(viewer))
            page.bullets([*reporter.turns(result), *self._own.prices])

        return self.whole._replace(headline=self._own.summary, explain=explain, short=True)

    def with_odds(self) -> Answer:
        """With the whole page of the game in play."""
        result, own = self._result, self._own
        if result is None:
            return self.whole

        def explain(page: Page) -> None:
            own.below_the_headline(page)
            if "odds" not in own.fields and result.outcome is None:
                page.say("There are no odds to give from what the record has here.")

        return self.whole._replace(headline=own.summary, explain=explain, short=True)

    def refused(self) -> Answer:
        """The refusal of an illegal line, which people see with no dispute but its own."""
        halt = self._night.halt
        assert halt is not None
        own = self._reporter.illegal_line(halt)._replace(disputed=halt.disputed)
        return self.whole._replace(explain=own.below_the_headline, short=True)

    def not_read(self, answer: Answer) -> Answer:
        """The refusal of an unreadable line, with what would have been legal."""
        turns = self._reporter.turns(self._result)
        headline = " ".join([answer.headline or answer.summary, *turns])
        return answer.adding(next=turns.fields, **self.money)._replace(headline=headline)


def what_it_did(said: Entry | Line) -> str:
    """What a line that is no event has done. A game tells its own events."""
    match said:
        case Debt(_, verb, debtor, creditor, amount):
            return f"{debtor} {'pays' if verb == 'pays' else 'owes'} {creditor} {amount:,}."
        case Settled():
            return "All settled."
        case Joins() | Leaves():
            return f"{write_note(said)}."
        case Line(text=text) if text:
            return f"Noted: {text.rstrip('.')}."
    return ""


def with_secrets(answer: Answer, private: Mapping[str, str], viewer: str | None) -> Answer:
    """With what each has just learnt. Only the viewer's is on the page."""

    def explain(page: Page) -> None:
        if viewer and viewer in private:
            page.say(private[viewer])
        answer.explain(page)

    given = answer.fields.get("private")
    secrets = {name: printable(said) for name, said in private.items()}
    secrets |= given if isinstance(given, dict) else {}
    return answer.adding(private=secrets)._replace(explain=explain)


_ASKING = "Type help to see what you can write, and quit to leave."
_LINES = [
    ("players: Ann, Bob", "seats people; later, Dev joins or Bob leaves"),
    ("game: threes", "starts a game, and again starts another like it"),
    ("Bob wins", "ends it; so do result: Ann +2, Bob -2 and abandoned"),
    ("Ann owes Bob 3", "is a debt; Ann pays Bob 3 or settled squares up"),
    ("net, board, odds", "say who pays whom, how the game stands, and its odds"),
    ("hint, undo, quit", "give advice, take back a line (or undo 3), and leave"),
]
_DEALING = [
    ("deal, Ann rolls", "have tavern deal the hands, or throw the dice"),
    ("hand Ann", "shows what only Ann can see"),
]


def greeting(standing: Answer | None, deals: bool) -> Answer:
    """`standing` is the answer for a record that already has a game."""
    if standing is None:
        first = "'deal'" if deals else "what happens"
        begin = f"To begin, type 'players: Ann, Bob', then 'game: threes', then {first}."
        return Answer(f"{begin} {_ASKING}")
    return standing._replace(headline=f"The record goes on. {_ASKING}", explain=standing.lay_out)


def help_answer(kind: AnyKind | None, games: Collection[str], deals: bool) -> Answer:
    verbs = [verb.usage for verb in kind.notation.verbs.values()] if kind else []
    lines = _LINES + _DEALING * deals

    def explain(page: Page) -> None:
        page.terms(lines)
        page.gap()
        page.say(f"The games are {listed(games)}.")
        if kind:
            page.say(f"In {kind.book.title}, write a name and then: {'; '.join(verbs)}.")
            settings = listed((f"{key}:" for key in own_keys(kind)), "or")
            page.say(f"Before its first move you may set {settings}")

    fields = {"lines": dict(lines), "verbs": verbs}
    summary = "Write what happens, one thing a line; each is checked, and then kept."
    return Answer(summary, fields, explain)
