"""The mean total of Threes, worked out with icepool."""

import sys

import icepool


class Keep(icepool.MultisetEvaluator):
    """Of a roll's faces, the one to keep: as its mean cost, the dice left and the points scored."""

    def __init__(self, dice, means):
        self.dice, self.means = dice, means

    def next_state(self, state, order, face, shown):
        if shown:
            scored, left = (face != 3) * face * shown, self.dice - shown
            option = (left, scored)
            if state is None or (scored + self.means[left], left) < (
                state[1] + self.means[state[0]],
                state[0],
            ):
                return option
        return state


def main(dice):
    totals, means = [icepool.Die([0])], [0]
    for rolled in range(1, dice + 1):
        kept = Keep(rolled, list(means)).evaluate(icepool.d6.pool(rolled))
        totals.append(kept.map(lambda left, scored: totals[left] + scored, star=True).simplify())
        means.append(totals[-1].mean())
    print(means[-1])


if __name__ == "__main__":
    main(int(sys.argv[1]))
