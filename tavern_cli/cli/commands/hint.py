"""`tavern hint`: what one person should do now, in the last game of a record."""

import random
from typing import Annotated

from tavern_cli.cli.input.options import HouseFile, seconds
from tavern_cli.cli.input.session import Request
from tavern_cli.cli.input.verbs import App, argument, option
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.reports.game import Reporter
from tavern_cli.cli.reports.night import record_answer
from tavern_cli.cli.reports.seat import HINT_SECONDS, hint_answer
from tavern_cli.core.refusals import Unreadable
from tavern_cli.night.record import Record
from tavern_cli.night.standings import Halted
from .nights import Seed, read_files, settings_for, viewer_in
from .tree import AnyRule, load_game

app = App()
_NOTES = "The notes of the game so far; - is standard input."
_WHOSE = "Whose hint (default: the first who may act)."


@app.verb("hint -", piped=r'printf "game: threes\nplayers: A, B\nA rolls 31126\n"')
def hint(
    request: Request,
    file: Annotated[str, argument("FILE", _NOTES)],
    name: Annotated[str | None, option("--as NAME", _WHOSE)] = None,
    seed: Seed = None,
    rule: AnyRule = None,
    house_file: HouseFile = None,
    time_limit: Annotated[float, seconds()] = HINT_SECONDS,
) -> Answer:
    """Say what a player should do now, from what they can see."""
    session = request.session
    settings = settings_for(session, rule or (), house_file, None)
    settings.clock, settings.solves = request.clock, False
    try:
        record = Record(settings, read_files(session, [file]))
    except Halted as halted:
        return record_answer(halted.night, Reporter(load_game, settings))
    if (log := record.log) is None:
        raise Unreadable("The record has no game to give a hint for.")
    report, clock = load_game(log.kind.book.name), settings.clock.at_most(time_limit)
    answer = hint_answer(log, report, viewer_in(record, name), clock, random.Random(seed))
    return answer.with_rules(log.begin.headers.house)
