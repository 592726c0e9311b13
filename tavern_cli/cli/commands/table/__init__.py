"""`tavern table`: the live referee, which keeps the record as the night goes on."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from typing import Annotated

from tavern_cli.cli.commands import nights
from tavern_cli.cli.commands.nights import GameTimeLimit, Seed, Viewer, WithRecordHelp
from tavern_cli.cli.commands.tree import AnyRule, load_game
from tavern_cli.cli.input.options import HouseFile
from tavern_cli.cli.input.session import Request, Session
from tavern_cli.cli.input.verbs import App, Words, argument, option
from tavern_cli.cli.output.answers import Answer, Stream
from tavern_cli.cli.output.forms import Form
from tavern_cli.cli.reports.game import Reporter
from tavern_cli.cli.reports.table import TableReport
from tavern_cli.core.reading.files import read_lines
from tavern_cli.core.refusals import usage
from tavern_cli.core.rules.house import read_rules
from tavern_cli.night.file import open_record
from tavern_cli.night.standings import Halted
from tavern_cli.night.table import Dealing
from .referee import Referee

app = App()
_FILES = "The night's notes, new or old. Earlier nights may come before it, and are only read."
_DEAL = "Throw the dice and deal the cards that a line leaves out."
_BOT = "Have tavern play for this person. It then deals, too."


@app.verb("table friday.txt", cls=WithRecordHelp)
def table(
    request: Request,
    paths: Annotated[list[str], argument("FILE", _FILES)],
    viewer: Viewer = None,
    deal: Annotated[bool, option("--deal", _DEAL)] = False,
    bots: Annotated[Words, option("--bot NAME", _BOT)] = None,
    seed: Seed = None,
    rule: AnyRule = None,
    house_file: HouseFile = None,
    time_limit: GameTimeLimit = None,
) -> Answer | Stream:
    """Referee a night as it is played, one line at a time.

    Each line that you type is answered, and is kept in FILE if it is legal.
    `help` lists what can be written, and `quit` or Ctrl-D leaves the table.
    FILE can be opened again, and `tavern replay` reads it.
    """
    session, (*earlier, path) = request.session, paths
    settings = nights.settings_for(session, (), house_file, time_limit)
    rules = read_rules(settings.any_game, rule) if rule else {}
    if seed is not None and not (deal or bots):
        raise usage("--seed is for a table that deals; add --deal.")
    dealing = Dealing(bots or (), seed) if deal or bots else None
    with ExitStack() as stack:
        files = nights.read_files(session, earlier)
        file = stack.enter_context(open_record(path))
        if file.is_behind(session.stdin) or file.is_behind(sys.stdout):
            why = "A table's record cannot be its input or output; `tavern replay` reads one."
            raise usage(why)
        if any(map(file.is_at, earlier)):
            raise usage("The last file is also given as an earlier one.")
        files.append((path, file.text))
        try:
            try:
                referee = Referee(settings, session, files, viewer, dealing, file)
            except Halted:  # it may have been kept under --rule, when that was not written
                settings = replace(settings, given_rules=rule or ())
                referee = Referee(settings, session, files, viewer, dealing, file)
        except Halted as halted:
            reporter = Reporter(load_game, settings, several_files=bool(earlier))
            return TableReport(halted.night, None, reporter).refused()
        referee.table.agree_on(rules, bots or ())
        return Stream(_answers(referee, session, stack.pop_all()), conversation=True)


def _answers(referee: Referee, session: Session, held: ExitStack) -> Iterator[Answer]:
    with held, session.open("-") as stream:
        if session.can_ask:
            from .prompt import conversation

            if session.form < Form.JSON:
                yield referee.greeting()
            yield from conversation(referee)
        else:
            for _, line in read_lines(stream):
                is_a_program = session.form is Form.JSON
                yield referee.answer_program(line) if is_a_program else referee.answer(line)
                if referee.has_quit:
                    return
