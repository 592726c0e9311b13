"""The bot of Sigils, which goes by the tiles that its seat has seen in play."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Basis, Hint, do
from tavern_cli.core.money.ratios import percent
from tavern_cli.core.prose import count
from tavern_cli.core.refusals import Illegal, OutOfReach
from tavern_cli.games.sigils.game import Action, End, Lay, Reveal, SigilsView
from tavern_cli.games.sigils.notation import Pattern
from tavern_cli.games.sigils.odds import odds
from tavern_cli.games.sigils.rules import PLACES, TILES, Line, MoonRule
from tavern_cli.games.sigils.solver import solve


def hint(view: SigilsView, clock: Clock) -> Hint[Action]:
    moon = view.variant.moon
    if view.seat == view.dealer:
        if view.bots and view.due:
            return Hint(reason="only whoever sealed the line can lay and open it")
        return Hint(reason="`tavern sigils deal` draws a fair line" if Lay in view.due else "")
    if view.has_ended and Lay in view.due:
        found = _lay(view.tiles, moon)
    elif End not in view.due:
        return Hint()
    elif view.bots and view.dealer not in view.has_laid:
        return Hint(reason="a bot can see no tile until the dealer's line is written down")
    else:
        held = {place for holder, place in view.held.items() if holder != view.seat}
        found = _take_turn(view.tiles, view.line, held | view.unnamed, moon, clock)
    basis = Basis.ESTIMATE if view.unnamed else found.basis
    return replace(found, basis=basis, is_secret=found.is_secret or bool(view.peeked))


def _lay(seen: Pattern, moon_rule: MoonRule) -> Hint[Action]:
    try:
        guess = odds(seen, moon_rule).best_legal
        line, why = guess.line, f"its chance to equal the dealer's is {percent(guess.match)}"
    except Illegal:
        spare = (tile for tile in TILES if tile not in seen)
        line, why = tuple(tile or next(spare) for tile in seen), "it has every tile seen in place"
    return do(Lay(line), Basis.EXACT, why, is_secret=True)


def _take_turn(
    seen: Pattern, laid: Line | None, closed: Collection[int], moon_rule: MoonRule, clock: Clock
) -> Hint[Action]:
    """`closed` are the places that another holds, or whose tile the record has left out."""
    try:
        chances = odds(seen, moon_rule)
    except Illegal:
        return do(End(), Basis.EXACT, "no legal line fits the tiles seen, so the dealer has fouled")
    if chances.lines == 1:
        if laid not in (None, chances.best_legal.line):  # it could not be changed after the end
            return _lay(seen, moon_rule)
        return do(End(), Basis.EXACT, "only one legal line fits the tiles seen")
    places = [place for place in PLACES if place not in closed]
    if not places:
        return do(End(), Basis.ESTIMATE, "there is no place left to look at")
    fit = f"{count(chances.lines, 'line')} still fit"
    with suppress(OutOfReach):
        looks = solve(seen, moon_rule, clock).by_place
        if useful := [place for place in places if place in looks]:
            best = min(useful, key=looks.__getitem__)
            why = f"{fit}, and about {float(looks[best]):.1f} looks from there tell them apart"
            return do(Reveal(best), Basis.EXACT, why)
    best = min(places, key=lambda place: max(chances.places[place - 1].values()))
    return do(Reveal(best), Basis.ESTIMATE, f"{fit}, and no open place is more in doubt")
