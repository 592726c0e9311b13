"""`tavern replay`: referee a game, or a whole night, from the table's notes."""

from typing import Annotated

from tavern_cli.cli.input.options import HouseFile
from tavern_cli.cli.input.session import Request
from tavern_cli.cli.input.verbs import App, argument, option
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.reports.game import Reporter
from tavern_cli.cli.reports.night import as_csv, record_answer
from tavern_cli.night.record import Record
from tavern_cli.night.standings import Halted
from .nights import GameTimeLimit, Viewer, WithRecordHelp, read_files, settings_for, viewer_in
from .tree import AnyRule, load_game

app = App()
_NOTES = r'printf "game: hex\nplayers: Ann, Bob\nAnn plays b2\n"'
_CSV = "Print what each person won in each game, for a spreadsheet."


@app.verb("replay -", piped=_NOTES, cls=WithRecordHelp)
def replay(
    request: Request,
    files: Annotated[list[str], argument("FILE", "The notes, in order; - is standard input.")],
    viewer: Viewer = None,
    as_table: Annotated[bool, option("--csv", _CSV)] = False,
    rule: AnyRule = None,
    house_file: HouseFile = None,
    time_limit: GameTimeLimit = None,
) -> Answer:
    """Referee a game or a whole night from the table's notes.

    It says who pays whom and what comes next, or names the first illegal line.

    The notes have one thing a line: `players: Ann, Bob`, `game: threes`, and then `Bob wins`,
    `result: Ann +2, Bob -2` or `abandoned`. Between games, write `again`, `Ann owes Bob 3`,
    `Ann pays Bob 3`, `settled`, `Dev joins`, `Cat leaves`, or a house rule after `rule:`.

    To have every move checked, write a name and a verb, as in `Ann rolls 13356`. A header, such as
    `ante: 2`, goes before the first move. Each game's headers and verbs are listed below.
    """
    session = request.session
    settings = settings_for(session, rule or (), house_file, time_limit)
    settings.clock = request.clock
    reporter = Reporter(load_game, settings, is_patient=bool(viewer), several_files=len(files) > 1)
    try:
        record = Record(settings, read_files(session, files))
    except Halted as halted:
        return record_answer(halted.night, reporter._replace(is_patient=False))
    night = record.result()
    answer = record_answer(night, reporter._replace(viewer=viewer_in(record, viewer)))
    return answer._replace(verbatim=as_csv(night.as_told)) if as_table else answer
