"""The bot of Threes: which face to keep, and whether to bet or to call."""

from fractions import Fraction

from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Basis, Hint, Seat, do
from tavern_cli.core.money.ratios import amount, percent
from tavern_cli.core.refusals import OutOfReach
from tavern_cli.games.threes import solver
from tavern_cli.games.threes.calls import duel_of, prices
from tavern_cli.games.threes.game import (
    Action,
    AllIn,
    Bet,
    Call,
    Check,
    Fold,
    Keep,
    Roll,
    ThreesView,
)
from tavern_cli.games.threes.odds import odds, outlooks
from tavern_cli.games.threes.rules import Play, set_aside

# The rule for more than two seats: bet when this far above an even share; and, when behind, keep
# this part of the call in hand for each die left, which is about what later bets cost two seats.
_CLEARLY_AHEAD = _FOR_LATER_BETS = Fraction(1, 10)
_MOST_ROUNDS = 4


def hint(view: ThreesView, clock: Clock) -> Hint[Action]:
    seat = view.seat or ""
    if Call in view.due:
        return _call_or_fold(seat, view, clock)
    if Keep in view.due:
        return _keep(seat, view, clock)
    if Bet in view.due and seat not in view.betting.checked and any(map(view.left, view.hands)):
        return _bet_or_check(seat, view, clock)
    return do(Roll(), Basis.EXACT, "there is nothing to decide") if Roll in view.due else Hint()


def _keep(seat: Seat, view: ThreesView, clock: Clock) -> Hint[Action]:
    """A rival whose roll lies on the table is taken to keep for the mean."""
    hands, rolled = view.hands, view.rolled
    by_mean = {n: solver.for_lowest_mean(rolled[n], hands[n], view.scoring) for n in rolled}
    rivals = {
        n: kept + (set_aside(rolled[n], by_mean[n].best[:1]) if n in rolled else ())
        for n, kept in hands.items()
        if n != seat
    }
    try:
        advice = solver.against(rolled[seat], hands[seat], view.scoring, rivals, clock)
    except OutOfReach:
        return do(Keep((by_mean[seat].best[0],)), Basis.ESTIMATE, "it has the lowest mean total")
    face = min(advice.best, key=by_mean[seat].options.__getitem__)
    share = percent(advice.options[face])
    return do(Keep((face,)), Basis.EXACT, f"no face gives more than its {share} of the pot")


def _bet_or_check(seat: Seat, view: ThreesView, clock: Clock) -> Hint[Action]:
    hands, betting = view.hands, view.betting
    bet = min(betting.usual_bet, betting.left_in_purse(seat) or betting.usual_bet)
    if betting.all_in >= hands.keys() - {seat}:
        return do(Check(), Basis.EXACT, "nobody is left who could call a bet")
    if duel := duel_of(seat, hands, betting, bet, view.scoring):
        gain = duel.worth_of_betting(view.pot) - duel.worth(view.pot)
        if gain > 0:
            return do(Bet(bet), Basis.EXACT, f"it gains {amount(gain)} on average")
        return do(Check(), Basis.EXACT, f"a bet of {bet:,} would gain nothing")
    try:
        share = odds(hands, view.scoring, clock, Play.MEAN).seats[[*hands].index(seat)].share
    except OutOfReach:
        return do(Check(), Basis.ESTIMATE, "there is no time to weigh a bet")
    is_ahead = share > Fraction(1, len(hands)) + _CLEARLY_AHEAD
    why = f"a share of {percent(share)} is {'' if is_ahead else 'not '}clearly above an even one"
    return do(Bet(bet) if is_ahead else Check(), Basis.ESTIMATE, why)


def _call_or_fold(seat: Seat, view: ThreesView, clock: Clock) -> Hint[Action]:
    hands, betting = view.hands, view.betting
    cost = betting.cost_of_calling(seat)
    stay: Action = Call() if cost == betting.owed(seat) else AllIn(cost)
    try:
        priced = prices(hands, betting, view.carry, view.scoring, clock)
    except OutOfReach:
        means = {n: outlook.mean for n, outlook in outlooks(hands, view.scoring).items()}
        leads = means[seat] == min(means.values())
        why = f"{'no' if leads else 'another'} seat has a lower mean total"
        return do(stay if leads else Fold(), Basis.ESTIMATE, why)
    call, basis = priced.calls[seat], Basis.EXACT
    value = call.value if call.later is None else call.later
    if (
        call.later is None
        and len(hands.keys() - betting.all_in) > 1
        and cost != betting.left_in_purse(seat)
    ):
        shares = {each.name: each.share for each in priced.odds.seats}
        is_behind, basis = shares[seat] < max(shares.values()), Basis.ESTIMATE
        value -= is_behind * _FOR_LATER_BETS * min(max(map(view.left, hands)), _MOST_ROUNDS) * cost
    does = f"{'gains' if value >= 0 else 'loses'} {amount(abs(value))} on average"
    why = f"calling {cost:,} {does}, counting any later bets"
    return do(stay if value >= 0 else Fold(), basis, why)
