"""`Hint`: what one person should do now, as each game gives it."""

import random
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

SECONDS = 2.0


class Basis(StrEnum):
    """How far a hint can be trusted. `EXACT` is for the model that the manual states."""

    EXACT = "exact"
    PROVED = "proved"
    ESTIMATE = "estimate"


class Hint(NamedTuple):
    """The moves that best play mixes, each as it follows the name in a record, with its chance.

    `reason` is a clause. With no `options`, it says why there is nothing to do. A hint that
    `is_secret` would tell the others something about what they cannot see.
    """

    options: Mapping[str, float]
    basis: Basis = Basis.EXACT
    reason: str = ""
    is_secret: bool = False

    def drawn(self, rng: random.Random) -> str | None:
        return rng.choices([*self.options], [*self.options.values()])[0] if self.options else None


NOTHING = Hint({})


def do(move: str, basis: Basis, reason: str, *, is_secret: bool = False) -> Hint:
    """A hint of one move."""
    return Hint({move: 1.0}, basis, reason, is_secret)
