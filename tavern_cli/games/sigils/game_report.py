"""The report on a game of Sigils."""

from contextlib import suppress
from functools import partial

from tavern_cli.cli.output.accounts import refunded
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Page
from tavern_cli.cli.output.pieces import FACE_DOWN, Piece, Rack, draw_racks
from tavern_cli.cli.reports.supplied import Fields, GameReport, Told
from tavern_cli.core.actions import Ante, DidUnseen
from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Outcome, Turn
from tavern_cli.core.prose import coins, listed, spaced, who, whom, whose
from tavern_cli.core.refusals import Illegal, OutOfReach
from tavern_cli.core.rules.disputes import attempt
from .asking import is_bare_seal, seal_unseen
from .ending import end_value, wait_value
from .game import End, Fact, Lay, Open, Peek, Reveal, Seal, SigilsGame, SigilsView
from .odds import odds
from .odds_report import ending_and_waiting, odds_answer
from .prompter import SigilsPrompter
from .record import KIND
from .report import settled, verdict_on
from .rules import TILES, Tile
from .settle import ANTE, DOUBLE_ANTE, Settlement

_COLOURS = "magenta magenta magenta cyan green red blue yellow default".split()
Settled = Outcome[Settlement]


class SigilsReport(GameReport[SigilsGame, SigilsView, Fact]):
    """The words for Sigils."""

    kind = KIND
    usual_headers, at_risk = (), 2

    def prompter(self) -> SigilsPrompter:
        return SigilsPrompter(KIND.notation)

    def tell(self, fact: Fact, view: SigilsView) -> Told:
        if isinstance(fact, DidUnseen) and fact.kind is Lay:
            return Told(f"{whose(fact.seat)} line is written down.", minor=True, drawn=True)
        match None if isinstance(fact, DidUnseen) else fact.action:
            case Ante(amount):
                return Told(f"{who(fact.seat, 'antes')} {coins(amount or 0)}.", minor=True)
            case Reveal(place):
                tile = view.tiles[place - 1]
                does = f"reveals place {place}{f': {tile.title()}' if tile else ''}"
            case Peek(place):
                does = f"pays a coin to peek at place {place}"
            case End():
                does = "pays a coin to end play"
            case Seal(seal):
                does = f"seals the line as {seal}"
            case Open():
                does = "will not give the key"
            case None:
                does = "gives the key"
            case _:
                does = "leaves the game"
        return Told(f"{who(fact.seat, does)}.")

    def doing(self, turn: Turn, view: SigilsView) -> str:
        if End not in turn.kinds:
            return "write down a line" if Lay in turn.kinds else "open the seal"
        held = sorted(place for seat, place in view.held.items() if seat != turn.seat)
        but = f" (not place {listed(held, 'or')})" if held else ""
        return f"reveal a tile for free or peek at one for a coin{but}, or end play for a coin"

    def fields(self, view: SigilsView) -> Fields:
        return {
            "dealer": view.dealer,
            "pot": view.pot,
            "ended": view.has_ended,
            "tiles": view.tiles,
            "revealed": sorted(view.revealed),
            "peeked": {seat: sorted(seen - view.revealed) for seat, seen in view.looked.items()},
            "held": view.held,
            "laid": [seat for seat in (*view.players, view.dealer) if seat in view.has_laid],
            "line": view.line,
            "lines": view.lines,
        }

    def draw(self, page: Page, view: SigilsView) -> None:
        hidden, own = view.lines.get(view.dealer, view.tiles), {view.seat or "": view.line or ()}
        racks = [Rack(f"{view.dealer} laid", [_face(tile) for tile in hidden])]
        for seat, line in (view.lines or own).items():
            right = (t == laid or not view.lines for t, laid in zip(line, hidden, strict=False))
            if seat != view.dealer or not view.lines:
                racks.append(Rack(seat if view.lines else "Your line", [*map(_face, line, right)]))
        draw_racks(page, racks, numbered=True)
        held = (f" {who(seat, 'holds')} place {place}." for seat, place in view.held.items())
        page.say(f"The pot holds {coins(view.pot)}.{'' if view.has_ended else ''.join(held)}")

    def private(self, view: SigilsView) -> str:
        if view.seat == view.dealer and view.line:
            return f"Your line is {spaced(view.line)}."
        tiles = {place: view.tiles[place - 1] for place in sorted(view.peeked)}
        seen = [f"{tile.title()} in place {place}" for place, tile in tiles.items() if tile]
        return f"Only you have seen {listed(seen)}." if seen else ""

    def unfinished(self, game: SigilsGame, viewer: str | None, clock: Clock | None) -> Answer:
        view, pot = game.view(viewer), f"and the pot holds {coins(game.pot)}."
        if view.has_ended:
            missing = "the seal is not opened" if view.lines else "a line is missing"
            return Answer(f"play has ended, but {missing}, {pot}", {"pot": game.pot})
        due = game.view(game.turns()[0].seat)
        doing = "to reveal for free or to peek or end play for a coin"
        answer = Answer(f"it is {due.seat}'s turn, {doing}, {pot}", {"pot": game.pot})
        return _with_odds(_with_ending(answer, view, due, clock), view) if clock else answer

    def finished(self, game: SigilsGame, outcome: Settled, is_abandoned: bool) -> Answer:
        if outcome.settlement:
            return settled(outcome.settlement, outcome.accounts)
        but = f"{game.dealer} still owes two for a foul line" if game.has_foul else ""
        ante = DOUBLE_ANTE if game.dealer in outcome.carried.penalised else ANTE
        answer = refunded(outcome.accounts, but)
        return answer.adding(exact_match=False, dealer_foul=game.has_foul, dealer_next_ante=ante)

    def who_won(self, game: SigilsGame, outcome: Settled) -> str:
        assert outcome.settlement is not None
        return verdict_on(outcome.settlement)

    def declared(self, game: SigilsGame, outcome: Settled) -> tuple[str, Fields]:
        return "matched the dealer's line", {"pot": game.pot, "exact_match": True}

    def ask_unseen(self, game: SigilsGame, line: str) -> tuple[Answer, str] | None:
        """A bare `Dee seals` asks for the line."""
        if not (is_bare_seal(line, game.dealer) and any(Seal in t.kinds for t in game.turns())):
            return None
        answer = seal_unseen(game.variant.moon)
        seal = answer.fields.get("seal")
        return answer, f"{game.dealer} seals {seal}" if seal else ""


def _face(tile: Tile | None, is_right: bool = True) -> Piece:
    """Once the lines are turned over, a tile in the wrong place is in small letters."""
    if tile is None:
        return FACE_DOWN
    return (tile.title(), f"bold {_COLOURS[TILES.index(tile)]}") if is_right else (tile, "dim")


def _with_ending(answer: Answer, view: SigilsView, due: SigilsView, clock: Clock) -> Answer:
    """What ending is worth to whoever is due. It is said only if it rests on no other's peek."""
    with suppress(Illegal, OutOfReach):
        if not due.unnamed:
            value = end_value(due.tiles, None, due.others, due.pot, due.variant, clock)
            waiting = wait_value(len(due.players), due.pot, due.variant)
            said = f"For {whom(due.seat or '')}, {ending_and_waiting(value, waiting)}."
            is_seen = due.peeked <= view.peeked or view.seat == view.dealer
            answer = answer.adding(end_value=value, wait_value=waiting)
            return answer._replace(prices=[said] * is_seen)
    return answer


def _with_odds(answer: Answer, view: SigilsView) -> Answer:
    own = view.line if view.seat == view.dealer else None
    if view.unnamed and not own:
        return answer
    found = attempt(partial(odds, own or view.tiles), view.variant.moon)
    if isinstance(found, Illegal):
        fouled = "No legal line fits the tiles seen, so the dealer's line is a foul."
        return answer._replace(explain=lambda page: page.say(fouled))
    chances = odds_answer(found)
    return answer.adding(odds=chances.fields)._replace(explain=chances.lay_out)
