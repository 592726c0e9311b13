"""Tiles, lines and patterns, as people write them."""

import re
from collections.abc import Sequence

from tavern_cli.core.prose import count, quoted
from tavern_cli.core.reading.numbers import whole_number
from tavern_cli.core.reading.seats import Names, read_seats
from tavern_cli.core.reading.words import look_up, normalise, tight, unquoted, words
from tavern_cli.core.refusals import Unreadable
from .rules import PLACES, TILES, Line, Tile

Pattern = tuple[Tile | None, ...]
"""The tile known in each place, or None."""

THE_DEALER = "dealer"
GLYPHS = dict(zip(TILES, "☿🜔🜍🜁🜃🜂🜄☉☽", strict=True))
_OTHER_NAMES = {"sol": Tile.SUN, "luna": Tile.MOON, "mercury": Tile.MIND, "salt": Tile.BODY}
_OTHER_NAMES |= {"sulfur": Tile.SOUL, "sulphur": Tile.SOUL}
_SYMBOLS = {glyph: tile for tile, glyph in GLYPHS.items()} | {"☾": Tile.MOON, "☀": Tile.SUN}
_TILE_OF = {tile.value: tile for tile in TILES} | _OTHER_NAMES | _SYMBOLS
_UNKNOWN = "_.?"
_ALONE = re.compile(f"([{''.join(_SYMBOLS)}{_UNKNOWN}])")
_HINT = f"the tiles are {' '.join(TILES)}"


def read_tile(word: str) -> Tile:
    return _TILE_OF.get(word) or look_up(word, _TILE_OF, "a tile", _HINT)


def read_line(*texts: str) -> Line:
    """
    >>> print(*read_line("Sol, salt", "🜁🜃"))
    sun body air earth
    """
    return tuple(map(read_tile, _items(*texts)))


def read_secret_line(*texts: str) -> Line:
    """The same, but a refusal gives nothing away."""
    try:
        return read_line(*texts)
    except Unreadable as error:
        raise Unreadable("One of the words is not a tile.", error.code) from None


def read_place(text: str) -> int:
    return whole_number(text, "A place", PLACES[0], PLACES[-1])


def read_look(text: str) -> tuple[int, Tile | None]:
    """A place that is revealed or peeked at, and perhaps the tile that lay there."""
    place, *tile = _items(re.sub("[=:]", " ", text)) or [""]
    if len(tile) > 1:
        raise Unreadable(f"Name one place and at most one tile, not {quoted(text)}.")
    return read_place(place), read_tile(tile[0]) if tile else None


def read_seat_lines(seats: Sequence[str], dealer_line: Line) -> dict[str, Line]:
    """Each player's line. As a line, the word `dealer` means the dealer's."""
    held = read_seats(seats)
    if Names(list(held)).get(THE_DEALER):
        raise Unreadable("No player may be called 'dealer'; give the dealer's line with --dealer.")
    return {
        name: dealer_line if normalise(text) == THE_DEALER else read_line(text)
        for name, text in held.items()
    }


def read_pattern(*texts: str) -> Pattern:
    """Read `sun _ _ mind _ _ _ _ _`, or the same by place: `1=sun 4=mind`."""
    text = " ".join(map(unquoted, texts)).replace("…", "...")
    if "=" in text:
        return _read_by_place(words(tight(text, "=")))
    items = _items(text) or ["_"] * len(PLACES)
    pattern = tuple(None if item in _UNKNOWN else read_tile(item) for item in items)
    if len(pattern) != len(PLACES):
        raise Unreadable(
            f"A pattern has nine places, not {count(len(pattern), 'place')}; "
            "write _ for each unknown tile, or give places, as in 1=sun 4=mind."
        )
    return pattern


def _read_by_place(items: list[str]) -> Pattern:
    known: dict[int, Tile | None] = {}
    for item in items:
        place_text, equals, word = item.partition("=")
        if not equals:
            raise Unreadable("Give every known tile as PLACE=TILE, or write out all nine places.")
        place = read_place(place_text)
        tile = None if word and word in _UNKNOWN else read_tile(word)
        if known.setdefault(place, tile) != tile:
            raise Unreadable(f"Place {place} is given two different tiles.")
    return tuple(known.get(place) for place in PLACES)


def _items(*texts: str) -> list[str]:
    return words(_ALONE.sub(r" \1 ", " ".join(map(unquoted, texts))))
