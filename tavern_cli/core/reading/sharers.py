"""Who shares a pot equally, from the words that follow its amount."""

import re
from collections.abc import Sequence

from tavern_cli.core import limits
from tavern_cli.core.clock import note
from tavern_cli.core.prose import quoted
from tavern_cli.core.refusals import Unreadable, usage
from .numbers import whole_number
from .seats import check_name, has_and, name_the_rest, split_at_and, typed_name
from .units import UNITS
from .words import is_and, join_quoted, unquoted

_BETWEEN = ("between", "among", "amongst")
_PROSE = """+ - / across by each equally evenly for four five in into of or people players plus six
    the three to two ways winners with"""


def read_sharers(arguments: Sequence[str], ways: int | None) -> list[str]:
    """`ways`, or a lone number, adds unnamed people up to that many."""
    arguments = _after_the_amount(arguments)
    typed = [name for text in arguments for name in _listed_in(text, len(arguments))]
    if len(typed) == 1 and typed[0].isdecimal():
        if ways is not None:
            raise usage("The number of shares is given twice; leave one out.")
        typed, ways = [], whole_number(typed[0], "The number of shares", 1, limits.PLAYERS)
    for name in typed:
        _check_is_a_person(check_name(name), all(map(str.isdecimal, typed)))
    names = [*map(typed_name, typed)]
    if joined := [name for name in names if has_and(name)]:
        note(f"{quoted(joined[0])} is read as one name. For several, put commas between them.")
    if ways is None and not names:
        raise usage("Name those who share, or give their number.")
    if ways is not None and ways < len(names):
        raise Unreadable(f"--ways says {ways}, but {len(names)} are named.")
    return name_the_rest([*names, *[""] * ((ways or 0) - len(names))])


def _after_the_amount(arguments: Sequence[str]) -> list[str]:
    """Without the unit and the `between` that may come first.

    >>> _after_the_amount(["gold", "coins", "among Ann and Bob"])
    ['Ann and Bob']
    """
    length = next((n for n in (2, 1) if " ".join(arguments[:n]).rstrip(",:") in UNITS), 0)
    first, *rest = arguments[length:] or [""]
    word, _, more = first.partition(" ")
    return [text for text in (more if word in _BETWEEN else first, *rest) if text]


def _listed_in(text: str, arguments: int) -> list[str]:
    if unquoted(text.strip(", ")) != text.strip(", "):
        return [text.strip(", ")]
    pieces = [piece.strip() for piece in text.split(",") if piece.strip()]
    if len(pieces) == 1 and arguments > 1:
        return [] if is_and(text) else pieces
    names = [name for piece in pieces for name in split_at_and(piece)]
    if len(names) == 1 and len(several := join_quoted(names[0].split())) > 1:
        raise Unreadable(
            f"{quoted(names[0])} may be one name or {len(several)}. For one, write "
            f"“{names[0][:40]}”; for several, put commas between them."
        )
    return names


def _check_is_a_person(name: str, among_numbers: bool) -> None:
    if re.search(r"=|[0-9] ?%|^[0-9]+/[0-9]+$|: ?[0-9]+$", name):
        why = f"{quoted(name)} looks like a weight, but a split is in equal shares."
        raise Unreadable(f"{why} For stakes that differ, use `tavern pot settle`.")
    amount = re.fullmatch(r"[-+$€£¥]?[0-9][0-9.]* ?(.*)", name)
    if amount and amount[1] in ("", "ways", *UNITS) and not (among_numbers and name.isdecimal()):
        raise Unreadable(
            f"{quoted(name)} may be a second amount, a number of shares or a name. Give the pot "
            f"in one unit, the shares as --ways N, or the name as “{name[:40]}”."
        )
    if name in (*UNITS, *_BETWEEN, *_PROSE.split()):
        mend = f"Leave it out, or write the name as “{name}”."
        raise Unreadable(f"{quoted(name)} may be a person or not. {mend}")
