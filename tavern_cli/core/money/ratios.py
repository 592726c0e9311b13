"""Exact chances, written for scripts and for people."""

from decimal import Decimal
from fractions import Fraction

Ratio = Fraction | float
"""Exact, except for a shown joker in Queen's Ascent."""

_SHORT = 1000  # the largest denominator that people are shown


def ratio_fields(ratio: Ratio) -> dict[str, object]:
    if isinstance(ratio, float):
        return {"exact": None, "decimal": ratio}
    # Decimal has no limit on digits, where str() stops at 4,300.
    parts = ratio.as_integer_ratio()[: 1 if ratio.denominator == 1 else 2]
    return {"exact": "/".join(str(Decimal(part)) for part in parts), "decimal": float(ratio)}


def percent(chance: Ratio, places: int = 1) -> str:
    """A percentage that never rounds to a false 0 or 100.

    >>> percent(Fraction(1, 2)), percent(Fraction(1, 10**6))
    ('50%', '<0.1%')
    """
    if chance * 100 == int(chance * 100):
        return f"{int(chance * 100)}%"
    step = 10.0**-places
    rounded = round(float(chance) * 100, places)
    if rounded <= 0:
        return f"<{step:.{places}f}%"
    if rounded >= 100:
        return f">{100 - step:.{places}f}%"
    return f"{rounded:.{places}f}%"


def odds(chance: Ratio) -> str:
    """
    >>> odds(Fraction(5, 12)), odds(Fraction(1331, 1728))
    ('7 to 5 against', 'about 3.4 to 1 on')
    """
    if chance in (0, 1):
        return "certain" if chance else "no chance"
    if chance == Fraction(1, 2):
        return "evens"
    side = "against" if chance < Fraction(1, 2) else "on"
    exact = Fraction(chance)
    long = max(exact, 1 - exact) / min(exact, 1 - exact)
    if long.denominator == 1 or long.numerator <= 20:
        if long < 10**9:
            return f"{long.numerator:,} to {long.denominator} {side}"
    elif long < Fraction(21, 20):
        return "about evens"
    elif long < 10**9:
        return f"about {float(long):,.{int(long < 10)}f} to 1 {side}"
    return f"over a billion to 1 {side}"


def chance_in_full(chance: Ratio, longest: float = _SHORT) -> str:
    """With its fraction, if the denominator is at most `longest`.

    >>> chance_in_full(Fraction(5, 12))
    '41.7% (5/12, 7 to 5 against)'
    """
    short = isinstance(chance, Fraction) and 1 < chance.denominator <= longest
    return f"{percent(chance)} ({f'{chance}, ' if short else ''}{odds(chance)})"


def amount(ratio: Fraction) -> str:
    """A mean or a value.

    >>> amount(Fraction(8)), amount(Fraction(43, 9))
    ('8', '4.78 (43/9)')
    """
    if ratio.denominator == 1:
        return f"{ratio.numerator:,}"
    if abs(ratio) < Fraction(1, 10**6):
        return "almost 0"
    small = f"{Decimal(f'{float(ratio):.2g}'):f}"  # two digits, and no exponent
    rounded = f"{float(ratio):,.2f}" if abs(ratio) >= Fraction(1, 100) else small
    return f"{rounded} ({ratio})" if ratio.denominator <= _SHORT else rounded
