"""Scores, which order positions as the side to move likes them.

A win is WIN - plies, a loss the negative of that, and a draw 0. A guess lies within `DECIDED`.
"""

from tavern_cli.core.native.kernel import inlined

WIN = 10_000
DECIDED = WIN - 2000
ANY_WIN, NO_LOSS = 1, 0
LEAST, MOST = 2 - WIN, WIN - 1  # while the game is not over


def score_of(entry: int) -> int:
    """The score that a table's entry stands for."""
    plies = entry - 1
    return 0 if entry == 0 else WIN - plies if plies % 2 else plies - WIN


def plies_of(score: int) -> int | None:
    return WIN - abs(score) if score else None


@inlined
def before(score: int) -> int:
    """The score of the move that led to a position."""
    return -score + (score > DECIDED) - (score < -DECIDED)


@inlined
def after(score: int) -> int:
    """The score of the position that a move leads to, for the side then to move."""
    return -score - (score > DECIDED) + (score < -DECIDED)
