import io
import random
from contextlib import closing
from functools import cache

import numpy as np
import pytest

from tavern_cli import run
from tavern_cli.core.clock import Clock
from tavern_cli.core.refusals import OutOfReach
from tavern_cli.core.rules.sides import BLACK, WHITE
from tavern_cli.games.morris.board import NAMES, POINTS, SYMMETRIES, as_set, points_of
from tavern_cli.games.morris.play import Game, Setup
from tavern_cli.games.morris.rules import Position, Variant, has_lost, legal_moves
from tavern_cli.games.morris.scores import WIN, score_of
from tavern_cli.games.morris.solver import solve
from tavern_cli.games.morris.tables.block_file import BlockFile
from tavern_cli.games.morris.tables.distances.indexing import BLOCK, LOW, Material, read_entry
from tavern_cli.games.morris.tables.distances.tablebase import Tablebase
from tavern_cli.games.morris.tables.store import TableStore
from tavern_cli.games.morris.tables.workers import Workers
from tests.asking import ask
from tests.games.morris.sections import rows_and_entries


def backed_up(score):
    """What a move is worth, given the score of the position after it."""
    return -score + (score > 0) - (score < 0)


@pytest.fixture
def tablebase(request):
    with closing(TableStore(getattr(request, "param", True), Clock())) as store:
        yield Tablebase(store, Clock())


def random_position(chance, movers, waiting, *hands):
    points = chance.sample(POINTS, movers + waiting)
    return Position(as_set(points[:movers]), as_set(points[movers:]), *hands)


def game_at(position):
    stones = {WHITE: list(points_of(position.mover)), BLACK: list(points_of(position.waiting))}
    return Game(
        Setup(stones, {WHITE: position.mover_hand, BLACK: position.waiting_hand}), Variant()
    )


def test_the_totals_of_three_against_three(tablebase):
    tablebase.build([Material(3, 3)])
    rows, entries = rows_and_entries(tablebase.store.get(Material(3, 3)))
    copies = [len({as_set(to[p] for p in points_of(row)) for to in SYMMETRIES}) for row in rows]
    by_entry = np.bincount(entries.ravel(), np.repeat(copies, Material(3, 3).columns))
    assert (by_entry[2::2].sum(), by_entry[1::2].sum(), by_entry[0]) == (2_232_160, 455_648, 4_112)
    assert len(by_entry[::2]) * 2 - 3 == 25  # the longest win


@pytest.mark.parametrize("tablebase", [False, True], indirect=True, ids=["must", "may"])
@pytest.mark.parametrize(
    "material", [(3, 3), (4, 3), (3, 4), (4, 4), (5, 3), (3, 5), (5, 4), (4, 5)], ids=str
)
def test_each_entry_is_the_best_of_its_children(tablebase, material):
    def score(position):
        return -WIN if has_lost(position) else score_of(tablebase.entry(position, build=True))

    chance, variant = random.Random(str(material)), Variant(tablebase.store.may_decline)
    for _ in range(60):
        position = random_position(chance, *material)
        for _ in range(3):  # best play leads to the long wins, which are rare at random
            children = [position.after(move) for move in legal_moves(position, variant)]
            if children:
                best = max(children, key=lambda child: backed_up(score(child)))
                assert score(position) == backed_up(score(best))
                position = best


def test_a_distance_past_255_plies_is_stored_whole(tablebase):
    tablebase.build([Material(3, 3)])
    from tavern_cli.games.morris.tables.distances.builder import Builder, table_parts

    def opened(material, parts):
        return BlockFile(io.BytesIO(b"".join(parts)), material.identity(False), BLOCK)

    size = tablebase.store.get(material := Material(3, 3)).lengths[LOW]
    long_wins = opened(material, table_parts(material, False, np.full(size, 301, np.uint16)))
    assert read_entry(long_wins, 0b111, 0b111000) == 301

    # Now a side of three that takes a stone from four wins, but only after 301 plies.
    with Workers(Clock()) as workers:
        builder = Builder(False, workers)
        built = dict(builder.solve(Material(4, 3), lambda _, read: read(long_wins), lambda _: None))
    mover, waiting = (as_set(map(NAMES.index, s.split())) for s in ("a1 d1 c5", "a7 b4 e3 f6"))
    assert read_entry(opened(Material(3, 4), built[Material(3, 4)]), mover, waiting) == 302


def forced(position, plies):
    """The plain search: the score if the game ends within `plies` by force, or else 0."""
    if has_lost(position):
        return -WIN
    if plies == 0:
        return 0
    return max(
        backed_up(remembered(position.after(m), plies - 1))
        for m in legal_moves(position, Variant())
    )


remembered = cache(forced)


def test_the_forward_search_agrees_with_plain_search(no_tables):
    chance, found = random.Random(3), 0
    while found < 12:
        position = random_position(
            chance, *chance.choice([(2, 2, 2, 1), (3, 2, 1, 1), (8, 8, 1, 1)])
        )
        if score := forced(position, 3):
            found += 1
            solution, moves = solve(game_at(position), Clock(20)), legal_moves(position, Variant())
            best = {m for m in moves if backed_up(forced(position.after(m), 2)) == score}
            assert (solution.score, set(solution.best_moves)) == (score, best)


def test_a_best_line_is_legal_and_ends_the_game_on_time():
    position = "--white a7,f2,g4 --black a1,d1,d7"
    answer = ask(f"morris solve {position}")
    assert (answer["result"], answer["plies"], len(answer["line"])) == ("win", 25, 25)
    assert ask(f"morris validate {position} {' '.join(answer['line'])}")["winner"] == "white"
    assert ask(f"morris settle {position} --pot 4")["payouts"] == {"white": 4, "black": 0}


def test_the_last_placement_searches_into_the_tables(no_tables, monkeypatch):
    position = "--white d2,e4 --white-hand 1 --black a1,b6,f4"
    with monkeypatch.context() as patched:
        patched.setattr("tavern_cli.games.morris.solver._SHORT", 50)
        assert "cache build morris --stones 6" in ask(f"morris solve {position}", 3)["summary"]
    ask("morris solve --white a7,f2,g4 --black a1,d1,d7")
    replies = [ask(f"morris solve {position} {m}") for m in NAMES if m not in position]
    plies = min((r["plies"] for r in replies if r["result"] == "loss"), default=None)
    answer = ask(f"morris solve {position}")
    assert (answer["result"] == "win") == (plies is not None)
    assert plies is None or answer["plies"] == plies + 1


def test_a_third_repetition_saves_a_lost_game():
    shuffle = "a1-a4 g7-g4 a4-a1 g4-g7 " + "a1-a4 g7-g4 a4-a1"
    game = f"morris solve --white a1,d3,d2 --black g7,c4,e3 {shuffle}"
    assert ask(game)["result"] == "loss"
    saved = ask(f"{game} --rule repetition=draw")
    assert (saved["result"], "g4-g7" in saved["best_moves"]) == ("draw", True)


@pytest.mark.parametrize(("limit", "searched"), [("", "50"), ("--time-limit 60", "200")])
def test_without_tables_the_search_is_short_unless_time_is_given(
    no_tables, monkeypatch, limit, searched
):
    monkeypatch.setattr("tavern_cli.games.morris.solver._SHORT", 50)
    monkeypatch.setattr("tavern_cli.games.morris.solver.MOST_POSITIONS", 200)
    moves = "d2 d6 f4 b4 f2 f6 b2xb4 b6xf4 g4 a4 e3 c5"
    plays = [f"{'AB'[ply % 2]} plays {move}" for ply, move in enumerate(moves.split())]
    record = "\n".join(["game: morris", "players: A, B", *plays, "abandoned"])
    replayed = run(["replay", "-", *limit.split()], input=record).text
    for said in ask(f"morris settle {moves} {limit}", 3)["summary"], " ".join(replayed.split()):
        assert f"No proof among {searched} positions. `tavern cache build morris" in said
        assert ("With --time-limit" in said) == (not limit)


@pytest.mark.parametrize("wanted", ["", "--result"])
def test_a_search_that_reaches_its_depth_has_no_proof(wanted, monkeypatch, no_tables):
    monkeypatch.setattr("tavern_cli.games.morris.prover._DEEPEST", 3)
    opening = "d2 d6 f4 b4 f2 f6 b2xf6 a1 g7 d7"
    assert ask(f"morris solve {opening} {wanted}", 3)["error"]["code"] == "size"


def test_a_distance_too_long_for_its_bits_stops_the_build(monkeypatch, no_tables):
    monkeypatch.setattr("tavern_cli.games.morris.tables.distances.builder.LONGEST", 5)
    with pytest.raises(OutOfReach, match="3 v 3 has a win of over 5 plies"):
        Tablebase(TableStore(False, Clock()), Clock()).build([Material(3, 3)])


def test_a_mill_that_takes_nothing_can_turn_a_draw_into_a_win():
    position = "--white a1,g7,a4,d5,f6,d6 --black f4,g1,b6,e3"
    assert ask(f"morris settle {position} --pot 10")["payouts"] == {"white": 10, "black": 0}
    solved = ask(f"morris solve {position}")
    assert (solved["plies"], solved["best_moves"]) == (7, ["g7-d7x-"])
