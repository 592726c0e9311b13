"""Captain answers, for scripts and for people."""

from tavern_cli.cli.output.accounts import explain_award
from tavern_cli.cli.output.answers import Answer, against_the_rules
from tavern_cli.cli.output.page import Page
from tavern_cli.core.prose import count, listed, spaced
from tavern_cli.core.refusals import Illegal
from tavern_cli.core.rules.rulebook import by, ruling
from . import poker
from .poker import describe, what_decides
from .rules import Deal, Swap
from .settle import CAPTAIN, DEALER, PUSH, BestHand, Settlement
from .solver import Solution

VERDICTS = {CAPTAIN: "The captain wins", DEALER: "The dealer wins", PUSH: "It is a push"}
_FOR_THE_CREW = {CAPTAIN: "wins", DEALER: "loses", PUSH: "gets a push"}


def validated(table: Deal) -> Answer:
    seats = [*table.hands.items(), ("The dealer", table.dealer), ("Discards", table.discards)]
    rows = [(name, spaced(cards) or "-") for name, cards in seats]
    return Answer(
        f"Legal, {by([ruling('redrawing')] if table.redraw else [])}: a crew of {len(table.hands)} "
        f"and {count(len(table.discards), 'discard')}.",
        explain=lambda page: page.table(("", ""), rows, "<<"),
    )


def _hand_fields(hand: BestHand) -> dict[str, object]:
    category = poker.category(hand.strength).label
    return {"category": category, "cards": [*map(str, hand.cards)], "name": describe(hand.strength)}


def _hands_fields(settlement: Settlement) -> dict[str, object]:
    return {"captain": _hand_fields(settlement.captain), "dealer": _hand_fields(settlement.dealer)}


def show_hands(page: Page, settlement: Settlement) -> None:
    hands = {"Captain": settlement.captain, "Dealer": settlement.dealer}
    rows = [(side, spaced(hand.cards), describe(hand.strength)) for side, hand in hands.items()]
    page.table(("", "Best hand", ""), rows, "<<<")


def settled(settlement: Settlement) -> Answer:
    winner, payouts = settlement.winner, settlement.payouts
    paid = {CAPTAIN: "the crew", DEALER: "the dealer", PUSH: None}[winner]

    def explain(page: Page) -> None:
        show_hands(page, settlement)
        explain_award(page, {f"the {side}": coins for side, coins in payouts.items()}, paid)

    why = what_decides(settlement.captain.strength, settlement.dealer.strength)
    fields = {"winner": winner, **_hands_fields(settlement), "payouts": payouts}
    return Answer(f"{VERDICTS[winner]}, {by(settlement.grounds)}: {why}.", fields, explain)


def _swap_fields(swap: Swap) -> dict[str, str]:
    return {"gives": str(swap.gives), "takes": str(swap.takes)}


def solved(solution: Solution) -> Answer:
    plan, settlement = solution.plan, solution.plan.settlement
    under = "any captain" if settlement.winner == DEALER else listed(solution.captains, "or")
    does = _FOR_THE_CREW[settlement.winner]
    summary = f"The crew {does} under {under}, against the dealer's best reply."

    def explain(page: Page) -> None:
        opening = "For example, with" if settlement.winner == DEALER else "With"
        page.say(f"{opening} {plan.captain} as captain:")
        page.bullets([f"{listed(f'{name} gives {card}' for name, card in plan.gifts.items())}."])
        page.bullets([f"The dealer swaps {plan.dealer_swap or 'nothing'}."])
        page.bullets(f"{plan.captain} swaps {swap}." for swap in plan.captain_swaps)
        show_hands(page, settlement)

    steps = {
        "captain": plan.captain,
        "gifts": {name: str(card) for name, card in plan.gifts.items()},
        "dealer_swap": plan.dealer_swap and _swap_fields(plan.dealer_swap),
        "captain_swaps": [_swap_fields(swap) for swap in plan.captain_swaps],
        "hands": _hands_fields(settlement),
    }
    fields = {"winner": settlement.winner, "captains": solution.captains, "plan": steps}
    return Answer(summary, fields, explain)


def allowed_talk(_: None) -> Answer:
    return Answer("Allowed, as far as a word list can tell; the table has the last word.")


def forbidden_talk(refusal: Illegal) -> Answer:
    answer = against_the_rules(refusal, verdict="Not allowed")
    summary = f"{answer.summary[:-1]} (from a word list; the table has the last word)."
    return answer._replace(summary=summary)
