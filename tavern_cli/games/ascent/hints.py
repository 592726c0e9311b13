"""Hints for King's Ascent: the exact mix for one challenge."""

from collections import defaultdict
from fractions import Fraction

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.ratios import percent
from tavern_cli.games.ascent.odds import Deck, advise, option
from tavern_cli.games.ascent.rules import CONTENDER, DICE, MONARCH, Hand, Order, Piece
from tavern_cli.night.hints import Basis, Hint, do


def show(hand: Hand, order: Order) -> Hint:
    advice = advise(DICE, {MONARCH: hand}, None, Deck(), order, Clock())
    why = f"it wins {percent(advice.share)} of challenges"
    return do(f"shows {advice.best[0]}", Basis.EXACT, why, is_secret=True)


def call(shown: Piece, order: Order) -> Hint:
    best = option(shown.value, order, None, Clock())
    assert isinstance(best.call_higher, Fraction)
    calls = {"calls higher": best.call_higher, "calls lower": 1 - best.call_higher}
    why = f"this wins {percent(best.chance)} of challenges, however the Contender picks"
    return Hint({line: float(p) for line, p in calls.items() if p}, Basis.EXACT, why)


def play(hand: Hand, shown: Piece, order: Order) -> Hint:
    """Dice on the same side of the one shown are equally good, so the lowest stands for them."""
    advice = advise(DICE, {CONTENDER: hand}, shown, Deck(), order, Clock())
    picks, mix = advice.options[shown.value].play, defaultdict[str, float](float)
    lowest = {order.relation(shown.value, value): value for value in sorted(picks, reverse=True)}
    for value, often in picks.items():
        if often:
            mix[f"plays {lowest[order.relation(shown.value, value)]}"] += float(often)
    why = f"this hand wins {percent(advice.share)} against the Monarch's best calls"
    return Hint(dict(mix), Basis.EXACT, why, is_secret=True)
