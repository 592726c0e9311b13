"""The report on a game of Captain."""

from dataclasses import replace

from tavern_cli.cli.output.accounts import explain_accounts, refunded
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Page
from tavern_cli.cli.reports.supplied import Fields, GameReport, Told
from tavern_cli.core.clock import Clock
from tavern_cli.core.game import DidUnseen, Outcome, Turn
from tavern_cli.core.prose import coins, count, listed, printable, quoted, spaced, who, whom
from . import poker
from .game import (
    AllDiscarded,
    CaptainGame,
    CaptainView,
    Discard,
    Draw,
    Fact,
    Give,
    Hold,
    Lead,
    Say,
    Show,
    Vote,
)
from .poker import describe
from .record import KIND
from .report import settled, show_hands
from .rules import CREW_SIZES, Swap
from .settle import CAPTAIN, DEALER, PUSH, Settlement


class CaptainReport(GameReport[CaptainGame, CaptainView, Fact]):
    """The words for Captain, O' Captain."""

    kind = KIND
    usual_players, usual_headers = CREW_SIZES[0], ("stake: 1",)
    how_to_type = "Type discard 2c or pass; say …, then vote Mira; give Kh; swap Jk for 9d or pass."

    def tell(self, fact: Fact, view: CaptainView) -> Told:
        if isinstance(fact, AllDiscarded):
            return Told(f"The crew discards {spaced(fact.discards) or 'nothing'}.")
        if isinstance(fact, DidUnseen):
            unseen: dict[type, str] = {Hold: "has been dealt a hand", Draw: "has drawn"}
            does = unseen.get(fact.kind, f"gives {whom(view.captain)} a card")
            return Told(f"{who(fact.seat, does)}.", minor=fact.kind is not Give)
        match fact.action:
            case Say(speech):
                does = f"says {quoted(speech, 200)}, which is allowed"
            case Vote(choice):
                does = f"votes for {whom(choice)}"
            case Lead():
                does = "is elected captain"
            case action:
                does = self.kind.notation.write(action)
        return Told(f"{who(fact.seat, does)}.", isinstance(fact.action, Discard | Say | Vote))

    def doing(self, turn: Turn, view: CaptainView) -> str:
        return {
            Hold: "be dealt a hand",
            Discard: "discard up to two cards, in silence",
            Draw: f"draw {count(view.to_draw.get(turn.seat, 0), 'card')}",
            Say: "talk without naming cards, or lead",
            Give: f"give {whom(view.captain)} a card",
            Swap: f"swap a card for one of {spaced(view.discards)}",
            Show: "show their final hand",
        }[turn.kinds[0]]

    def fields(self, view: CaptainView) -> Fields:
        return {
            "dealer": view.dealer,
            "stake": view.stake,
            "stage": view.stage,
            "hand": [*map(str, view.hand)],
            "discards": [*map(str, view.discards)],
            "talk": view.talk,
            "votes": view.votes,
            "captain": view.captain or None,
            "final": {seat: [*map(str, hand)] for seat, hand in view.final.items()},
        }

    def draw(self, page: Page, view: CaptainView) -> None:
        if view.discards and not view.final:
            page.say(f"The discards are {spaced(view.discards)}.")
        if view.captain and not view.final:
            page.say(f"{who(view.captain, 'is')} the captain.")
        for seat, hand in view.final.items():
            strength = poker.strength(hand, view.variant.wild_jokers)
            page.say(f"{who(seat, 'has')} {spaced(hand)}: {describe(strength)}.")

    def private(self, view: CaptainView) -> str:
        return f"Your hand is {spaced(view.hand)}." if view.hand else ""

    def unfinished(self, game: CaptainGame, viewer: str | None, clock: Clock | None) -> Answer:
        waiting = listed(dict.fromkeys(turn.seat for turn in game.turns() if turn.is_awaited))
        stake = f", for a stake of {coins(game.stake)} each" if game.stake else ""
        return Answer(f"the game is at the {game.stage}{stake}, and waits for {waiting}.")

    def finished(
        self, game: CaptainGame, outcome: Outcome[Settlement], is_abandoned: bool
    ) -> Answer:
        if (settlement := outcome.settlement) is None:
            return refunded(outcome.accounts).adding(open=[])
        seats = game.open_swaps() if outcome.is_provisional else []
        may = [f"{seat} may {self.doing(Turn(seat, (Swap,)), game.view(None))}." for seat in seats]
        still_open = [
            {"name": seat, "verbs": ["swaps"], "message": printable(message)}
            for seat, message in zip(seats, may, strict=True)
        ]
        answer = settled(settlement).adding(winners=outcome.winners, open=still_open)

        def explain(page: Page) -> None:
            if outcome.is_hidden:
                page.heading("Still possible")
                page.bullets(may[:1])
            else:
                show_hands(page, settlement)
                explain_accounts(page, outcome.accounts)

        verdict = answer.summary.removesuffix(".")
        if outcome.is_hidden:  # who is ahead would tell them whether to swap
            verdict = "If nobody swaps, the hands are final. They stay hidden while "
            verdict += f"{whom(seats[0])} may swap or pass"
        elif game.stake and settlement.winner is not PUSH:
            way = "wins {} from" if settlement.winner is CAPTAIN else "loses {} to"
            each = f"each of the crew {way.format(coins(game.stake))} {game.dealer}"
            verdict += f"; by a ruling on stakes, {each}"
        return replace(answer, summary=f"{verdict}.", explain=explain)

    def declared(self, game: CaptainGame, outcome: Outcome[Settlement]) -> tuple[str, Fields]:
        return "", {"winner": DEALER if game.dealer in outcome.winners else CAPTAIN}
