"""Finds who is meant by a name in a line, as people write it."""

from collections.abc import Mapping

from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.reading.seats import split_at_and
from tavern_cli.core.reading.words import normalise, unknown
from tavern_cli.core.refusals import Unreadable

Roster = Mapping[str, str]
"""People in order and as first spelt, by the normal form of their name."""


def person(written: str, roster: Roster) -> str | None:
    """By the whole name, or by one word of it. A word that two names have is refused."""
    said = normalise(written)
    plain = said.removeprefix("@").rstrip(":,.")
    if found := roster.get(said) or roster.get(plain) or roster.get(f"{plain}."):
        return found
    match [name for spelling, name in roster.items() if plain in spelling.split()]:
        case []:
            return None
        case [name]:
            return name
        case several:
            raise Unreadable(f"{quoted(written)} could be {listed(several, 'or')}; write which.")


def known_person(written: str, roster: Roster) -> str:
    if found := person(written, roster):
        return found
    raise unknown(written, "at this table", roster.values())


def known_people(written: str, roster: Roster) -> list[str]:
    """One name, or a list of them."""
    found: list[str] = []
    for piece in written.split(","):
        parts = [piece] if normalise(piece) in roster else split_at_and(piece)
        found += [known_person(part, roster) for part in parts]
    if len(set(found)) < len(found):
        raise Unreadable(f"{quoted(written)} names somebody twice.")
    return found
