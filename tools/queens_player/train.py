"""Teaches the player of Queen's Ascent by self-play: `python -m tools.queens_player.train`.

Plain self-play circles round an equilibrium, and a rival can learn where on the circle it stopped.
So each mix is pulled toward that of an anchor, which is a slow average of the pupil's own weights.
The pupil settles near the anchor, the anchor drifts to the equilibrium, and it is what ships.
"""

from collections.abc import Iterator

import numpy as np

from tavern_cli.games.ascent.player import network
from tools.queens_player.school import Pace, School

SEED, LESSONS = 1, 30_000
TABLES = np.repeat([2, 3, 4, 5, 6, 7], [720, 160, 48, 32, 32, 32])
_FIRST, _LAST = Pace(2e-3, 0.03, 0.03), Pace(1e-4, 0.003, 0.03)
_DRIFT = 0.01  # of the way from the anchor to the pupil, in each lesson


def teach(school: School, lessons: int) -> Iterator[int]:
    for number, pace in enumerate(np.geomspace(_FIRST, _LAST, lessons), 1):
        school.lesson(Pace(*pace.tolist()))
        for anchored, learnt in zip(school.anchor, school.pupil.layers, strict=True):
            anchored += _DRIFT * (learnt - anchored)
        yield number


if __name__ == "__main__":
    school = School(TABLES, SEED)
    for done in teach(school, LESSONS):
        if done % 1000 == 0:
            print(f"{done:,} of {LESSONS:,} lessons", flush=True)
    np.savez(network.FILE, *(layer.astype(np.float16) for layer in school.anchor))
