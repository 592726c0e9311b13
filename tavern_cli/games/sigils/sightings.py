"""What the record says of the dealer's line, and who has seen which of its places."""

from collections import defaultdict
from collections.abc import Mapping

from tavern_cli.core.refusals import Source, illegal
from tavern_cli.games.sigils.notation import Pattern
from tavern_cli.games.sigils.rules import PLACES, Line, Tile


class Sightings:
    """The dealer's tiles that the record names, and who has seen each place."""

    def __init__(self) -> None:
        self._tiles: dict[int, tuple[Tile, int]] = {}  # by place, with the line that named it
        self._revealed: set[int] = set()
        self._peeked: dict[str, set[int]] = defaultdict(set)

    def note_tiles(self, tiles: Mapping[int, Tile], line: int) -> None:
        """They must agree with all that were named before."""
        for place, tile in tiles.items():
            for earlier_place, (earlier, named_on) in self._tiles.items():
                if (place == earlier_place) != (tile == earlier):
                    why = f"The dealer's tiles here do not agree with line {named_on}."
                    raise illegal("changed", why, Source.RULING)
        self._tiles = {place: (tile, line) for place, tile in tiles.items()} | self._tiles

    def note_line(self, tiles: Line, line: int) -> None:
        self.note_tiles(dict(enumerate(tiles, 1)), line)

    def reveal(self, place: int) -> None:
        self._revealed.add(place)

    def peek(self, name: str, place: int) -> None:
        self._peeked[name].add(place)

    def tile_at(self, place: int) -> Tile | None:
        return self._tiles[place][0] if place in self._tiles else None

    def places_seen(self, name: str | None) -> set[int]:
        return self._revealed | self._peeked.get(name or "", set())

    def known_to(self, name: str | None) -> Pattern | None:
        """The tiles that one player has seen, or all have; None if the record leaves one out."""
        return None if self.left_out(name) else self.written_for(name)

    def written_for(self, name: str | None) -> Pattern:
        """Those of them that the record names."""
        seen = self.places_seen(name)
        return tuple(self.tile_at(place) if place in seen else None for place in PLACES)

    def left_out(self, name: str | None) -> set[int]:
        return self.places_seen(name) - self._tiles.keys()
