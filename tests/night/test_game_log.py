import random
from contextlib import suppress

import pytest

from tavern_cli.cli.commands.games import load_game
from tavern_cli.cli.commands.hosting import host_for
from tavern_cli.cli.input.session import Session
from tavern_cli.core.refusals import Illegal
from tavern_cli.night.format.lines import lines_of, read_line
from tavern_cli.night.format.sections import split_at_games
from tavern_cli.night.game_log import GameLog
from tavern_cli.night.reading import read_file
from tavern_cli.night.seating import Seating
from tests.random_games import GAMES, headers


def log_for(written):
    host, lines = host_for(Session(None), (), None, None), lines_of("\n".join(written))
    _, (record,) = read_file(split_at_games(lines, host.games), host, {}, Seating(), is_lone=True)
    return GameLog(record.kind, record.headers), [line for line in lines if not line.key]


def feed(log, line):
    log.push(*log.reader.read(line))


def standing(log):
    return (
        log.game.over,
        log.settlement,
        log.game.turns(),
        list(log.game.history),
        log.disputes(),
    )


@pytest.mark.parametrize("game", GAMES)
def test_refused_lines_and_undos_leave_no_trace(game):
    chance = random.Random(game)
    written = GAMES[game](chance)[0]
    (straight, events), (winding, _) = log_for(written), log_for(written)
    for line in events:
        for stray in chance.choices(events, k=3):
            with suppress(Illegal):
                feed(winding, stray._replace(number=0))
                winding.disputes()
                winding.undo(0)
            assert standing(winding) == standing(straight)
        feed(straight, line)
        feed(winding, line)
    assert winding.settlement is not None and standing(winding) == standing(straight)


def test_a_game_may_be_settled_without_being_over():
    log, _ = log_for(headers("kings-ascent", "AB"))
    states = []
    for text in ("A shows 3", "B plays 4", "A calls higher", "B shows 5"):
        feed(log, read_line(0, text))
        states.append((log.game.over, log.settlement is not None))
    assert states == [(False, False), (False, False), (False, True), (False, False)]


def test_a_game_that_is_over_takes_nothing_more_until_an_undo():
    log, _ = log_for(headers("hex", "AB"))
    feed(log, read_line(3, "A resigns"))
    with pytest.raises(Illegal, match="already over"):
        feed(log, read_line(4, "A plays a1"))
    assert log.game.over and log.settlement.winner == "white"
    log.undo(3)
    feed(log, read_line(3, "A plays a1"))
    assert not log.game.over


SHORT_CUTS = [game for game in GAMES if not load_game(game).state.rules_steer_play]


@pytest.mark.parametrize("game", SHORT_CUTS)
def test_where_rules_do_not_steer_play_no_event_reads_them(game, monkeypatch):
    for seed in range(8):
        log, events = log_for(GAMES[game](random.Random(seed))[0])
        blind = load_game(game).state(log.headers, variant=object())
        for line in events:
            blind.apply(*log.reader.read(line))
            feed(log, line)
            assert blind.turns() == log.game.turns()
        by_the_short_cut = log.disputes()
        with monkeypatch.context() as patch:
            patch.setattr(load_game(game).state, "rules_steer_play", True)
            assert log.disputes() == by_the_short_cut


@pytest.mark.parametrize(
    ("lines", "possible"),
    [
        (headers("threes", "AB"), "A antes, B antes"),
        ([*headers("threes", "AB"), "A rolls 12345"], ""),
        ([*headers("threes", "AB"), "A rolls 12345 keeps 1", "B rolls 12345 keeps 1"], ""),
        (headers("sigils", "A", "dealer: D"), "D seals, A antes, D antes"),
        ([*headers("sigils", "A", "dealer: D"), f"D seals {'0' * 20}"], "A antes, D antes"),
        ([*headers("sigils", "A", "dealer: D"), "A reveals 1"], ""),
        ([*headers("sigils", "A", "dealer: D"), "A ends"], ""),
        ([*headers("kings-ascent", "AB"), "A rolls 1 2 3"], "B rolls"),
        (headers("queens-ascent", "AB"), "A holds, B holds"),
    ],
)
def test_what_may_be_written_though_the_game_does_not_wait_for_it(lines, possible):
    log, events = log_for(lines)
    for line in events:
        feed(log, line)
    assert ", ".join(map(" ".join, log.game.also_possible())) == possible
