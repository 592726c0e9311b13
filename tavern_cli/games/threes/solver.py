"""Which face to keep: for the lowest mean, to beat a total, or for the most of the pot."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tavern_cli.core.clock import Clock
from tavern_cli.core.refusals import Illegal
from .odds import Field, outlooks
from .picks import Pick, all_rolls, best_picks, outlook
from .rules import FACES, Dice, Hands, Scoring, points, set_aside, total, wrong_count


class Advice(NamedTuple):
    """What each face of the roll is worth, playing on for the same aim."""

    options: Mapping[int, Fraction]
    best: tuple[int, ...]


def for_lowest_mean(roll: Dice, kept: Dice, scoring: Scoring) -> Advice:
    options = {f: outlook(dice, scoring).mean for f, dice in _choices(roll, kept, scoring).items()}
    return _advice(options, min(options.values()))


def to_beat(roll: Dice, kept: Dice, scoring: Scoring, target: int, clock: Clock) -> Advice:
    return _maximise(roll, kept, scoring, lambda rank: rank < scoring.rank(target), 1, clock)


def against(roll: Dice, kept: Dice, scoring: Scoring, rivals: Hands, clock: Clock) -> Advice:
    field = Field(Counter(outlooks(rivals, scoring).values()), clock)
    scale = field.sharers * field.denominator
    return _maximise(roll, kept, scoring, lambda rank: field.share(field.ties(rank)), scale, clock)


def _choices(roll: Dice, kept: Dice, scoring: Scoring) -> dict[int, Dice]:
    if not roll or len(roll) + len(kept) != scoring.dice:
        have = f"{len(roll)} rolled and {len(kept)} kept make {len(roll) + len(kept)} dice"
        why = f"{have}, but the game is played with {scoring.dice}."
        raise Illegal(wrong_count(why, scoring.dice))
    return {face: kept + set_aside(roll, (face,)) for face in sorted(set(roll))}


def _advice(options: Mapping[int, Fraction], best: Fraction) -> Advice:
    return Advice(options, tuple(face for face in options if options[face] == best))


def _maximise(
    roll: Dice, kept: Dice, scoring: Scoring, reward: Callable[[int], int], scale: int, clock: Clock
) -> Advice:
    """Best play for any reward, in parts of `scale`, that falls as the rank rises."""
    rolls = [all_rolls(dice) for dice in range(scoring.dice + 1)]

    @cache
    def worth(left: int, scored: int) -> int:
        """The expected reward, times `rolls[left]`."""
        if left == 0:
            return int(reward(scoring.rank(scored)))
        if scored and worth(0, scored) == worth(0, scored + max(FACES) * left):
            return worth(0, scored) * rolls[left]  # nothing that is rolled can matter
        clock.check()
        scales = [0, *(rolls[left - 1] // rolls[left - n] for n in range(1, left + 1))]

        @cache
        def loss(pick: Pick) -> int:
            face, shown = pick
            return -worth(left - shown, scored + points(face) * shown) * scales[shown]

        return -sum(loss(pick) * times for pick, times in best_picks(left, loss))

    options = {}
    for face, dice in _choices(roll, kept, scoring).items():
        left = scoring.dice - len(dice)
        options[face] = Fraction(worth(left, total(dice)), rolls[left] * scale)
    return _advice(options, max(options.values()))
