"""The answer to `hint`: one person's next line, and the reason for it."""

import random

from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.reports.game import together
from tavern_cli.core.clock import Clock
from tavern_cli.core.money.ratios import percent
from tavern_cli.core.prose import listed, printable
from tavern_cli.night.hints import NOTHING, Basis
from tavern_cli.night.state import AnyGame


def hint_answer(game: AnyGame, name: str | None, clock: Clock, rng: random.Random) -> Answer:
    """Without a name, it is for the first who may act."""
    turns = [] if game.over else game.turns()
    name = name or next((turn.name for turn in turns), game.players[0])
    hint = game.hint(name, clock) if turns and name in game.everyone else NOTHING
    if move := hint.drawn(rng):
        guess = " (an estimate)" if hint.basis is Basis.ESTIMATE else ""
        said = f"Hint: {name} {move}{guess}; {hint.reason}."
        if len(hint.options) > 1:
            mixed = listed(f"{move} {percent(p, 0)}" for move, p in hint.options.items())
            said += f" It is drawn from a mix, so as not to be foreseen: {mixed}."
    else:
        others = [turn for turn in turns if turn.name != name]
        why = f": {hint.reason}." if hint.reason else "."
        said = " ".join([f"{name} has nothing to do now{why}", *together(others)])
    fields = {
        "name": name,
        "options": [{"line": f"{name} {move}", "chance": p} for move, p in hint.options.items()],
        "line": move and f"{name} {move}",
        "basis": hint.basis,
    }
    if not hint.is_secret:
        return Answer(said, {"hint": fields})
    private = {"hint": fields, "private": {name: printable(said)}}
    return Answer(f"{name}'s hint is for {name} alone.", private, headline=said, must_be_seen=said)
