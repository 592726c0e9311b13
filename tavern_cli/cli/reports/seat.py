"""What one player is given: a view, a hint, the refusal of an action, and a prompt.

Each is made from that player's view and legal actions, and so is safe to hand to them.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import Any, Generic, TypeVar

from tavern_cli.cli.output.answers import Answer, say_disputes
from tavern_cli.cli.output.page import Page
from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Basis, Hint
from tavern_cli.core.money.ratios import percent
from tavern_cli.core.prose import YOU, agreeing, listed, plain_verb, printable, who, whom, whose
from tavern_cli.night.game_log import GameLog
from tavern_cli.night.scribe import is_done
from tavern_cli.night.standings import Halt
from tavern_cli.night.verbs import Notation
from .game import Turns
from .supplied import AnyReport

V = TypeVar("V")
Actions = Sequence[Any]
HINT_SECONDS = 2.0
_MOST_LISTED = 9


def legal(log: GameLog, seat: str | None) -> Actions:
    is_seated = seat in log.begin.seats.everyone
    return log.game.legal_actions(seat) if seat and is_seated and not is_done(log) else []


def may_do(notation: Notation, actions: Actions) -> str:
    """A sentence with these actions, or with their form where there are many."""
    by_verb, choices = defaultdict(list), []
    for action in actions:
        word, _, value = notation.write(action).partition(" ")
        by_verb[word].append(value)
    for word, values in by_verb.items():
        verb, typed = notation.verbs[word], plain_verb(word)
        form = verb.form.partition("|")[0]
        example, is_bare = values[len(values) // 2], notation.phrases.get("") == (verb, "")
        if is_bare and len(values) > _MOST_LISTED:
            choices.append(f"a {form.lower()}, such as {example}")
        elif verb.is_free or len(values) > _MOST_LISTED:
            choices.append(f"{typed} {form}, as in {typed} {example}")
        else:
            choices.append(f"{typed} {listed(values, 'or')}".rstrip())
    return f"You may type: {'; '.join(choices)}." if choices else ""


def view_answer(log: GameLog, report: AnyReport, seat: str | None, verdict: str) -> Answer:
    """`verdict` is the summary of the game, which is told only once that is finished."""
    game, outcome = log.game, log.outcome if is_done(log) else None
    is_played = not log.begin.is_only_a_result
    view = game.view(seat if seat in log.begin.seats.everyone else None)
    to_act, actions = [] if outcome else game.to_act(), legal(log, seat)
    fields = {
        "game": log.kind.book.name,
        "finished": outcome is not None,
        "players": log.begin.seats.players,
        "to_act": to_act,
        "legal": [*map(log.kind.notation.write, actions)],
        **(report.fields(view) if is_played else {}),
        **({"winners": outcome.winners, "net": outcome.accounts.net} if outcome else {}),
    }

    def explain(page: Page) -> None:
        if is_played:
            report.draw(page, view)
        if actions:
            page.say(may_do(log.kind.notation, actions))

    summary = verdict if outcome else f"The game waits for {listed(map(whom, to_act))}."
    return Answer(summary, {"view": fields}, explain)


def refused_action(answer: Answer, halt: Halt, log: GameLog, seat: str) -> Answer:
    """Whether a card is held is told to its player, and not to the room."""
    summary = answer.summary
    if halt.refusal.code == "not-held":
        summary = f"Illegal at line {halt.line.number}: that is not among the legal moves."

    def explain(page: Page) -> None:
        say_disputes(page, halt.disputed)
        if choices := may_do(log.kind.notation, legal(log, seat)):
            page.say(choices)

    return answer._replace(summary=summary, headline=halt.refusal.message, explain=explain)


def hint_answer(
    log: GameLog,
    report: AnyReport,
    name: str | None,
    clock: Clock,
    rng: Random,
    viewer: str | None = None,
) -> Answer:
    """Without a name, it is for the first who may act. A `viewer` gets nobody else's secret."""
    turns, write = log.course.turns(), log.kind.notation.write
    name = name or next((turn.seat for turn in turns), log.game.players[0])
    is_asked = turns and name in log.begin.seats.everyone
    hint = log.kind.bot(log.game.view(name), clock) if is_asked else Hint()
    alone = f"{whose(name)} hint is for {whom(name)} alone."
    if hint.is_secret and viewer not in (None, name):
        withheld = {"name": name, "options": (), "line": None, "basis": hint.basis}
        return Answer(alone, {"hint": withheld})
    line = None
    if (action := hint.drawn(rng)) is not None:
        line = f"{name} {write(action)}"
        guess = " (an estimate)" if hint.basis is Basis.ESTIMATE else ""
        said = f"Hint: {who(name, write(action))}{guess}; {hint.reason}."
        if len(hint.options) > 1:
            mixed = (f"{agreeing(name, write(a))} {percent(p, 0)}" for a, p in hint.options.items())
            said += f" It is drawn from a mix, so as not to be foreseen: {listed(mixed)}."
    else:
        others = Turns(report, log.course, but=name)
        why = f": {hint.reason}." if hint.reason else "."
        said = " ".join([f"{who(name, 'has')} nothing to do now{why}", *others])
    options = [{"line": f"{name} {write(each)}", "chance": p} for each, p in hint.options.items()]
    fields = {"name": name, "options": options, "line": line, "basis": hint.basis}
    if not hint.is_secret:
        return Answer(said, {"hint": fields})
    private = {"hint": fields, "private": {name: printable(said)}}
    return Answer(alone, private, headline=said, must_be_seen=said)


class Prompter(Generic[V]):
    """Says what may be typed, and turns it into an action. A game may ask for one in steps."""

    def __init__(self, notation: Notation) -> None:
        self.notation = notation

    def shown(self, view: V, facts: Sequence[object]) -> V:
        """The view as it is drawn, just after these facts."""
        return view

    def words(self, typed: str, view: V, legal: Actions) -> str | None:
        """For the seat to act by, or None if they are only a step. A value alone gets its verb."""
        typed = re.sub(f"(?i)^{YOU} ", "", typed.strip())
        verbs = {self.notation.verb_of(type(action)) for action in legal}
        fitting = [verb for verb in verbs if verb.form and not (verb.is_free or verb.takes_coins)]
        if not self.notation.split(typed) and "" not in self.notation.phrases and len(fitting) == 1:
            typed = f"{fitting[0].word} {typed}"
        return re.sub(r"(?i)^(votes? (?:for )?)(?:me|myself)$", rf"\1{YOU}", typed)

    def forget(self) -> bool:
        """Drop any step that has been taken, and say if there was one."""
        return False

    def offer(self, view: V, legal: Actions) -> str:
        return may_do(self.notation, legal)
