"""The report on a game of Threes."""

from typing import assert_never

from tavern_cli.cli.output.accounts import refunded
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Page
from tavern_cli.cli.output.pieces import NO_PIECE, Piece, Rack, draw_racks
from tavern_cli.cli.reports.supplied import Fields, GameReport, Told
from tavern_cli.core.actions import Ante, Did
from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Outcome, Turn
from tavern_cli.core.money import pots
from tavern_cli.core.money.ratios import percent
from tavern_cli.core.prose import agreeing, coins, listed, spaced, who
from . import game as threes
from .calls import prices
from .game import Bet, Call, Check, Fact, Keep, Roll, ThreesGame, ThreesView
from .record import KIND
from .report import call_fields, odds_answer, settled, verdict_on, whether_a_call_pays
from .rules import Dice, dice_count, points, total
from .settle import Settlement

Settled = Outcome[Settlement]


class ThreesReport(GameReport[ThreesGame, ThreesView, Fact]):
    """The words for Threes."""

    kind = KIND
    usual_headers = ()

    def tell(self, fact: Fact, view: ThreesView) -> Told:
        match fact:
            case Did(seat, Ante(amount)):
                return Told(f"{who(seat, 'antes')} {coins(amount or 0)}.", minor=True)
            case Did(seat, action):
                return Told(f"{who(seat, self.kind.notation.write(action))}.", minor=True)
            case threes.Paid(seat, wager, in_all):
                paid = f"{agreeing(seat, 'has')} paid {coins(in_all)} in all"
                return Told(f"{who(seat, _wager_in_words(wager))}, and {paid}.")
            case threes.SetAside(seat, roll, dice, scored, is_last):
                rolling = f"{agreeing(seat, 'rolls')} {spaced(roll)} and " if roll else ""
                kept = f"{spaced(dice)}, for {scored} {'in all' if is_last else 'so far'}"
                return Told(f"{seat} {rolling}{agreeing(seat, 'sets aside')} {kept}.", minor=True)
            case threes.RoundEnded(number, hands):
                each = "; ".join(f"{seat} {spaced(dice)}" for seat, dice in hands.items())
                return Told(f"Set aside after round {number}: {each}.", drawn=True)
            case _:
                assert_never(fact)

    def doing(self, turn: Turn, view: ThreesView) -> str:
        if Call in turn.kinds:
            bet = pots.Bet(view.pot, view.betting.cost_of_calling(turn.seat))
            price = f"{bet.call:,} for a pot of {bet.pot:,} (break-even {percent(bet.break_even)})"
            return f"call {price}, raise, go all-in or fold"
        if Check in turn.kinds:
            return f"check, {'bet' if Bet in turn.kinds else 'raise'}, go all-in or fold"
        if Keep in turn.kinds:
            return f"keep a face of {spaced(view.rolled[turn.seat])}"
        return f"roll {dice_count(view.left(turn.seat))}"

    def turn_fields(self, turn: Turn, view: ThreesView) -> Fields:
        return {"dice": view.left(turn.seat)} if Roll in turn.kinds else {}

    def fields(self, view: ThreesView) -> Fields:
        betting = view.betting
        return {
            "dice": view.scoring.dice,
            "kept": view.kept,
            "totals": {seat: total(dice) for seat, dice in view.kept.items()},
            "rolled": view.rolled,
            "pot": view.pot,
            "paid": betting.paid,
            "owed": {seat: betting.owed(seat) for seat in betting.still_in},
            "purses": {seat: betting.left_in_purse(seat) for seat in betting.purses},
            "folded": [seat for seat in view.kept if seat not in betting.still_in],
            "all_in": [seat for seat in view.kept if seat in betting.all_in],
        }

    def draw(self, page: Page, view: ThreesView) -> None:
        betting, racks = view.betting, []
        for seat, kept in view.kept.items():
            said = [f"total {total(kept)}" if seat in view.hands else "folded"]
            said += [f"paid {betting.paid[seat]:,}", *["all-in"] * (seat in betting.all_in)]
            said += [f"{betting.owed(seat):,} to call"] * (seat in betting.owing())
            said += [f"{left:,} left"] if (left := betting.left_in_purse(seat)) else []
            dice = _dice(kept, "bold" if seat in view.hands else "dim")
            racks.append(Rack(seat, dice + [NO_PIECE] * view.left(seat), ", ".join(said)))
        racks += [Rack(who(s, "rolls"), _dice(d, "bold yellow")) for s, d in view.rolled.items()]
        draw_racks(page, racks)
        page.say(f"The pot holds {coins(view.pot)}.")

    def unfinished(self, game: ThreesGame, viewer: str | None, clock: Clock | None) -> Answer:
        view = game.view(None)
        summary = f"{_who_is_to_act(game, view)}, and the pot holds {coins(view.pot)}."
        if clock is None or view.rolled:  # the odds would be blind to a roll on the table
            return Answer(summary, {"pot": view.pot})
        priced = prices(view.hands, view.betting, view.carry, view.scoring, clock)
        chances, calls = odds_answer(priced.odds), priced.calls.items()
        each = {n: {"call": c.coins, **call_fields(c.value, c.later)} for n, c in calls}
        fields = {"pot": view.pot, "odds": chances.fields, "calls": each}
        advice = [
            f"For {name}, calling {call.coins:,} {whether_a_call_pays(call.value, call.later)}."
            for name, call in calls
        ]

        def explain(page: Page) -> None:
            if page.has_room_for("the odds"):
                chances.explain(page)

        return Answer(summary, fields, explain, prices=advice)

    def finished(self, game: ThreesGame, outcome: Settled, is_abandoned: bool) -> Answer:
        if outcome.settlement:
            return settled(outcome.settlement, outcome.accounts)
        kept = f"the carry of {coins(game.carry)} stays on the table" if game.carry else ""
        return refunded(outcome.accounts, kept).adding(pot=game.view(None).pot, carry=game.carry)

    def who_won(self, game: ThreesGame, outcome: Settled) -> str:
        assert outcome.settlement is not None
        return verdict_on(outcome.settlement)

    def declared(self, game: ThreesGame, outcome: Settled) -> tuple[str, Fields]:
        return "", {"pot": game.view(None).pot, "carry": sum(outcome.carried.coins.values())}


def _dice(dice: Dice, style: str) -> list[Piece]:
    """A three, which counts 0, stands out."""
    return [(str(face), style if points(face) else f"{style} green") for face in dice]


def _wager_in_words(wager: threes.Wager) -> str:
    match wager:
        case Bet(amount):
            return f"bets {amount:,}"
        case Call(amount):
            return f"calls {amount:,}"
        case threes.Raise(amount):
            return f"raises to {amount:,}"
        case threes.AllIn(amount):
            return f"goes all-in with {amount:,} more"
    return "folds"


def _who_is_to_act(game: ThreesGame, view: ThreesView) -> str:
    if owing := view.betting.owing():
        return f"it costs {listed(f'{name} {view.betting.owed(name):,}' for name in owing)} to call"
    if view.rolled:
        return f"{listed(view.rolled)} must keep a face"
    waiting = [turn.seat for turn in game.turns() if Roll in turn.kinds]
    return f"{listed(waiting)} {'are' if len(waiting) > 1 else agreeing(waiting[0], 'is')} to roll"
