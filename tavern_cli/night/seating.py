"""`Seating`: who is at the table between games, and the notes on names that may be slips."""

import re
from collections import ChainMap
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from tavern_cli.core.clock import check_deadline, note
from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.seats import Names, check_player_count, has_and, split_at_and
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Unreadable, reading_line
from tavern_cli.night.format.entries import Joins, Leaves
from tavern_cli.night.format.lines import Line, without_chat_marks
from tavern_cli.night.format.people import Roster

_MOST_COMPARED = 100  # of the latest names


class Seating(NamedTuple):
    """What the lines so far have settled for the next game.

    `players` are the night's, clockwise, and None until a line names some. `last` has the headers
    of the last game, its `game:` line first, for `again`.
    """

    players: tuple[str, ...] | None = None
    left: frozenset[str] = frozenset()
    date: str = ""
    last: Sequence[Line] = ()

    def after(self, change: Joins | Leaves) -> "Seating":
        with reading_line(change.line):
            if isinstance(change, Joins):
                players = reseated(self.players or (), change)
                return self._replace(players=players, left=self.left - {change.name})
            if change.name in self.left:
                raise Unreadable(f"{change.name} has already left.")
            remaining = self.players and reseated(self.players, change)
            return self._replace(players=remaining, left=self.left | {change.name})


class Newcomers:
    """The roster, with those whom the lines being read add to it."""

    def __init__(self, roster: dict[str, str]) -> None:
        self._earlier = roster
        self.newcomers: dict[str, str] = {}
        self.roster = ChainMap(self.newcomers, roster)

    def seat(self, named: Sequence[str], line: int | None = None) -> tuple[str, ...]:
        """These names as they were first spelt. With their line, a likely slip gets a note."""
        if line:
            note_near_names(line, named, self._earlier)
        return tuple(self.roster.setdefault(normalise(name), name) for name in named)


def reseated(players: tuple[str, ...], change: Joins | Leaves) -> tuple[str, ...]:
    if isinstance(change, Leaves):
        return tuple(name for name in players if name != change.name)
    if change.name in players:
        raise Unreadable(f"{change.name} is already at the table.")
    if change.after and change.after not in players:
        raise Unreadable(f"{change.after} has no seat for {change.name} to follow.")
    check_player_count(len(players) + 1)
    seat = players.index(change.after) + 1 if change.after else len(players)
    return (*players[:seat], change.name, *players[seat:])


def players_of(
    line: Line, written: Sequence[str], context: Iterable[Line], roster: Roster
) -> tuple[str, ...]:
    """Split `Bob and Cat` into two players, if either acts alone or has been seated alone."""
    if comment := re.search(r"\s(#[^\s,#]+)", line.written):
        note(f"Line {line.number}: {quoted(comment[1])} starts a comment, so it is nobody's name.")
    if not any(map(has_and, written)):
        return tuple(written)
    said = [*map(_as_said, context)]

    def acts(name: str) -> bool:
        return any(_starts_with(text, name) for text in said)

    players: list[str] = []
    for name in written:
        check_deadline()
        others = [part for part in split_at_and(name) if part not in written]
        if not has_and(name) or (acts(name) and not _wins_as_two(name, said)):
            players.append(name)
        elif others == split_at_and(name) and any(
            acts(n) or normalise(n) in roster for n in others
        ):
            players += others
        else:
            note(f"{quoted(name)} is read as one name. For several, put commas between them.")
            players.append(name)
    with reading_line(line.number):
        Names(players)
    return tuple(players)


def _wins_as_two(name: str, said: Sequence[str]) -> bool:
    return all(text.rstrip(".").endswith(" win") for text in said if _starts_with(text, name))


def may_split_a_name(line: Line, names: Iterable[str]) -> bool:
    """Whether this line could show that one such as `Bob and Cat` is two people."""
    return any(
        _starts_with(_as_said(line), part) and not _starts_with(_as_said(line), name)
        for name in filter(has_and, names)
        for part in split_at_and(name)
    )


def _as_said(line: Line) -> str:
    return normalise(without_chat_marks(line.text)[-1])


def _starts_with(said: str, name: str) -> bool:
    return said.startswith((f"{normalise(name)} ", f"{normalise(name)}:"))


def note_near_names(line: int, named: Sequence[str], roster: dict[str, str]) -> None:
    """For a new name that is one letter away from an earlier one, which this line leaves out."""
    spellings = {normalise(name): name for name in named}
    if new := [spelling for spelling in spellings if spelling not in roster]:
        latest = islice(reversed(roster.items()), _MOST_COMPARED)
        for earlier, name in (each for each in latest if each[0] not in spellings):
            for near in (spellings[s] for s in new if _are_a_letter_apart(s, earlier)):
                note(f"Line {line}: {quoted(near)} and {quoted(name)} are read as two people.")


def _are_a_letter_apart(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    if len(longer) < 3 or len(longer) - len(shorter) > 1:
        return False
    at = next((i for i, c in enumerate(shorter) if c != longer[i]), len(shorter))
    return longer[at].isalpha() and shorter[at + (len(one) == len(other)) :] == longer[at + 1 :]
