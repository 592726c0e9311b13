"""Sigils at the prompt: tiles that are hidden again, and a line that is arranged in steps."""

from collections.abc import Sequence
from dataclasses import replace

from tavern_cli.cli.reports.seat import Actions, Prompter
from tavern_cli.core.actions import Did
from tavern_cli.core.prose import listed, spaced
from tavern_cli.core.reading.words import normalise, words
from tavern_cli.core.refusals import Unreadable
from .game import End, Look, Peek, Reveal, SigilsView
from .notation import read_place, read_tile
from .rules import PLACES, TILES, Line


class SigilsPrompter(Prompter[SigilsView]):
    """Holds the player's line, which is not laid until they say so, or have laid it once."""

    _line: Line = TILES

    def shown(self, view: SigilsView, facts: Sequence[object]) -> SigilsView:
        looks = (f for f in facts if isinstance(f, Did) and isinstance(f.action, Look))
        up = {f.action.place for f in looks if f.seat == view.seat or isinstance(f.action, Reveal)}
        tiles = tuple(tile if place in up else None for place, tile in enumerate(view.tiles, 1))
        return replace(view, tiles=tiles, line=view.line or self._line)

    def words(self, typed: str, view: SigilsView, legal: Actions) -> str | None:
        line = [*(view.line or self._line)]
        match [word for word in words(normalise(typed)) if word not in ("with", "place", "places")]:
            case ["lay" | "done"]:
                return f"lay {spaced(line)}"
            case ["swap" | "exchange", *two]:
                if len(two) != 2:
                    raise Unreadable("Name two places or tiles, as in swap 1 5 or swap sun 5.")
                tiles = (line[read_place(w) - 1] if w.isdecimal() else read_tile(w) for w in two)
                a, b = map(line.index, tiles)
                line[a], line[b] = line[b], line[a]
                self._line = tuple(line)
                return f"lay {spaced(line)}" if view.line else None
        return super().words(typed, view, legal)

    def offer(self, view: SigilsView, legal: Actions) -> str:
        arranging = "swap 1 5 or swap sun 5, to arrange your line"
        if End() not in legal:
            return f"Play has ended. You may type: {arranging}; and then lay."
        held = [place for place in PLACES if Reveal(place) not in legal]
        looks = "reveal N, for free" + "; peek N, for a coin" * (Peek in map(type, legal))
        but = f" N may not be {listed(held, 'or')}." if held else ""
        return f"You may type: {looks}; end, for a coin; {arranging}.{but}"
