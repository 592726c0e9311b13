"""The bot of Sigils, which goes by the tiles that its seat has seen. Play-outs chose its rule.

A lone winner gets their own coins back, so a peek is often free, and a reveal helps the others as
much. But a tile that all the others have paid to see can be revealed for nothing.
"""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Basis, Hint, do
from tavern_cli.core.money.ratios import percent
from tavern_cli.core.refusals import Illegal, OutOfReach
from .ending import Places, end_value, places_of, wait_value
from .game import Action, End, Lay, Peek, Reveal, SigilsView
from .lines import fitting_lines
from .notation import Pattern
from .odds import odds
from .rules import PLACES, TILES, Variant
from .settle import ANTE
from .solver import solve

_FEW_LINES = 12  # with more, ending is not worth working out
_LAST_LOOKS, _NEARLY = 3, Fraction(1, 5)  # so near the end, a free look must be nearly the best


class Standing(NamedTuple):
    """One player's tiles, and the places that each other player has seen.

    They have `paid` for so many peeks. Others have `held` places, and the record has left out
    what lay in the `unnamed` ones.
    """

    seen: Pattern
    others: list[Places]
    pot: int
    variant: Variant
    paid: int = 0
    held: Collection[int] = ()
    unnamed: Collection[int] = ()


def hint(view: SigilsView, clock: Clock) -> Hint[Action]:
    if view.seat == view.dealer:
        if view.bots and view.due:
            return Hint(reason="only whoever sealed the line can lay and open it")
        return Hint(reason="`tavern sigils deal` draws a fair line" if Lay in view.due else "")
    if view.has_ended and Lay in view.due:
        return _lay(view)
    if End not in view.due:
        return Hint()
    if view.bots and view.dealer not in view.has_laid:
        return Hint(reason="a bot can see no tile until the dealer's line is written down")
    found = _take_turn(view, clock)
    return replace(found, is_secret=found.is_secret or bool(view.peeked))


def _lay(view: SigilsView) -> Hint[Action]:
    try:
        guess = odds(view.tiles, view.variant.moon).best_legal
    except Illegal:
        spare = (tile for tile in TILES if tile not in view.tiles)
        line = tuple(tile or next(spare) for tile in view.tiles)
        return do(Lay(line), Basis.ESTIMATE, "it has every tile seen in place", is_secret=True)
    basis = Basis.EXACT if guess.match == 1 else Basis.ESTIMATE
    why = f"its chance to equal the dealer's is {percent(guess.match)}"
    return do(Lay(guess.line), basis, why, is_secret=True)


def _take_turn(view: SigilsView, clock: Clock) -> Hint[Action]:
    try:
        lines = fitting_lines(view.tiles, view.variant.moon)
    except Illegal:
        why = "no legal line fits the tiles seen, so the dealer has fouled"
        return do(End(), Basis.ESTIMATE, why)
    if view.line and view.line not in lines:  # anybody may end play, and then it cannot be changed
        return _lay(view)
    held = [place for seat, place in view.held.items() if seat != view.seat]
    known = view.tiles, view.others, view.pot, view.variant
    action, why = best_turn(Standing(*known, view.paid, held, view.unnamed), clock)
    if isinstance(action, Peek) and Peek not in view.due:
        action, why = Reveal(action.place), "there is no coin to spare for a peek"
    return do(action, Basis.ESTIMATE if view.others or view.unnamed else Basis.EXACT, why)


def best_turn(standing: Standing, clock: Clock) -> tuple[Peek | Reveal | End, str]:
    """The action, and why, as a clause."""
    seen, others, pot, variant, paid, held, unnamed = standing
    chances, players = odds(seen, variant.moon), len(others) + 1
    if chances.lines == 1:
        return End(), "only one legal line fits the tiles seen"
    # Without time to count the looks still needed, the place that is most in doubt stands in.
    likeliest = {p: max(tiles.values()) for p, tiles in zip(PLACES, chances.places, strict=True)}
    looks = {place: chance for place, chance in likeliest.items() if chance < 1}
    with suppress(OutOfReach):
        looks = solve(seen, variant.moon, clock).by_place
    places = sorted(looks.keys() - {*held, *unnamed}, key=lambda place: (looks[place], -place))
    if not places and looks.keys() - {*unnamed} and (idle := {*PLACES} - {*held}):
        known = max(idle, key=lambda place: sum(place - 1 in each for each in others))
        return Reveal(known), "the places in doubt are held, and waiting is free"
    if not places:
        return End(), "there is no place left to look at"
    best = places[0]
    if not others:
        return Reveal(best), "there is nobody to hide it from"

    slack = _NEARLY if looks[best] <= _LAST_LOOKS else 1
    for place in places:
        if looks[place] <= looks[best] + slack and all(place - 1 in each for each in others):
            return Reveal(place), "it is free, and tells the others nothing new"
    if players == 2:
        return Peek(best), "a lone winner gets the coin back, and a reveal would help the rival too"
    if pot - paid > (players + 1) * ANTE or not places_of(seen):
        return Peek(best), "a look ahead of the others is worth a coin"

    # Several who only reveal would soon undo any lead.
    with suppress(OutOfReach):
        if chances.lines <= _FEW_LINES:
            now = end_value(seen, chances.best_legal.line, others, pot, variant, clock)
            if now > wait_value(players, pot, variant):
                return End(), "that is worth more than a share once all know the line"
    return Reveal(best), "the others will see as much for nothing, so a peek would not pay"
