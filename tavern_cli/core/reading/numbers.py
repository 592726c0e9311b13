"""Counts, coins, chances and seconds, read as people type them."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from tavern_cli.core import limits
from tavern_cli.core.prose import quoted
from tavern_cli.core.refusals import Unreadable
from .words import normalise, straighten, tight

_DECIMAL = r"[0-9]*\.[0-9]+|[0-9]+"
_CHANCE = re.compile(rf"(?:(?P<whole>[0-9]+) +(?=[0-9]+/))?(?P<rest>[0-9]+/0*+[0-9]+|{_DECIMAL})")
_ODDS = re.compile(
    rf"evens|even money|(?P<first>{_DECIMAL})(?: ?: ?| to |-to-)(?P<second>{_DECIMAL})"
    r"(?: against|(?P<on> on))?"
)


def whole_number(typed: str | int, what: str, least: int, most: int) -> int:
    """Read a count. `what` starts the sentence, as in "The pot".

    It takes a number too, because Typer hands an option's default to its parser.
    """
    text = str(typed)
    match = re.fullmatch(r"\+?([0-9]+)", straighten(text).strip())
    if not match:
        raise Unreadable(f"{what} must be a whole number, {least} or more, not {quoted(text)}.")
    digits = match[1].lstrip("0") or "0"
    if len(digits) > len(str(most)) or int(digits) > most:
        raise Unreadable(f"{what} can be {most:,} at most, not {quoted(text)}.", "limit")
    if int(digits) < least:
        raise Unreadable(f"{what} must be {least} or more, not {digits}.")
    return int(digits)


def counting(what: str, least: int, most: int) -> Callable[[str], int]:
    """The reader of one particular count."""
    return partial(whole_number, what=what, least=least, most=most)


def read_call_coins(typed: str | int) -> int:
    return read_coins(typed, "The call")


def read_coins(typed: str | int, what: str = "The pot") -> int:
    return whole_number(typed, what, 0, limits.COINS)


def read_chance(text: str) -> Fraction:
    """
    >>> read_chance("1/4") == read_chance("0.25") == read_chance("25 %")
    True
    >>> read_chance("12 1/2%")
    Fraction(1, 8)
    >>> read_chance("3 to 1 against") == read_chance("3:1") == 1 - read_chance("3 to 1 on")
    True
    """
    _check_length(text.strip().removesuffix("%"))
    if odds := _ODDS.fullmatch(normalise(text).replace(",", ".")):
        against, on = (Fraction(odds[side] or 1) for side in ("first", "second"))
        if against + on:
            return (against if odds["on"] else on) / (against + on)
    plain = tight(straighten(text).replace(",", "."), "/")
    number = plain.removesuffix("%").strip()
    if found := _CHANCE.fullmatch(number):
        figure = int(found["whole"] or 0) + Fraction(found["rest"])
        chance = figure if number == plain else figure / 100
        if chance <= 1:
            return chance
    such_as = "1/3, 25% or 3 to 1 against"
    raise Unreadable(f"{quoted(text)} is not a chance from 0 to 1, such as {such_as}.")


def read_seconds(text: str | float) -> float:
    if not isinstance(text, str):
        return text
    number = text.strip().removesuffix("s")
    _check_length(number)
    if re.fullmatch(rf"(?:{_DECIMAL})(e-?[0-9]+)?", number) and 0 < float(number) < math.inf:
        return float(number)
    raise Unreadable(f"--time-limit must be a number of seconds above 0, not {quoted(text)}.")


def _check_length(number: str) -> None:
    if len(number) > limits.NUMBER_LENGTH:
        raise Unreadable(f"A number has {limits.NUMBER_LENGTH:,} characters at most.", "limit")
