"""The answers for Captain's chances."""

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from tavern_cli.core.money.pots import Bet
from tavern_cli.core.money.ratios import chance_in_full, percent
from tavern_cli.core.prose import count, listed
from tavern_cli.games.captain.edge import Crew, Edge
from tavern_cli.games.captain.hand_words import describe
from tavern_cli.games.captain.report import VERDICTS
from tavern_cli.games.captain.settle import CAPTAIN, DEALER, PUSH
from tavern_cli.terminal.output.answers import Answer
from tavern_cli.terminal.output.coins import call_advice, with_call
from tavern_cli.terminal.output.page import Page

if TYPE_CHECKING:
    from tavern_cli.games.captain.leaders import Leaders
    from tavern_cli.games.captain.odds import Odds
    from tavern_cli.games.captain.swaps import WithSwaps

_CREWS = {
    Crew.BLIND: "Any captain, any gifts",
    Crew.HIGH_CARD: "Best hand leads, top cards given",
}


def _model(odds: "Odds") -> str:
    return (
        f"The captain's hand is taken as final, against a dealer who gets {odds.dealer_cards} of "
        f"the cards not seen, in any of {count(odds.deals, 'equally likely deal')}, and makes "
        "whichever one swap, or none, gives him his best hand."
    )


def _chance_fields(odds: "Odds") -> dict[str, object]:
    chances = odds.chances
    return {"captain": chances[CAPTAIN], "push": chances[PUSH], "dealer": chances[DEALER]}


def _wins(odds: "Odds") -> str:
    chance = odds.chances[CAPTAIN]
    return f"wins {chance_in_full(chance)}" if chance else "cannot win"


def odds_answer(odds: "Odds", swapped: "WithSwaps | None", bet: Bet | None) -> Answer:
    def explain(page: Page) -> None:
        rows = [(VERDICTS[result], chance_in_full(p)) for result, p in odds.chances.items()]
        page.table(("", ""), rows, "<<")
        page.say(_model(odds))

    fields = {**_chance_fields(odds), "deals": odds.deals, "model": _model(odds)}
    summary = f"With {describe(odds.strength)}, the captain {_wins(odds)}."
    return _counting_swaps(Answer(summary, fields, explain), odds, swapped, bet)


def _counting_swaps(
    final: Answer, odds: "Odds", swapped: "WithSwaps | None", bet: Bet | None
) -> Answer:
    """`final` takes the hand as final. With discards, the chance with swaps goes first."""
    priced = with_call(final, bet, odds.share)
    if swapped is None:
        return priced
    # A swap is never forced, so an estimate below the exact chance is only bad luck in the deals.
    chance = max(swapped.estimate.chance, round(float(odds.share), 4))
    within = swapped.estimate.within
    fields: dict[str, object] = {"estimate": chance, "within": within}
    who, gifts = "the captain", listed(f"{n} gives {card}" for n, card in swapped.gifts.items())
    if swapped.leader:
        fields |= {"leader": swapped.leader, "gifts": {n: str(c) for n, c in swapped.gifts.items()}}
        who = f"the crew does best under {swapped.leader}, and"
    wins = (
        f"wins about {chance:.1%} (+/- {within:.1%})" if chance else "cannot win in any deal tried"
    )
    summary = f"Counting the swaps, {who} {wins}"
    if bet:
        fields["call_value"] = round(float(bet.value(Fraction(chance))), 4)
        summary += f"; {call_advice(bet, Fraction(chance))}"

    def explain(page: Page) -> None:
        if swapped.gifts:
            page.say(f"For that, {gifts}.")
        page.say(f"If the captain made no swap: {final.summary[0].lower()}{final.summary[1:]}")
        if final.explain and page.has_room_for("the exact odds without the captain's swaps"):
            final.explain(page)

    return replace(priced.adding(with_swaps=fields), summary=f"{summary}.", explain=explain)


def leaders_answer(leaders: "Leaders", plan: "WithSwaps | None", bet: Bet | None) -> Answer:
    first = leaders.best[0]
    top = leaders.odds[first]
    each = {
        name: {
            **_chance_fields(odds),
            "gifts": {n: str(card) for n, card in leaders.gifts[name].items()},
        }
        for name, odds in leaders.odds.items()
    }

    def explain(page: Page) -> None:
        rows = [
            (
                name,
                describe(odds.strength),
                *(percent(odds.chances[r]) for r in (CAPTAIN, PUSH, DEALER)),
            )
            for name, odds in leaders.odds.items()
        ]
        page.table(("Captain", "Highest hand", "Wins", "Push", "Loses"), rows, "<<>>>")
        gifts = listed(f"{name} gives {card}" for name, card in leaders.gifts[first].items())
        page.say(f"Under {first}, {gifts}.")
        page.say(_model(top))

    fields = {
        **_chance_fields(top),
        "leaders": each,
        "best": leaders.best,
        "deals": top.deals,
        "model": _model(top),
    }
    summary = f"Under {listed(leaders.best, 'or')}, the crew {_wins(top)}."
    return _counting_swaps(Answer(summary, fields, explain), top, plan, bet)


def edge_answer(edge: Edge) -> Answer:
    model = (
        f"This is an estimate from {count(edge.deals, 'deal')}, with margins at 95%, for crews "
        "that do not discard; a push counts half."
    )

    def explain(page: Page) -> None:
        rows = [
            (_CREWS[crew], f"{e.chance:.1%} +/- {e.within:.1%}", _fair_payout(e.chance))
            for crew, e in edge.crews.items()
        ]
        page.table(("The crew's play", "It wins", "Fair payout"), rows, "<><")
        page.say(model)

    blind, high_card = (f"{edge.crews[crew].chance:.0%}" for crew in Crew)
    crews = {crew: {"estimate": e.chance, "within": e.within} for crew, e in edge.crews.items()}
    return Answer(
        f"By an estimate, a crew of {edge.players} wins {blind} of deals if it plays blind, and "
        f"{high_card} if its best hand leads.",
        {"crews": crews, "deals": edge.deals, "model": model},
        explain,
    )


def _fair_payout(chance: float) -> str:
    """What the dealer should pay the crew for each 100 that it stakes."""
    return f"{100 * (1 - chance) / chance:,.0f} for 100 staked" if chance else "any"
