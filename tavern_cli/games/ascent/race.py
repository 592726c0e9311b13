"""Each seat's chance to be first to a score, when challenges go round to the left.

Challenges happen along the n edges between neighbours, in turn, and the Monarch's wins on each
edge are binomial and independent. A seat's score depends only on its two edges. A seat wins at a
given challenge if it is one point short, nobody is there yet, and it scores. Those conditions
form a ring, which is summed by fixing one edge and going round: polynomial, where listing all
scores would be exponential in the seats.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import comb
from typing import NamedTuple

from tavern_cli.core.clock import Clock
from tavern_cli.core.reading.seats import name_the_rest
from tavern_cli.core.refusals import Unreadable, forbid
from .odds import before_rolling
from .rules import DICE, Order, player_violations


class Race(NamedTuple):
    """Each seat's chance to reach the target score first.

    Seats are clockwise from the Monarch, who wins each challenge with chance `monarch`.
    """

    scores: Mapping[str, int]
    target: int
    monarch: Fraction
    chances: Sequence[Fraction]


def race_of_dice(scores: Sequence[int], target: int, order: Order, clock: Clock) -> Race:
    forbid(player_violations(DICE, len(scores)))
    if sum(score >= target for score in scores) > 1:
        raise Unreadable(f"Play stops when one seat reaches {target}, so two cannot be there.")
    seats = dict(zip(name_the_rest([""] * len(scores)), scores, strict=True))
    monarch = before_rolling(order)
    return Race(seats, target, monarch, race(scores, target, monarch, clock))


def race(scores: Sequence[int], target: int, monarch: Fraction, clock: Clock) -> list[Fraction]:
    """Seats are clockwise from the Monarch, who wins each challenge with chance `monarch`."""
    if max(scores) >= target:
        return [Fraction(score == max(scores)) for score in scores]
    seats, room = len(scores), [target - 1 - score for score in scores]
    wins, tries = monarch.as_integer_ratio()

    @cache
    def binomial(plays: int) -> list[int]:
        return [comb(plays, k) * wins**k * (tries - wins) ** (plays - k) for k in range(plays + 1)]

    chances = [0] * seats
    for played in range(sum(room) + 1):
        clock.tell("Running the race", played / (sum(room) + 1))
        rounds, edge = divmod(played, seats)
        weights = [binomial(rounds + (i < edge)) for i in range(seats)]
        chances = [chance * tries for chance in chances]
        for seat, scoring in ((edge, wins), ((edge + 1) % seats, tries - wins)):
            ring = [*weights[seat:], *weights[:seat]], [*room[seat:], *room[:seat]]
            chances[seat] += scoring * _one_short(*ring, clock)
    return [Fraction(chance, tries ** (sum(room) + 1)) for chance in chances]


def _one_short(weights: Sequence[Sequence[int]], room: Sequence[int], clock: Clock) -> int:
    """The weight of seat 0 having gained exactly its room, and no seat more than its own.

    With x[i] wins for the Monarch on edge i, seat i has gained x[i] + plays[i - 1] - x[i - 1].
    So x[i] may exceed x[i - 1] by `rise[i]` at most.
    """
    rise = [room[i] - (len(weights[i - 1]) - 1) for i in range(len(room))]
    still_to_rise = [*accumulate(reversed(rise[1:]))][::-1]
    total = 0
    for last, last_weight in enumerate(weights[-1]):
        clock.check()
        low = last + rise[0]
        if not 0 <= low < len(weights[0]) or low + still_to_rise[0] < last:
            continue
        ways = [1]  # by the wins on the edge reached, counted from `low`
        for i in range(1, len(weights) - 1):
            at_least = [*accumulate(reversed(ways))][::-1]
            first = max(0, last - still_to_rise[i])
            end = min(len(weights[i]), low + len(ways) + rise[i])
            ways = [weights[i][x] * at_least[max(0, x - rise[i] - low)] for x in range(first, end)]
            low = first
            if not ways:
                break
        total += last_weight * weights[0][last + rise[0]] * sum(ways)
    return total
