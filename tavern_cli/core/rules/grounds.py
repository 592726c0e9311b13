"""What a verdict rests on besides the sheet."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from tavern_cli.core.prose import listed
from tavern_cli.core.refusals import Source


class Ground(NamedTuple):
    """A ruling or a house rule that a verdict rests on, and what it is about."""

    source: Source
    about: str


Grounds = Collection[Ground]
"""None at all means that the sheet alone decides."""


def ruling(about: str) -> Ground:
    return Ground(Source.RULING, about)


def house_rule(about: str) -> Ground:
    return Ground(Source.HOUSE_RULE, about)


def those_that_hold(grounds: Mapping[Ground, object]) -> list[Ground]:
    return [ground for ground, holds in grounds.items() if holds]


def source_of(grounds: Grounds) -> Source:
    return next((ground.source for ground in grounds), Source.SHEET)


def by(grounds: Grounds) -> str:
    """The sheet is named only where it needs no help, for people will quote this in an argument.

    >>> by([]), by([ruling("ties"), house_rule("odd coins")])
    ('by the rule sheet', 'by a ruling on ties and the house rule on odd coins')
    """
    named = []
    for source, one, several in (
        (Source.RULING, "a ruling", "rulings"),
        (Source.HOUSE_RULE, "the house rule", "the house rules"),
    ):
        if about := sorted({ground.about for ground in grounds if ground.source is source}):
            named.append(f"{one if len(about) == 1 else several} on {listed(about)}")
    return f"by {' and '.join(named) or 'the rule sheet'}"
