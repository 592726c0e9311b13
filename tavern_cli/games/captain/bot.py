"""The bot of Captain, which goes by its own cards, the discards and the table's talk."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np

from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Basis, Hint, do
from tavern_cli.core.prose import count
from tavern_cli.core.reading.cards import JOKER
from . import poker, swaps, talk
from .game import Action, CaptainView, Discard, Draw, Give, Pass, Say, Stage, Vote
from .many_hands import Array, Numbering, heights, suits
from .poker import describe
from .rules import Cards, Swap

_DEALS = 3000  # some hundredths of a second
_SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
_NOISE = 0.01  # asking for a suit must seem to gain more than this


def hint(view: CaptainView, clock: Clock) -> Hint[Action]:
    wild = view.variant.wild_jokers
    if Draw in view.due:
        return do(Draw(), Basis.EXACT, "the table replaces discards")
    if Discard in view.due:
        return do(Discard(()), Basis.ESTIMATE, "a discard would give the dealer a swap")
    if Say in view.due and view.seat not in view.votes:
        return _vote(view) if view.seat in view.talk else _talk(view)
    if Give in view.due:
        return _give(view)
    if view.stage is Stage.SWAPS and view.seat == view.captain:
        # The captain is asked even without a swap, so that the answer tells nothing.
        found = captain_swap(view.hand, view.discards, view.is_swap_free, wild)
        found = found if view.may_swap else replace(found, options={})
    elif view.may_swap:
        # The best hand is not always the best play, for the captain may swap after it.
        found = replace(dealer_swap(view.hand, view.discards, wild), basis=Basis.ESTIMATE)
    else:
        return Hint()
    return replace(found, options={Pass(): 1.0}) if view.bots and not found.options else found


class _Deals:
    """Many ways in which the cards that one seat cannot see may lie.

    `crew` has the hands of the others, with the captain's first if there is one.
    """

    def __init__(self, view: CaptainView) -> None:
        self.own, offered = map(Numbering(), (view.hand, view.discards))
        others = sorted(view.kept, key=lambda seat: seat != view.captain)
        sizes = [view.kept[seat] for seat in others if seat != view.seat]
        ends = accumulate([*sizes, len(view.kept) + 1], initial=0)
        deals = swaps.dealt(np.r_[self.own, offered], _DEALS)
        *self.crew, dealer = (deals[:, start:stop] for start, stop in pairwise(ends))
        self._variant, self._wild = view.variant, view.variant.wild_jokers
        self._replies = swaps.dealer_replies(dealer, offered, self._wild, Clock())

    def chance(self, pooled: Array, givers: Sequence[Array], suit: str = "") -> float:
        """That the crew wins, if each of these adds a card to those pooled."""
        for cards in givers:
            pooled = pooled | cards[np.arange(len(cards)), self.gifts(cards, suit)]
        final = swaps.after_swaps(pooled, *self._replies[1:], self._wild)
        return float(swaps.results(final, self._replies.strength, self._variant).mean())

    def gifts(self, hands: Array, suit: str) -> Array:
        """The place of each hand's highest card: of the suit that is asked for, if it has one."""
        merits = heights(hands, self._wild) + 16 * suits(hands, suit, self._wild)
        return np.asarray(merits.argmax(1))


def _talk(view: CaptainView) -> Hint[Action]:
    """Its highest card would be given anyway, so what counts is how much leading adds."""
    deals = _Deals(view)
    other, *rest = deals.crew
    following = deals.chance(other.sum(1), [*rest, deals.own[None]])
    asked = sorted({"", *(card.suit for card in view.hand)})
    leading = {suit: deals.chance(deals.own.sum(), deals.crew, suit) for suit in asked}
    suit = max(asked, key=lambda suit: leading[suit] - _NOISE * bool(suit))
    gain = 100 * (leading[suit] - following)
    points = count(round(abs(gain)), "point")
    why = f"leading would {'add' if gain > 0 else 'lose'} about {points} of chance"
    why += f", with gifts of {_SUIT_NAMES[suit]}" if suit else ""
    return do(Say(talk.speech_for(gain, suit)), Basis.ESTIMATE, why, is_secret=True)


def _vote(view: CaptainView) -> Hint[Action]:
    """A bot lets every other bot speak, and every person vote, before it does."""
    if view.bots and any(s not in (view.talk if s in view.bots else view.votes) for s in view.kept):
        return Hint()
    if view.votes:
        choice = Counter(view.votes.values()).most_common(1)[0][0]
        return do(Vote(choice), Basis.ESTIMATE, "nobody has more votes")
    choice = max(view.kept, key=lambda seat: talk.keenness_of(view.talk.get(seat, "")))
    return do(Vote(choice), Basis.ESTIMATE, "nobody sounds keener to lead")


def _give(view: CaptainView) -> Hint[Action]:
    """The others are taken to give their highest cards."""
    deals, suit = _Deals(view), talk.suit_asked_in(view.talk.get(view.captain, ""))
    captain, *rest = deals.crew
    (place,) = deals.gifts(deals.own[None], suit)
    why = "it does most for a hand that you cannot see"
    if suit and view.hand[place].suit == suit:
        why = f"the captain's talk hints at {_SUIT_NAMES[suit]}"
    elif view.discards:  # they may pair a lower card, or give a joker its use
        place = np.argmax([deals.chance(captain.sum(1) | card, rest, suit) for card in deals.own])
    return do(Give("", (view.hand[place],)), Basis.ESTIMATE, why, is_secret=True)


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
                stays_free = is_free and swap.gives == JOKER != swap.takes and not wild
                yield from ((later, -2, swap) for later, *_ in allowed(new_hand, left, stays_free))

    best = max(allowed(hand, discards, is_free), key=lambda found: found[:2], default=None)
    return _swap(best[2], best[0]) if best and best[0] > poker.strength(hand, wild) else _NO_SWAP


def _swap(swap: Swap, strength: int) -> Hint[Action]:
    return do(swap, Basis.EXACT, f"it leads to {describe(strength)}", is_secret=True)


_NO_SWAP: Hint[Action] = Hint({}, Basis.EXACT, "no swap betters the hand", is_secret=True)
