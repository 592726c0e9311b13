"""The bot of Sigils, which goes by the tiles that its seat has seen in play."""

from dataclasses import replace

from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Basis, Hint, do
from tavern_cli.core.money.ratios import percent
from tavern_cli.core.refusals import Illegal
from .game import Action, End, Lay, Peek, Reveal, SigilsView
from .lines import fitting_lines
from .odds import odds
from .rules import TILES
from .turns import Standing, best_turn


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
