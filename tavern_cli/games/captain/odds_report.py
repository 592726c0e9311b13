"""The answers for Captain's chances."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tavern_cli.cli.output.accounts import with_call
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Page
from tavern_cli.core.money.pots import Bet
from tavern_cli.core.money.ratios import chance_in_full, percent, ratio_fields
from tavern_cli.core.prose import count, listed
from tavern_cli.core.reading.cards import Card
from .edge import Crew, Edge
from .odds import Leaders, Odds
from .poker import describe
from .report import VERDICTS
from .settle import CAPTAIN, DEALER, PUSH, RESULTS
from .swaps import WithSwaps

_WITH_SWAPS = (
    "This is an estimate from dealing, in which the dealer makes the swap that gives him his best "
    "hand, and the captain then makes the best swaps that are allowed."
)
_CREWS = {Crew.BLIND: "Any captain, any gifts", Crew.HIGH_CARD: "Best hand leads, top cards given"}


def _model(odds: Odds) -> str:
    return (
        f"The captain's hand is taken as final, against a dealer who gets {odds.dealer_cards} of "
        f"the cards not seen, in any of {count(odds.deals, 'equally likely deal')}, and makes "
        "whichever one swap, or none, gives him his best hand."
    )


def _chance_fields(odds: Odds) -> dict[str, object]:
    chances = odds.chances
    return {"captain": chances[CAPTAIN], "push": chances[PUSH], "dealer": chances[DEALER]}


def _wins(odds: Odds) -> str:
    chance = odds.chances[CAPTAIN]
    return f"wins {chance_in_full(chance)}" if chance else "cannot win"


def odds_answer(odds: Odds, swapped: WithSwaps | None, bet: Bet | None) -> Answer:
    def explain(page: Page) -> None:
        rows = [(VERDICTS[result], chance_in_full(p)) for result, p in odds.chances.items()]
        page.table(("", ""), rows, "<<")
        page.say(_model(odds))

    fields = {**_chance_fields(odds), "deals": odds.deals, "model": _model(odds)}
    summary = f"With {describe(odds.strength)}, the captain {_wins(odds)}."
    return _counting_swaps(Answer(summary, fields, explain), odds, swapped, bet)


def _counting_swaps(
    final: Answer, odds: Odds, swapped: WithSwaps | None, bet: Bet | None, first_leader: str = ""
) -> Answer:
    """`final` takes the hand as final. With discards, it gives way to the chance with swaps."""
    exact = with_call(final, bet, odds.share)
    if swapped is None:
        return exact.adding(share=odds.share)
    fields: dict[str, Any] = {"within": swapped.within, "model": _WITH_SWAPS}
    if swapped.leader:
        fields |= {"best": [swapped.leader], "gifts": _gift_fields(swapped.gifts)}
    # A swap is never forced, so an estimate below the exact chance is only bad luck in the deals.
    if swapped.share < odds.share:
        swapped = replace(swapped, win=float(odds.chances[CAPTAIN]), push=float(odds.chances[PUSH]))
        if swapped.leader:
            fields |= {"best": [first_leader], "gifts": final.fields["gifts"]}
    lost = max(0.0, round(1 - swapped.win - swapped.push, 12))
    chances = {"captain": swapped.win, "push": swapped.push, "dealer": lost, "share": swapped.share}
    who = f"the crew does best under {fields['best'][0]}, and" if swapped.leader else "the captain"
    wins = f"wins about {swapped.win:.1%} (+/- {swapped.within:.1%})"

    def explain(page: Page) -> None:
        if swapped.leader:
            page.say(f"For that, {_who_gives(fields['gifts'])}.")
        page.say(f"If the captain made no swap: {final.summary[0].lower()}{final.summary[1:]}")
        if page.has_room_for("the exact odds without the captain's swaps"):
            final.explain(page)

    said = f"Counting the swaps, {who} {wins if swapped.win else 'cannot win in any deal tried'}."
    ratios = {name: ratio_fields(chance) for name, chance in chances.items()}
    answer = Answer(said, {**ratios, **fields, "if_no_swap": exact.fields}, explain)
    return with_call(answer, bet, swapped.share)


def _gift_fields(gifts: Mapping[str, Card]) -> dict[str, str]:
    return {name: str(card) for name, card in gifts.items()}


def _who_gives(gifts: Mapping[str, object]) -> str:
    return listed(f"{name} gives {card}" for name, card in gifts.items())


def leaders_answer(leaders: Leaders, plan: WithSwaps | None, bet: Bet | None) -> Answer:
    first = leaders.best[0]
    top = leaders.odds[first]
    each = {
        name: {**_chance_fields(odds), "gifts": _gift_fields(leaders.gifts[name])}
        for name, odds in leaders.odds.items()
    }

    def explain(page: Page) -> None:
        rows = [
            (name, describe(odds.strength), *(percent(odds.chances[r]) for r in RESULTS[::-1]))
            for name, odds in leaders.odds.items()
        ]
        page.table(("Captain", "Highest hand", "Wins", "Push", "Loses"), rows, "<<>>>")
        page.say(f"Under {first}, {_who_gives(leaders.gifts[first])}.")
        page.say(_model(top))

    plan_fields = {"leaders": each, "best": leaders.best, "gifts": each[first]["gifts"]}
    fields = {**_chance_fields(top), **plan_fields, "deals": top.deals, "model": _model(top)}
    summary = f"Under {listed(leaders.best, 'or')}, the crew {_wins(top)}."
    return _counting_swaps(Answer(summary, fields, explain), top, plan, bet, first)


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
