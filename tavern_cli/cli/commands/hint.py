"""`tavern hint`: what one person should do now, in the last game of a record."""

import random
from typing import Annotated

import typer

from tavern_cli.cli.commands.games import AnyRule, load_game
from tavern_cli.cli.commands.nights import Seed, read_files, settings_for, viewer_in
from tavern_cli.cli.input.options import HouseOption, TimeLimit, example
from tavern_cli.cli.input.request import request_of, session_of
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.reports.game import Reporter
from tavern_cli.cli.reports.night import record_answer
from tavern_cli.cli.reports.seat import HINT_SECONDS, hint_answer
from tavern_cli.core.refusals import Unreadable
from tavern_cli.night.record import Record
from tavern_cli.night.standings import Halted

app = typer.Typer(add_completion=False)


@app.command(epilog=example("hint -", r'printf "game: threes\nplayers: A, B\nA rolls 31126\n"'))
def hint(
    ctx: typer.Context,
    file: Annotated[
        str,
        typer.Argument(metavar="FILE", help="The notes of the game so far; - is standard input."),
    ],
    name: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="Whose hint (default: the first who may act)."),
    ] = None,
    seed: Seed = None,
    rule: AnyRule = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = HINT_SECONDS,
) -> Answer:
    """Say what a player should do now, from what they can see."""
    session = session_of(ctx)
    settings = settings_for(session, rule or (), house_file, None)
    settings.clock, settings.solves = request_of(ctx).clock, False
    try:
        record = Record(settings, read_files(session, [file]))
    except Halted as halted:
        return record_answer(halted.night, Reporter(load_game, settings))
    if (log := record.log) is None:
        raise Unreadable("The record has no game to give a hint for.")
    report, clock = load_game(log.kind.book.name), settings.clock.at_most(time_limit)
    answer = hint_answer(log, report, viewer_in(record, name), clock, random.Random(seed))
    return answer.with_rules(log.begin.headers.house)
