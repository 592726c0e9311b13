"""The numbers in a list of moves. They are no moves, but show where one is lost."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from tavern_cli.core.clock import check_deadline
from tavern_cli.core.prose import count
from tavern_cli.core.refusals import Unreadable

_MEND = "Add any move that is lost; if none is, take the numbers out."


def check_numbering(text: str, number: re.Pattern[str], count_moves: Callable[[str], int]) -> None:
    """The two groups of `number` are its digits and its dots: `3...` stands for a first move."""
    _, *parts = number.split(text)
    turns: list[list[int]] = []  # each number, and how many moves it has
    for digits, dots, moves in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        check_deadline()
        if not turns or turns[-1][0] != int(digits):
            turns.append([int(digits), int(len(dots) > 2)])
        turns[-1][1] += count_moves(moves)
    for (before, _), (after, _) in pairwise(turns):
        if after == 1 < before:
            raise Unreadable(f"The numbers start again after {before}; give one game at a time.")
        if after != before + 1:
            raise Unreadable(f"Move {after} follows move {before}. {_MEND}")
    lengths = Counter(length for _, length in turns[:-1])
    usual = max((2, 1), key=lambda length: lengths[length])
    for turn, length in turns[:-1]:  # whoever wrote them may have stopped numbering
        if length != usual:
            raise Unreadable(f"Number {turn} has {count(length, 'move')}, not {usual}. {_MEND}")


def check_first_number(text: str, number: re.Pattern[str]) -> None:
    """For a game from the empty board, whose start may have been cut off."""
    if (first := number.match(text.lstrip())) and int(first[1]) > 1:
        raise Unreadable(f"The game starts at move {first[1]}. {_MEND}")
