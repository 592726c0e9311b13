"""`tavern play`: one game against bots, with no set-up."""

import math
import re
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import Annotated

import typer

from tavern_cli.cli.commands.games import AnyRule, load_game, whole_game_name
from tavern_cli.cli.commands.hosting import Seed, host_for
from tavern_cli.cli.commands.table.referee import WORDS, Dealing, Referee
from tavern_cli.cli.input.options import HouseOption, TimeLimit, example
from tavern_cli.cli.input.request import session_of
from tavern_cli.cli.input.session import Session
from tavern_cli.cli.output.answers import Answer, Stream
from tavern_cli.cli.reports.play import YOU, PlayReport, how_to_play
from tavern_cli.core import limits
from tavern_cli.core.reading.files import read_lines
from tavern_cli.core.reading.numbers import counting
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Unreadable
from tavern_cli.games import GAMES
from tavern_cli.night.format.file import open_record
from tavern_cli.night.format.headers import DEALER
from tavern_cli.night.format.lines import read_game_name, read_line
from tavern_cli.night.state import AnyGame

app = typer.Typer(add_completion=False)
_BOTS, _DEALER = "Mira Bram Orla Tove Finn Sana Wren".split(), "Dee"
_ONLY_FOR_YOU = re.compile(r"(?i)\s*(hint|hand)\b.*")


@app.command(epilog=example("play threes"))
def play(
    ctx: typer.Context,
    game: Annotated[
        str,
        typer.Argument(
            metavar="GAME",
            help="threes, sigils, hex, morris, kings-ascent, queens-ascent or captain.",
            autocompletion=lambda: [*GAMES],
        ),
    ],
    bots: Annotated[
        int | None,
        typer.Option(
            parser=counting("--bots", 1, limits.PLAYERS - 1),
            metavar="N",
            help="How many play besides you and any dealer (default: the fewest).",
        ),
    ] = None,
    save: Annotated[
        str | None, typer.Option(metavar="FILE", help="Keep the game's record in this new file.")
    ] = None,
    seed: Seed = None,
    rule: AnyRule = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = 1.0,
) -> Stream:
    """Learn a game by playing it against bots."""
    session, name = session_of(ctx), read_game_name(GAMES, whole_game_name(game, GAMES))
    host, kind = host_for(session, rule or (), house_file, time_limit), load_game(name).state
    host.check_given_rules()
    rivals = [*_BOTS, *(f"Bot {n}" for n in range(len(_BOTS) + 1, limits.PLAYERS))]
    rivals = rivals[: bots or kind.usual_players - 1]
    dealers = [_DEALER] * (DEALER in kind.headers)
    headers = [
        *(f"rule: {each}" for each in rule or ()),
        f"game: {name}",
        f"players: {', '.join([YOU, *rivals])}",
        *(f"dealer: {dealer}" for dealer in dealers),
        *kind.usual_headers,
    ]
    new_clock = partial(session.new_clock, math.inf)
    if needs := Referee(host, new_clock, "\n".join(headers)).record.needs:
        raise Unreadable(f"--bots does not suit {kind.book.title}. {needs.reason}", "usage")
    with ExitStack() as stack:
        file = stack.enter_context(open_record(save)) if save else None
        if file and file.text:
            raise Unreadable("--save needs a new file, and that one holds something.", "file")
        referee = Referee(host, new_clock, "", YOU, file, Dealing([*rivals, *dealers], seed, YOU))
        for line in headers:
            referee.answer(line)
        return Stream(_game(referee, kind, session, stack.pop_all()), conversation=True)


def _game(
    referee: Referee, kind: type[AnyGame], session: Session, held: ExitStack
) -> Iterator[Answer]:
    with held, session.open("-") as stream:
        if session.can_ask:
            from tavern_cli.cli.commands.table.prompt import typed_lines

            lines: Iterator[str | Unreadable] = typed_lines(referee.record)
        else:
            lines = (line for _, line in read_lines(stream))
        yield how_to_play(kind)
        report = PlayReport(referee.record, load_game)
        yield report.after(referee.answer("deal"), referee.told)
        referee.keep_all()
        while (
            not (referee.has_quit or report.is_finished) and (line := next(lines, None)) is not None
        ):
            if isinstance(line, str) and normalise(line) in ("help", "?"):
                yield how_to_play(kind)
                continue
            meant = _as_yours(line, referee) if isinstance(line, str) else line
            answer = referee.answer(meant)
            match answer.fields:
                case {"written": True} | {"undone": _}:
                    yield report.after(answer, referee.told)
                case {"error": {"code": "unknown-word"}} if meant is line:
                    yield report.aside(answer, f"That is not a move. {kind.how_to_type}")
                case _:
                    yield report.aside(answer, referee.reason)


def _as_yours(line: str, referee: Referee) -> str:
    """Nobody types their own name, nor gets another's hint or hand."""
    if asked := _ONLY_FOR_YOU.fullmatch(line):
        return asked[1]
    if (log := referee.record.log) is None or normalise(line) in WORDS:
        return line
    said, verbs = log.reader.said(read_line(0, line)), log.game.verbs.loosely
    if said and not said[0] and normalise(line).partition(" ")[0] in verbs:
        return f"{YOU} {line}"
    # A value alone is for the one verb that is due, and takes it.
    due = {verb for turn in log.game.turns() if turn.name == YOU for verb in turn.verbs} - {"says"}
    lines = [f"{YOU} {verb} {line}" for verb in due if line.strip() and not (said and said[0])]
    fitting = [
        each
        for each in lines
        if log.reader.can_read(each) or log.game.is_left_to_chance(each.split()[1], line)
    ]
    return fitting[0] if len(fitting) == 1 else line
