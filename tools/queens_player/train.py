"""Teaches the player of Queen's Ascent by policy gradient against itself, and writes its weights.

A critic that sees every hand learns each seat's chance of the win. It tells the player what a
point and the cards kept are worth, so no lesson waits for the end of a game. A bonus for mixing
fades as the lessons go on: with it self-play settles near an equilibrium, and does not circle.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from tavern_cli.games.ascent.player import network
from tavern_cli.games.ascent.player.network import CALL, COLUMNS, JOKER, PLAY, SHOW, SIDE, Array
from tools.queens_player.games import SEATS, Games, draw, either

SEED, LESSONS = 1, 20_000
TABLES = np.repeat([2, 3, 4, 5, 6, 7], [600, 200, 80, 48, 48, 48])
_WIDTH = 128
_MIXING = 0.04, 0.003  # the bonus, in wins, at first and at last
_STEP = 1e-3, 4e-5
_A_POINT = 0.02  # in wins, so that a game which is decided is still played well
_CARD = np.eye(COLUMNS, dtype=np.int8)


class Learner:
    """A network, which Adam moves up a gradient."""

    def __init__(self, inputs: int, outputs: int, rng: np.random.Generator) -> None:
        sizes = pairwise([inputs, _WIDTH, _WIDTH, outputs])
        self.layers = [rng.normal(0, a**-0.5, (a + 1, b)).astype(np.float32) for a, b in sizes]
        self.layers[-1] *= 0.1
        self._moments = [(np.zeros_like(each), np.zeros_like(each)) for each in self.layers]

    def learn(self, values: Sequence[Array], slope: Array, step: float) -> None:
        """`values` are the network's activations, and `slope` is the gradient at its outputs."""
        slope = slope.astype(np.float32)
        for below, layer, (mean, square) in reversed(
            [*zip(values, self.layers, self._moments, strict=False)]
        ):
            gradient = np.vstack([below.T @ slope, slope.sum(0)])
            if below is not values[0]:
                slope = slope @ layer[:-1].T * (below > 0)
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            layer += step * mean / (np.sqrt(square) + 1e-6)


class Choice:
    """One decision in every game: the player's mix, the move drawn, and how it should change."""

    def __init__(self, sight: network.Sight, player: Learner, rng: np.random.Generator) -> None:
        self._sight = sight
        self.values = network.activations(player.layers, network.features(sight))
        self.mix = network.mix(sight, self.values[-1])
        self.move = draw(self.mix, rng)

    def slope(self, each_gains: Array | float, this_gained: Array | float, mixing: float) -> Array:
        """From what is known of every move, and what is known only of the move that was made."""
        worth = each_gains - mixing * np.log(self.mix + 1e-9)
        by_move = self.mix * (worth - (self.mix * worth).sum(1, keepdims=True))
        by_move += (_CARD[self.move] - self.mix) * this_gained
        act, slope = self._sight.act, np.zeros_like(self.values[-1])
        slope[:, act * COLUMNS : (act + 1) * COLUMNS] = by_move
        if act == PLAY:
            side = SIDE[self._sight.shown]
            slope[:, -2], slope[:, -1] = (
                (by_move * (side > 0)).sum(1),
                (by_move * (side < 0)).sum(1),
            )
        return slope


class School:
    """The player and its critic, with the games that they are in the middle of."""

    def __init__(self, tables: Array, seed: int) -> None:
        rng = self._rng = np.random.default_rng(seed)
        games = self._games = Games.dealt(tables, rng)
        sight = games.sight(SHOW, games.contender, games.contender, games.contender, games.deck)
        self.player = Learner(network.features(sight).shape[1], network.OUTPUTS, rng)
        self._critic = Learner(games.face_up().shape[1], SEATS, rng)

    def lesson(self, mixing: float, step: float) -> None:
        """Play one challenge in every game, and learn from it."""
        games, rng = self._games, self._rng
        rows, contender = games.rows, games.contender
        show, play, call, wins_by, after = self._challenge()

        # What the game is worth to each seat now, and after a point to either side.
        values = network.activations(self._critic.layers, games.face_up())
        now = network.softmax(values[-1], games.scores >= 0)
        (won, if_won), (lost, if_lost) = (self._ahead(after, s) for s in (0 * rows, contender))
        by_play = (wins_by * call.mix[:, None, :2]).sum(2)
        chance = (by_play * play.mix).sum(1, keepdims=True)
        gained = chance * if_won + (1 - chance) * if_lost - now
        self._critic.learn(values, gained, step)

        # The point is weighed for every play and call; the cards kept, only for those chosen.
        to_monarch = (if_won - if_lost)[:, :1] + _A_POINT
        to_contender = (if_lost - if_won)[rows, contender, None] + _A_POINT
        by_call = np.pad((wins_by * play.mix[..., None]).sum(1), [(0, 0), (0, COLUMNS - 2)])
        slopes = [
            show.slope(0, gained[:, :1] + _A_POINT * (chance - 0.6), mixing),
            play.slope(-by_play * to_contender, gained[rows, contender, None], mixing),
            call.slope(by_call * to_monarch, 0, mixing),
        ]
        stacked = [*map(np.vstack, zip(show.values, play.values, call.values, strict=True))]
        self.player.learn(stacked, np.vstack(slopes), step)

        games = either(wins_by[rows, play.move, call.move] > 0, won, lost)
        over = games.is_over
        for column, fresh in zip(games, Games.dealt(games.seats[over], rng), strict=True):
            column[over] = fresh
        self._games = games

    def _challenge(self) -> tuple[Choice, Choice, Choice, Array, Games]:
        """The three choices; whether the Monarch wins, by play and call; and the cards left."""
        games, rng, player = self._games, self._rng, self.player
        monarch, contender, nothing = 0 * games.rows, games.contender, 0 * games.deck
        show = Choice(games.sight(SHOW, monarch, contender, monarch + JOKER, nothing), player, rng)
        shown, is_drawn = _CARD[show.move], show.move == JOKER
        worth = np.where(is_drawn, draw(games.deck[:, :JOKER], rng), show.move)
        drawn = _CARD[worth] * is_drawn[:, None]
        play = Choice(games.sight(PLAY, contender, monarch, show.move, shown), player, rng)
        sight = games.sight(CALL, monarch, contender, worth, drawn)
        call = Choice(sight._replace(hand=sight.hand - shown, is_drawn=is_drawn), player, rng)
        their_draw = draw((games.deck - drawn)[:, :JOKER], rng)
        side = SIDE[worth]
        side[:, JOKER] = SIDE[worth, their_draw]
        drawn = drawn + _CARD[their_draw] * (play.move == JOKER)[:, None]
        after = games.without(show.move, play.move, drawn)
        return show, play, call, np.stack([side <= 0, side >= 0], 2), after

    def _ahead(self, games: Games, scorer: Array) -> tuple[Games, Array]:
        """The games after this point, and what they are worth to the seats as they are now."""
        later, was = games.scored(scorer, self._rng)
        outputs = network.activations(self._critic.layers, later.face_up())[-1]
        judged = network.softmax(outputs, later.scores >= 0)
        worth = np.empty_like(judged)
        worth[games.rows[:, None], was] = np.where(later.is_over[:, None], later.shares, judged)
        return later, worth


def teach(school: School, lessons: int) -> Iterator[int]:
    schedules = (np.geomspace(*ends, lessons) for ends in (_MIXING, _STEP))
    for number, (mixing, step) in enumerate(zip(*schedules, strict=True), 1):
        school.lesson(float(mixing), float(step))
        yield number


if __name__ == "__main__":
    school = School(TABLES, SEED)
    for done in teach(school, LESSONS):
        if done % 1000 == 0:
            print(f"{done:,} of {LESSONS:,} lessons", flush=True)
    np.savez(network.FILE, *(layer.astype(np.float16) for layer in school.player.layers))
