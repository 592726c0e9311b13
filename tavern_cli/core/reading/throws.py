"""A throw for a side bet, such as `5d6`, `d%` or `2d6+1`, and the chance of each number."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tavern_cli.core import limits
from tavern_cli.core.prose import quoted
from tavern_cli.core.refusals import Unreadable, usage
from .numbers import whole_number
from .words import normalise, straighten, tight, words

_MOST_SIDES = 100
_MOST_ADDED = 10_000
_THROW = re.compile(r"([0-9]*) ?d ?([0-9]+|%)(?: ?(?:\+ ?)?([-+]) ?([0-9]+))?")


class Throw(NamedTuple):
    """Some dice of one kind, and how they are scored.

    Its number is the total without the `zero` faces, or how many dice show a `counted` one.
    """

    dice: int
    sides: int
    zero: Collection[int] = ()
    counted: Collection[int] = ()
    plus: int = 0

    def __str__(self) -> str:
        return f"{self.dice}d{self.sides}{f'{self.plus:+}' if self.plus else ''}"

    def points(self, face: int) -> int:
        if self.counted:
            return int(face in self.counted)
        return 0 if face in self.zero else face


@dataclass(frozen=True)
class Bounds:
    """The range that a bet is on. Both ends are inclusive, and one may be missing."""

    least: int | None
    most: int | None

    def __contains__(self, number: int) -> bool:
        least, most = self.least, self.most
        return (least is None or least <= number) and (most is None or number <= most)


class Spread(NamedTuple):
    """The chance of each number that a throw can make."""

    totals: Mapping[int, Fraction]

    @property
    def mean(self) -> Fraction:
        return sum((number * chance for number, chance in self.totals.items()), Fraction(0))

    def chance(self, bounds: Bounds) -> Fraction:
        return sum((p for number, p in self.totals.items() if number in bounds), Fraction(0))


def spread_of(throw: Throw) -> Spread:
    """A die is a polynomial, and the throw its power. As one integer, that is one `**`."""
    faces, throws = Counter(map(throw.points, range(1, throw.sides + 1))), throw.sides**throw.dice
    width = throws.bit_length()
    power = sum(ways << points * width for points, ways in faces.items()) ** throw.dice
    ways = {n: power >> n * width & (1 << width) - 1 for n in range(max(faces) * throw.dice + 1)}
    return Spread({n + throw.plus: Fraction(times, throws) for n, times in ways.items() if times})


def read_throw(text: str, zero: str | None, counted: str | None) -> Throw:
    if not (match := _THROW.fullmatch(normalise(text))):
        why = f"{quoted(text)} is not a throw such as 5d6: the dice, d, and their sides."
        raise Unreadable(why)
    dice = whole_number(match[1] or "1", "The number of dice", 1, limits.DICE)
    sides = whole_number(match[2].replace("%", "100"), "The number of sides", 1, _MOST_SIDES)
    if zero is not None and counted is not None:
        raise usage("Give --count or --zero, not both: one counts dice, the other adds.")
    plus = whole_number(match[4] or "0", "What is added to a throw", 0, _MOST_ADDED)
    if plus and counted is not None:
        raise usage("--count counts dice, so nothing can be added to the throw.")
    faces = _read_faces(zero, sides), _read_faces(counted, sides)
    return Throw(dice, sides, *faces, -plus if match[3] == "-" else plus)


def _read_faces(text: str | None, sides: int) -> frozenset[int]:
    if text is None:
        return frozenset()
    faces: set[int] = set()
    for item in words(tight(straighten(text), "-")) or [""]:
        ends = item.split("-") if re.fullmatch("[^-]+-[^-]+", item) else [item]
        numbers = [whole_number(end, f"A face of a d{sides}", 1, sides) for end in ends]
        faces.update(range(min(numbers), max(numbers) + 1))
    return frozenset(faces)


def read_bound(text: str, flag: str) -> int:
    """It may be below 0, as a throw such as 1d6-6 is."""
    digits = straighten(text).strip()
    if re.fullmatch("-[0-9]+", digits):
        return -whole_number(digits[1:], f"The size of {flag}", 0, 10**6)
    if not re.fullmatch(r"\+?[0-9]+", digits):
        raise Unreadable(f"{flag} must be a whole number, not {quoted(text)}.")
    return whole_number(digits, flag, 0, 10**6)


def read_bounds(least: int | None, most: int | None, exactly: int | None) -> Bounds | None:
    if exactly is not None:
        if (least, most) != (None, None):
            raise usage("--exactly sets both bounds, so it takes no other.")
        return Bounds(exactly, exactly)
    if least is not None and most is not None and least > most:
        raise Unreadable(f"No number is at least {least:,} and at most {most:,}.")
    return None if (least, most) == (None, None) else Bounds(least, most)
