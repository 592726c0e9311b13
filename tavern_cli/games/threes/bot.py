"""The bot of Threes: which face to keep, and whether to bet, raise or call."""

from fractions import Fraction
from math import prod

from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Basis, Hint, Seat, do
from tavern_cli.core.money.ratios import amount, percent
from tavern_cli.core.refusals import OutOfReach
from . import game, solver
from .calls import duels_of, prices
from .game import Action, ThreesView
from .later import MOST_LEFT, Duel, worth_against_all
from .odds import outlooks
from .rules import set_aside


def hint(view: ThreesView, clock: Clock) -> Hint[Action]:
    seat = view.seat or ""
    if game.Keep in view.due:
        return _keep(seat, view, clock)
    may_bet = game.Bet in view.due and seat in view.betting.yet_to_speak()
    if game.Call in view.due or (may_bet and any(map(view.left, view.hands))):
        return _wager(seat, view, clock)
    if game.Roll in view.due:
        return do(game.Roll(), Basis.EXACT, "there is nothing to decide")
    return Hint()


def _keep(seat: Seat, view: ThreesView, clock: Clock) -> Hint[Action]:
    """A rival whose roll lies on the table is taken to keep for the mean."""
    hands, rolled = view.hands, view.rolled
    by_mean = {n: solver.for_lowest_mean(rolled[n], hands[n], view.scoring) for n in rolled}
    means = by_mean[seat].options
    if len(means) == 1:
        return do(game.Keep(tuple(means)), Basis.EXACT, "no other face shows")
    rivals = {
        n: kept + (set_aside(rolled[n], by_mean[n].best[:1]) if n in rolled else ())
        for n, kept in hands.items()
        if n != seat
    }
    try:
        shares = solver.against(rolled[seat], hands[seat], view.scoring, rivals, clock).options
    except OutOfReach:
        return do(game.Keep(by_mean[seat].best[:1]), Basis.ESTIMATE, "it has the lowest mean total")

    def with_bets(face: int) -> Fraction | int:
        after = {seat: hands[seat] + set_aside(rolled[seat], (face,)), **rivals}
        rolls = (rival in view.to_keep and rival not in rolled for rival in rivals)
        duels = zip(duels_of(seat, after, view.betting, view.scoring), rolls, strict=False)
        return prod(duel.worth_after_keeping(view.pot, rival_rolls=r) for duel, r in duels)

    is_priced = view.scoring.dice - min(map(len, hands.values())) <= MOST_LEFT
    face = max(means, key=lambda face: (is_priced and with_bets(face), shares[face], -means[face]))
    why = f"no face gives more than its {percent(shares[face])} of the pot"
    if shares[face] < max(shares.values()):
        why = "it does most to be ahead when the betting comes"
    return do(game.Keep((face,)), Basis.ESTIMATE, why)


def _wager(seat: Seat, view: ThreesView, clock: Clock) -> Hint[Action]:
    hands, betting = view.hands, view.betting
    cost, duels = betting.cost_of_calling(seat), duels_of(seat, hands, betting, view.scoring)
    # With more seats or dice, the others may gain by playing otherwise than the model has it.
    basis = Basis.EXACT if len(hands) == 2 and max(map(view.left, hands)) <= 1 else Basis.ESTIMATE
    if more := _more_to_bet(seat, view, duels, view.pot + cost):
        why = "no smaller bet gains as much" if duels else "no seat has so low a mean total"
        return do(game.Raise(betting.standing + more) if cost else game.Bet(more), basis, why)
    if not cost:
        return do(game.Check(), basis, "no bet would gain")

    stay = game.Call() if cost == betting.owed(seat) else game.AllIn(cost)
    if duels and all(duel.terms.purse != 0 for duel in duels):
        value, why = worth_against_all(duels, view.pot + cost) - cost, "counting later bets"
    else:
        try:
            value = prices(hands, betting, view.carry, view.scoring, clock).calls[seat].value
        except OutOfReach:
            leads = _leads(seat, view) >= 0
            why = f"{'no' if leads else 'another'} seat has a lower mean total"
            return do(stay if leads else game.Fold(), Basis.ESTIMATE, why)
        why = "if nobody bets again"
    does = f"{'gains' if value >= 0 else 'loses'} {amount(abs(value))} on average"
    return do(stay if value >= 0 else game.Fold(), basis, f"calling {cost:,} {does}, {why}")


def _more_to_bet(seat: Seat, view: ThreesView, duels: list[Duel], pot: int) -> int:
    """Among several, only a seat that is ahead of each bets. With too many dice, the pot."""
    if not duels:
        own, *others = map(view.betting.spare, [seat, *(view.hands.keys() - {seat})])
        most = max(pot if spare is None else spare for spare in others)
        return min(most, pot, pot if own is None else own) * (_leads(seat, view) > 0)
    able = [duel for duel in duels if duel.terms.purse != 0]
    needed = view.betting.cost_of_calling(seat) if len(duels) == 1 else Fraction(pot, 2)
    if any(duel.worth_after_keeping(pot, rival_rolls=False) < needed for duel in able):
        return 0
    return max((duel.least_bet(pot) for duel in able), default=0)


def _leads(seat: Seat, view: ThreesView) -> Fraction:
    """By how much this seat's mean total is below the lowest of the others."""
    means = {name: outlook.mean for name, outlook in outlooks(view.hands, view.scoring).items()}
    own = means.pop(seat)
    return min(means.values()) - own
