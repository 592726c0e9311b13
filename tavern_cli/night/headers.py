"""Which lines of a record are headers, and what they set."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.words import normalise, one_of
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.house import read_rules
from tavern_cli.core.rules.rulebook import Rulebook, Setting
from .kinds import AnyKind
from .lines import Line, starts
from .people import People

FORMAT = "1"
PLAYERS, DEALER, RULE = "players", "dealer", "rule"
HOUSE = Setting("house", lambda text: one_of(text, ["none"], "a house"), "")
NIGHT_KEYS = (PLAYERS, RULE, HOUSE.name)
REMARK_KEYS = ("date", "note", "format", "bots")
"""These may stand anywhere, and change no coins."""
_ALSO_NAMES = (HOUSE.name, "bots", "purse")  # stored records may have people who are called so
_WITHOUT_COLON = re.compile(
    r"(?i)(first to|(?:dealer|double) ante|black joins|[a-z-]+)\s++(?:(?:is|are)\s++)?(?=\S)"
    r"(?!(?-i:wins|won|lays|seals|opens)\b)"  # what a dealer does is no name
)
_DEALS = re.compile(r"(?i)(?<=\S):? (?:deals|dealt|is the dealer)\.?$")
_FREE_WORDS = re.compile(r"(?i) (?:says?|said|for):? ")  # talk or a remark follows
_LONGEST_NAME = 12  # words


def header_keys(kind: AnyKind) -> list[str]:
    return [*NIGHT_KEYS, *own_keys(kind)]


def own_keys(kind: AnyKind) -> list[str]:
    return [DEALER] * kind.has_dealer + [setting.name for setting in kind.headers]


def check_format(text: str) -> None:
    if normalise(text) != FORMAT:
        why = f"This tavern reads records of format {FORMAT}, not {quoted(text)}."
        raise Unreadable(why, "format")


def as_headers(lines: Sequence[Line], keys: Collection[str], people: People) -> list[Line]:
    """The lines, with `ante 2`, `first to 3` and `Mira deals` as the headers that they mean.

    A line that starts with somebody's name is no header, though `dealer: Dealer` is.
    """
    found = [_with_key(line, keys) for line in lines]
    naming = (line.value for line in found if line.key in (PLAYERS, DEALER))
    named = {normalise(name) for value in naming for name in re.split("[,;，、]", value)}

    def is_named(text: str) -> bool:
        return normalise(text) in named or people.whole(text) is not None

    def is_spoken(line: Line, header: Line) -> bool:
        if line.key:
            *marked, speaker = (re.split("[:：]", text)[0] for text in starts(line.text))
            spelt = {*named, *(normalise(people.whole(each) or "") for each in marked)}
            is_a_handle = not spelt.isdisjoint(map(normalise, marked))
            return is_a_handle or (line.key in _ALSO_NAMES and is_named(speaker))
        said = starts(line.text)[-1].split()[:_LONGEST_NAME]
        if header.key == DEALER and is_named(header.value):
            return False
        if header.key == DEALER and said[0].lower() != DEALER:  # it is the whole name that deals
            said = said[:-2]
        return any(is_named(" ".join(said[:length])) for length in range(1, len(said) + 1))

    return [
        line._replace(key="", value="") if header.key and is_spoken(line, header) else header
        for line, header in zip(lines, found, strict=True)
    ]


def _with_key(line: Line, keys: Collection[str]) -> Line:
    if line.key:
        return line
    text = starts(line.text)[-1]
    if found := _WITHOUT_COLON.match(text):
        key = found[1].lower().replace(" ", "-").removeprefix("first-")
        if key in keys or key == "format":
            return line._replace(key=key, value=text[found.end() :])
    if DEALER in keys and (found := _DEALS.search(text)) and not _FREE_WORDS.search(text):
        return line._replace(key=DEALER, value=text[: found.start()])
    return line


def read_rule_headers(lines: Iterable[Line], book: Rulebook[Any]) -> dict[str, str]:
    """Rules that stand together, and so must agree."""
    rules: dict[str, str] = {}

    def with_these(text: str) -> dict[str, str]:
        return read_rules(book, [*map("=".join, rules.items()), *text.split(",")])

    for line in lines:
        rules = line.read(with_these)
    return rules
