"""`tavern play`: a sitting against bots, with no set-up."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Annotated

from tavern_cli.cli.commands.nights import Seed, settings_for
from tavern_cli.cli.commands.table.referee import Referee
from tavern_cli.cli.commands.tree import AnyRule, load_game, whole_game_name
from tavern_cli.cli.input.options import HouseFile, seconds
from tavern_cli.cli.input.session import Request, Session
from tavern_cli.cli.input.verbs import App, argument, number, option
from tavern_cli.cli.output.answers import Answer, Stream, refused
from tavern_cli.cli.output.forms import Form
from tavern_cli.cli.output.screen import redraw, terminal
from tavern_cli.core import limits
from tavern_cli.core.reading.files import read_lines
from tavern_cli.core.reading.words import one_of
from tavern_cli.core.refusals import Unreadable, usage
from tavern_cli.core.rules.house import read_rules
from tavern_cli.games import GAMES
from tavern_cli.games.hex.board import Size
from tavern_cli.games.hex.notation import read_size
from tavern_cli.night.dealer import LEVELS
from tavern_cli.night.file import open_record
from tavern_cli.night.lines import read_game_name
from tavern_cli.night.record import Record
from tavern_cli.night.table import Dealing
from .company import Wishes, check_is_a_sitting, next_game
from .sitting import Sitting

app = App()

_GAMES = "threes, sigils, hex, morris, kings-ascent, queens-ascent or captain (default: ask)."
_RIVALS = "How many besides you and any dealer (default: fewest). With 0, two play Hex or Morris."
_LEVEL = "How well the bots play. At hard they follow the hints (default fair)."
_SIZE = "The Hex board: 7, or 5x7 for 5 columns and 7 rows (default 7)."
_SAVE = "Keep the sitting in this file, or take it up again from there."


@app.verb("play threes")
def play(
    request: Request,
    game: Annotated[str | None, argument("GAME", _GAMES, tab=lambda: [*GAMES])] = None,
    bots: Annotated[int | None, number("--bots", 0, limits.PLAYERS - 1, _RIVALS)] = None,
    level: Annotated[str, option("--level easy|fair|hard", _LEVEL)] = "fair",
    size: Annotated[Size | None, option("--size N", _SIZE, read_size)] = None,
    save: Annotated[str | None, option("--save FILE", _SAVE)] = None,
    seed: Seed = None,
    rule: AnyRule = None,
    house_file: HouseFile = None,
    time_limit: Annotated[float, seconds()] = 1.0,
) -> Stream:
    """Learn the games by playing them against bots, for a purse of 20 coins."""
    session = request.session._replace(shows_progress=False)  # nothing may draw over the prompt
    settings = settings_for(session, (), house_file, time_limit)
    name = game and read_game_name(GAMES, whole_game_name(game, GAMES))
    rules = read_rules(load_game(name).kind.book if name else settings.any_game, rule or ())
    wishes = Wishes(bots, one_of(level, LEVELS, "a level"), size, rules)
    if size and name not in (None, "hex"):
        raise usage("--size is for Hex.")
    if name:  # what does not suit is refused before a file is made
        next_game(name, wishes, Record(settings, [("", "")], is_live=True))
    with ExitStack() as stack:
        file = stack.enter_context(open_record(save)) if save else None
        files, dealing = [(save or "", file.text if file else "")], Dealing((), seed)
        referee = Referee(settings, session, files, None, dealing, file)
        check_is_a_sitting(referee.record)
        answers = _answers(Sitting(referee, wishes), name or "", session, stack.pop_all())
        return Stream(answers, conversation=True)


def _answers(sitting: Sitting, game: str, session: Session, held: ExitStack) -> Iterator[Answer]:
    console = terminal()
    is_drawn = session.can_ask and session.form <= Form.FULL and sys.stdout.isatty()
    is_drawn = is_drawn and console.is_terminal and not console.is_dumb_terminal
    with held, session.open("-") as stream:
        lines: Iterator[str | Unreadable] = (line for _, line in read_lines(stream))
        if session.can_ask:
            from tavern_cli.cli.commands.table.prompt import typed_lines

            lines = typed_lines(sitting.record, sitting.choices, may_scroll=not is_drawn)
        if is_drawn:
            held.enter_context(console.screen(hide_cursor=False))
            sitting.dealer.before_a_search = lambda: redraw(terminal(), sitting.screen(None))
        remark = sitting.open(game)
        while not sitting.has_ended:
            if is_drawn:
                redraw(terminal(), sitting.screen(remark))
            else:
                yield from filter(None, [remark, sitting.news()])
            line, remark = next(lines, "quit"), None
            if isinstance(line, Unreadable):
                remark = refused(line)
            elif line.strip() or session.can_ask:
                remark = sitting.take(line)
    yield from filter(None, [remark, sitting.summary()])
