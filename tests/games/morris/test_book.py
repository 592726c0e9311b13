import random

import pytest

from tavern_cli.games.morris.board import POINTS, SYMMETRIES, as_set, points_of
from tavern_cli.games.morris.rules import Position, Result, Variant, legal_moves
from tavern_cli.games.morris.tables.results import book
from tests.asking import ask, shell
from tests.games.morris.test_solver import random_position

pytestmark = pytest.mark.usefixtures("no_tables")
AT_PLY_8 = "d2 d6 f4 b4 a1 g7 c3 e5"
each_book = pytest.mark.parametrize("variant", [Variant(True), Variant(False)], ids=["may", "must"])


def best_of(results):
    """The result for a mover whose moves leave the other side with these."""
    results = set(results)
    return next((r.opposite for r in (Result.LOSS, Result.DRAW) if r in results), Result.LOSS)


def sample(chance, ply):
    """Mostly with every stone still on the board, as in play."""
    hands = book.hands_at(ply)
    placed = [9 - hand if chance.random() < 0.8 else chance.randint(0, 9 - hand) for hand in hands]
    return random_position(chance, *placed, *hands)


@each_book
def test_each_result_is_the_best_of_its_children(variant):
    chance, opening, seen = random.Random(1), book.Book(variant), set()
    for ply in range(book.LAST_PLY):
        for _ in range(1 + 20 * ply):
            position = sample(chance, ply)
            children = map(position.after, legal_moves(position, variant))
            assert opening.result(position) is best_of(map(opening.result, children))
            seen.add(opening.result(position))
    assert seen == set(Result) and book.path_of(variant).stat().st_size < 2_000_000


@each_book
def test_symmetric_positions_agree(variant):
    chance, opening = random.Random(2), book.Book(variant)
    for _ in range(60):
        mover, waiting, *hands = sample(chance, book.LAST_PLY)
        turned = (
            Position(*(as_set(to[p] for p in points_of(side)) for side in (mover, waiting)), *hands)
            for to in SYMMETRIES
        )
        assert len({*map(opening.result, turned)}) == 1


def test_the_game_is_a_draw_and_says_so_without_a_build(no_tables, monkeypatch):
    assert len(ask("morris solve --result")["good_moves"]) == len(POINTS)
    solved = ask("morris solve d2 d6")
    assert (solved["result"], solved["plies"], len(solved["line"])) == ("draw", None, 6)
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    settled = shell("morris settle d2 d6 --json")
    assert '"winner": "draw"' in settled.stdout and "numpy" not in settled.stderr
    assert not no_tables.exists()


def test_the_last_ply_has_a_result_but_no_move():
    assert ask(f"morris settle {AT_PLY_8}")["move"] is None
    message = ask(f"morris solve {AT_PLY_8} --result", 3)["summary"]
    assert "for the side to move" in message and "`tavern cache build morris`" in message


def test_a_review_names_each_mistake_and_every_better_move():
    moves = ["b2", "a4", "b6", "b4", "c5", "d2", "g7", "e3"]
    review = ask(["morris", "review", *moves])
    assert review["results"] == [ask(["morris", "settle", *moves[:n]])["winner"] for n in range(9)]
    changes = [ply for ply in range(1, 9) if review["results"][ply - 1] != review["results"][ply]]
    assert [mistake["ply"] for mistake in review["mistakes"]] == changes != []
    for mistake in review["mistakes"]:
        earlier = moves[: mistake["ply"] - 1]
        assert mistake["better"] == [
            move
            for move in ask(["morris", "moves", *earlier])["moves"]
            if ask(["morris", "settle", *earlier, move])["winner"] == mistake["before"]
        ]


def test_an_abandoned_opening_is_decided_with_a_try_and_its_reply():
    record = "game: morris\nplayers: Ann, Bob\nstake: 2\n{}\nabandoned"
    lost = "Ann plays b2\nBob plays a4\nAnn plays b6\nBob plays b4"
    answer = ask("replay -", input=record.format(lost))
    assert (answer["winners"], answer["move"], len(answer["best_line"])) == (["Bob"], None, 2)


@pytest.mark.parametrize(
    ("question", "advice"),
    [
        (f"settle {AT_PLY_8} a7 --rule removal=must", "build morris --rule removal=must`"),
        ("settle d2 d6 --rule double-mill=two", "`tavern cache build morris`"),
        (f"settle {AT_PLY_8} a7", "GB of disk"),
        (f"review {AT_PLY_8} a7", "`tavern cache build morris`"),
        ("settle --white a1,d2,f4,b4,c5,e3,g7 --black a7,d6,f6,b2,c3,e5", "--results --stones 13`"),
    ],
)
def test_what_the_book_cannot_prove_is_never_guessed_or_built(question, advice, no_tables):
    assert advice in ask(f"morris {question} --time-limit 0.3", 3)["summary"]
    assert not no_tables.exists()
