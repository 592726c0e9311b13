"""Plays two hands out face up, with only the calls and picks secret."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from tavern_cli.core.clock import Clock
from tavern_cli.games.ascent.calls import HALF, Balance, Pick, balance, guarantee
from tavern_cli.games.ascent.rules import Order

Values = tuple[int, ...]
_NONE, _ALL = Fraction(0), Fraction(1)


@dataclass(frozen=True)
class Plan:
    """Best play once one value is shown."""

    calls: Balance
    play: Mapping[int, Fraction]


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
    wrapping = (1 in mine and top in theirs) or (top in mine and 1 in theirs)
    names, name, previous = {}, 0, None
    for value in sorted({*mine, *theirs}):
        owners = (value in mine, value in theirs, wrapping and value in (1, top) and value)
        name += owners != previous or all(owners[:2])
        names[value], previous = top if wrapping and value == top else name, owners
    if not wrapping and name == top:  # the new names must not wrap by accident
        return mine, theirs
    return tuple(names[v] for v in mine), tuple(names[v] for v in theirs)
