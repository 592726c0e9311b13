"""The strength of the best poker hand among any cards, with or without wild jokers.

A strength is one integer that compares as hands do: the category, then the five ranks in the
order that decides, a hexadecimal digit each. Aces are 14 here, and a missing card is 0.

A hand is the better of what its ranks make and what any one suit makes. The odds count on that.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache, lru_cache

from tavern_cli.core.reading.cards import ACE, JOKER, KING, RANK_WORDS, SUITS, Card, plural


class Category(IntEnum):
    """A kind of poker hand, from the lowest up."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", "-")


HIGH_CARD, PAIR, TWO_PAIR, THREE, STRAIGHT, FLUSH, FULL_HOUSE, FOUR, STRAIGHT_FLUSH, FIVE = Category
HAND = 5
HIGH_ACE = 14
HEIGHTS = range(HIGH_ACE, 1, -1)
_RUNS = [[HIGH_ACE if h == 1 else h for h in range(top, top - HAND, -1)] for top in HEIGHTS[:10]]
_RUN_MASKS = [sum(1 << height for height in run) for run in _RUNS]


def height(card: Card) -> int:
    return HIGH_ACE if card.rank == ACE else card.rank


def strength(cards: Iterable[Card], wild: bool) -> int:
    heights, suits, jokers = [], dict.fromkeys(SUITS, 0), 0
    for card in cards:
        if card == JOKER:
            jokers += wild
        else:
            heights.append(height(card))
            suits[card.suit] |= 1 << heights[-1]
    best = by_ranks(tuple(sorted(heights, reverse=True)), jokers)
    return max(best, *[by_suit(suit, jokers) for suit in suits.values()])


def category(strength: int) -> Category:
    return Category(strength >> 4 * HAND)


def deciders(strength: int) -> list[int]:
    """The ranks of the five cards, in the order that decides; 0 for a missing one."""
    digits = [strength >> 4 * place & 15 for place in reversed(range(HAND))]
    return [HIGH_ACE if digit == 1 else digit for digit in digits]


@lru_cache(1 << 17)
def by_ranks(heights: tuple[int, ...], jokers: int) -> int:
    """The best hand without regard to suits. `heights` are sorted from the highest."""

    def highest(needed: int, wilds: int, but: int = 0) -> int:
        for candidate in HEIGHTS if wilds >= needed else heights:
            if candidate != but and heights.count(candidate) + wilds >= needed:
                return candidate
        return 0

    def with_kickers(kind: int, made: list[int]) -> int:
        return _encode(kind, made + [h for h in heights if h not in made])

    # No wild joker is ever left for a kicker: it would have made a larger set.
    for kind, size in ((FIVE, 5), (FOUR, 4)):
        if best := highest(size, jokers):
            return with_kickers(kind, [best] * size)
    three = highest(3, jokers)
    if three and (pair := highest(2, 0, but=three)):
        return _encode(FULL_HOUSE, [three] * 3 + [pair] * 2)
    if run := _best_run(sum(1 << h for h in set(heights)), jokers):
        return _encode(STRAIGHT, run)
    if three:
        return with_kickers(THREE, [three] * 3)
    if pair := highest(2, jokers):
        if second := highest(2, 0, but=pair):
            return with_kickers(TWO_PAIR, [pair] * 2 + [second] * 2)
        return with_kickers(PAIR, [pair] * 2)
    return _encode(HIGH_CARD, heights or [HIGH_ACE] * jokers)


@cache
def by_suit(suit: int, jokers: int) -> int:
    """The best flush of any kind in one suit, given as a bit for each height; 0 if none."""
    if suit.bit_count() + jokers < HAND:
        return 0
    if run := _best_run(suit, jokers):
        return _encode(STRAIGHT_FLUSH, run)
    filled = [h for h in HEIGHTS if not suit >> h & 1][:jokers]
    return _encode(FLUSH, [h for h in HEIGHTS if suit >> h & 1 or h in filled])


def has_low_ace(strength: int) -> bool:
    return category(strength) in (STRAIGHT, STRAIGHT_FLUSH) and deciders(strength)[0] == HAND


def turns_the_corner(cards: Iterable[Card]) -> bool:
    """Whether they hold a run through K, A and 2, which is no straight."""
    ranks = {card.rank for card in cards}
    runs = (range(first, first + HAND) for first in range(KING - 2, KING + 1))
    return any({(rank - 1) % KING + 1 for rank in run} <= ranks for run in runs)


@cache
def _best_run(present: int, jokers: int) -> Sequence[int]:
    for top, needed in zip(HEIGHTS, _RUN_MASKS, strict=False):
        if (needed & ~present).bit_count() <= jokers:
            return range(top, top - HAND, -1)
    return ()


def _encode(kind: int, heights: Sequence[int]) -> int:
    for digit in [*heights, *[0] * HAND][:HAND]:
        kind = kind << 4 | digit
    return kind


def best_cards(cards: Sequence[Card], wild: bool) -> tuple[Card, ...]:
    """The cards that make the best hand, in the order that decides."""
    best = strength(cards, wild)
    left = [card for card in cards if card != JOKER]
    if category(best) in (FLUSH, STRAIGHT_FLUSH):
        jokers = [JOKER] * cards.count(JOKER)
        suits = ([card for card in left if card.suit == suit] for suit in SUITS)
        left = next(suit for suit in suits if strength(suit + jokers, wild) == best)
    chosen = []
    for needed in filter(None, deciders(best)):
        chosen.append(next((c for c in left if height(c) == needed and c not in chosen), JOKER))
    return tuple(chosen)


def _rank(height: int) -> int:
    return ACE if height == HIGH_ACE else height


def describe(strength: int) -> str:
    heights = deciders(strength)
    if not heights[0]:
        return "no playing cards"
    top, tops = RANK_WORDS[_rank(heights[0])], plural(_rank(heights[0]))
    seconds = plural(_rank(heights[3])) if heights[3] else ""
    a_top = f"{'an' if top[0] in 'ae' else 'a'} {top}"
    return (
        f"{top} high",
        f"a pair of {tops}",
        f"{tops} and {seconds}",
        f"three {tops}",
        f"a straight to the {top}",
        f"{a_top}-high flush",
        f"{tops} full of {seconds}",
        f"four {tops}",
        f"a straight flush to the {top}",
        f"five {tops}",
    )[category(strength)]


def what_decides(captain: int, dealer: int) -> str:
    """A clause such as "kings and sevens each; the captain's ace beats the nine"."""
    side = "captain" if captain > dealer else "dealer"
    better, worse = max(captain, dealer), min(captain, dealer)
    if better == worse:
        return f"{describe(better)} each, and nothing between them"
    if describe(better) != describe(worse):
        return f"the {side} has {describe(better)} against {describe(worse)}"
    pairs = zip(deciders(better), deciders(worse), strict=True)
    high, low = next(pair for pair in pairs if pair[0] != pair[1])
    beaten = f"the {RANK_WORDS[_rank(low)]}" if low else "a missing card"
    return f"{describe(better)} each; the {side}'s {RANK_WORDS[_rank(high)]} beats {beaten}"
