"""`tavern table`: the live referee, which keeps the record as the night goes on."""

import math
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import Annotated

import typer

from tavern_cli.commands.games import AnyRule, load_game
from tavern_cli.commands.hosting import GameTimeLimit, Viewer, WithRecordHelp, host_for
from tavern_cli.commands.table.referee import WORDS, Referee
from tavern_cli.core.reading.files import read_lines
from tavern_cli.core.refusals import Unreadable
from tavern_cli.records.format.file import open_record
from tavern_cli.records.night import Halted
from tavern_cli.records.replay import reading_file
from tavern_cli.records.reports.live import LiveReport
from tavern_cli.terminal.input.options import HouseOption, example
from tavern_cli.terminal.input.request import session_of
from tavern_cli.terminal.input.session import Session
from tavern_cli.terminal.output.answers import Answer, Stream
from tavern_cli.terminal.output.forms import Form

app = typer.Typer(add_completion=False)


@app.command(cls=WithRecordHelp, epilog=example("table friday.txt", "echo 'game: threes'"))
def table(
    ctx: typer.Context,
    path: Annotated[str, typer.Argument(metavar="FILE", help="The record to open or start.")],
    viewer: Viewer = None,
    rule: AnyRule = None,
    house_file: HouseOption = None,
    time_limit: GameTimeLimit = None,
) -> Answer | Stream:
    """Referee a night as it is played, one line at a time.

    A legal line is added to FILE and answered; any other is only answered.
    `undo` takes back the last line, `net` says who pays whom, `odds` gives the
    full odds, and `hint` says what to do. Ctrl-D leaves the table, and FILE can be opened again.
    """
    session = session_of(ctx)
    host = host_for(session, rule or (), house_file, time_limit)
    host.check_given_rules()
    with ExitStack() as stack:
        file = stack.enter_context(open_record(path))
        if file.is_behind(session.stdin) or file.is_behind(sys.stdout):
            why = "A table's record cannot be its input or output; `tavern replay` reads one."
            raise Unreadable(why, "usage")
        try:
            with reading_file(path, several=False):
                referee = Referee(
                    host, partial(session.new_clock, math.inf), file.text, viewer, file
                )
        except Halted as halted:
            return LiveReport(halted.night, None, load_game).whole
        return Stream(_answers(referee, session, stack.pop_all()), conversation=True)


def _answers(referee: Referee, session: Session, held: ExitStack) -> Iterator[Answer]:
    with held, session.open("-") as stream:
        if session.can_ask:
            from tavern_cli.commands.table.prompt import typed_lines

            if session.form < Form.JSON:
                yield referee.greeting()
            yield from map(referee.answer, typed_lines(referee.record, WORDS))
        else:
            yield from (referee.answer(line) for _, line in read_lines(stream))
