"""The report on a game of Captain."""

from tavern_cli.cli.output.accounts import explain_accounts, refunded
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Column, Page
from tavern_cli.cli.output.pieces import Rack, card_face, draw_racks
from tavern_cli.cli.reports.supplied import Fields, GameReport, Told
from tavern_cli.core.actions import DidUnseen
from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Outcome, Turn
from tavern_cli.core.prose import YOU, coins, count, listed, printable, quoted, spaced, who, whom
from . import game as captain
from . import poker
from .game import CaptainGame, CaptainView, Discard, Draw, Fact, Give, Hold, Say, Stage, Vote
from .poker import describe
from .record import KIND
from .report import VERDICTS, settled, show_hands
from .rules import CREW_SIZES, Cards, Swap
from .settle import CAPTAIN, DEALER, PUSH, Settlement
from .talk import HOW_BOTS_ASK

Settled = Outcome[Settlement]


class CaptainReport(GameReport[CaptainGame, CaptainView, Fact]):
    """The words for Captain, O' Captain."""

    kind = KIND
    usual_players, is_a_team = CREW_SIZES[0], True

    def tell(self, fact: Fact, view: CaptainView) -> Told:
        if isinstance(fact, captain.AllDiscarded):
            return Told(f"The crew discards {spaced(fact.discards) or 'nothing'}.", drawn=True)
        if isinstance(fact, DidUnseen):
            unseen: dict[type, str] = {Hold: "has been dealt a hand", Draw: "has drawn"}
            does = unseen.get(fact.kind, f"gives {whom(view.captain)} a card")
            return Told(f"{who(fact.seat, does)}.", fact.kind is not Give, fact.kind is Hold)
        match fact.action:
            case Say(speech):
                does = f"says {quoted(speech, 200)}"
            case Vote(choice):
                does = f"votes for {'yourself' if choice == fact.seat == YOU else whom(choice)}"
            case captain.Lead():
                does = "is elected captain"
            case action:
                does = self.kind.notation.write(action)
        is_minor = isinstance(fact.action, Discard | Say | Vote)
        is_drawn = isinstance(fact.action, Say) and view.stage is Stage.ELECTION
        return Told(f"{who(fact.seat, does)}.", is_minor, is_drawn)

    def doing(self, turn: Turn, view: CaptainView) -> str:
        return {
            Hold: "be dealt a hand",
            Discard: "discard up to two cards, in silence",
            Draw: f"draw {count(view.to_draw.get(turn.seat, 0), 'card')}",
            Say: "talk without naming cards, or lead",
            Give: f"give {whom(view.captain)} a card",
            Swap: f"swap a card for one of {spaced(view.discards)}",
            captain.Show: "show their final hand",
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
        def rack(title: str, cards: Cards, remark: str = "") -> Rack:
            return Rack(title, [card_face(page, card) for card in cards], remark)

        wild = view.variant.wild_jokers
        if view.stage is Stage.ELECTION:
            talk = Column("Says", {s: quoted(said, 60) for s, said in view.talk.items()}, "<")
            votes = [Column("Votes for", view.votes, "<")] * bool(view.votes)
            page.by_name(view.kept, [talk, *votes], "Crew")
            page.say(HOW_BOTS_ASK, "dim")
        racks = [rack(s, h, describe(poker.strength(h, wild))) for s, h in view.final.items()]
        draw_racks(page, racks or [rack("Discards", view.discards), rack("Your hand", view.hand)])
        roles = [f"{who(view.dealer, 'is')} the dealer."]
        roles += [f"{who(view.captain, 'is')} the captain."] * bool(view.captain)
        roles += [f"Each of the crew stakes {coins(view.stake)}."] * bool(view.stake)
        page.say(spaced(roles))

    def private(self, view: CaptainView) -> str:
        return f"Your hand is {spaced(view.hand)}." if view.hand else ""

    def unfinished(self, game: CaptainGame, viewer: str | None, clock: Clock | None) -> Answer:
        waiting = listed(dict.fromkeys(turn.seat for turn in game.turns() if turn.is_awaited))
        stake = f", for a stake of {coins(game.stake)} each" if game.stake else ""
        return Answer(f"the game is at the {game.stage}{stake}, and waits for {waiting}.")

    def finished(self, game: CaptainGame, outcome: Settled, is_abandoned: bool) -> Answer:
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
        return answer._replace(summary=f"{verdict}.", explain=explain)

    def who_won(self, game: CaptainGame, outcome: Settled) -> str:
        result = outcome.settlement
        assert result is not None
        why = poker.what_decides(result.captain.strength, result.dealer.strength)
        return f"{'The crew wins' if result.winner is CAPTAIN else VERDICTS[result.winner]}: {why}"

    def declared(self, game: CaptainGame, outcome: Settled) -> tuple[str, Fields]:
        return "", {"winner": DEALER if game.dealer in outcome.winners else CAPTAIN}
