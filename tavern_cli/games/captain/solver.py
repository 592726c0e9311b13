"""With all cards face up: the best captain, gifts and swaps, against the dealer's best reply."""

from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import combinations, product
from typing import NamedTuple

from tavern_cli.core.clock import Clock
from tavern_cli.core.reading.cards import JOKER, Card, without
from . import poker
from .rules import Cards, Deal, Swap, Variant
from .settle import CAPTAIN, RESULTS, Settlement, Winner, settle, winner


class Plan(NamedTuple):
    """One way for the game to go, from the election to the showdown."""

    captain: str
    gifts: Mapping[str, Card]
    dealer_swap: Swap | None
    captain_swaps: tuple[Swap, ...]
    settlement: Settlement


class Solution(NamedTuple):
    """Best play with all cards face up.

    `results` has the best result for the crew under each captain.
    """

    results: Mapping[str, Winner]
    plan: Plan

    @property
    def captains(self) -> list[str]:
        best = self.plan.settlement.winner
        return [name for name, result in self.results.items() if result == best]


class _Reply(NamedTuple):
    swap: Swap | None
    hand: Cards
    discards: Cards
    strength: int

    @property
    def frees_a_swap(self) -> bool:
        return self.swap is not None and self.swap.moves_joker


def solve(table: Deal, variant: Variant, clock: Clock) -> Solution:
    search = _Search(table, variant, clock)
    best = {name: search.best_gifts(name) for name in table.hands}
    captain = max(best, key=lambda name: best[name][:2])
    results = {name: RESULTS[result] for name, (result, _, _) in best.items()}
    return Solution(results, search.plan(captain, best[captain][2]))


class _Search:
    def __init__(self, table: Deal, variant: Variant, clock: Clock) -> None:
        self._table, self._variant, self._clock = table, variant, clock
        self._wild = variant.wild_jokers
        replies = []
        swaps = [Swap(*cards) for cards in product(table.dealer, table.discards)]
        for swap in [None, *dict.fromkeys(swaps)]:
            cards = (table.dealer, table.discards)
            hand, discards = swap.apply(*cards) if swap else cards
            replies.append(_Reply(swap, hand, discards, poker.strength(hand, self._wild)))
        self._strongest_first = sorted(replies, key=lambda r: (-r.strength, r.frees_a_swap))
        self._replies = list(self._strongest_first)

    def best_gifts(self, captain: str) -> tuple[int, int, dict[str, Card]]:
        """The best result, as an index of RESULTS, with the hand's strength and the gifts."""
        givers = {name: hand for name, hand in self._table.hands.items() if name != captain}
        hands = {gifts: self._table.hands[captain] + gifts for gifts in product(*givers.values())}
        strengths = {gifts: poker.strength(hand, self._wild) for gifts, hand in hands.items()}
        best, chosen = -1, next(iter(hands))
        for gifts in sorted(hands, key=strengths.__getitem__, reverse=True):
            self._clock.check()
            if (result := self._result(hands[gifts], best)) > best:
                best, chosen = result, gifts
            if RESULTS[best] == CAPTAIN:
                break
        return best, strengths[chosen], dict(zip(givers, chosen, strict=True))

    def _result(self, hand: Cards, to_beat: int) -> int:
        """The result against the best reply, or any that is no better than `to_beat`."""
        worst = len(RESULTS) - 1
        for place, reply in enumerate(self._replies):
            worst = min(worst, self._answer(hand, reply)[0])
            if worst <= max(to_beat, 0):
                # What refutes these gifts will most likely refute the next ones too.
                self._replies.insert(0, self._replies.pop(place))
                break
        return worst

    def _answer(self, hand: Cards, reply: _Reply) -> tuple[int, tuple[Swap, ...], Cards]:
        """The captain's best result, with the first swaps found that reach it."""
        found: tuple[int, tuple[Swap, ...], Cards] = self._versus(hand, reply), (), hand
        for taken in self._takings(hand, reply):
            if RESULTS[found[0]] == CAPTAIN:
                break
            if self._versus(hand + taken, reply) <= found[0]:
                continue  # not even with all of the cards
            for swaps, final in self._swaps(hand, taken):
                if (result := self._versus(final, reply)) > found[0]:
                    found = result, swaps, final
        return found

    def _versus(self, hand: Cards, reply: _Reply) -> int:
        strength = poker.strength(hand, self._wild)
        return RESULTS.index(winner(strength, reply.strength, self._variant))

    def _spare_jokers(self, hand: Cards) -> int:
        return 0 if self._wild else hand.count(JOKER)  # no card is better than a wild joker

    def _takings(self, hand: Cards, reply: _Reply) -> Iterator[Cards]:
        useful = [card for card in reply.discards if self._wild or card != JOKER]
        for number in range(1, self._spare_jokers(hand) + reply.frees_a_swap + 1):
            yield from combinations(useful, number)

    def _swaps(self, hand: Cards, taken: Cards) -> Iterator[tuple[tuple[Swap, ...], Cards]]:
        """The ways to pay for the cards taken: with spare jokers, then with the free swap."""
        jokers = min(self._spare_jokers(hand), len(taken))
        others = [(card,) for card in hand if card != JOKER] if jokers < len(taken) else [()]
        for other in others:
            given = (JOKER,) * jokers + other
            yield tuple(map(Swap, given, taken)), reduce(without, given, hand) + taken

    def plan(self, captain: str, gifts: Mapping[str, Card]) -> Plan:
        hand = (*self._table.hands[captain], *gifts.values())
        reply = min(self._strongest_first, key=lambda reply: self._answer(hand, reply)[0])
        _, swaps, final = self._answer(hand, reply)
        return Plan(captain, gifts, reply.swap, swaps, settle(final, reply.hand, self._variant))
