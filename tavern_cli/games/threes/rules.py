"""Rolling, keeping and scoring."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from tavern_cli.core.prose import count, listed, spaced
from tavern_cli.core.refusals import Illegal, Violation, illegal
from tavern_cli.core.rules.rulebook import Ground, RuleValues, house_rule, source_of

FACES = range(1, 7)
SHEET_DICE, SHEET_ANTE = 5, 1
Dice = tuple[int, ...]
Hands = Mapping[str, Dice]
LOSING_ZERO = 12  # what it counts as in a mean


class Play(StrEnum):
    """What everybody is taken to play for: the lowest mean total, or the most of the pot."""

    MEAN = "mean"
    WIN = "win"


class Round(NamedTuple):
    """One roll, and what is kept of it: a face once, or its dice listed."""

    roll: Dice
    keep: Dice


@dataclass(frozen=True)
class Variant:
    """The house rules of Threes."""

    zero_loses: bool = False
    carry_odd: bool = False

    @classmethod
    def under(cls, rules: RuleValues) -> "Variant":
        return cls(zero_loses=rules["zero"] == "loses", carry_odd=rules["odd"] == "carry")


class Scoring(NamedTuple):
    """How totals rank, for a number of dice and the house rule on 0."""

    dice: int
    zero_loses: bool

    @property
    def losing_rank(self) -> int:
        return max(FACES) * self.dice + 1

    def rank(self, total: int) -> int:
        """The lowest rank wins. A losing 0 ranks behind every other total."""
        return self.losing_rank if self.zero_loses and total == 0 else total

    def in_a_mean(self, rank: int) -> int:
        return LOSING_ZERO if rank == self.losing_rank else rank


def points(face: int) -> int:
    return 0 if face == 3 else face


def total(dice: Iterable[int]) -> int:
    return sum(map(points, dice))


def dice_count(number: int) -> str:
    return count(number, "die", "dice")


def dice_grounds(dice: int) -> list[Ground]:
    return [] if dice == SHEET_DICE else [house_rule("the number of dice")]


def wrong_count(why: str, dice: int) -> Violation:
    return Violation("dice-count", why, source_of(dice_grounds(dice)))


def check_roll(roll: Dice, left: int, dice: int) -> None:
    if len(roll) != left:
        why = f"The roll has {dice_count(len(roll))}, but {left or 'none'} should be rolled."
        raise Illegal(wrong_count(why, dice))


def set_aside(roll: Dice, keep: Dice) -> Dice:
    """The dice that a keep takes out of a roll."""
    faces = sorted(set(keep))
    if absent := [face for face in faces if face not in roll]:
        raise illegal("not-rolled", f"The roll {spaced(roll)} has no {absent[0]} to keep.")
    if len(faces) > 1:
        raise illegal("mixed-keep", f"Only one face may be kept, not {listed(faces)} together.")
    shown = roll.count(faces[0])
    if len(keep) > shown:
        why = f"{len(keep)} dice of face {faces[0]} are kept, but the roll shows only {shown}."
        raise illegal("not-rolled", why)
    if 1 < len(keep) < shown:
        why = f"All {shown} dice that show {faces[0]} must be set aside, not just {len(keep)}."
        raise illegal("partial-keep", why)
    return (faces[0],) * shown


def play(rounds: Sequence[Round], dice: int) -> list[Dice]:
    """What each of one player's rounds sets aside."""
    kept: list[Dice] = []
    for step, played in enumerate(rounds, 1):
        try:
            check_roll(played.roll, dice - sum(map(len, kept)), dice)
            kept.append(set_aside(played.roll, played.keep))
        except Illegal as refusal:
            raise refusal.at(kept, step=step) from None
    return kept


def player_violations(players: int) -> Iterator[Violation]:
    if players < 2:
        yield Violation("players", f"Threes needs two or more players, not {players}.")


def kept_violations(hands: Mapping[str, Dice], dice: int, *, final: bool) -> Iterator[Violation]:
    for name, kept in hands.items():
        if len(kept) > dice or (final and len(kept) < dice):
            why = f"{name} has {dice_count(len(kept))}, but the game is played with {dice}."
            yield wrong_count(why, dice)
