"""The answer for one game's record: what has happened, who is paid, and what may come next."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from tavern_cli.cli.output.accounts import explain_accounts, signed
from tavern_cli.cli.output.answers import LEGAL, Answer, against_the_rules
from tavern_cli.cli.output.page import Page
from tavern_cli.core.clock import QUICK_SECONDS, note
from tavern_cli.core.game import Outcome
from tavern_cli.core.prose import listed, printable, who_wins
from tavern_cli.core.refusals import OutOfReach
from tavern_cli.night.entries import Abandoned, Claim
from tavern_cli.night.game_log import Course
from tavern_cli.night.kinds import Settings
from tavern_cli.night.standings import GameResult, Halt
from .supplied import AnyReport, ReportOf, Told

_EVERY_STEP = "every step"


class Turns:
    """Whom a game is waiting for and what each may do, in words and in fields."""

    def __init__(
        self, report: AnyReport | None = None, course: Course | None = None, but: str = ""
    ) -> None:
        self.fields: list[dict[str, object]] = []
        self._names_by_deed: dict[str, list[str]] = defaultdict(list)
        if not (report and course and (turns := [t for t in course.turns() if t.seat != but])):
            return
        view = course.game.view(None)
        for turn in turns:
            self._names_by_deed[doing := report.doing(turn, view)].append(turn.seat)
            verbs = [report.kind.notation.verb_of(kind).word for kind in turn.kinds]
            message = printable(f"{turn.seat} may {doing}.")
            own = report.turn_fields(turn, view)
            self.fields.append({"name": turn.seat, "verbs": verbs, "message": message, **own})

    def __iter__(self) -> Iterator[str]:
        """One sentence for all who may do the same."""
        return (f"{listed(names)} may {deed}." for deed, names in self._names_by_deed.items())

    def say(self, page: Page, heading: str) -> None:
        if self.fields:
            page.heading(heading)
            page.bullets(self)


def told(report: AnyReport, course: Course, start: int = 0, view: object = None) -> list[Told]:
    """A game's history, from that fact on, as the room knows it if there is no `view`."""
    facts = course.facts[start:]
    view = view or (course.game.view(None) if facts else None)

    def tell(fact: object) -> Told:
        if isinstance(fact, Claim):
            said = who_wins(fact.winners) if fact.winners else "The result is written down"
            return Told(f"{said}.")
        if isinstance(fact, Abandoned):
            return Told("The table abandons the game.")
        return report.tell(fact, view)

    return [*map(tell, facts)]


class Reporter(NamedTuple):
    """Answers for the games of a record. Odds are from what the `viewer` knows.

    Unless it `is_patient`, odds are left out where they are slow; without `odds`, altogether.
    """

    report_of: ReportOf
    settings: Settings
    viewer: str | None = None
    is_patient: bool = False
    odds: bool = True
    several_files: bool = False

    def report(self, result: GameResult) -> AnyReport:
        return self.report_of(result.begin.kind.book.name)

    def turns(self, result: GameResult | None) -> Turns:
        return Turns(self.report(result), result.course) if result else Turns()

    def game(self, result: GameResult) -> Answer:
        answer = self.illegal_line(result.halt) if result.halt else self._legal(result)
        return answer._replace(disputed=result.disputed).with_rules(result.begin.headers.house)

    def _legal(self, result: GameResult) -> Answer:
        course, outcome, report = result.course, result.outcome, self.report(result)
        assert course is not None
        is_abandoned, turns = isinstance(course.ending, Abandoned), Turns()
        if outcome is None:
            answer, turns = self._unfinished(report, course), self.turns(result)
            answer = answer._replace(summary=f"Legal so far, and not finished: {answer.summary}")
        elif isinstance(claim := course.ending, Claim):
            meaning, fields = report.declared(course.game, outcome) if claim.winners else ("", {})
            answer = _declared(outcome, meaning, fields)
        else:
            answer = report.finished(course.game, outcome, is_abandoned)

        def explain(page: Page) -> None:
            turns.say(page, "Next")
            page.bullets(answer.prices)
            page.gap()
            answer.explain(page)
            _recount(page, "The game" if outcome else "So far", told(report, course))

        standing = {
            **({"net": outcome.accounts.net} if outcome else {}),
            "finished": outcome is not None,
            "abandoned": is_abandoned,
            "declared": isinstance(course.ending, Claim),
            "next": turns.fields,
        }
        fields = {**LEGAL, **answer.fields, **standing}
        return Answer(answer.summary, fields, explain, prices=answer.prices)

    def _unfinished(self, report: AnyReport, course: Course) -> Answer:
        clock = self.settings.clock_for(report.kind)
        if self.odds and self.is_patient:
            try:
                return report.unfinished(course.game, self.viewer, clock)
            except OutOfReach as error:  # the verdict on the record stands without them
                note(f"The odds are left out. {error.message}")
        elif self.odds:
            with suppress(OutOfReach):
                return report.unfinished(course.game, self.viewer, clock.at_most(QUICK_SECONDS))
        return report.unfinished(course.game, self.viewer, None)

    def illegal_line(self, halt: Halt) -> Answer:
        course, line = halt.course, halt.line
        report = self.report_of(halt.begin.kind.book.name) if halt.begin else None
        turns = Turns(report, course)

        def explain(page: Page) -> None:
            file = "" if halt.file in ("", "-") else f"{halt.file}:"
            page.say(f"{file}{line.number} | {line.written}")
            turns.say(page, "What would have been legal")
            if report and course and page.room.full:
                _recount(page, "Before that", told(report, course))

        file = halt.file if self.several_files else ""
        answer = against_the_rules(halt.refusal, explain, file=file)
        return answer.adding(finished=False, text=line.written, next=turns.fields)


def _declared(outcome: Outcome[Any], meaning: str, fields: Any) -> Answer:
    winners, accounts = outcome.winners, outcome.accounts
    moved = [f"{name} {signed(net)}" for name, net in accounts.net.items() if net]
    verdict = f"{listed(winners)} {meaning}" if meaning else who_wins(winners)
    summary = f"By the table's word, {verdict}{f': {listed(moved)}' if moved else ''}."
    fields = {"winners": winners, "payouts": accounts.gets, **fields}
    return Answer(summary, fields, lambda page: explain_accounts(page, accounts))


def _recount(page: Page, heading: str, history: Sequence[Told]) -> None:
    """List the main steps, and the minor ones since the last, which show how the game stands."""
    summed_up = max((i for i, step in enumerate(history) if not step.minor), default=0)
    steps = [step for i, step in enumerate(history) if i >= summed_up or not step.minor]
    if len(steps) < len(history) and page.shows_in_full(_EVERY_STEP):
        steps = [*history]
    if shown := page.last(steps, _EVERY_STEP):
        page.heading(heading if len(shown) == len(steps) else "Lately")
        page.bullets(step.sentence for step in shown)
