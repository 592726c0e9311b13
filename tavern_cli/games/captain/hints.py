"""Hints for Captain, from one person's own cards and the discards."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.ratios import percent
from tavern_cli.core.reading.cards import JOKER
from tavern_cli.games.captain import poker, swaps
from tavern_cli.games.captain.hand_words import describe
from tavern_cli.games.captain.many_hands import BOTH_JOKERS, Array, Numbering, strengths
from tavern_cli.games.captain.rules import Cards, Swap, Variant
from tavern_cli.night.hints import Basis, Hint, do

_DEALS = 3000  # some hundredths of a second


def lead(hand: Cards, others: Sequence[int], discards: Cards, wild: bool) -> Hint:
    """`others` has how many cards each other one of the crew holds."""
    own, offered = map(Numbering(), (hand, discards))
    hands = _hands(swaps.dealt(np.r_[own, offered], _DEALS), others)
    rival = np.max([strengths(cards.sum(1), wild) for cards in hands], 0)
    chance = float((poker.strength(hand, wild) >= rival).mean())
    why = f"this hand is the crew's best {percent(chance, 0)} of the time"
    return Hint({"leads": 1.0} if chance >= 0.5 else {}, Basis.ESTIMATE, why, is_secret=True)


def give(hand: Cards, others: Sequence[int], discards: Cards, variant: Variant) -> Hint:
    """The captain's count is first in `others`. The rest are taken to give their highest cards."""
    (own, offered), wild = map(Numbering(), (hand, discards)), variant.wild_jokers
    deals = swaps.dealt(np.r_[own, offered], _DEALS)
    captain, *crew, dealer = _hands(deals, [*others, len(others) + 2])
    pooled = captain.sum(1)
    for cards in crew:
        heights = np.where(cards & BOTH_JOKERS, 15 * wild, np.bitwise_count(cards - 1) % 16)
        pooled += cards[np.arange(_DEALS), heights.argmax(1)]
    replies = swaps.dealer_replies(dealer, offered, wild, Clock())
    finals = (swaps.after_swaps(pooled | card, *replies[1:], wild) for card in own)
    chances = [swaps.results(final, replies.strength, variant).mean() for final in finals]
    card = hand[int(np.argmax(chances))]
    why = "it does most for a hand that you cannot see"
    return do(f"gives {card}", Basis.ESTIMATE, why, is_secret=True)


def _hands(deals: Array, sizes: Sequence[int]) -> list[Array]:
    return [deals[:, start:stop] for start, stop in pairwise(accumulate(sizes, initial=0))]


def dealer_swap(hand: Cards, discards: Cards, wild: bool) -> Hint:
    own, offered = map(Numbering(), (hand, discards))
    reply = swaps.dealer_replies(own[None], offered, wild, Clock())
    for place in np.flatnonzero(reply.offered[0] != offered):
        gives = hand[own.tolist().index(reply.offered[0, place])]
        return _swap(Swap(gives, discards[place]), int(reply.strength[0]))
    return _NO_SWAP


def captain_swap(hand: Cards, discards: Cards, is_free: bool, wild: bool) -> Hint:
    """The first of the swaps that lead to the best hand."""

    def allowed(hand: Cards, discards: Cards, is_free: bool) -> Iterator[tuple[int, int, Swap]]:
        """Each first swap, after the best strength that it leads to and how few it takes."""
        spare = [JOKER] if JOKER in hand and not wild else hand * is_free
        for swap in (Swap(gives, takes) for gives in spare for takes in discards):
            if swap.takes != JOKER or wild:
                new_hand, left = swap.apply(hand, discards)
                yield poker.strength(new_hand, wild), -1, swap
                for strength, _, _ in allowed(
                    new_hand, left, is_free and swap.gives == JOKER != swap.takes and not wild
                ):
                    yield strength, -2, swap

    best = max(allowed(hand, discards, is_free), key=lambda found: found[:2], default=None)
    return _swap(best[2], best[0]) if best and best[0] > poker.strength(hand, wild) else _NO_SWAP


def _swap(swap: Swap, strength: int) -> Hint:
    return do(f"swaps {swap}", Basis.EXACT, f"it leads to {describe(strength)}", is_secret=True)


_NO_SWAP = Hint({}, Basis.EXACT, "no swap betters the hand", is_secret=True)
