"""Learning Queen's Ascent by policy gradient, a challenge at a time, in many games at once.

A critic that sees every hand learns each seat's chance of the win. It tells the pupil what a
point and the cards kept are worth, so no lesson waits for the end of a game.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tavern_cli.games.ascent.player import network
from tavern_cli.games.ascent.player.network import CALL, COLUMNS, JOKER, PLAY, SHOW, SIDE, Array
from tools.queens_player.games import SEATS, Games, draw, either

_WIDTH = 128
_A_POINT = 0.01  # in wins, so that a game which is decided is still played well
_CARD = np.eye(COLUMNS, dtype=np.int8)


class Pace(NamedTuple):
    """The size of a step; and in wins, the bonus for mixing, and the pull to the `anchor`'s mix."""

    step: float
    mixing: float
    pull: float = 0.0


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


class Choice(NamedTuple):
    """One decision in every game: the pupil's activations, the mix, and the move drawn."""

    sight: network.Sight
    values: list[Array]
    mix: Array
    move: Array
    is_pupils: Array


class School:
    """A pupil and its critic, with the games that they are in the middle of.

    The pupil has every seat. With a `rival`, it has one of two: the first in every other game.
    """

    def __init__(self, tables: Array, seed: int, rival: Sequence[Array] | None = None) -> None:
        rng = self._rng = np.random.default_rng(seed)
        games = self._games = Games.dealt(tables, rng, varied=not rival)
        sight = games.sight(SHOW, games.contender, games.contender, games.contender, games.deck)
        self.pupil = Learner(network.features(sight).shape[1], network.OUTPUTS, rng)
        self._critic = Learner(games.face_up().shape[1] + 1, SEATS, rng)
        self._rival, self.anchor = rival, [layer.copy() for layer in self.pupil.layers]
        self.shares: list[float] = []
        """The pupil's part of the win in each finished game against the rival."""

    def lesson(self, pace: Pace) -> None:
        """Play one challenge in every game, and learn from it."""
        games, rng = self._games, self._rng
        rows, contender = games.rows, games.contender
        show, play, call, wins_by, after = self._challenge()

        # What the game is worth to each seat now, and after a point to either side.
        values = self._judged(games)
        now = network.softmax(values[-1], games.scores >= 0)
        (won, if_won), (lost, if_lost) = (self._ahead(after, s) for s in (0 * rows, contender))
        by_play = (wins_by * call.mix[:, None, :2]).sum(2)
        chance = (by_play * play.mix).sum(1, keepdims=True)
        gained = chance * if_won + (1 - chance) * if_lost - now
        self._critic.learn(values, gained, pace.step)

        # The point is weighed for every play and call; the cards kept, only for those chosen.
        to_monarch = (if_won - if_lost)[:, :1] + _A_POINT
        to_contender = (if_lost - if_won)[rows, contender, None] + _A_POINT
        by_call = np.pad((wins_by * play.mix[..., None]).sum(1), [(0, 0), (0, COLUMNS - 2)])
        slopes = [
            self._slope(show, 0, gained[:, :1] + _A_POINT * (chance - 0.6), pace),
            self._slope(play, -by_play * to_contender, gained[rows, contender, None], pace),
            self._slope(call, by_call * to_monarch, 0, pace),
        ]
        stacked = [*map(np.vstack, zip(show.values, play.values, call.values, strict=True))]
        self.pupil.learn(stacked, np.vstack(slopes), pace.step)

        games = either(wins_by[rows, play.move, call.move] > 0, won, lost)
        over = games.is_over
        if self._rival:
            self.shares += games.shares[rows, self._pupils_seat(games)][over].tolist()
        fresh = Games.dealt(games.seats[over], rng, varied=not self._rival)
        for column, dealt in zip(games, fresh, strict=True):
            column[over] = dealt
        self._games = games

    def _pupils_seat(self, games: Games) -> Array:
        return np.asarray((games.first + games.rows) % 2 * bool(self._rival))

    def _choice(self, sight: network.Sight, seat: Array) -> Choice:
        values = network.activations(self.pupil.layers, network.features(sight))
        mix, is_pupils = network.mix(sight, values[-1]), np.ones(len(seat), bool)
        if self._rival:
            is_pupils = seat == self._pupils_seat(self._games)
            theirs = network.Sight(sight.act, *(column[~is_pupils] for column in sight[1:]))
            mix[~is_pupils] = network.advice(self._rival, theirs)
        return Choice(sight, values, mix, draw(mix, self._rng), is_pupils)

    def _slope(
        self, choice: Choice, each_gains: Array | float, this_gained: Array | float, pace: Pace
    ) -> Array:
        """From what is known of every move, and what is known only of the move that was made."""
        sight, values, mix, move, is_pupils = choice
        worth = each_gains - (pace.mixing + pace.pull) * np.log(mix + 1e-9)
        if pace.pull:
            anchored = network.mix(sight, network.activations(self.anchor, values[0])[-1])
            worth += pace.pull * np.log(anchored + 1e-9)
        by_move = mix * (worth - (mix * worth).sum(1, keepdims=True))
        by_move = (by_move + (_CARD[move] - mix) * this_gained) * is_pupils[:, None]
        slope = np.zeros_like(values[-1])
        slope[:, sight.act * COLUMNS :][:, :COLUMNS] = by_move
        if sight.act == PLAY:
            side = SIDE[sight.shown]
            slope[:, -2:] = np.stack([(by_move * (side == way)).sum(1) for way in (1, -1)], 1)
        return slope

    def _challenge(self) -> tuple[Choice, Choice, Choice, Array, Games]:
        """The three choices; whether the Monarch wins, by play and call; and the cards left."""
        games, rng = self._games, self._rng
        monarch, contender, nothing = 0 * games.rows, games.contender, 0 * games.deck
        show = self._choice(
            games.sight(SHOW, monarch, contender, monarch + JOKER, nothing), monarch
        )
        shown, is_drawn = _CARD[show.move], show.move == JOKER
        worth = np.where(is_drawn, draw(games.deck[:, :JOKER], rng), show.move)
        drawn = _CARD[worth] * is_drawn[:, None]
        play = self._choice(games.sight(PLAY, contender, monarch, show.move, shown), contender)
        sight = games.sight(CALL, monarch, contender, worth, drawn)
        call = self._choice(sight._replace(hand=sight.hand - shown, is_drawn=is_drawn), monarch)
        their_draw = draw((games.deck - drawn)[:, :JOKER], rng)
        side = SIDE[worth]
        side[:, JOKER] = SIDE[worth, their_draw]
        drawn = drawn + _CARD[their_draw] * (play.move == JOKER)[:, None]
        after = games.without(show.move, play.move, drawn)
        return show, play, call, np.stack([side <= 0, side >= 0], 2), after

    def _ahead(self, games: Games, scorer: Array) -> tuple[Games, Array]:
        """The games after this point, and what they are worth to the seats as they are now."""
        later, was = games.scored(scorer, self._rng)
        judged = network.softmax(self._judged(later)[-1], later.scores >= 0)
        worth = np.empty_like(judged)
        worth[games.rows[:, None], was] = np.where(later.is_over[:, None], later.shares, judged)
        return later, worth

    def _judged(self, games: Games) -> list[Array]:
        inputs = np.column_stack([games.face_up(), self._pupils_seat(games).astype(np.float32)])
        return network.activations(self._critic.layers, inputs)
