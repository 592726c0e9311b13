"""Small pieces of English."""

import re
import unicodedata
from collections.abc import Iterable

YOU = "You"
"""Whoever has this name is spoken to, as in `tavern play`."""
_IRREGULAR = {"is": "are", "has": "have"}
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts


def count(number: int, noun: str, plural: str = "") -> str:
    """
    >>> count(1, "coin"), count(2000, "die", "dice")
    ('1 coin', '2,000 dice')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def coins(number: int) -> str:
    return count(number, "coin")


def listed(items: Iterable[object], last: str = "and") -> str:
    """
    >>> listed(["Ann", "Bob", "Cat"])
    'Ann, Bob and Cat'
    """
    first, *others = [*map(str, items)] or ["nobody"]
    *head, tail = first, *map(whom, others)
    return f"{', '.join(head)} {last} {tail}" if head else tail


def spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


def plain_verb(verb: str) -> str:
    """
    >>> plain_verb("passes"), plain_verb("goes all-in"), plain_verb("has")
    ('pass', 'go all-in', 'have')
    """
    first, space, rest = verb.partition(" ")
    stem = _IRREGULAR.get(first) or re.sub(r"(?:(?<=ss)es|(?<=o)es|s)$", "", first)
    return stem + space + rest


def agreeing(name: str, verb: str) -> str:
    """A verb, given as it is for he or she, for this person."""
    return plain_verb(verb) if name == YOU else verb


def who(name: str, verb: str) -> str:
    """
    >>> who("Ann", "calls"), who(YOU, "calls")
    ('Ann calls', 'You call')
    """
    return f"{name} {agreeing(name, verb)}"


def whom(name: str) -> str:
    return "you" if name == YOU else name


def whose(name: str) -> str:
    return "Your" if name == YOU else f"{name}'s"


def who_wins(names: Iterable[str]) -> str:
    names = list(names)
    return f"{listed(names)} win" if len(names) > 1 else who(listed(names), "wins")


def duration(seconds: float) -> str:
    for unit, length in (("hour", 3600), ("minute", 60)):
        if seconds >= 1.5 * length:
            return count(round(seconds / length), unit)
    return count(max(1, round(seconds)), "second")


def size_in_bytes(size: float) -> str:
    unit, length = ("GB", 1e9) if size >= 1e9 else ("MB", 1e6) if size >= 1e6 else ("kB", 1e3)
    return f"{size / length:.{int(0 < size < 10 * length)}f} {unit}"


def printable(text: str) -> str:
    """Spell out control characters, so that a terminal shows them instead of obeying them."""
    if text.isprintable():
        return text
    return "".join(c if _is_harmless(c) else ascii(c)[1:-1] for c in text)


def _is_harmless(character: str) -> bool:
    kind = unicodedata.category(character)
    return kind not in ("Cc", "Cf", "Cs", "Zl", "Zp") or character in _JOINERS


def quoted(word: str, longest: int = 40) -> str:
    return f"'{printable(word if len(word) <= longest else word[:longest] + '...')}'"
