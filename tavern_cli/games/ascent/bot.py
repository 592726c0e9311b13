"""The bots of Ascent: best play for one challenge in King's, and for the whole game in Queen's."""

from collections import defaultdict
from fractions import Fraction
from typing import TYPE_CHECKING

from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Basis, Hint, do
from tavern_cli.core.money.ratios import percent
from tavern_cli.core.reading.cards import Card
from tavern_cli.core.refusals import usage
from .game import Action, AscentView, Call, Hold, Play, Show
from .odds import Deck, advise, option
from .rules import CONTENDER, DICE, HIGHER, LOWER, MONARCH, Hand, Order, Piece

if TYPE_CHECKING:
    from .player.moves import Seat


def kings_hint(view: AscentView, clock: Clock) -> Hint[Action]:
    has_gone_round = sum(view.scores.values()) >= len(view.scores) and view.shown is None
    is_done = view.terms.target is None and has_gone_round and view.bots >= view.scores.keys()
    if is_done or _leaves_it_to_people(view):
        return Hint()
    if view.shown and Call in view.due:
        return _call(view.shown, view.order)
    if view.hand is None:
        must_pick = Show in view.due or (view.seat in view.contenders and not view.has_played)
        return do(Hold(), Basis.EXACT, "each challenge takes new dice") if must_pick else Hint()
    if view.shown and Play in view.due:
        return _play(view, view.hand, view.shown)
    if Show not in view.due:
        return Hint()
    advice = advise(DICE, {MONARCH: view.hand}, None, Deck(), view.order, Clock())
    why = f"it wins {percent(advice.share)} of challenges"
    return do(Show(_piece(view, advice.best[0])), Basis.EXACT, why, is_secret=True)


def _leaves_it_to_people(view: AscentView) -> bool:
    """A bot takes no free challenge that a person may take."""
    return bool(view.bots) and Play in view.due and not view.bots >= {*view.contenders}


def _piece(view: AscentView, value: int) -> Piece:
    return Piece(view.kind.label(value), Card(value))


def _call(shown: Piece, order: Order) -> Hint[Action]:
    best = option(shown.value, order, None, Clock())
    assert isinstance(best.call_higher, Fraction)
    calls = {HIGHER: best.call_higher, LOWER: 1 - best.call_higher}
    why = f"this wins {percent(best.chance)} of challenges, however the Contender picks"
    return Hint({Call(call): float(p) for call, p in calls.items() if p}, Basis.EXACT, why)


def _play(view: AscentView, hand: Hand, shown: Piece) -> Hint[Action]:
    """Dice on the same side of the one shown are equally good, so the lowest stands for them."""
    advice = advise(DICE, {CONTENDER: hand}, shown, Deck(), view.order, Clock())
    picks, mix = advice.options[shown.value].play, defaultdict[Action, float](float)
    side = {value: view.order.relation(shown.value, value) for value in sorted(picks, reverse=True)}
    lowest = {relation: value for value, relation in side.items()}
    for value, often in picks.items():
        if often:
            mix[Play(_piece(view, lowest[side[value]]))] += float(often)
    why = f"this hand wins {percent(advice.share)} against the Monarch's best calls"
    return Hint(dict(mix), Basis.EXACT, why, is_secret=True)


def queens_hint(view: AscentView, clock: Clock) -> Hint[Action]:
    if view.hand is None and view.left[view.seat or ""]:
        if view.bots:
            return Hint(reason="the record does not have its hand")
        raise usage(f"A hint needs the hand: write '{view.seat} holds' and the cards.")
    if not view.due or _leaves_it_to_people(view):
        return Hint()
    player, mix = whole_game_player(view), dict[Action, float]()
    if view.shown and Call in view.due:
        higher = player.calls_higher(view.shown)
        calls = sorted([(LOWER, round(1 - higher, 2)), (HIGHER, higher)], key=lambda call: -call[1])
        mix = {Call(call): often for call, often in calls if often}
    elif view.shown:
        mix = {Play(_piece(view, value)): p for value, p in player.plays(view.shown).items()}
    else:
        mix = {Show(_piece(view, value)): p for value, p in player.shows().items()}
    why = "it plays for the whole game, and not for this challenge alone"
    return Hint(mix, Basis.ESTIMATE, why, is_secret=True)


def whole_game_player(view: AscentView) -> "Seat":
    """For a seat that must act. With a stake, it plays as if the scores were level."""
    from .player.moves import Rival, Seat  # this brings in numpy

    own = view.scores[view.seat or ""]
    facing = view.contenders[0] if view.seat == view.monarch else view.monarch
    rivals = [
        Rival(0 if view.terms.stake else own - view.scores[other], view.left[other])
        for other in sorted(view.scores, key=lambda other: other != facing)
        if other != view.seat
    ]
    seen = [*view.seen, *filter(None, [view.shown])]
    whose = [*zip(view.seen, view.seen_from, strict=True)]
    spent = [
        [piece for piece, owner in whose[role::2] if owner == seat]
        for seat in (view.seat, facing)
        for role in (0, 1)
    ]
    return Seat(view.hand or (), seen, view.terms.jokers, rivals, spent)
