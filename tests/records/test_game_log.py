import random
from contextlib import suppress

import pytest

from tavern_cli.commands.hosting import host_for
from tavern_cli.core.refusals import Illegal
from tavern_cli.records.format.lines import read_line
from tavern_cli.records.format.sections import lone_section, read_parts
from tavern_cli.records.game_log import GameLog
from tavern_cli.records.game_record import event_lines, read_record
from tavern_cli.terminal.input.session import Session
from tests.random_games import GAMES, headers


def table_for(written):
    notes = lone_section(*read_parts("\n".join(written)))
    record = read_record(notes, host_for(Session(None), (), None, None), {})
    return GameLog(record.kind, record.headers), event_lines(notes, record.kind)


def standing(table):
    return (
        table.over,
        table.settlement,
        table.game.turns(),
        list(table.game.history),
        table.disputes(),
    )


@pytest.mark.parametrize("game", GAMES)
def test_refused_lines_and_undos_leave_no_trace(game):
    chance = random.Random(game)
    written = GAMES[game](chance)[0]
    (straight, events), (winding, _) = table_for(written), table_for(written)
    for line in events:
        for stray in chance.choices(events, k=3):
            with suppress(Illegal):
                winding.feed(stray)
                winding.disputes()
                winding.undo()
            assert standing(winding) == standing(straight)
        straight.feed(line)
        winding.feed(line)
    assert winding.settlement is not None and standing(winding) == standing(straight)


def test_a_game_may_be_settled_without_being_over():
    table, _ = table_for(headers("kings-ascent", "AB"))
    states = []
    for text in ("A shows 3", "B plays 4", "A calls higher", "B shows 5"):
        table.feed(read_line(0, text))
        states.append((table.over, table.settlement is not None))
    assert states == [(False, False), (False, False), (False, True), (False, False)]


def test_a_game_that_is_over_takes_nothing_more_until_an_undo():
    table, _ = table_for(headers("hex", "AB"))
    table.feed(read_line(3, "A resigns"))
    with pytest.raises(Illegal, match="already over"):
        table.feed(read_line(4, "A plays a1"))
    assert table.over and table.settlement.winner == "white"
    table.undo()
    table.feed(read_line(3, "A plays a1"))
    assert not table.over
