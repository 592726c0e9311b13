"""Ascent answers, for scripts and for people."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from tavern_cli.cli.output.accounts import explain_award, with_call
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Page
from tavern_cli.core.money.pots import Bet
from tavern_cli.core.money.ratios import Ratio, amount, chance_in_full, percent, ratio_fields
from tavern_cli.core.prose import count, listed, spaced
from tavern_cli.core.rules.rulebook import Grounds, by
from .odds import Advice, WholeGame, before_rolling
from .race import Race
from .rules import CARDS, DICE, MATCH, Hand, Kind, Order, Role, Settlement
from .solver import Solution

Calls = Ratio | Mapping[int, Ratio]
Plans = Mapping[int, tuple[Ratio, Calls]]
_RACE = "Each is taken to challenge the player to the left, and all to play perfectly."
_FACE_UP = "Both hands are taken to be face up, with only the calls and picks secret"
_DRAWS = "; a joker draws evenly from the cards not seen"


def validated(hands: Mapping[Role, Hand]) -> Answer:
    whose = listed((f"the {role.title()}'s" for role in hands), "or")
    rows = [(role.title(), spaced(hand)) for role, hand in hands.items()]
    summary = f"Legal, by the rule sheet: nothing is wrong with {whose} hand."
    return Answer(summary, explain=lambda page: page.table(("", ""), rows, "<<"))


def settled(kind: Kind, settlement: Settlement) -> Answer:
    challenge, payouts = settlement.challenge, settlement.payouts
    shown, played, relation = challenge.shown, challenge.played, challenge.relation
    if relation == MATCH:
        why = f"{played} equals the shown {shown}, which scores whatever the call"
    else:
        right = "right" if relation == challenge.call else "wrong"
        why = f"{played} is {relation} than a shown {shown}, so '{challenge.call}' is {right}"
    winner = challenge.winner.title()
    summary = f"The {winner} scores, {by(challenge.grounds(kind))}: {why}."
    fields = {"winner": challenge.winner, "relation": relation, "payouts": payouts}
    return Answer(summary, fields, lambda page: explain_award(page, payouts, f"the {winner}"))


def challengeable(monarch: str, allowed: Sequence[str], free: bool, grounds: Grounds) -> Answer:
    why = "with free challenges" if free else "as the player to the left"
    summary = f"{monarch} may challenge {listed(allowed, 'or')}, {why}, {by(grounds)}."
    return Answer(summary, {"allowed": allowed})


def _call_advice(higher: Calls) -> str:
    if isinstance(higher, Mapping):
        return "call by the card that you draw"
    if higher in (0, 1):
        return "call higher" if higher else "call lower"
    if higher == Fraction(1, 2):
        return "call higher half the time (toss a coin)"
    return f"call higher {percent(higher)} of the time"


def _pick_advice(kind: Kind, play: Mapping[int, Ratio]) -> str:
    picks = {kind.label(value): often for value, often in play.items() if often}
    if len(picks) == 1:
        return f"play the {next(iter(picks))}"
    return "play " + listed(f"the {n} {percent(p)}" for n, p in picks.items()) + " of the time"


def _by_label(kind: Kind, ratios: Mapping[int, Calls]) -> dict[str, object]:
    return {
        kind.label(value): _by_label(kind, r) if isinstance(r, Mapping) else ratio_fields(r)
        for value, r in ratios.items()
    }


def _say_joker_calls(page: Page, kind: Kind, calls: Calls) -> None:
    if not isinstance(calls, Mapping):
        return
    draws: dict[float, list[str]] = {}
    for drawn, higher in calls.items():
        draws.setdefault(round(float(higher), 4), []).append(kind.label(drawn))
    mixed = [higher for higher in draws if 0 < higher < 1]
    merged = mixed if len(mixed) > 1 else []
    advice = [
        f"On drawing {listed(cards, 'or')}, {_call_advice(higher)}."
        for higher, cards in draws.items()
        if higher not in merged
    ]
    if merged:
        rates = "; ".join(f"{percent(rate)} on {listed(draws[rate], 'or')}" for rate in merged)
        advice.append(f"On these draws, call higher only some of the time: {rates}.")
    page.say("After showing the joker:")
    page.bullets(advice)


def _say_how_wrap_matters(page: Page) -> None:
    off, on = (percent(before_rolling(Order(DICE.top, wraps))) for wraps in (False, True))
    page.say(
        f"Over all rolls the Monarch wins {off} of challenges with wrap=off, where a shown 1 or "
        f"12 cannot lose, and {on} with wrap=on."
    )


def _model(kind: Kind, holding: int) -> str:
    return (
        "This is for one challenge, assuming that the Contender holds "
        f"{count(holding, f'unknown {kind.noun}', f'unknown {kind.plural}')} and plays perfectly."
    )


def unrolled(chance: Fraction) -> Answer:
    summary = f"Before the roll, the Monarch wins a challenge {chance_in_full(chance)}."
    model = _model(DICE, DICE.hand_size)

    def explain(page: Page) -> None:
        page.say(model)
        _say_how_wrap_matters(page)

    return Answer(summary, {"monarch": chance, "model": model}, explain)


def odds_answer(kind: Kind, advice: Advice, bet: Bet | None = None) -> Answer:
    is_monarch = advice.contender is None
    answer = _for_monarch(kind, advice) if is_monarch else _for_contender(kind, advice)
    answer = with_call(answer, bet, advice.share)
    if kind is DICE:
        return answer
    alone = {k: answer.fields[k] for k in ("best", "play", "call_higher") if k in answer.fields}
    answer = answer.adding(this_challenge=alone)
    return _for_the_whole_game(answer, advice, advice.whole_game) if advice.whole_game else answer


def _for_the_whole_game(answer: Answer, advice: Advice, whole: WholeGame) -> Answer:
    """The whole-game player's advice goes before that for one challenge."""
    verb = "show" if advice.contender is None else "play"
    mix = {CARDS.label(value): often for value, often in whole.picks.items()}
    cards = listed((f"the {card} ({percent(often, 0)})" for card, often in mix.items()), "or")
    first = f"{verb} {cards}, by lot" if len(mix) > 1 else f"{verb} the {next(iter(mix))}"
    lines = [{"line": f"{verb}s {card}", "chance": often} for card, often in mix.items()]
    fields: dict[str, object] = {"whole_game": lines}
    if whole.call_higher:
        fields["call_higher"] = _by_label(CARDS, whole.call_higher)
    if advice.contender is None:
        fields["best"] = [*mix]
        calls = {_call_advice(whole.call_higher[value]) for value in whole.picks}
        first += f"{',' * (len(mix) > 1)} and {calls.pop()}" if len(calls) == 1 else ""
    else:
        held = next(iter(advice.options.values())).play
        fields["play"] = _by_label(CARDS, {**dict.fromkeys(held, 0.0), **whole.picks})
    alone = answer.summary[0].lower() + answer.summary[1:]
    summary = f"To win the whole game, by an estimate, {first}. For this challenge alone, {alone}"
    return answer.adding(**fields)._replace(summary=summary)


def _for_monarch(kind: Kind, advice: Advice) -> Answer:
    options, best = advice.options, advice.best
    top = options[best[0]]

    def explain(page: Page) -> None:
        rows = [
            (kind.label(v), percent(o.chance), _call_advice(o.call_higher), "best" * (v in best))
            for v, o in options.items()
        ]
        if page.has_room_for(f"each {kind.noun}'s chance"):
            page.table(("Show", "You win", "Then", ""), rows, ">><<")
        for option in options.values():
            _say_joker_calls(page, kind, option.call_higher)
        page.say(_model(kind, advice.holding))
        if kind is DICE:
            _say_how_wrap_matters(page)

    said = f"{_show(kind, best[0], top.call_higher)}: you win {chance_in_full(top.chance)}."
    plans = {value: (each.chance, each.call_higher) for value, each in options.items()}
    fields = _plan_fields(kind, plans, best) | {"model": _model(kind, advice.holding)}
    return Answer(said, fields, explain)


def _show(kind: Kind, value: int, higher: Calls) -> str:
    return f"Show the {kind.label(value)} and {_call_advice(higher)}"


def _plan_fields(kind: Kind, plans: Plans, best: Sequence[int]) -> dict[str, object]:
    return {
        "monarch": ratio_fields(plans[best[0]][0]),
        "options": _by_label(kind, {value: worth for value, (worth, _) in plans.items()}),
        "best": [*map(kind.label, best)],
        "call_higher": _by_label(kind, {value: calls for value, (_, calls) in plans.items()}),
    }


def _for_contender(kind: Kind, advice: Advice) -> Answer:
    ((shown, option),), holding = advice.options.items(), advice.holding
    summary = (
        f"Against the {kind.label(shown)}, {_pick_advice(kind, option.play)}: this hand wins "
        f"{chance_in_full(advice.share)}."
    )
    if not advice.share:
        why = ", unless the Monarch calls badly"
        if [*option.play] == [shown]:
            why = ", for an equal value scores whatever the call"
        summary = f"This hand cannot win against the {kind.label(shown)}{why}."

    def explain(page: Page) -> None:
        page.say(
            f"The Monarch does best to {_call_advice(option.call_higher)}, and over all hands "
            f"then wins {percent(option.chance)}."
        )
        _say_joker_calls(page, kind, option.call_higher)
        page.say(_model(kind, holding))

    fields = {
        "contender": ratio_fields(advice.share),
        "hopeless": not advice.share,
        "monarch": ratio_fields(option.chance),
        "play": _by_label(kind, option.play),
        "call_higher": _by_label(kind, {shown: option.call_higher}),
        "model": _model(kind, holding),
    }
    return Answer(summary, fields, explain)


def raced(race: Race) -> Answer:
    scores, target, chances = race.scores, race.target, race.chances

    def explain(page: Page) -> None:
        rows = [(n, str(scores[n]), percent(c)) for n, c in zip(scores, chances, strict=True)]
        page.table(("Seat", "Score", "Wins the race"), rows, "<>>")
        page.say(_RACE)
        _say_how_wrap_matters(page)

    first = next(iter(scores))
    chance = chance_in_full(chances[0])
    summary = f"The Monarch, {first}, is first to {target} with a chance of {chance}."
    return Answer(summary, {"monarch": race.monarch, "race": chances, "model": _RACE}, explain)


def solved(kind: Kind, solution: Solution) -> Answer:
    plans, value, best = solution.plans, solution.value, solution.best
    plan, model = plans[best[0]], f"{_FACE_UP}{_DRAWS if solution.has_draws else ''}."
    if solution.is_certain:
        points = "score" if solution.challenges == 1 else "take every point left"
        worth = f"is sure to {'win the game' if solution.for_the_game else points}"
    elif solution.for_the_game:
        worth = f"wins the game {chance_in_full(value)}, a draw counting half"
    else:
        worth = f"can expect {amount(value)} of the points left"

    def explain(page: Page) -> None:
        show = percent if solution.for_the_game else amount
        rows = [
            (kind.label(v), show(p.value), _call_advice(p.higher), "best" * (v in best))
            for v, p in plans.items()
        ]
        page.table(("Show", "Worth", "Then", ""), rows, ">><<")
        _say_joker_calls(page, kind, plan.higher)
        reply = f"should {_pick_advice(kind, plan.play)}"
        if solution.is_certain:
            reply = f"cannot {'win or draw the game' if solution.for_the_game else 'score'}"
        page.say(f"Against the {kind.label(best[0])}, the Contender {reply}.")
        page.say(model)

    fields = _plan_fields(kind, {shown: each[:2] for shown, each in plans.items()}, best)
    fields |= {"play": _by_label(kind, plan.play), "model": model}
    if not value:
        hopeless = "The Monarch cannot win or draw the game against best play."
        return Answer(hopeless, fields, lambda page: page.say(model))
    return Answer(f"{_show(kind, best[0], plan.higher)}: the Monarch {worth}.", fields, explain)
