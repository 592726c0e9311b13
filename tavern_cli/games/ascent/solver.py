"""Plays two hands out face up, with only the calls and picks secret."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from tavern_cli.core.clock import Clock
from tavern_cli.core.reading.cards import JOKER_RANK
from tavern_cli.core.referee.refusals import OutOfReach, Unreadable
from tavern_cli.games.ascent.calls import HALF, Balance, Pick, balance, guarantee
from tavern_cli.games.ascent.rules import DICE, Hand, Kind, Order, by_role, check_table

Values = tuple[int, ...]
_NONE, _ALL = Fraction(0), Fraction(1)


@dataclass(frozen=True)
class Plan:
    """Best play once one value is shown."""

    calls: Balance
    play: Mapping[int, Fraction]


@dataclass(frozen=True)
class Solution:
    """The plan for each value shown: for points, or `for_the_game`."""

    plans: Mapping[int, Plan]
    for_the_game: bool

    @property
    def value(self) -> Fraction:
        return max(plan.calls.value for plan in self.plans.values())

    @property
    def best(self) -> list[int]:
        return [shown for shown, plan in self.plans.items() if plan.calls.value == self.value]


def solve_hands(
    kind: Kind,
    monarch: Hand,
    contender: Hand,
    jokers: int,
    lead: int | None,
    order: Order,
    clock: Clock,
) -> Solution:
    """Dice are rolled afresh, so for them only one challenge is solved."""
    check_table(kind, by_role(monarch, contender), {}, jokers)
    mine, theirs = [piece.value for piece in monarch], [piece.value for piece in contender]
    if len(mine) != len(theirs):
        raise Unreadable(f"The hands must be of one size, not {len(mine)} and {len(theirs)}.")
    if JOKER_RANK in mine + theirs:
        raise OutOfReach("A joker cannot be solved face up without its draw, as in Jk:7.", "size")
    plans = solve(mine, theirs, order, lead, clock, one_challenge=kind is DICE)
    return Solution(plans, lead is not None)


def solve(
    monarch: Sequence[int],
    contender: Sequence[int],
    order: Order,
    lead: int | None,
    clock: Clock,
    *,
    one_challenge: bool = False,
) -> dict[int, Plan]:
    """The plan for each value shown: for points, or with the Monarch's `lead` for the game."""

    def picks(shown: int, mine: Values, theirs: Values, lead: int | None) -> dict[int, Pick]:
        found = {}
        for played in dict.fromkeys(theirs):
            # The Contender is the next Monarch.
            left = ((), ()) if one_challenge else (_less(theirs, played), _less(mine, shown))
            hands = _in_order(*left, order.top)
            if lead is None:
                lost = len(hands[0]) - value(*hands, None)
                won = lost + 1
            else:
                won, lost = value_to_other(*hands, -lead - 1), value_to_other(*hands, -lead + 1)
            found[played] = Pick.of(order.relation(shown, played), won, lost)
        return found

    @cache
    def value_to_other(mine: Values, theirs: Values, lead: int) -> Fraction:
        return 1 - value(mine, theirs, lead)

    @cache
    def value(mine: Values, theirs: Values, lead: int | None) -> Fraction:
        if lead is not None and abs(lead) > len(mine):  # it cannot be caught
            return _ALL if lead > 0 else _NONE
        if not mine:
            return _NONE if lead is None else HALF
        clock.check()
        best = _NONE
        for shown in dict.fromkeys(mine):
            best = max(best, guarantee(picks(shown, mine, theirs, lead).values()))
            if lead is not None and best == _ALL:
                break
        return best

    plans = {}
    for shown in sorted(set(monarch)):
        offered = picks(shown, tuple(sorted(monarch)), tuple(sorted(contender)), lead)
        calls = balance([(_ALL, list(offered.values()))])
        plans[shown] = Plan(calls, calls.replies(offered))
    return plans


def _less(hand: Values, value: int) -> Values:
    place = hand.index(value)
    return hand[:place] + hand[place + 1 :]


def _in_order(mine: Values, theirs: Values, top: int) -> tuple[Values, Values]:
    """The simplest hands in the same order. Neighbours within one hand become equal."""
    ends_meet = (1 in mine and top in theirs) or (top in mine and 1 in theirs)
    ends = (1, top) if ends_meet else ()
    names: dict[int, int] = {}
    name, previous = 0, None
    for value in sorted({*mine, *theirs}):
        holders = value in mine, value in theirs
        stands_alone = all(holders) or value in ends
        if stands_alone or holders != previous:
            name += 1
        names[value], previous = name, None if stands_alone else holders
    if ends_meet:
        names[top] = top
    elif name == top:  # the new names must not wrap by accident
        return mine, theirs
    return tuple(names[v] for v in mine), tuple(names[v] for v in theirs)
