"""The crew's chance once both sides have made their swaps, estimated by dealing.

The dealer makes the swap that gives him his best hand, or none if none betters it. Among equals
he moves no joker, and gives up his lowest card. The captain then makes the best swaps allowed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, combinations, product
from math import sqrt
from typing import NamedTuple

import numpy as np

from tavern_cli.core.clock import Clock
from tavern_cli.core.reading.cards import Card
from .many_hands import BOTH_JOKERS, DECK, Array, Numbering, jokers_in, strengths
from .poker import HAND
from .rules import Cards, Deal, Variant

DEALS = 20_000
_Z = 1.96  # for 95 %
_AT_A_TIME = 30_000  # hands, so that they stay in the processor's cache
_SHORT_LIST, _SCREENING = 200, 24  # of many hands, so many are kept after so many deals


class Estimate(NamedTuple):
    """The crew's chance, a push counting half. The truth is `within` that much of it, at 95 %."""

    chance: float
    within: float


class Replies(NamedTuple):
    """How the dealer's swap leaves each of many deals. `offered` has a row of the discards."""

    strength: Array
    offered: Array
    frees_a_swap: Array


@dataclass(frozen=True)
class WithSwaps:
    """The crew's chances with the swaps. From the crew's hands, also the plan that does best."""

    win: float
    push: float
    leader: str = ""
    gifts: Mapping[str, Card] = field(default_factory=dict)

    @property
    def share(self) -> float:
        return self.win + self.push / 2

    @property
    def within(self) -> float:
        return estimate(self.share, DEALS).within


def estimate(chance: float, deals: int) -> Estimate:
    """The margin reaches the farther end of Wilson's interval, which holds near 0 and 1 too."""
    chance, pull = float(chance), _Z**2 / deals
    half = sqrt(pull * chance * (1 - chance) + pull**2 / 4)
    return Estimate(round(chance, 4), round((half + pull * abs(chance - 0.5)) / (1 + pull), 4))


def dealt(known: Array, deals: int) -> Array:
    """A row for each deal: the cards that are not known, shuffled. They are always the same."""
    unseen = np.tile(DECK[DECK & known.sum() == 0], (deals, 1))
    return np.random.default_rng(0).permuted(unseen, axis=1)


def dealer_replies(cards: Array, discards: Array, wild: bool, clock: Clock) -> Replies:
    """`cards` has a row for each of the dealer's hands."""
    hands, rows = cards.sum(1), np.arange(len(cards))
    given, taken = 0 * hands, 0 * hands
    best = strengths(hands, wild).astype(np.int64) << 8 | 0xFF  # a swap must better the hand
    for card, (place, discard) in product(cards.T, enumerate(discards)):
        clock.check()
        stays = (card | discard) & BOTH_JOKERS == 0
        low = 15 - np.bitwise_count(card - 1) % 16
        merit = strengths(hands ^ card | discard, wild).astype(np.int64) << 8 | stays << 4 | low
        is_better = merit > best
        best[is_better], given[is_better] = merit[is_better], card[is_better]
        taken[is_better] = place
    offered, swaps = np.tile(discards, (len(cards), 1)), rows[given > 0]
    moved = offered[swaps, taken[swaps]] | given[swaps]
    offered[swaps, taken[swaps]] = given[swaps]
    return Replies(best >> 8, offered, np.isin(rows, swaps[moved & BOTH_JOKERS > 0]))


def after_swaps(hands: Array, offered: Array, is_free: Array, wild: bool) -> Array:
    """The captain's strength, row by row. A blank joker is always worth swapping, a wild never.

    Taking a card is all that counts, as a hand of five or more can always spare one for it.
    """
    best, spare = strengths(hands, wild), jokers_in(hands) * (not wild)
    for number in range(1, min(3, offered.shape[1] + 1)):
        rows = np.flatnonzero(spare + is_free >= number)
        takings = [*combinations(range(offered.shape[1]), number)]
        for part in np.array_split(rows, 1 + len(rows) * len(takings) // _AT_A_TIME):
            own, taken = hands[part, None], offered[part][:, takings].sum(2)
            must_give = (spare[part, None] < number) & (np.bitwise_count(own) < HAND)
            found = strengths(own | taken, wild) * ~must_give
            others = (own & ~BOTH_JOKERS) * must_give
            while others.any():
                card = others & -others
                found = np.maximum(found, strengths(own ^ card | taken, wild) * (card > 0))
                others = others ^ card
            best[part] = np.maximum(best[part], found.max(1))
    return best


def results(captain: Array, dealer: Array, variant: Variant) -> Array:
    return np.asarray((captain > dealer) + (captain == dealer) * _for_a_tie(variant))


def _for_a_tie(variant: Variant) -> float:
    return 0 if variant.dealer_takes_ties else 0.5


def with_swaps(
    captain: Cards, players: int, discards: Cards, seen: Cards, variant: Variant, clock: Clock
) -> WithSwaps:
    own, offered, others = map(Numbering(), (captain, discards, seen))
    replies = _unseen_dealer(players, offered, [own, others], variant, clock)
    wins, pushes = _chances(own.sum(keepdims=True), replies, variant, clock)
    return WithSwaps(float(wins[0]), float(pushes[0]))


def best_plan(table: Deal, variant: Variant, clock: Clock) -> WithSwaps:
    bits_of = Numbering()
    held = {name: bits_of(hand) for name, hand in table.hands.items()}
    replies = _unseen_dealer(len(held), bits_of(table.discards), [*held.values()], variant, clock)
    leader_of = {
        int(held[name].sum()) + sum(gifts): name
        for name in reversed(held)
        for gifts in product(*(cards.tolist() for giver, cards in held.items() if giver != name))
    }
    hands = np.array(sorted(leader_of))
    hands = hands[np.argsort(-strengths(hands, variant.wild_jokers), kind="stable")]
    if len(hands) > _SHORT_LIST:
        few, dealer = Replies(*(part[:_SCREENING] for part in replies)), np.sort(replies.strength)
        rough = dealer.searchsorted(_against_each(hands, few, variant, clock)).sum(1)
        hands = hands[np.sort(np.argsort(-rough, kind="stable")[:_SHORT_LIST])]
    wins, pushes = _chances(hands, replies, variant, clock)
    place = (wins + pushes / 2).argmax()
    best = int(hands[place])
    givers = (name for name in held if name != leader_of[best])
    gifts = {name: table.hands[name][(held[name] & best).argmax()] for name in givers}
    return WithSwaps(float(wins[place]), float(pushes[place]), leader_of[best], gifts)


def _unseen_dealer(
    players: int, discards: Array, held: Sequence[Array], variant: Variant, clock: Clock
) -> Replies:
    cards = dealt(np.array([*chain(discards, *held)]), DEALS)[:, : players + 1]
    return dealer_replies(cards, discards, variant.wild_jokers, clock)


def _chances(hands: Array, replies: Replies, variant: Variant, clock: Clock) -> tuple[Array, Array]:
    """Each hand's chance of a win, and of a push.

    Deals that leave the same discards are one case to the captain, so each is tried once.
    """
    left = replies.offered.sum(1) << 1 | replies.frees_a_swap
    _, firsts, case_of = np.unique(left, return_index=True, return_inverse=True)
    captain = _against_each(hands, Replies(*(part[firsts] for part in replies)), variant, clock)
    dealer, starts = np.sort(case_of << 32 | replies.strength), np.arange(len(firsts)) << 32
    below, level = (dealer.searchsorted(starts | captain, side) for side in ("left", "right"))
    won, pushed = below - dealer.searchsorted(starts), (level - below) * (_for_a_tie(variant) > 0)
    return won.sum(1) / len(dealer), pushed.sum(1) / len(dealer)


def _against_each(hands: Array, replies: Replies, variant: Variant, clock: Clock) -> Array:
    """The captain's strength, with a row for each hand and a column for each reply."""
    rows, width = [], len(replies.strength)
    for part in np.array_split(hands, 1 + len(hands) * width // _AT_A_TIME):
        clock.check()
        case = np.tile(np.arange(width), len(part))
        offered, is_free = replies.offered[case], replies.frees_a_swap[case]
        rows.append(after_swaps(part.repeat(width), offered, is_free, variant.wild_jokers))
    return np.concatenate(rows).reshape(-1, width)
