"""`tavern hint`: what one person should do now, in the last game of a record."""

import random
from typing import Annotated

import typer

from tavern_cli.cli.commands.games import AnyRule, load_game
from tavern_cli.cli.commands.hosting import Seed, host_for
from tavern_cli.cli.input.options import HouseOption, TimeLimit, example
from tavern_cli.cli.input.request import request_of, session_of
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.reports.hint import hint_answer
from tavern_cli.cli.reports.night import record_answer
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Unreadable
from tavern_cli.night.hints import SECONDS
from tavern_cli.night.replay import play_files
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
    time_limit: TimeLimit = SECONDS,
) -> Answer:
    """Say what a player should do now, from what they can see."""
    session = session_of(ctx)
    host = host_for(session, rule or (), house_file, None)
    host.clock, host.solves = request_of(ctx).clock, False
    try:
        night = play_files([(file, session.read_game(file))], host, name)
    except Halted as halted:
        return record_answer(halted.night, load_game)
    if night.log is None:
        raise Unreadable("The record has no game to give a hint for.")
    asker, clock = night.roster.get(normalise(name or "")), host.clock.at_most(time_limit)
    answer = hint_answer(night.log.game, asker, clock, random.Random(seed))
    return answer.with_rules(night.log.headers.house)
