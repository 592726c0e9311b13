"""The answer for a game's record: what has happened, and what may come next."""

from dataclasses import replace
from typing import Any

from tavern_cli.core.prose import count, printable
from tavern_cli.core.referee.refusals import Illegal
from tavern_cli.core.referee.replay import Replay, Turn
from tavern_cli.terminal.answers import LEGAL, Answer, against_the_rules
from tavern_cli.terminal.game import GameCommands
from tavern_cli.terminal.page import Page


def legal_so_far(commands: GameCommands, game: Replay[Any], odds: object) -> Answer:
    answer = commands.report_unfinished(game, odds)
    summary = f"Legal so far, and not finished: {answer.summary}"
    return _with_account(replace(answer, summary=summary), game, finished=False)


def finished(commands: GameCommands, game: Replay[Any], settlement: object) -> Answer:
    return _with_account(commands.report_finished(game, settlement), game, finished=True)


def _with_account(answer: Answer, game: Replay[Any], finished: bool) -> Answer:
    turns = [] if finished else game.turns()

    def explain(page: Page) -> None:
        if game.account:
            page.heading("The game" if finished else "So far")
            earlier = [f"({count(game.untold, 'earlier step')})"] if game.untold else []
            page.bullets([*earlier, *game.account])
        if turns:
            page.heading("Next")
            page.bullets(turn.message for turn in turns)
        if answer.explain:
            page.gap()
            answer.explain(page)

    fields = {**LEGAL, **answer.fields, "finished": finished, "next": _turn_fields(turns)}
    return replace(answer, fields=fields, explain=explain)


def illegal_line(refusal: Illegal, written: str) -> Answer:
    game = refusal.before
    turns = game.turns() if isinstance(game, Replay) and not game.over else []

    def explain(page: Page) -> None:
        page.say(f"{refusal.violations[0].line} | {written}")
        if turns:
            page.heading("What would have been legal")
            page.bullets(turn.message for turn in turns)

    answer = against_the_rules(refusal, explain)
    return answer.adding(finished=False, text=written, next=_turn_fields(turns))


def _turn_fields(turns: list[Turn]) -> list[dict[str, object]]:
    return [
        {"name": turn.name, "verbs": turn.verbs, "message": printable(turn.message)}
        for turn in turns
    ]
