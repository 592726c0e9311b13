"""The units in which people count coins, such as `gp`, `copper` and `$`."""

from collections.abc import Iterable

from tavern_cli.core.prose import listed
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Unreadable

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
UNITS |= {
    f"{metal} {noun}": metal
    for metal in ("copper", "silver", "electrum", "gold", "platinum")
    for noun in ("coin", "coins", "piece", "pieces")
}
"""Each spelling of a unit, in lower case, with its usual one."""


def check_one_unit(written: Iterable[str]) -> None:
    """Refuse amounts that cannot be added up. Plain `coins`, or no unit, goes with any."""
    spellings = {UNITS.get(normalise(each).rstrip("."), normalise(each)): each for each in written}
    if len(units := [each for unit, each in spellings.items() if unit not in ("", "coins")]) > 1:
        raise Unreadable(f"{listed(sorted(units))} cannot be added up; convert them to one unit.")
