"""Tiles, lines and patterns, as people write them."""

import re

from tavern_cli.core.prose import count
from tavern_cli.core.reading.numbers import whole_number
from tavern_cli.core.reading.words import look_up, words
from tavern_cli.core.referee.refusals import Unreadable
from tavern_cli.games.sigils.rules import PLACES, TILES, Line

Pattern = tuple[str | None, ...]
"""The tile known in each place, or None."""

GLYPHS = dict(zip(TILES, "☿🜔🜍🜁🜃🜂🜄☉☽", strict=True))
_OTHER_NAMES = {
    "sol": "sun",
    "luna": "moon",
    "mercury": "mind",
    "salt": "body",
    "sulfur": "soul",
    "sulphur": "soul",
}
_SYMBOLS = {glyph: tile for tile, glyph in GLYPHS.items()} | {"☾": "moon", "☀": "sun"}
_TILE_OF = {tile: tile for tile in TILES} | _OTHER_NAMES | _SYMBOLS
_UNKNOWN = "_.?"
_ALONE = re.compile(f"([{''.join(_SYMBOLS)}{_UNKNOWN}])")
_HINT = f"the tiles are {' '.join(TILES)}"


def read_tile(word: str) -> str:
    return _TILE_OF.get(word) or look_up(word, _TILE_OF, "a tile", _HINT)


def read_line(*texts: str) -> Line:
    """
    >>> read_line("Sol, salt", "🜁🜃")
    ('sun', 'body', 'air', 'earth')
    """
    return tuple(map(read_tile, _items(*texts)))


def read_place(text: str) -> int:
    return whole_number(text, "A place", PLACES[0], PLACES[-1])


def read_pattern(*texts: str) -> Pattern:
    """Read `sun _ _ mind _ _ _ _ _`, or the same by place: `1=sun 4=mind`."""
    text = " ".join(texts).replace("…", "...")
    if "=" in text:
        return _read_by_place(words(re.sub(r"\s*=\s*", "=", text)))
    items = _items(text) or ["_"] * len(PLACES)
    pattern = tuple(None if item in _UNKNOWN else read_tile(item) for item in items)
    if len(pattern) != len(PLACES):
        raise Unreadable(
            f"A pattern has nine places, not {count(len(pattern), 'place')}; "
            "write _ for each unknown tile, or give places, as in 1=sun 4=mind."
        )
    return pattern


def _read_by_place(items: list[str]) -> Pattern:
    known: dict[int, str | None] = {}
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
    return words(_ALONE.sub(r" \1 ", " ".join(texts)))
