import random
from contextlib import suppress

import pytest

from tavern_cli.cli.commands.nights import settings_for
from tavern_cli.cli.input.session import Session
from tavern_cli.core.refusals import Illegal
from tavern_cli.night.record import Record
from tests.random_games import GAMES, headers


def record_of(lines):
    settings = settings_for(Session(None), (), None, None)
    return Record(settings, [("", "\n".join(lines))], is_live=True)


def headers_and_events(game, seed):
    written = GAMES[game](random.Random(seed))[0]
    return [line for line in written if ":" in line], [line for line in written if ":" not in line]


def standing(record):
    log = record.log
    return log.course.is_over, log.outcome, log.game.turns(), [*log.course.facts], log.disputes()


@pytest.mark.parametrize("game", GAMES)
def test_refused_lines_and_undos_leave_no_trace(game):
    chance, (top, events) = random.Random(game), headers_and_events(game, game)
    straight, winding = record_of(top), record_of(top)
    for line in events:
        for stray in chance.choices(events, k=3):
            with suppress(Illegal):
                winding.append([stray])
                winding.log.disputes()
                winding.undo_to(len(straight.written))
            assert standing(winding) == standing(straight)
        straight.append([line])
        winding.append([line])
    assert winding.log.outcome and standing(winding) == standing(record_of(winding.written))


def test_a_game_may_be_settled_without_being_over():
    record, states = record_of(headers("kings-ascent", "AB")), []
    for text in ("A shows 3", "B plays 4", "A calls higher", "B shows 5"):
        record.append([text])
        states.append((record.log.course.is_over, record.log.outcome is not None))
    assert states == [(False, False), (False, False), (False, True), (False, False)]


def test_a_game_that_is_over_takes_nothing_more_until_an_undo():
    record = record_of([*headers("hex", "AB"), "A resigns"])
    with pytest.raises(Illegal, match="already over"):
        record.append(["A plays a1"])
    assert record.log.outcome.winners == ("B",)
    record.undo_to(2)
    record.append(["A plays a1"])
    assert not record.log.course.is_over


@pytest.mark.parametrize("game", ["threes", "sigils", "captain"])
def test_where_rules_do_not_steer_play_no_action_reads_them(game, monkeypatch):
    for seed in range(8):
        top, events = headers_and_events(game, seed)
        record = record_of(top)
        begin = record.log.begin
        blind = begin.kind.start(begin.seats, begin.headers, object())
        for line in events:
            (move,) = record.reader.said(record.line(line), in_a_game=True)
            blind.push(move.seat, move.action)
            record.append([line])
        assert blind.turns() == record.log.game.turns()
        by_the_short_cut = record.log.disputes()
        with monkeypatch.context() as patch:
            patch.setattr(type(blind), "rules_steer_play", True)
            assert record.log.disputes() == by_the_short_cut


@pytest.mark.parametrize(
    ("lines", "possible"),
    [
        (headers("threes", "AB"), "A Ante, B Ante"),
        ([*headers("threes", "AB"), "A rolls 12345"], ""),
        ([*headers("threes", "AB"), "A rolls 12345 keeps 1", "B rolls 12345 keeps 1"], ""),
        (headers("sigils", "A", "dealer: D"), "D Seal, A Ante, D Ante"),
        ([*headers("sigils", "A", "dealer: D"), f"D seals {'0' * 20}"], "A Ante, D Ante"),
        ([*headers("sigils", "A", "dealer: D"), "A reveals 1"], ""),
        ([*headers("sigils", "A", "dealer: D"), "A ends"], ""),
        ([*headers("kings-ascent", "AB"), "A rolls 1 2 3"], "B Hold"),
        (headers("queens-ascent", "ABC", "challenge: free"), "A Challenge, A Hold, B Hold, C Hold"),
    ],
)
def test_what_may_be_written_though_the_game_does_not_wait_for_it(lines, possible):
    turns = (turn for turn in record_of(lines).log.game.turns() if not turn.is_awaited)
    assert ", ".join(f"{turn.seat} {turn.kinds[0].__name__}" for turn in turns) == possible
