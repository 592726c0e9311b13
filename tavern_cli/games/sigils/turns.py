"""What to do with a turn: peek, reveal or end play. The rule was chosen by play-outs.

A lone winner gets their own coins back, so a peek is often free, and a reveal helps the others as
much. But a tile that all the others have paid to see can be revealed for nothing.
"""

from collections.abc import Collection
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tavern_cli.core.clock import Clock
from tavern_cli.core.refusals import OutOfReach
from .ending import Places, end_value, places_of, wait_value
from .game import End, Peek, Reveal
from .notation import Pattern
from .odds import odds
from .rules import PLACES, Variant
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
