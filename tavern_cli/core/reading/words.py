"""Words, read as people type them."""

import re
import shlex
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import TypeVar

from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.referee.refusals import Unreadable

T = TypeVar("T")

INVISIBLE = "\u00ad\u200b\u200e\u200f\u202a\u202c\u2060\ufe0e\ufe0f\ufeff"
DASHES = "‐‑‒–—−"
_KEYBOARD = str.maketrans(
    dict.fromkeys(INVISIBLE + "\u20e3", "")
    | dict.fromkeys(DASHES, "-")
    | dict.fromkeys("‘’‚ʼ", "'")
    | dict.fromkeys("“”„", '"')
    | dict(zip("０１２３４５６７８９", "0123456789", strict=True))
    | {"，": ",", "：": ":", "×": "x", "\u00a0": " ", "\u2009": " ", "\u202f": " "}
)
_YES_NO = dict.fromkeys(("yes", "true", "on", "y", "1"), True) | dict.fromkeys(
    ("no", "false", "off", "n", "0"), False
)


def straighten(text: str) -> str:
    """Undo what phones and word processors do: smart quotes, long dashes, invisible marks."""
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(_KEYBOARD)


def normalise(text: str) -> str:
    """The form in which two spellings of a word or name compare equal."""
    return " ".join(straighten(text).casefold().split())


def words(*texts: str) -> list[str]:
    """The items of a list, separated by spaces, commas or both.

    >>> words("a, b", "c")
    ['a', 'b', 'c']
    """
    return straighten(" ".join(texts)).replace(",", " ").split()


def shell_words(line: str) -> list[str]:
    """Split a command as a shell would, expanding nothing."""
    if not re.search(r"""['"\\]""", line):
        return line.split()
    try:
        return shlex.split(line)
    except ValueError as error:
        raise Unreadable(f"The command cannot be split into words: {error}.", "usage") from None


def unknown(word: str, what: str, known: Iterable[str] = (), hint: str = "") -> Unreadable:
    """The refusal of a word, with the nearest known one. `what` is such as "a tile"."""
    by_spelling = {normalise(name): name for name in known}
    message = f"{quoted(word)} is not {what}"
    foreign = next((c for c in word if not c.isascii()), None)
    if foreign and not any(foreign.casefold() in name for name in by_spelling):
        message += f" (it holds U+{ord(foreign):04X} {unicodedata.name(foreign, 'unnamed')})"
    if near := get_close_matches(normalise(word[:100]), by_spelling, 1):
        return Unreadable(
            f"{message}; did you mean {quoted(by_spelling[near[0]])}?", "unknown-word"
        )
    if not hint and 0 < len(by_spelling) <= 14:
        hint = f"expected {listed(by_spelling.values(), 'or')}"
    return Unreadable(f"{message}; {hint}." if hint else f"{message}.", "unknown-word")


def look_up(word: str, known: Mapping[str, T], what: str, hint: str = "") -> T:
    """What a word means, in any case. The keys of `known` are in lower case."""
    try:
        return known[normalise(word)]
    except KeyError:
        raise unknown(word, what, known, hint) from None


def one_of(word: str, known: Iterable[str], what: str) -> str:
    return look_up(word, {name: name for name in known}, what)


def yes_or_no(word: str) -> bool:
    return look_up(word, _YES_NO, "yes or no")
