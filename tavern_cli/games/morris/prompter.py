"""Morris at the prompt: a mill asks which stone to take."""

from collections.abc import Sequence
from contextlib import suppress

from tavern_cli.cli.reports.seat import Actions, Prompter
from tavern_cli.core.prose import listed, spaced
from tavern_cli.core.reading.words import normalise, words
from tavern_cli.core.refusals import Unreadable
from .board import NAMES
from .game import MorrisView
from .notation import BY_NAME
from .rules import Move, is_bare_mill


class MorrisPrompter(Prompter[MorrisView]):
    """Holds a move that closes a mill, until it is told what that takes."""

    _ways: Sequence[Move] = ()

    def words(self, typed: str, view: MorrisView, legal: Actions) -> str | None:
        taken = [word.removeprefix("x") for word in words(normalise(typed)) if word != "take"]
        if self._ways and taken and all(w in BY_NAME or w in ("nothing", "none") for w in taken):
            mill = Move(*self._ways[0][:2])
            return f"{mill}x{'x'.join(taken)}"
        self.forget()
        verb, rest = self.notation.split(typed) or (self.notation.verb_of(Move), typed)
        with suppress(Unreadable):
            if isinstance(move := verb.action(rest), Move):
                ways = [each for each in legal if isinstance(each, Move) and each[:2] == move[:2]]
                if ways and is_bare_mill(view.play.position, move, view.play.variant):
                    self._ways = ways if ways[1:] else ()
                    return None if self._ways else str(ways[0])
        return super().words(typed, view, legal)

    def forget(self) -> bool:
        was_asking, self._ways = bool(self._ways), ()
        return was_asking

    def offer(self, view: MorrisView, legal: Actions) -> str:
        if not self._ways:
            return super().offer(view, legal)
        takes = (spaced(NAMES[point] for point in way.takes) or "nothing" for way in self._ways)
        mill = Move(*self._ways[0][:2])
        return f"{mill} closes a mill. Which stone do you take: {listed(sorted(takes), 'or')}?"
