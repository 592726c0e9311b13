"""Hints for a player of Sigils, from the tiles that they have seen in play."""

from collections.abc import Collection
from contextlib import suppress

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.ratios import percent
from tavern_cli.core.prose import count, spaced
from tavern_cli.core.refusals import Illegal, OutOfReach
from tavern_cli.games.sigils.notation import Pattern
from tavern_cli.games.sigils.odds import odds
from tavern_cli.games.sigils.rules import PLACES, TILES, Line, MoonRule
from tavern_cli.games.sigils.solver import solve
from tavern_cli.night.hints import Basis, Hint, do


def lay(seen: Pattern, moon_rule: MoonRule) -> Hint:
    try:
        guess = odds(seen, moon_rule).best_legal
        line, why = guess.line, f"its chance to equal the dealer's is {percent(guess.match)}"
    except Illegal:
        spare = (tile for tile in TILES if tile not in seen)
        line, why = tuple(tile or next(spare) for tile in seen), "it has every tile seen in place"
    return do(f"lays {spaced(line)}", Basis.EXACT, why, is_secret=True)


def take_turn(
    seen: Pattern, laid: Line | None, closed: Collection[int], moon_rule: MoonRule, clock: Clock
) -> Hint:
    """`closed` are the places that another holds, or whose tile the record has left out."""
    try:
        chances = odds(seen, moon_rule)
    except Illegal:
        return do(
            "ends", Basis.EXACT, "no legal line fits the tiles seen, so the dealer has fouled"
        )
    if chances.lines == 1:
        if laid not in (None, chances.best_legal.line):  # it could not be changed after the end
            return lay(seen, moon_rule)
        return do("ends", Basis.EXACT, "only one legal line fits the tiles seen")
    places = [place for place in PLACES if place not in closed]
    if not places:
        return do("ends", Basis.ESTIMATE, "there is no place left to look at")
    fit = f"{count(chances.lines, 'line')} still fit"
    with suppress(OutOfReach):
        looks = solve(seen, moon_rule, clock).by_place
        if useful := [place for place in places if place in looks]:
            best = min(useful, key=looks.__getitem__)
            why = f"{fit}, and about {float(looks[best]):.1f} looks from there tell them apart"
            return do(f"reveals {best}", Basis.EXACT, why)
    best = min(places, key=lambda place: max(chances.places[place - 1].values()))
    return do(f"reveals {best}", Basis.ESTIMATE, f"{fit}, and no open place is more in doubt")
