"""The answer for one game's record: what has happened, who is paid, and what may come next."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tavern_cli.cli.output.accounts import explain_accounts, signed
from tavern_cli.cli.output.answers import LEGAL, Answer, against_the_rules
from tavern_cli.cli.output.page import Page
from tavern_cli.cli.reports.supplied import GameReports, ReportsOf
from tavern_cli.core.prose import listed, printable, who_wins
from tavern_cli.night.standings import GameResult, Halt
from tavern_cli.night.state import AnyGame, Declared, GameState, Told, Turn, may_do

_EVERY_STEP = "every step"


def game_answer(result: GameResult, reports_of: ReportsOf, several_files: bool = False) -> Answer:
    if result.halt:
        answer = illegal_line(result.halt, several_files)
    else:
        assert result.game is not None
        answer = _legal(result, result.game, reports_of(result.game.book.name))
    return replace(answer, disputed=result.disputed).with_rules(result.record.headers.house)


def _legal(result: GameResult, game: AnyGame, reports: GameReports) -> Answer:
    accounts = result.accounts
    if accounts is None:
        answer, turns = reports.unfinished(game, result.odds), game.turns()
        summary = f"Legal so far, and not finished: {answer.summary}"
    else:
        settlement, turns = result.settlement, []
        answer = (
            _declared(settlement)
            if isinstance(settlement, Declared)
            else reports.finished(game, settlement)
        )
        summary, answer = answer.summary, answer.adding(net=accounts.net)

    def explain(page: Page) -> None:
        say_turns(page, "Next", turns)
        page.bullets(answer.prices)
        if answer.explain:
            page.gap()
            answer.explain(page)
        _recount(page, "The game" if accounts else "So far", game.history)

    standing = {
        "finished": accounts is not None,
        "abandoned": game.abandoned,
        "declared": game.claim is not None,
        "next": turn_fields(turns),
    }
    return Answer(summary, {**LEGAL, **answer.fields, **standing}, explain, prices=answer.prices)


def _declared(declared: Declared) -> Answer:
    winners, accounts = declared.winners, declared.accounts
    moved = [f"{name} {signed(net)}" for name, net in accounts.net.items() if net]
    verdict = f"{listed(winners)} {declared.meaning}" if declared.meaning else who_wins(winners)
    summary = f"By the table's word, {verdict}{f': {listed(moved)}' if moved else ''}."
    fields = {"winners": winners, "payouts": accounts.gets, **declared.fields}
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


def illegal_line(halt: Halt, several_files: bool = False) -> Answer:
    game, line = halt.refusal.before, halt.line
    turns = game.turns() if isinstance(game, GameState) and not game.over else []

    def explain(page: Page) -> None:
        file = "" if halt.file in ("", "-") else f"{halt.file}:"
        page.say(f"{file}{line.number} | {line.written}")
        say_turns(page, "What would have been legal", turns)
        if isinstance(game, GameState) and page.room.full:
            _recount(page, "Before that", game.history)

    answer = against_the_rules(halt.refusal, explain, file=halt.file if several_files else "")
    return answer.adding(finished=False, text=line.written, next=turn_fields(turns))


def say_turns(page: Page, heading: str, turns: Sequence[Turn]) -> None:
    if turns:
        page.heading(heading)
        page.bullets(together(turns))


def together(turns: Sequence[Turn]) -> Iterator[str]:
    """One line for all who may do the same."""
    names_by_deed: dict[str, list[str]] = defaultdict(list)
    for turn in turns:
        names_by_deed[turn.doing].append(turn.name)
    return (may_do(names, deed) for deed, names in names_by_deed.items())


def turn_fields(turns: Iterable[Turn]) -> list[dict[str, object]]:
    return [
        {"name": turn.name, "verbs": turn.verbs, "message": printable(turn.message)}
        | ({} if turn.dice is None else {"dice": turn.dice})
        for turn in turns
    ]
