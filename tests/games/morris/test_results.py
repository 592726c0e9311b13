"""The result tables. They are all tested here, so that their kernels are compiled only once."""

import json
import random
import shutil
import time
from contextlib import closing
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from tavern_cli.core.clock import Clock
from tavern_cli.games.morris.board import NAMES, POINTS, SYMMETRIES, as_set, points_of
from tavern_cli.games.morris.rules import Position, Result, Variant, has_lost, legal_moves
from tavern_cli.games.morris.tables.distances.tablebase import Tablebase, up_to
from tavern_cli.games.morris.tables.results.book import hands_at
from tavern_cli.games.morris.tables.results.layout import locate
from tavern_cli.games.morris.tables.results.tables import ResultTables
from tavern_cli.games.morris.tables.store import TableStore, table_folder
from tavern_cli.games.morris.tables.workers import Workers
from tests.asking import ask, press_ctrl_c, shell, start
from tests.games.morris.sections import rows_and_entries
from tests.games.morris.test_book import best_of
from tests.games.morris.test_solver import random_position

THREES = "--white a7,f2,g4 --black a1,d1,d7"
MAY, MUST, TWO = Variant(), Variant(may_decline=False), Variant(most_taken=2)


@pytest.fixture
def variant():
    return Variant()


@pytest.fixture
def store(variant):
    with closing(TableStore(variant.may_decline, Clock())) as store:
        yield store


@pytest.fixture
def tables(store, variant):
    tables = ResultTables(store, variant, Clock())
    tables.build(8)
    return tables


@pytest.fixture
def small_tables(tables, request):
    """A cache with nothing but the results of up to 8 stones."""
    built = [table_folder() / f"results{stones}-may.table" for stones in (6, 7, 8)]
    folder = request.getfixturevalue("no_tables")
    folder.mkdir()
    for path in built:
        shutil.copy(path, folder)
    return folder


def bit(plane, row, colouring):
    return plane[row, colouring >> 3] >> (colouring & 7) & 1


def every_position(material, rows):
    """The mover's and the waiting side's stones for each entry of a distance table, row by row."""
    movers = material.movers
    columns = np.array(sorted(combinations(range(24 - material.waiting), movers), key=as_set))
    for waiting in rows:
        free = np.array([1 << point for point in POINTS if not waiting >> point & 1])
        yield free[columns].sum(axis=1), waiting


@cache
def halves_turned():
    half = np.arange(1 << 12)[:, None] >> np.arange(12) & 1
    return (1 << np.array(SYMMETRIES).reshape(16, 2, 12)) @ half.T


def locate_all(movers, waiting, stones):
    low, high = halves_turned()[:, 0], halves_turned()[:, 1]
    turned = [low[:, side & 4095] | high[:, side >> 12] for side in (movers, np.array([waiting]))]
    name, attackers = divmod(((turned[0] | turned[1]) << 24 | turned[0]).min(axis=0), 1 << 24)
    colouring, rest = 0, name
    for variable in range(stones):
        colouring, rest = colouring | (attackers & rest & -rest > 0) << variable, rest & rest - 1
    return name, colouring


@pytest.mark.parametrize(("variant", "stones"), [(MAY, 8), (MUST, 7)])
def test_every_result_agrees_with_its_distance(tables, store, stones):
    Tablebase(store, Clock()).build(up_to(stones))
    for material in (way for ending in up_to(stones) for way in ending.both_ways):
        (rows, by_row), count = rows_and_entries(store.get(material)), sum(material)
        (wins, holds), names = tables.planes(count), tables.lookups.rows(count)
        for entry, (movers, waiting) in zip(by_row, every_position(material, rows), strict=True):
            name, colouring = locate_all(movers, waiting, count)
            row = np.searchsorted(names, name)
            assert (bit(wins, row, colouring) == (entry > 0) & (entry % 2 == 0)).all()
            assert (bit(holds, row, colouring ^ (1 << count) - 1) == (entry % 2 == 0)).all()


@pytest.mark.parametrize(("variant", "stones"), [(MAY, 10), (MUST, 9)])
def test_each_result_is_the_best_of_its_children(tables, variant, stones):
    tables.build(stones)
    chance, seen = random.Random(stones), set()
    for movers in [*range(3, stones - 2)] * 60:
        position = random_position(chance, movers, stones - movers)
        children = map(position.after, legal_moves(position, variant))
        assert tables.look_up(position) is best_of(map(tables.look_up, children))
        seen.add(tables.look_up(position))
    assert seen == set(Result)


@pytest.mark.parametrize("stones", [12, 15, 18])
def test_moves_on_long_rows_agree_with_the_rules(tables, stones):
    """These levels take too long to solve, so the moves are made into planes of random bits."""
    from tavern_cli.games.morris.tables.results.kernels.memory import QUIET
    from tavern_cli.games.morris.tables.results.kernels.sweeping import seed
    from tavern_cli.games.morris.tables.results.passes import Passes, Planes, colourings

    chance, noise = random.Random(stones), np.random.default_rng(stones)
    with Workers(Clock()) as workers:
        passes = Passes(stones, tables.lookups, workers)
        source, made = (Planes(passes.new_plane(), passes.new_plane()) for _ in range(2))
        passes.plan_slides()
        passes.point(source=source, target=made, seeds=made.holds)
        passes.mask(scope=colourings(stones, lambda attackers, _: attackers >= 0))
        passes.work["kind"] = QUIET
        checked = 0
        while checked < 6:
            row = chance.randrange(len(passes.rows))
            points = [*points_of(int(passes.rows[row]))]
            everyone = Position(as_set(points), 0)
            after = [everyone.after(move).waiting for move in legal_moves(everyone, MAY)]
            if any(
                len({as_set(to[p] for p in points_of(s)) for to in SYMMETRIES}) < 16 for s in after
            ):
                continue  # random bits would not agree in a symmetric row
            for child in np.searchsorted(passes.rows, [locate(s, 0)[0] for s in after]):
                for plane in source:
                    plane[child] = np.bitwise_or.reduce(
                        noise.integers(256, size=(3, plane.shape[1]))
                    )
            passes.run(lambda work, own, *_, row=row: seed(work, own, row, row + 1, 1), 1, 1)
            for _ in range(25):
                mover = as_set(chance.sample(points, stones // 2))
                position, flipped = Position(mover, everyone.mover ^ mover), (1 << stones) - 1
                quiet = [position.after(m) for m in legal_moves(position, MUST) if not m.takes]
                places = [locate(child.mover, child.waiting) for child in quiet]
                places = [(np.searchsorted(passes.rows, name), colours) for name, colours in places]
                own = sum((mover >> point & 1) << i for i, point in enumerate(points))
                assert bit(made.wins, row, own) == any(
                    not bit(source.holds, r, c ^ flipped) for r, c in places
                )
                assert bit(made.holds, row, own ^ flipped) == any(
                    not bit(source.wins, r, c) for r, c in places
                )
            checked += 1


def plain_search(tables, variant):
    @cache
    def result(position):
        if position.is_placed or has_lost(position):
            return tables.look_up(position)
        replies = set()
        for move in legal_moves(position, variant):
            replies.add(result(position.after(move)))
            if Result.LOSS in replies:
                break
        return best_of(replies)

    return result


@pytest.mark.parametrize("variant", [MAY, MUST, TWO])
def test_the_placing_search_agrees_with_plain_search(tables, variant):
    chance, plainly, seen = random.Random(4), plain_search(tables, variant), set()
    shapes = [(2, 2, 1, 1), (3, 3, 1, 1), (2, 2, 2, 1), (4, 3, 1, 0), (4, 3, 0, 1), (3, 3, 0, 1)]
    double_mill = Position(
        *(as_set(map(NAMES.index, s.split())) for s in ("a4 a7 d1 g1", "b2 d6 e3 f4")), 1, 0
    )
    tables.build(9)
    for position in [double_mill, *(random_position(chance, *shape) for shape in shapes * 5)]:
        seen.add(result := tables.result(position))
        assert result is plainly(position)
        if move := tables.a_good_move(position, result):
            assert plainly(position.after(move)) is result.opposite
        assert move or result is Result.LOSS
    assert len(seen) > 1
    assert (tables.result(double_mill) is Result.WIN) or variant != TWO


def test_the_search_goes_on_when_its_blocks_no_longer_fit(tables, store, monkeypatch):
    positions = [random_position(random.Random(seed), 2, 2, 2, 2) for seed in range(5)]
    roomy = [*map(tables.result, positions)]
    monkeypatch.setattr("tavern_cli.games.morris.tables.results.placing._SLOTS", 4)
    assert [*map(ResultTables(store, Variant(), Clock()).result, positions)] == roomy


@pytest.mark.parametrize("variant", [MAY, MUST])
def test_the_book_maker_agrees_with_the_search_in_a_game_of_four_stones_each(tables, variant):
    from tools.morris_book import layers

    chance, seen = random.Random(5), set()
    with Workers(Clock()) as workers:
        for ply, layer in layers(tables, variant, 4, workers):
            hands = hands_at(ply, 4)
            for _ in range(80):
                placed = [chance.randint(max(0, 3 - hand), 4 - hand) for hand in hands]
                position, stones = random_position(chance, *placed, *hands), sum(placed)
                name, colouring = locate(position.mover, position.waiting)
                row = np.searchsorted(tables.lookups.rows(stones), name)
                wins = bit(layer[stones].wins, row, colouring)
                holds = bit(layer[stones].holds, row, colouring ^ (1 << stones) - 1)
                seen.add(result := tables.result(position))
                assert (wins, holds) == (result is Result.WIN, result is not Result.LOSS)
    assert seen == set(Result)


def test_settle_solve_and_review_need_only_the_results(small_tables, monkeypatch):
    good = ask(f"morris solve {THREES} --result")
    assert (good["result"], "f2-g1" in good["good_moves"]) == ("win", True)
    assert ask(f"morris settle {THREES}")["move"] in good["good_moves"]
    lost = f"{THREES} f2-g1"
    assert ask(f"morris settle {lost}")["move"] is None
    assert (
        ask(f"morris solve {lost} --result")["good_moves"] == ask(f"morris moves {lost}")["moves"]
    )
    (mistake,) = ask(f"morris review {THREES} f2-e3")["mistakes"]
    assert (mistake["before"], mistake["better"]) == ("white", good["good_moves"])
    drawn = ask("morris solve --white a1,d2,c4,e5 --black b2,d5,g7,e3")
    assert (drawn["result"], len(drawn["line"])) == ("draw", 10)

    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    assert "numpy" not in shell(f"morris settle {THREES}").stderr
    assert len([*small_tables.iterdir()]) == 3


def test_the_distance_tables_give_the_same_good_moves(tables, no_tables):
    by_distances = ask(f"morris solve {THREES} --result")
    assert [path.name for path in no_tables.iterdir()] == ["3v3-may.table"]
    position = Position(*(as_set(map(NAMES.index, s.split())) for s in ("a7 f2 g4", "a1 d1 d7")))
    winning = [
        m for m in legal_moves(position, Variant()) if tables.keeps(position.after(m), Result.WIN)
    ]
    assert by_distances["good_moves"] == sorted(map(str, winning))


def test_without_a_distance_solve_states_the_result_and_names_the_flag(small_tables, monkeypatch):
    monkeypatch.setattr("tavern_cli.games.morris.solver._AMONG_RESULTS", 50)
    position = "--white a7,f2 --white-hand 1 --black a1,d1,d7"
    message = ask(f"morris solve {position}", 3)["summary"]
    result = ask(f"morris solve {position} --result")["result"]
    assert f"It is a {result}" in message and "--result" in message


def test_a_win_that_a_repetition_could_spoil_is_not_proved(small_tables, monkeypatch):
    monkeypatch.setattr("tavern_cli.games.morris.solver.ON_DEMAND", 0)
    monkeypatch.setattr("tavern_cli.games.morris.solver._AMONG_RESULTS", 50)
    game = "--white a1,d3,d2 --black g7,c4,e3 a1-a4 g7-g4 a4-a1 g4-g7 a1-a4 g7-g4 a4-a1"
    assert ask(f"morris settle {game}")["winner"] == "white"
    assert ask(f"morris settle {game} --rule repetition=draw")["winner"] == "draw"
    again = f"{THREES} f2-g1 a1-a4 g1-f2 a4-a1 --rule repetition=draw"
    assert "repetition could spoil" in ask(f"morris settle {again}", 3)["summary"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data[:22] + b"\x09" + data[23:],  # the version
        lambda data: data[:44] + b"\xff" * 4 + data[48:],  # a section's length
        lambda data: data[:2000] + bytes(len(data) - 2000),
    ],
)
def test_a_damaged_level_is_rebuilt(small_tables, damage):
    whole = (path := small_tables / "results6-may.table").read_bytes()
    path.write_bytes(damage(whole))
    answer = ask(f"morris settle {THREES}")
    assert (answer["winner"], path.read_bytes()) == ("white", whole)
    assert "damaged" in answer["notes"][0]


def test_a_build_says_its_cost_and_resumes_beside_another(small_tables):
    (small_tables / "results7-may.table").rename(small_tables / "results7-must.table")
    with start("cache build morris") as stopped:
        assert "GB of disk" in " ".join(stopped.stderr.readline().strip() for _ in range(2))
        while not (small_tables / "results7-may.table").exists():
            assert stopped.poll() is None
            time.sleep(0.05)
        press_ctrl_c(stopped)
        assert stopped.wait(30) == 130
    command = "cache build morris --results --stones 9"
    with start(command) as one, start(command) as two:
        assert (one.wait(), two.wait()) == (0, 0)
    levels = json.loads(shell("cache info --json").stdout)["results"]
    assert [(level["stones"], level["removal"]) for level in levels if not level["intact"]] == [
        (7, "must")
    ]
    assert len(levels) == 5 and json.loads(shell(f"{command} --json").stdout)["built"] == []
    shell("cache clear")
    assert not small_tables.exists()


def test_a_build_does_not_start_without_room(no_tables, monkeypatch):
    from tavern_cli.core.refusals import Unreadable
    from tavern_cli.games.morris.tables.results.tables import build_results

    monkeypatch.setattr(shutil, "disk_usage", lambda _: type("Usage", (), {"free": 10**9}))
    with pytest.raises(Unreadable, match=r"only 1\.0 GB is free"):
        build_results(18, Variant(), Clock())
    assert not no_tables.exists()
