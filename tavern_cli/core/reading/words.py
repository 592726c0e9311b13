"""Words, read as people type them."""

import re
import shlex
import unicodedata
from collections.abc import Container, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from tavern_cli.core.clock import check_deadline
from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.refusals import Unreadable, usage

T = TypeVar("T")
_LONGEST_COMPARED = 60  # difflib is quadratic

DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
INVISIBLE = f"\u00ad\u200b\u2060\ufe0e\ufe0f\ufeff{DIRECTION_MARKS}"
DASHES = "‐‑‒–—−"
_KEYBOARD = str.maketrans(
    dict.fromkeys(INVISIBLE + "\u20e3", "")
    | dict.fromkeys(DASHES, "-")
    | dict.fromkeys("‘’‚ʼ", "'")
    | dict.fromkeys("“”„", '"')
    | dict(zip("０１２３４５６７８９", "0123456789", strict=True))
    | {"，": ",", "：": ":", "×": "x", "\u00a0": " ", "\u2009": " ", "\u202f": " "}
)
_STRETCH = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]{1,512}")
_QUOTES = {"“": "”", "„": "“”", "«": "»", "‘": "’"}
_OPENING = re.compile(f"(?:^|[=,])([{''.join(_QUOTES)}])")
_AND = ("and", "&")
# In a word that is not quoted, a backslash before a letter belongs to a Windows path.
_PATH_BACKSLASH = re.compile(
    r"""'[^']*+'|"(?:[^"\\]|\\.)*+"|((?<!\S)\\\\(?=[\w.$-]++\\\w)|\\(?=[\w.]))|\\."""
)
_YES_NO = dict.fromkeys(("yes", "true", "on", "y", "1"), True)
_YES_NO |= dict.fromkeys(("no", "false", "off", "n", "0"), False)


def straighten(text: str) -> str:
    """Undo what phones and word processors do: smart quotes, long dashes, invisible marks."""
    return text if text.isascii() else composed(text).translate(_KEYBOARD)


def composed(text: str) -> str:
    """NFC, a stretch at a time, for it is quadratic in a stack of accents."""
    return _STRETCH.sub(lambda stretch: unicodedata.normalize("NFC", stretch[0]), text)


@lru_cache(1 << 10)
def normalise(text: str) -> str:
    """The form in which two spellings of a word or name compare equal."""
    # A chat program writes one person's mention both as <@22> and as <@!22>.
    return " ".join(straighten(text).casefold().split()).replace("<@!", "<@")


def words(*texts: str) -> list[str]:
    """The items of a list, separated by spaces, commas, "and" or several of those.

    >>> words("a, b and", "c")
    ['a', 'b', 'c']
    """
    check_deadline()
    items = straighten(" ".join(map(unquoted, texts))).replace(",", " ").split()
    return [item for item in items if not is_and(item)] or items


def is_and(word: str) -> bool:
    return word.strip(" ,").lower() in _AND


def tight(text: str, mark: str) -> str:
    """Without the spaces around a mark."""
    return mark.join(part.strip() for part in text.split(mark))


def join_quoted(typed: Sequence[str]) -> list[str]:
    """Put together what stands in a phone's quotes, which a shell does not know.

    >>> join_quoted(["“Old", "Tom”=3", "Ann=1"])
    ['“Old Tom”=3', 'Ann=1']
    """
    joined: list[str] = []
    held: list[str] = []
    closers = ""
    for word in typed:
        if closers and re.search(f"[{closers}](?:$|[=,:])", word):
            joined.append(" ".join([*held, word]))
            held, closers = [], ""
        elif closers:
            held.append(word)
        elif (quote := _OPENING.search(word)) and not {*_QUOTES[quote[1]]} & {*word[quote.end() :]}:
            held, closers = [word], _QUOTES[quote[1]]
        else:
            joined.append(word)
    return joined + held


def unquoted(text: str) -> str:
    """Without a phone's quotes around the whole of it."""
    closers = _QUOTES.get(text[:1], "")
    whole = len(text) > 2 and text[-1] in closers and text[0] not in text[1:-1]
    return text[1:-1] if whole else text


def has_open_quote(text: str) -> bool:
    return text[:1] in ("“", "„", "«") and not set(_QUOTES[text[0]]) & set(text[1:])


def shell_words(line: str) -> list[str]:
    """Split a command as a shell would, expanding nothing, but keep a Windows path whole."""
    if not re.search(r"""['"\\]""", line):
        return line.split()
    try:
        escaped = _PATH_BACKSLASH.sub(lambda found: found[0] * (2 if found[1] else 1), line)
        return shlex.split(escaped)
    except ValueError as error:
        raise usage(f"The command cannot be split into words: {error}.") from None


def unknown(
    word: str, what: str, known: Iterable[str] = (), hint: str = "", usual: Container[str] = ()
) -> Unreadable:
    """The refusal of a word, with a known one that is near, and `usual` if it can be.

    `what` is such as "a tile".
    """
    by_spelling = {normalise(name[:_LONGEST_COMPARED]): name for name in known}
    message = f"{quoted(word)} is not {what}"
    foreign = next((c for c in word if not c.isascii()), None)
    if foreign and not any(foreign.casefold() in name for name in by_spelling):
        message += f" (it holds U+{ord(foreign):04X} {unicodedata.name(foreign, 'unnamed')})"
    if near := get_close_matches(normalise(word[:_LONGEST_COMPARED]), by_spelling):
        meant = by_spelling[min(near, key=lambda spelling: spelling not in usual)]
        return Unreadable(f"{message}; did you mean {quoted(meant)}?", "unknown-word")
    if not hint and 0 < len(by_spelling) <= 14:
        hint = f"expected {listed(by_spelling.values(), 'or')}"
    return Unreadable(f"{message}; {hint}." if hint else f"{message}.", "unknown-word")


def look_up(word: str, known: Mapping[str, T], what: str, hint: str = "") -> T:
    """What a word means, in any case. The keys of `known` are in lower case, the usual first."""
    try:
        return known[normalise(word)]
    except KeyError:
        usual = {repr(known[spelling]): spelling for spelling in reversed([*known])}
        raise unknown(word, what, known, hint, usual.values()) from None


def one_of(word: str, known: Iterable[str], what: str) -> str:
    return look_up(word, {name: name for name in known}, what)


def yes_or_no(word: str) -> bool:
    return look_up(word, _YES_NO, "yes or no")
