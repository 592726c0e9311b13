"""Players' names, and the `NAME=…` arguments that seat them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from tavern_cli.core import limits
from tavern_cli.core.prose import quoted
from tavern_cli.core.refusals import Unreadable
from .words import has_open_quote, is_and, join_quoted, normalise, unknown, unquoted

WHOLE_NUMBER = re.compile(r"[-+]?[0-9]+,?")


class Names:
    """The names at one table. They keep their order and spelling, and are found in any case."""

    def __init__(self, names: Sequence[str], also: str = "") -> None:
        """`also` is a dealer, who is not counted among the players."""
        check_player_count(len(names))
        self._by_spelling: dict[str, str] = {}
        for name in [*names, also] if also else names:
            if not normalise(check_name(name)):
                raise Unreadable("A player has no name.")
            if normalise(name) in self._by_spelling:
                why = f"Two players are called {quoted(name)}; names must differ by more than case."
                raise Unreadable(why)
            self._by_spelling[normalise(name)] = name

    def get(self, word: str) -> str | None:
        known = self._by_spelling
        return known.get(normalise(word)) or known.get(normalise(unquoted(word.strip())))

    def find(self, word: str) -> str:
        if (name := self.get(word)) is None:
            raise unknown(word.strip(), "at this table", self._by_spelling.values())
        return name

    def find_all(self, text: str) -> list[str]:
        """The names in a list. One with spaces in it needs commas around it."""
        found: list[str] = []
        for piece in unquoted(text).split(","):
            for part in [piece] if self.get(piece) else split_at_and(piece):
                typed = [part] if self.get(part) else join_quoted(part.split())
                found += map(self.find, typed)
        return found


def check_name(name: str) -> str:
    if len(name) > limits.NAME_LENGTH:
        why = f"A name has {limits.NAME_LENGTH} characters at most, and {quoted(name)} has more."
        raise Unreadable(why, "limit")
    return name


def has_and(name: str) -> bool:
    return any(map(is_and, name.split()))


def split_at_and(text: str) -> list[str]:
    """
    >>> split_at_and("and Old Tom & Bob")
    ['Old Tom', 'Bob']
    """
    parts = groupby(join_quoted(text.split()), is_and)
    return [" ".join(part) for joins, part in parts if not joins]


def check_player_count(players: int) -> None:
    if players > limits.PLAYERS:
        raise Unreadable(f"A table seats {limits.PLAYERS} at most, not {players:,}.", "limit")


def read_seats(arguments: Iterable[str], held: re.Pattern[str] | None = None) -> dict[str, str]:
    """What follows each name, after `=` or `:`. Bare words belong to the name before them.

    Where `held` matches all that a seat can hold, the name needs no mark after it.

    >>> read_seats(["33", "Old Tom=1", "2", "Ann=4 Bob=5"])
    {'P1': '33', 'Old Tom': '1 2', 'Ann': '4', 'Bob': '5'}
    """
    seats: list[tuple[str, list[str]]] = []
    named = False
    for argument in _with_equals([unquoted(text) for text in arguments if not is_and(text)], held):
        if "=" in argument:
            seats += [(typed_name(name), [text]) for name, text in _named(argument)]
            named = True
        elif named:
            seats[-1][1].append(argument)
        else:
            seats.append(("", [argument]))
    check_player_count(len(seats))
    names = name_the_rest([name for name, _ in seats])
    holdings = (" ".join(map(unquoted, texts)) for _, texts in seats)
    return dict(zip(names, holdings, strict=True))


def name_the_rest(names: Sequence[str]) -> list[str]:
    """Call each unnamed seat by its number, or by the next number that is free."""
    taken = {normalise(name) for name in names}
    named = []
    for number, name in enumerate(names, 1):
        if not name:
            while f"p{number}" in taken:
                number += 1
            name = f"P{number}"
            taken.add(normalise(name))
        named.append(name)
    Names(named)
    return named


def _with_equals(arguments: list[str], held: re.Pattern[str] | None) -> Iterator[str]:
    """`Ann:33126` and `Ann 33126` as `Ann=33126`."""
    if held and len(arguments) == 1 and "=" not in arguments[0] and _starts_as_a_name(arguments[0]):
        arguments = [word for word in join_quoted(arguments[0].split()) if not is_and(word)]

    def is_held(text: str) -> bool:
        return held is not None and held.fullmatch(normalise(text)) is not None

    named = False
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        if "=" not in argument and _starts_as_a_name(argument) and not is_held(argument):
            if ":" in argument:
                argument = argument.replace(":", "=", 1)
            elif is_held(following) and (named or argument is arguments[0]):
                argument += "="
        named = named or "=" in argument
        yield argument


def _starts_as_a_name(text: str) -> bool:
    return text[:1].isalpha() or text[:1] in ("@", "“", "‘", "„", "«")


def typed_name(text: str) -> str:
    if has_open_quote(text):
        raise Unreadable(f"The quote in {quoted(text)} is never closed.")
    return unquoted(text)


def _named(argument: str) -> Iterator[tuple[str, str]]:
    name, *middles, last = argument.split("=")
    for middle in middles:
        next_name = ["", *join_quoted(re.split(r"[\s,]", middle.rstrip()))][-1]
        held = middle.rstrip().removesuffix(next_name)
        if held:
            yield name.strip(), re.sub("(?i) and$", "", held.strip(" ,")).strip(" ,")
            name = next_name
        else:
            name += "=" + middle
    yield name.strip(), last.strip(" ,")
