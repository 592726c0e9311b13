"""The answer for one game's record: what has happened, who is paid, and what may come next."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from tavern_cli.core.prose import count, printable
from tavern_cli.core.referee.night import GameResult, Halt
from tavern_cli.core.referee.replay import Replay, Turn
from tavern_cli.terminal.accounts import explain_accounts
from tavern_cli.terminal.answers import LEGAL, Answer, against_the_rules
from tavern_cli.terminal.game_records import GameRecords
from tavern_cli.terminal.page import Page


def game_answer(result: GameResult, records: GameRecords, several_files: bool = False) -> Answer:
    if result.halt:
        answer = illegal_line(result.halt, several_files)
    else:
        assert result.game is not None
        answer = _legal(result, result.game, records)
    return replace(answer, disputed=result.disputed).with_rules(result.record.headers.house)


def _legal(result: GameResult, game: Replay[Any], records: GameRecords) -> Answer:
    accounts = result.accounts
    if accounts is None:
        answer, turns = records.report_unfinished(game, result.odds), game.turns()
        summary = f"Legal so far, and not finished: {answer.summary}"
    else:
        answer, turns = records.report_finished(game, result.settlement), []
        summary, answer = answer.summary, answer.adding(net=accounts.net)

    def explain(page: Page) -> None:
        if game.account:
            page.heading("The game" if accounts else "So far")
            untold = game.told - len(game.account)
            page.bullets(
                [f"({count(untold, 'earlier step')})", *game.account] if untold else game.account
            )
        say_turns(page, "Next", turns)
        page.bullets(answer.prices)
        if answer.explain:
            page.gap()
            answer.explain(page)
        if accounts:
            explain_accounts(page, accounts)

    standing = {
        "finished": accounts is not None,
        "abandoned": game.abandoned,
        "next": turn_fields(turns),
    }
    return Answer(summary, {**LEGAL, **answer.fields, **standing}, explain, prices=answer.prices)


def illegal_line(halt: Halt, several_files: bool = False) -> Answer:
    game, line = halt.before, halt.line
    turns = game.turns() if isinstance(game, Replay) and not game.over else []

    def explain(page: Page) -> None:
        file = "" if halt.file in ("", "-") else f"{halt.file}:"
        page.say(f"{file}{line.number} | {line.written}")
        say_turns(page, "What would have been legal", turns)

    answer = against_the_rules(halt, explain, file=halt.file if several_files else "")
    return answer.adding(finished=False, text=line.written, next=turn_fields(turns))


def say_turns(page: Page, heading: str, turns: Sequence[Turn]) -> None:
    if turns:
        page.heading(heading)
        page.bullets(turn.message for turn in turns)


def turn_fields(turns: Iterable[Turn]) -> list[dict[str, object]]:
    return [
        {"name": turn.name, "verbs": turn.verbs, "message": printable(turn.message)}
        for turn in turns
    ]
