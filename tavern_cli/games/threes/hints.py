"""Hints for Threes: which face to keep, and whether to bet or to call. Nothing here is hidden."""

from collections.abc import Mapping
from fractions import Fraction

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.ratios import amount, percent
from tavern_cli.core.refusals import OutOfReach
from tavern_cli.games.threes import solver
from tavern_cli.games.threes.betting import Betting
from tavern_cli.games.threes.calls import duel_of, prices
from tavern_cli.games.threes.odds import odds, outlooks
from tavern_cli.games.threes.rules import Dice, Play, Scoring, set_aside
from tavern_cli.night.hints import Basis, Hint, do

# The rule for more than two seats: bet when this far above an even share; and, when behind, keep
# this part of the call in hand for each die left, which is about what later bets cost two seats.
_CLEARLY_AHEAD = _FOR_LATER_BETS = Fraction(1, 10)
_MOST_ROUNDS = 4


def keep(
    name: str, hands: Mapping[str, Dice], rolled: Mapping[str, Dice], scoring: Scoring, clock: Clock
) -> Hint:
    """A rival whose roll lies on the table is taken to keep for the mean."""
    by_mean = {n: solver.for_lowest_mean(rolled[n], hands[n], scoring) for n in rolled}
    rivals = {
        n: kept + (set_aside(rolled[n], by_mean[n].best[:1]) if n in rolled else ())
        for n, kept in hands.items()
        if n != name
    }
    try:
        advice = solver.against(rolled[name], hands[name], scoring, rivals, clock)
    except OutOfReach:
        return do(f"keeps {by_mean[name].best[0]}", Basis.ESTIMATE, "it has the lowest mean total")
    face = min(advice.best, key=by_mean[name].options.__getitem__)
    share = percent(advice.options[face])
    return do(f"keeps {face}", Basis.EXACT, f"no face gives more than its {share} of the pot")


def bet_or_check(
    name: str, hands: Mapping[str, Dice], betting: Betting, pot: int, scoring: Scoring, clock: Clock
) -> Hint:
    bet = betting.usual_bet
    if betting.all_in >= hands.keys() - {name}:
        return do("checks", Basis.EXACT, "nobody is left who could call a bet")
    if duel := duel_of(name, hands, betting, bet, scoring):
        gain = duel.worth_of_betting(pot) - duel.worth(pot)
        if gain > 0:
            return do(f"bets {bet}", Basis.EXACT, f"it gains {amount(gain)} on average")
        return do("checks", Basis.EXACT, f"a bet of {bet:,} would gain nothing")
    try:
        share = odds(hands, scoring, clock, Play.MEAN).seats[[*hands].index(name)].share
    except OutOfReach:
        return do("checks", Basis.ESTIMATE, "there is no time to weigh a bet")
    is_ahead = share > Fraction(1, len(hands)) + _CLEARLY_AHEAD
    why = f"a share of {percent(share)} is {'' if is_ahead else 'not '}clearly above an even one"
    return do(f"bets {bet}" if is_ahead else "checks", Basis.ESTIMATE, why)


def call_or_fold(
    name: str,
    hands: Mapping[str, Dice],
    betting: Betting,
    carry: int,
    scoring: Scoring,
    clock: Clock,
) -> Hint:
    try:
        priced = prices(hands, betting, carry, scoring, clock)
    except OutOfReach:
        means = {n: outlook.mean for n, outlook in outlooks(hands, scoring).items()}
        leads = means[name] == min(means.values())
        why = f"{'no' if leads else 'another'} seat has a lower mean total"
        return do("calls" if leads else "folds", Basis.ESTIMATE, why)
    call, basis = priced.calls[name], Basis.EXACT
    value = call.value if call.later is None else call.later
    left = scoring.dice - min(map(len, hands.values()))
    if call.later is None and len(hands.keys() - betting.all_in) > 1:
        shares = {seat.name: seat.share for seat in priced.odds.seats}
        is_behind, basis = shares[name] < max(shares.values()), Basis.ESTIMATE
        value -= is_behind * _FOR_LATER_BETS * min(left, _MOST_ROUNDS) * call.coins
    does = f"{'gains' if value >= 0 else 'loses'} {amount(abs(value))} on average"
    why = f"calling {call.coins:,} {does}, counting any later bets"
    return do("calls" if value >= 0 else "folds", basis, why)
