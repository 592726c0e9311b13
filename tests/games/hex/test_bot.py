"""What the bot of Hex plays, with all the time that it needs, with a little, and with none."""

import pytest

from tavern_cli.core.refusals import NoSolver
from tavern_cli.games.hex import bot
from tests.hinting import hinted
from tests.tables import table

GAME = "game: hex; players: A, B"
SWAPS = f"{GAME}; rule: swap=on"


@table(f"""
    A in {GAME}; size: 3
        plays a3 (proved): it wins by force
    A in {GAME}; size: 3; A b2; B a1; A b1; B c1
        plays b3 (proved): it joins the sides
    B in {GAME}; size: 3; A a1; B a2; A c3; B b2; A a3
        plays c1 (proved): it joins the sides
    B in {GAME}; size: 5; A c3
        plays c2 (estimate): the game is lost to best play, but this stands in its way
    B in {GAME}; size: 4; A a1
        plays b3 (proved): it wins by force
""")
def test_a_proof_is_followed_and_a_lost_game_is_resisted(question, answer):
    assert hinted(question) == answer


def test_without_the_solvers_it_goes_by_the_currents(monkeypatch):
    def missing(*_):
        raise NoSolver("They are not built.")

    monkeypatch.setattr(bot, "prover_for", missing)
    busiest = "(estimate): most of both sides' ways across run through it"
    assert hinted(f"B in {GAME}; size: 5; A c2; B a1; A c3") == f"plays c4 {busiest}"
    assert hinted(f"A in {GAME}; size: 5; A a1; B b3; A e5; B c3") == f"plays d3 {busiest}"
    assert hinted(f"B in {SWAPS}; size: 5; A a1").startswith("plays")


@table(f"""
    A in {SWAPS}; size: 11
        plays k4 (estimate): a stronger first stone would be swapped
    A in {SWAPS}; size: 1
        plays a1 (proved): it joins the sides
    A in {SWAPS}; size: 2x3
        plays b1 (estimate): the game is lost to best play, but this stands in its way
    B in {SWAPS}; size: 3; A b2
        swaps (proved): the first stone wins by force
    B in {SWAPS}; size: 3; A a1
        plays b2 (proved): it wins by force
    B with 2 ticks in {SWAPS}; size: 11; A f6
        swaps (estimate): a first stone so near the centre is strong
""")
def test_the_swap_is_taken_and_allowed_for(question, answer):
    assert hinted(question) == answer


@pytest.mark.parametrize(("ticks", "positions"), [(0, 32), (12, 384), (40, 1280)])
def test_the_search_takes_all_the_time_that_it_is_given(ticks, positions):
    hint = hinted(f"A with {ticks} ticks in {GAME}; size: 11; A c9; B f3")
    assert hint.endswith(f"(estimate): it looks best, over {positions:,} positions")


@pytest.mark.parametrize("size", [13, 19])
def test_a_large_board_is_searched_too_and_is_not_opened_in_a_corner(size):
    _, cell, reason = hinted(f"A with 8 ticks in {GAME}; size: {size}").split(" ", 2)
    assert "it looks best" in reason and 1 < int(cell[1:]) < size
