"""Players' names, and the `NAME=…` arguments that seat them."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tavern_cli.core import limits
from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.words import normalise, unknown
from tavern_cli.core.referee.refusals import Unreadable


class Names:
    """The names at one table. They keep their order and spelling, and are found in any case."""

    def __init__(self, names: Sequence[str], also: str = "") -> None:
        """`also` is a dealer, who is not counted among the players."""
        check_player_count(len(names))
        self._by_spelling: dict[str, str] = {}
        for name in [*names, also] if also else names:
            if not normalise(name):
                raise Unreadable("A player has no name.")
            if normalise(name) in self._by_spelling:
                raise Unreadable(
                    f"Two players are called {quoted(name)}; names must differ by more than case."
                )
            self._by_spelling[normalise(name)] = name

    def get(self, word: str) -> str | None:
        return self._by_spelling.get(normalise(word))

    def find(self, word: str) -> str:
        if (name := self.get(word)) is None:
            raise unknown(word.strip(), "at this table", self._by_spelling.values())
        return name

    def find_all(self, text: str) -> list[str]:
        """The names in a list. One with spaces in it needs commas around it."""
        pieces = [piece for piece in text.split(",") if piece.strip()]
        return [
            self.find(word)
            for piece in pieces
            for word in ([piece] if self.get(piece) else piece.split())
        ]


def check_player_count(players: int) -> None:
    if players > limits.PLAYERS:
        raise Unreadable(f"A table seats {limits.PLAYERS} at most, not {players:,}.", "limit")


def read_seats(arguments: Iterable[str]) -> dict[str, str]:
    """What follows each name. Bare words belong to the name before them.

    >>> read_seats(["33", "Old Tom=1", "2", "Ann=4 Bob=5"])
    {'P1': '33', 'Old Tom': '1 2', 'Ann': '4', 'Bob': '5'}
    """
    seats: list[tuple[str, list[str]]] = []
    named = False
    for argument in arguments:
        if "=" in argument:
            seats += [(name, [held]) for name, held in _named(argument)]
            named = True
        elif named:
            seats[-1][1].append(argument)
        else:
            seats.append(("", [argument]))
    check_player_count(len(seats))
    names = name_the_rest([name for name, _ in seats])
    return {name: " ".join(held) for name, (_, held) in zip(names, seats, strict=True)}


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


def _named(argument: str) -> Iterator[tuple[str, str]]:
    name, *middles, last = argument.split("=")
    for middle in middles:
        next_name = re.split(r"[\s,]", middle.rstrip())[-1]
        held = middle.rstrip().removesuffix(next_name)
        if held:
            yield name.strip(), held.strip(" ,")
            name = next_name
        else:
            name += "=" + middle
    yield name.strip(), last.strip(" ,")


def read_names(arguments: Iterable[str]) -> list[str]:
    """The people who share something. Nobody shares alone, so one name with spaces is several."""
    names = [name.strip() for text in arguments for name in text.split(",") if name.strip()]
    if len(names) == 1:
        names = names[0].split()
    Names(names or [""])
    return names
