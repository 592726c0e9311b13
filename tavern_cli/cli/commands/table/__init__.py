"""`tavern table`: the live referee, which keeps the record as the night goes on."""

import math
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import Annotated

import typer

from tavern_cli.cli.commands.games import AnyRule, load_game
from tavern_cli.cli.commands.hosting import GameTimeLimit, Seed, Viewer, WithRecordHelp, host_for
from tavern_cli.cli.commands.table.referee import Dealing, Referee
from tavern_cli.cli.input.options import HouseOption, example
from tavern_cli.cli.input.request import session_of
from tavern_cli.cli.input.session import Session
from tavern_cli.cli.output.answers import Answer, Stream
from tavern_cli.cli.output.forms import Form
from tavern_cli.cli.reports.live import refused_in_short
from tavern_cli.core.reading.files import read_lines
from tavern_cli.core.refusals import Unreadable
from tavern_cli.night.format.file import open_record
from tavern_cli.night.replay import reading_file
from tavern_cli.night.standings import Halted

app = typer.Typer(add_completion=False)


@app.command(cls=WithRecordHelp, epilog=example("table friday.txt"))
def table(
    ctx: typer.Context,
    path: Annotated[
        str, typer.Argument(metavar="FILE", help="The file for the night's notes, new or old.")
    ],
    viewer: Viewer = None,
    deal: Annotated[
        bool,
        typer.Option("--deal", help="Throw the dice and deal the cards that a line leaves out."),
    ] = False,
    bots: Annotated[
        list[str] | None,
        typer.Option(
            "--bot", metavar="NAME", help="Have tavern play for this person. It then deals, too."
        ),
    ] = None,
    seed: Seed = None,
    rule: AnyRule = None,
    house_file: HouseOption = None,
    time_limit: GameTimeLimit = None,
) -> Answer | Stream:
    """Referee a night as it is played, one line at a time.

    Each line that you type is answered, and is kept in FILE if it is legal.
    `help` lists what can be written, and `quit` or Ctrl-D leaves the table.
    FILE can be opened again, and `tavern replay` reads it.
    """
    session = session_of(ctx)
    host = host_for(session, rule or (), house_file, time_limit)
    host.check_given_rules()
    if seed is not None and not (deal or bots):
        raise Unreadable("--seed is for a table that deals; add --deal.", "usage")
    dealing = Dealing(bots or (), seed) if deal or bots else None
    with ExitStack() as stack:
        file = stack.enter_context(open_record(path))
        if file.is_behind(session.stdin) or file.is_behind(sys.stdout):
            why = "A table's record cannot be its input or output; `tavern replay` reads one."
            raise Unreadable(why, "usage")
        try:
            with reading_file(path, several=False):
                referee = Referee(
                    host, partial(session.new_clock, math.inf), file.text, viewer, file, dealing
                )
        except Halted as halted:
            return refused_in_short(halted.night, load_game)
        referee.keep_rules(rule or ())
        return Stream(_answers(referee, session, stack.pop_all()), conversation=True)


def _answers(referee: Referee, session: Session, held: ExitStack) -> Iterator[Answer]:
    with held, session.open("-") as stream:
        if session.can_ask:
            from tavern_cli.cli.commands.table.prompt import conversation

            if session.form < Form.JSON:
                yield referee.greeting()
            yield from conversation(referee)
        else:
            for _, line in read_lines(stream):
                yield referee.answer(line)
                if referee.has_quit:
                    return
