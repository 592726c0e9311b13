"""`tavern replay`: referee a whole game from the table's notes."""

from dataclasses import replace
from typing import Annotated, Any

from tavern_cli.commands.games import load_game
from tavern_cli.core.prose import count, printable
from tavern_cli.core.reading.records import Record, game_of, read_record
from tavern_cli.core.referee.house import read_rules
from tavern_cli.core.referee.refusals import Illegal, reading_line
from tavern_cli.core.referee.replay import Replay, Turn, outcome_of
from tavern_cli.core.referee.replay import replay as play_through
from tavern_cli.games import GAMES
from tavern_cli.terminal.answers import Answer, against_the_rules
from tavern_cli.terminal.game import GameCommands
from tavern_cli.terminal.page import Page
from tavern_cli.terminal.request import Request
from tavern_cli.terminal.verbs import Verbs, argument

app = Verbs("replay")


@app.verb("-", piped=r"printf 'game: hex\nplayers: Ann, Bob\nAnn plays b2\n'", takes_rules=True)
def replay(
    request: Request, file: Annotated[str, argument("FILE", "The record, or - for standard input.")]
) -> Answer:
    """Referee a written game: name its first illegal line, settle it, or say what comes next.

    A record has `key: value` headers (game, players, rule), then one `NAME VERB ...` a line.
    """
    text = request.session.read_game(file)
    game = load_game(game_of(text, GAMES))
    request.take_up(game.book, GAMES)
    record = read_record(text, game.replay.headers, game.replay.readers, request.house.setup)
    request.adopt(_own_rules(game, record))
    return request.referee(
        lambda rules: play_through(game.replay, record, rules),
        lambda state: _legal(game, state),
        outcome_of,
        lambda refusal: _illegal(refusal, text),
    )


def _own_rules(game: GameCommands, record: Record) -> dict[str, str]:
    rules: dict[str, str] = {}
    for line in record.rules:
        with reading_line(line.number):
            rules = read_rules(game.book, [*map("=".join, rules.items()), *line.text.split(",")])
    return rules


def _legal(game: GameCommands, state: Replay[Any]) -> Answer:
    answer = game.report_replay(state)
    finished = state.result() is not None
    turns = [] if finished else state.turns()

    def explain(page: Page) -> None:
        if state.account:
            page.heading("The game" if finished else "So far")
            earlier = [f"({count(state.untold, 'earlier step')})"] if state.untold else []
            page.bullets([*earlier, *state.account])
        if turns:
            page.heading("Next")
            page.bullets(turn.message for turn in turns)
        if answer.explain:
            page.gap()
            answer.explain(page)

    summary = answer.summary if finished else f"Legal so far, and not finished: {answer.summary}"
    answer = answer.adding(finished=finished, next=_turn_fields(turns))
    return replace(answer, summary=summary, explain=explain)


def _illegal(refusal: Illegal, text: str) -> Answer:
    number = refusal.violations[0].line or 1
    written = text.split("\n")[number - 1].strip()
    state = refusal.before
    turns = state.turns() if isinstance(state, Replay) and not state.over else []

    def explain(page: Page) -> None:
        page.say(f"{number} | {written}")
        if turns:
            page.heading("What would have been legal")
            page.bullets(turn.message for turn in turns)

    answer = against_the_rules(refusal, explain)
    return answer.adding(finished=False, text=written, next=_turn_fields(turns))


def _turn_fields(turns: list[Turn]) -> list[dict[str, object]]:
    return [vars(turn) | {"message": printable(turn.message)} for turn in turns]
