"""The bot of Captain, which goes by its own cards, the discards and the table's talk."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np

from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Basis, Hint, do
from tavern_cli.core.money.ratios import percent
from tavern_cli.core.reading.cards import JOKER
from tavern_cli.games.captain import poker, swaps
from tavern_cli.games.captain.game import (
    Action,
    CaptainView,
    Discard,
    Draw,
    Give,
    Pass,
    Say,
    Stage,
    Vote,
)
from tavern_cli.games.captain.many_hands import Array, Numbering, heights, strengths
from tavern_cli.games.captain.poker import describe
from tavern_cli.games.captain.rules import Cards, Swap, Variant

_DEALS = 3000  # some hundredths of a second
# What a bot says, from each chance that its hand is the crew's best.
_KEENNESS = {
    0.0: "anybody but me",
    0.03: "I would rather not lead",
    0.1: "I could lead at a pinch",
    0.2: "I would not mind leading",
    0.35: "I would be glad to lead",
    0.5: "I would love to lead",
    0.7: "leave it to me",
    0.87: "nobody will do better than me",
}


def hint(view: CaptainView, clock: Clock) -> Hint[Action]:
    wild = view.variant.wild_jokers
    crew = sorted(view.kept, key=lambda seat: seat != view.captain)
    others = [view.kept[seat] for seat in crew if seat != view.seat]
    if Draw in view.due:
        return do(Draw(), Basis.EXACT, "the table replaces discards")
    if Discard in view.due:
        return do(Discard(()), Basis.ESTIMATE, "a discard would give the dealer a swap")
    if Say in view.due and view.seat not in view.votes:
        return _vote(view) if view.seat in view.talk else _talk(view, others)
    if Give in view.due:
        return _give(view.hand, others, view.discards, view.variant)
    if view.stage is Stage.SWAPS and view.seat == view.captain:
        # The captain is asked even without a swap, so that the answer tells nothing.
        found = captain_swap(view.hand, view.discards, view.is_swap_free, wild)
        found = found if view.may_swap else replace(found, options={})
    elif view.may_swap:
        found = dealer_swap(view.hand, view.discards, wild)
    else:
        return Hint()
    return replace(found, options={Pass(): 1.0}) if view.bots and not found.options else found


def _talk(view: CaptainView, others: Sequence[int]) -> Hint[Action]:
    """`others` has how many cards each other one of the crew holds."""
    (own, offered), wild = map(Numbering(), (view.hand, view.discards)), view.variant.wild_jokers
    hands = _hands(swaps.dealt(np.r_[own, offered], _DEALS), others)
    rival = np.max([strengths(cards.sum(1), wild) for cards in hands], 0)
    chance = float((poker.strength(view.hand, wild) >= rival).mean())
    speech = [*_KEENNESS.values()][bisect([*_KEENNESS], chance) - 1]
    why = f"this hand is the crew's best {percent(chance, 0)} of the time"
    return do(Say(speech), Basis.ESTIMATE, why, is_secret=True)


def _vote(view: CaptainView) -> Hint[Action]:
    """A bot lets every other bot speak, and every person vote, before it does."""
    if view.bots and any(s not in (view.talk if s in view.bots else view.votes) for s in view.kept):
        return Hint()
    if view.votes:
        choice = Counter(view.votes.values()).most_common(1)[0][0]
        return do(Vote(choice), Basis.ESTIMATE, "nobody has more votes")
    keenness = {speech: chance for chance, speech in _KEENNESS.items()}
    even = 1 / len(view.kept)
    choice = max(view.kept, key=lambda seat: keenness.get(view.talk.get(seat, ""), even))
    return do(Vote(choice), Basis.ESTIMATE, "nobody sounds keener to lead")


def _give(hand: Cards, others: Sequence[int], discards: Cards, variant: Variant) -> Hint[Action]:
    """The captain's count is first in `others`. The rest are taken to give their highest cards."""
    (own, offered), wild = map(Numbering(), (hand, discards)), variant.wild_jokers
    deals = swaps.dealt(np.r_[own, offered], _DEALS)
    captain, *crew, dealer = _hands(deals, [*others, len(others) + 2])
    pooled = captain.sum(1)
    for cards in crew:
        pooled += cards[np.arange(_DEALS), heights(cards, wild).argmax(1)]
    replies = swaps.dealer_replies(dealer, offered, wild, Clock())
    finals = (swaps.after_swaps(pooled | card, *replies[1:], wild) for card in own)
    chances = [swaps.results(final, replies.strength, variant).mean() for final in finals]
    card = hand[int(np.argmax(chances))]
    why = "it does most for a hand that you cannot see"
    return do(Give("", (card,)), Basis.ESTIMATE, why, is_secret=True)


def _hands(deals: Array, sizes: Sequence[int]) -> list[Array]:
    return [deals[:, start:stop] for start, stop in pairwise(accumulate(sizes, initial=0))]


def dealer_swap(hand: Cards, discards: Cards, wild: bool) -> Hint[Action]:
    own, offered = map(Numbering(), (hand, discards))
    reply = swaps.dealer_replies(own[None], offered, wild, Clock())
    for place in np.flatnonzero(reply.offered[0] != offered):
        gives = hand[own.tolist().index(reply.offered[0, place])]
        return _swap(Swap(gives, discards[place]), int(reply.strength[0]))
    return _NO_SWAP


def captain_swap(hand: Cards, discards: Cards, is_free: bool, wild: bool) -> Hint[Action]:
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


def _swap(swap: Swap, strength: int) -> Hint[Action]:
    return do(swap, Basis.EXACT, f"it leads to {describe(strength)}", is_secret=True)


_NO_SWAP: Hint[Action] = Hint({}, Basis.EXACT, "no swap betters the hand", is_secret=True)
