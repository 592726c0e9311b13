"""The captain's chances against every deal at once.

The dealer's best swap gives him the best hand of his cards and any one discard. That hand stays
under a given strength only if its ranks do, and each of its suits does. So count, for every
multiset of ranks that stays under, the ways to build it from one harmless subset of each suit.
No deal is ever listed.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, product
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tavern_cli.core.clock import Clock
from tavern_cli.core.reading.cards import JOKER, JOKERS, SUITS, Card, deck_violations
from tavern_cli.core.refusals import Violation, forbid
from . import poker
from .poker import HAND, HEIGHTS
from .rules import Cards, Deal, Variant, player_violations, table_violations
from .settle import CAPTAIN, DEALER, PUSH, Winner, winner

DECK = len(SUITS) * len(HEIGHTS) + JOKERS
Ways = NDArray[np.int32]
"""For each multiset of ranks. Nine cards can be suited in at most 4^9 ways."""
Numbers = NDArray[np.int64]
Steps = list[tuple[Numbers, Numbers]]
_BITS = 3  # of a key, for the count of each height


class Odds(NamedTuple):
    """The exact chances of a captain's hand as it is."""

    chances: dict[Winner, Fraction]
    deals: int
    dealer_cards: int
    strength: int

    @property
    def share(self) -> Fraction:
        return self.chances[CAPTAIN] + self.chances[PUSH] / 2


def odds(
    captain: Cards, players: int, discards: Cards, seen: Cards, variant: Variant, clock: Clock
) -> Odds:
    return odds_of([captain], captain + seen, players, discards, variant, clock)[0]


def odds_of(
    hands: list[Cards], held: Cards, players: int, discards: Cards, variant: Variant, clock: Clock
) -> list[Odds]:
    """For each hand that the captain might make of the cards `held` by the crew."""
    known, dealt, wild = held + discards, players + 1, variant.wild_jokers
    violations = [*player_violations(players), *deck_violations(known)]
    if DECK - len(known) < dealt:
        violations.append(Violation("deck", f"Too few cards are left to give the dealer {dealt}."))
    forbid(violations)

    strengths = [poker.strength(hand, wild) for hand in hands]
    bars = {strength + more for strength in strengths for more in (0, 1)}
    under = _deals_under(bars, known, discards, dealt, wild, clock)
    deals = comb(DECK - len(known), dealt)

    def odds_with(ours: int) -> Odds:
        counts = Counter({CAPTAIN: under[ours], PUSH: 0, DEALER: deals - under[ours + 1]})
        counts[winner(ours, ours, variant)] += under[ours + 1] - under[ours]
        chances = {result: Fraction(n, deals) for result, n in counts.items()}
        return Odds(chances, deals, dealt, ours)

    return [*map(odds_with, strengths)]


def _deals_under(
    strengths: Collection[int], known: Cards, discards: Cards, dealt: int, wild: bool, clock: Clock
) -> Counter[int]:
    """For each strength, how many deals leave the dealer weaker."""
    unseen_jokers = JOKERS - known.count(JOKER)
    hands: dict[int, dict[int, int]] = defaultdict(dict)  # wild jokers -> plain cards -> ways
    for jokers in range(unseen_jokers + 1):
        hands[jokers if wild else 0][dealt - jokers] = comb(unseen_jokers, jokers)
    under: Counter[int] = Counter()
    for wilds, ways_by_size in hands.items():
        dealer = _Dealer(known, discards, wild, wilds, max(ways_by_size), clock)
        for strength in strengths:
            weaker = dealer.hands_under(strength)
            under[strength] += sum(ways * weaker[size] for size, ways in ways_by_size.items())
    return under


class _Dealer:
    """The dealer's plain cards, when he holds `wilds` wild jokers besides."""

    def __init__(
        self, known: Cards, discards: Cards, wild: bool, wilds: int, largest: int, clock: Clock
    ) -> None:
        self._wilds, self._largest, self._clock = wilds, largest, clock
        self._may_take_wild = wild and JOKER in discards
        self._unseen = [set(HEIGHTS) - _heights(known, suit) for suit in SUITS]
        self._offered = [_heights(discards, suit) for suit in SUITS]
        self._ranks = Multisets([sum(h in suit for suit in self._unseen) for h in HEIGHTS], largest)
        self._rank_strengths = self._ranks.best_within(self._by_ranks, HAND - wilds)
        self._suit_strengths = [self._by_suit(suit) for suit in range(len(SUITS))]

    def _by_ranks(self, heights: tuple[int, ...]) -> int:
        options = [(heights, self._wilds)]
        if len(heights) + self._wilds < HAND:
            if self._may_take_wild:
                options.append((heights, self._wilds + 1))
            for taken in set().union(*self._offered):
                options.append((tuple(sorted((*heights, taken), reverse=True)), self._wilds))
        return max(poker.by_ranks(*option) for option in options)

    def _by_suit(self, suit: int) -> Numbers:
        """The best flush from each subset of a suit; bit i stands for a height of i + 2."""
        subsets = np.arange(1 << len(HEIGHTS))
        best = _flushes(self._wilds + self._may_take_wild)
        for taken in self._offered[suit]:
            best = np.maximum(best, _flushes(self._wilds)[subsets | 1 << taken - 2])
        gone = sum(1 << height - 2 for height in HEIGHTS if height not in self._unseen[suit])
        return np.where(subsets & gone, np.iinfo(np.int64).max, best)

    def hands_under(self, strength: int) -> list[int]:
        """By their size, how many sets of plain cards leave the dealer weaker than this."""
        kept = self._rank_strengths < strength
        if not kept.any():
            return [0] * (self._largest + 1)
        steps, sizes = self._ranks.steps_within(kept), self._ranks.sizes[kept]
        ways = (sizes == 0).astype(np.int32)
        for strengths in self._suit_strengths:
            self._clock.check()
            ways = _add_suit(ways, strengths < strength, steps)
        return [int(ways[sizes == size].sum(dtype=np.int64)) for size in range(self._largest + 1)]


def _heights(cards: Cards, suit: str) -> set[int]:
    return {poker.height(card) for card in cards if card.suit == suit}


@cache
def _flushes(jokers: int) -> Numbers:
    return np.array([poker.by_suit(subset << 2, jokers) for subset in range(1 << len(HEIGHTS))])


def _add_suit(ways: Ways, harmless: NDArray[np.bool_], steps: Steps) -> Ways:
    """Add each harmless subset of a suit to each multiset.

    Heights are decided one by one, from the ace down. Subsets that leave the same choices open
    for the lower heights are carried on together, so there are dozens of them, not 8,192.
    """
    open_choices = {harmless.tobytes(): ways.copy()}
    for smaller, larger in steps:
        after: dict[bytes, Ways] = {}
        for choices, so_far in open_choices.items():
            without, with_it = choices[: len(choices) // 2], choices[len(choices) // 2 :]
            moved = so_far[smaller] if 1 in with_it else None
            if without in after:
                after[without] += so_far
            else:
                after[without] = so_far
            if moved is not None:
                after.setdefault(with_it, np.zeros_like(ways))[larger] += moved
        open_choices = after
    return open_choices.get(b"\x01", np.zeros_like(ways))


class Multisets:
    """Every way to hold up to so many cards, by rank alone.

    `steps[i]` pairs each multiset with the one that has one more card of `HEIGHTS[i]`.
    """

    def __init__(self, most_of: Sequence[int], largest: int) -> None:
        keys, sizes = np.zeros(1, np.int64), np.zeros(1, np.int64)
        for index, most in enumerate(most_of):
            fits = [sizes + n <= largest for n in range(most + 1)]
            keys = np.concatenate([keys[f] + (n << _BITS * index) for n, f in enumerate(fits)])
            sizes = np.concatenate([sizes[f] + n for n, f in enumerate(fits)])
        self._keys, self.sizes = keys, sizes
        self.steps: Steps = []
        for index in range(len(HEIGHTS)):
            larger = np.flatnonzero(keys >> _BITS * index & 7)
            self.steps.append((np.searchsorted(keys, keys[larger] - (1 << _BITS * index)), larger))

    def best_within(self, value: Callable[[tuple[int, ...]], int], up_to: int) -> Numbers:
        """For each multiset, the greatest value of any part of it with `up_to` cards or fewer."""
        values = np.zeros_like(self.sizes)
        small = np.flatnonzero(self.sizes <= up_to)
        counts = self._keys[small, None] >> _BITS * np.arange(len(HEIGHTS)) & 7
        values[small] = [
            value(tuple(h for h, n in zip(HEIGHTS, row, strict=True) if n for _ in range(n)))
            for row in counts.tolist()
        ]
        for smaller, larger in self.steps:
            for _ in range(4):  # once for each card of a height
                values[larger] = np.maximum(values[larger], values[smaller])
        return values

    def steps_within(self, kept: NDArray[np.bool_]) -> Steps:
        """The steps, renumbered for a subset that holds every part of each of its members."""
        number = np.cumsum(kept) - 1
        inside = [kept[larger] for _, larger in self.steps]
        return [(number[s[i]], number[b[i]]) for (s, b), i in zip(self.steps, inside, strict=True)]


class Leaders(NamedTuple):
    """Each possible captain, with the gifts that make the highest hand, and its odds."""

    gifts: Mapping[str, Mapping[str, Card]]
    odds: Mapping[str, Odds]

    @property
    def best(self) -> list[str]:
        top = max(odds.chances[CAPTAIN] for odds in self.odds.values())
        return [name for name, odds in self.odds.items() if odds.chances[CAPTAIN] == top]


def leaders(table: Deal, variant: Variant, clock: Clock) -> Leaders:
    forbid(table_violations(table, dealer_seen=False))
    gifts = {name: _best_gifts(table, name, variant.wild_jokers, clock) for name in table.hands}
    hands = [(*table.hands[name], *given.values()) for name, given in gifts.items()]
    held = tuple(chain(*table.hands.values()))
    odds = odds_of(hands, held, len(hands), table.discards, variant, clock)
    return Leaders(gifts, dict(zip(gifts, odds, strict=True)))


def _best_gifts(table: Deal, captain: str, wild: bool, clock: Clock) -> dict[str, Card]:
    clock.check()
    givers = {name: hand for name, hand in table.hands.items() if name != captain}
    own = table.hands[captain]
    best = max(product(*givers.values()), key=lambda gifts: poker.strength(own + gifts, wild))
    return dict(zip(givers, best, strict=True))
