"""The units in which people count coins, such as `gp`, `copper` and `$`."""

import re
from collections.abc import Iterable

from tavern_cli.core.prose import listed
from tavern_cli.core.refusals import Unreadable
from .words import normalise

# Each line is one unit. A word that is also a given name, such as mark or penny, is left out.
_SPELLINGS = """
    coins coin
    copper coppers cp
    silver silvers sp
    electrum ep
    gold golds gp
    platinum pp
    $ dollar dollars buck bucks usd us$
    € euro euros eur
    £ pound pounds quid gbp
    ¥ yen jpy 円 ￥
    ₹ rupees inr rs
    kr kronor kroner
    pence pennies
    cents cent
    chips
    credits
    crowns crown
    doubloons doubloon
    ducats ducat
    florins florin
    marks
    pieces
    shillings shilling
    tokens token
"""
UNITS = {word: line.split()[0] for line in _SPELLINGS.splitlines() for word in line.split()}
_METALS = "copper", "silver", "electrum", "gold", "platinum"
UNITS |= {f"{m} {noun}": m for m in _METALS for noun in ("coin", "coins", "piece", "pieces")}
"""Each spelling of a unit, in lower case, with its usual one."""
UNIT = "|".join(map(re.escape, sorted(UNITS, key=len, reverse=True)))
_AMOUNT = re.compile(
    r"(?i)(?<![\w.,])(?:([$€£¥₹]) ?)?([0-9]{1,3}(?:,[0-9]{3})++(?![0-9])|[0-9]++)"
    rf"(?: ?({UNIT})(?!\w))?"
)


def without_units(text: str) -> tuple[str, str]:
    """The text with its amounts as bare digits, and their unit.

    >>> without_units("Ann $1,000, Bob 3 coins")
    ('Ann 1000, Bob 3', '$')
    """
    unit = check_one_unit(each for found in _AMOUNT.findall(text) for each in found[::2])
    return _AMOUNT.sub(lambda found: found[2].replace(",", ""), text), unit


def check_one_unit(written: Iterable[str]) -> str:
    """The unit of some amounts, which must have only one. Plain `coins`, or none, goes with any."""
    spellings = {UNITS.get(normalise(each).rstrip("."), normalise(each)): each for each in written}
    if len(units := [each for unit, each in spellings.items() if unit not in ("", "coins")]) > 1:
        raise Unreadable(f"{listed(sorted(units))} cannot be added up; convert them to one unit.")
    return "".join(units)
