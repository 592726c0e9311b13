"""The strengths of many poker hands at once, the same as `poker.strength` gives one at a time.

A hand is a set of bits: sixteen for each suit, one for each height. The two jokers have the spare
lowest bits of the first two suits. So two hands are joined by `|`.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np

from tavern_cli.core.reading.cards import JOKER, SUITS, Card
from . import poker
from .poker import HAND, HEIGHTS

Array = np.ndarray[Any, Any]
JOKER_BITS = 1, 1 << 16
BOTH_JOKERS = sum(JOKER_BITS)
DECK = np.array([*JOKER_BITS, *(1 << 16 * s + h for h in reversed(HEIGHTS) for s in range(4))])
"""Every card, from the lowest: the jokers, then the twos, and so on."""
_ALL = sum(1 << height for height in HEIGHTS)


class Numbering:
    """Turns cards into bits. Each joker that it meets gets a bit of its own."""

    def __init__(self) -> None:
        self._jokers = iter(JOKER_BITS)

    def __call__(self, cards: Iterable[Card]) -> Array:
        places = (c != JOKER and 16 * SUITS.index(c.suit) + poker.height(c) for c in cards)
        return np.array([1 << at if at else next(self._jokers) for at in places], np.int64)


def jokers_in(hands: Array) -> Array:
    return np.asarray(np.bitwise_count(hands & BOTH_JOKERS))


def heights(cards: Array, wild: bool) -> Array:
    """Of single cards. A wild joker is above the ace, and a blank one below the two."""
    return np.where(cards & BOTH_JOKERS, 15 * wild, np.bitwise_count(cards - 1) % 16)


def suits(cards: Array, suit: str, wild: bool) -> Array:
    """Whether each single card is of a suit, as a wild joker is of any. No card is of suit ""."""
    of_the_suit = _ALL << 16 * SUITS.index(suit) | BOTH_JOKERS * wild if suit else 0
    return np.asarray(cards & of_the_suit > 0)


def strengths(hands: Array, wild: bool) -> Array:
    highest, runs, flushes = _tables()
    c, d, h, s = suits = [(hands >> 16 * i & _ALL).astype(np.int32) for i in range(len(SUITS))]
    held, pairs = c | d | h | s, c & d | h & s | (c | d) & (h | s)
    at_least = [held, pairs, c & d & (h | s) | h & s & (c | d), c & d & h & s, 0 * held]
    wilds = jokers_in(hands).astype(np.int32) if wild else 0
    sets: list[Any] = at_least
    for jokers in range(1, 3 if wild else 0):  # each makes every set one larger
        sets = [np.where(wilds >= jokers, a, b) for a, b in zip([_ALL, *sets], sets, strict=False)]
    pair, three, four, five = (highest[each] >> 16 for each in sets[1:])
    second, filler = highest[pairs & ~(1 << pair)] >> 16, highest[pairs & ~(1 << three)] >> 16

    def made(kind: int, is_made: Array, digits: Array, used: Array, kickers: int) -> Array:
        rest = highest[held & ~used] >> 4 * (HAND - kickers)
        return np.asarray((kind << 4 * HAND | digits | rest) * (is_made > 0))

    high_card = highest[sets[0] & (held | 1 << poker.HIGH_ACE)] * (pair == 0)
    best = np.maximum(high_card, runs[wilds << 15 | held])
    for hand in (
        made(poker.PAIR, pair, pair * 0x11000, 1 << pair, 3),
        made(poker.TWO_PAIR, second, pair * 0x11000 + second * 0x110, 1 << pair | 1 << second, 1),
        made(poker.THREE, three, three * 0x11100, 1 << three, 2),
        made(poker.FOUR, four, four * 0x11110, 1 << four, 1),
        (poker.FULL_HOUSE << 4 * HAND | three * 0x11100 + filler * 0x11) * (three * filler > 0),
        (poker.FIVE << 4 * HAND | five * 0x11111) * (five > 0),
        *(flushes[wilds << 15 | suit] for suit in suits),
    ):
        np.maximum(best, hand, out=best)
    return np.asarray(best)


@cache
def _tables() -> tuple[Array, Array, Array]:
    """By a set of heights: its five highest; and by wild jokers too, its straight and its flush."""
    sets = np.arange(1 << 15, dtype=np.int32) & _ALL
    highest, found = 0 * sets, 0 * sets
    for height in HEIGHTS:
        counts = (sets >> height & 1) * (found < HAND)
        highest += counts * height << 4 * (HAND - 1 - found).clip(0)
        found += counts
    runs, flushes, filled = [], [], sets
    for wilds in range(len(JOKER_BITS) + 1):
        run = 0 * sets
        for top in reversed(HEIGHTS[:10]):
            heights = range(top, top - HAND, -1)
            needed = sum(1 << (h if h > 1 else poker.HIGH_ACE) for h in heights)
            run[np.bitwise_count(needed & ~sets) <= wilds] = top * 0x11111 - 0x01234
        runs.append((poker.STRAIGHT << 4 * HAND | run) * (run > 0))
        flush = (poker.FLUSH << 4 * HAND | highest[filled]) * (np.bitwise_count(filled) >= HAND)
        flushes.append(np.where(run, poker.STRAIGHT_FLUSH << 4 * HAND | run, flush))
        filled = (filled | 1 << (highest[_ALL & ~filled] >> 16)) & _ALL
    return highest, np.concatenate(runs).astype(np.int32), np.concatenate(flushes).astype(np.int32)
