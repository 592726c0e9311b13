"""What the bot of Morris plays, and when it agrees to a draw."""

import pytest

from tavern_cli.core.rules.sides import BLACK, WHITE
from tavern_cli.games.morris import bot
from tavern_cli.games.morris.game import MorrisView
from tavern_cli.games.morris.notation import read_move, read_points
from tavern_cli.games.morris.play import Game, Setup
from tavern_cli.games.morris.record import KIND
from tavern_cli.games.morris.rules import Move, Variant
from tavern_cli.games.morris.tables.distances.tablebase import build_and_keep, up_to
from tests.hinting import Ticks, hinted, in_a_line
from tests.tables import table

pytestmark = pytest.mark.usefixtures("no_tables")
GAME = "game: morris; players: A, B"
MILLS = f"{GAME}; A a1; B a7; A d1; B d7; A b2; B c5; A f6; B e3; A c3; B d5"
FOUR_TO_THREE, EVEN = "a1 d1 g4 b6 v a7 c4 f2", "a4 d3 d2 v d1 b2 a1"
LOST = "the game is lost to best play, but this resists best"
FOUR_EACH, ONE_DOWN = "a1 d2 f4 b6 v a7 c4 e5 g1", "a1 d3 e5 g7 v b2 b6 f2 f6 d2 d6"


def hint_at(stones, ticks, seat="A", offered="", plies=20, left=()):
    """A is White, and to move. The moves in `left` have been made from here before."""
    white, black = map(read_points, stones.split(" v "))
    play = Game(Setup({WHITE: white, BLACK: black}, {WHITE: 0, BLACK: 0}), Variant())
    recent = tuple((play.position.after(read_move(move)), BLACK) for move in left)
    due, sides = frozenset([Move] * (seat == "A")), {"A": WHITE, "B": BLACK}
    view = MorrisView(seat, due, sides, 0, play, plies, recent, offered)
    return in_a_line(bot.hint(view, Ticks(ticks)), KIND.notation)


@table(f"""
    A with 400 ticks in {GAME}
        plays b4 (proved): it keeps the draw that best play gives
    A with 400 ticks in {GAME}; A b2; B a4; A b6; B b4
        plays c4 (estimate): the game is lost to best play, but this resists best
    B with 400 ticks in {GAME}; A b2; B a4; A b6; B b4; A c5
        plays c4xb2 (proved): it keeps a forced win
    A with 0 ticks in {MILLS}
        plays g1xa7 (estimate): it looks best 1 ply ahead
    A with 30 ticks in {MILLS}
        plays g1xd5 (estimate): it looks best 1 ply ahead
    A with 200 ticks in {MILLS}
        plays b6 (estimate): it looks best 7 plies ahead
""")
def test_the_book_and_then_the_search_choose_a_placement(question, answer):
    assert hinted(question) == answer


@pytest.mark.parametrize(
    ("stones", "ticks", "said"),
    [
        (FOUR_TO_THREE, 300, "plays g4-g1xa7 (proved): it wins in 1 ply"),
        ("a1 d2 f4 v a7 c4 e5", 300, "plays a1-f2 (proved): it wins in 3 plies"),
        ("a1 d2 f4 v a7 d7 b6", 300, f"plays a1-g7 (estimate): {LOST}"),
        (FOUR_EACH, 100, "plays a1-a4 (estimate): it looks best 7 plies ahead"),
    ],
)
def test_only_a_win_that_is_seen_is_called_proved(stones, ticks, said):
    assert hint_at(stones, ticks) == said


def test_a_draw_is_taken_only_if_playing_on_promises_no_more():
    accepts = "accepts draw (estimate): playing on promises no more"
    declines = "nothing (exact): the game is worth playing on, so the draw is declined"
    assert hint_at(ONE_DOWN, 100, offered="A") == accepts
    assert hint_at(ONE_DOWN, 100, "B", offered="B") == declines
    assert hint_at(FOUR_TO_THREE, 100, "B", offered="B") == accepts
    assert hint_at(FOUR_TO_THREE, 100, offered="A").startswith("plays")
    assert hint_at(FOUR_EACH, 100, offered="A", plies=199).startswith("plays")
    endless = "accepts draw (estimate): neither is getting anywhere"
    assert hint_at(FOUR_EACH, 100, offered="A", plies=200) == endless


def test_an_ending_that_the_tables_know_is_played_by_them_and_a_dead_one_is_drawn():
    assert hint_at(EVEN, 300, offered="A").startswith("plays")
    build_and_keep(up_to(6), Variant(), Ticks())
    assert hint_at(EVEN, 300) == "plays d3-g1 (proved): it keeps the draw that best play gives"
    assert hint_at(EVEN, 300, offered="A").startswith("accepts")


def test_the_side_that_is_ahead_does_not_repeat_itself():
    ahead = " v ".join(reversed(ONE_DOWN.split(" v ")))
    first = hint_at(ahead, 200).split()[1]
    assert hint_at(ahead, 200, left=[first]).split()[1] != first
