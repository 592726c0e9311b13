"""`Prompter`: stands between a person at `tavern play` and their seat, for one game."""

import re
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from tavern_cli.core.prose import YOU
from tavern_cli.night.verbs import Notation
from .seat import may_do

V = TypeVar("V")
Actions = Sequence[Any]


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
