"""`tavern replay`: referee a whole game from the table's notes."""

from collections import deque
from dataclasses import replace
from typing import Annotated

import typer

from tavern_cli.commands.games import AnyRule, load_game
from tavern_cli.core.reading.records import game_of, lines_of
from tavern_cli.core.referee.headers import header_keys, read_headers
from tavern_cli.core.referee.refusals import Illegal
from tavern_cli.core.referee.table import Table
from tavern_cli.games import GAMES
from tavern_cli.terminal import records
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.options import DEFAULT_SECONDS, HouseOption, TimeLimit, example
from tavern_cli.terminal.request import apply_record_rules, load_house, session_of, start_clock

app = typer.Typer(add_completion=False)


@app.command(epilog=example("replay -", r"printf 'game: hex\nplayers: Ann, Bob\nAnn plays b2\n'"))
def replay(
    ctx: typer.Context,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="The record, or - for standard input.")
    ],
    rule: AnyRule = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> Answer:
    """Referee a whole game from the table's notes.

    It names the first illegal line, settles the game, or says what comes next.
    A record has `key: value` headers, then one `NAME VERB ...` a line.
    """
    text = session_of(ctx).read_game(file)
    lines = lines_of(text)
    commands = load_game(game_of(lines, GAMES))
    house = load_house(ctx, commands.book, rule, house_file)
    table = Table(commands.replay, read_headers(lines, commands.replay.headers, house))
    apply_record_rules(ctx, house, table.headers.house.agreed)
    keys = header_keys(commands.replay.headers)
    to_play = deque(table.read(line) for line in lines if line.key not in keys)
    try:
        while to_play:
            table.push(to_play[0])
            to_play.popleft()
        settlement = table.settlement
    except Illegal as refusal:
        written = text.split("\n")[(refusal.violations[0].line or 1) - 1].strip()
        return replace(records.illegal_line(refusal, written), disputed=table.disputes(to_play))
    if settlement is None:
        answer = records.legal_so_far(
            commands, table.game, table.odds(start_clock(ctx, time_limit))
        )
    else:
        answer = records.finished(commands, table.game, settlement)
    return replace(answer, disputed=table.disputes())
