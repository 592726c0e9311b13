import numpy as np
import pytest

from tavern_cli.core.clock import Clock
from tavern_cli.games.hex import prover as provers
from tavern_cli.games.hex.ordering import weights
from tools import hex_self_play as self_play
from tools.hex_ordering import fit, playing
from tools.hex_ordering.lessons import lessons_of_game


@pytest.fixture(scope="module")
def lessons():
    return [lesson for seed in range(1, 4) for lesson in lessons_of_game(seed, 1000)]


def test_lessons_have_both_outcomes(lessons):
    assert {bool(lesson.wins.any()) for lesson in lessons} == {True, False}


@pytest.mark.parametrize("error", [fit.proving_error, playing.playing_error])
def test_the_slope_is_that_of_the_loss(lessons, error):
    if error is playing.playing_error:
        lessons = playing.lessons_of_game(1, weights.shipped(weights.PLAYING), 16)
    chance = np.random.default_rng(0)
    network, nudge = (
        chance.normal(0, size, weights.shipped(weights.PROVING).shape) for size in (0.1, 1e-8)
    )
    (up, _), (down, _) = (
        fit.loss_and_slope(network + way * nudge, lessons, error) for way in (1, -1)
    )
    _, slope = fit.loss_and_slope(network, lessons, error)
    assert (up - down) / 2 == pytest.approx((slope * nudge).sum(), rel=1e-3)


def test_fitting_lowers_the_loss_and_its_weights_can_be_stored(lessons, tmp_path):
    fitted = [fit.fit(lessons, fit.proving_error, epochs, 0.01) for epochs in (1, 60)]
    brief, longer = (fit.loss_and_slope(each, lessons, fit.proving_error)[0] for each in fitted)
    assert longer < brief / 2
    fit.write(tmp_path / "weights.txt", fitted[1], "a test")
    assert weights.shipped(tmp_path / "weights.txt") == pytest.approx(fitted[1], abs=0.001)


def test_self_play_is_seeded_and_the_network_that_ships_guesses_better_than_its_first_round():
    first, again = (next(playing.teach(1, 2, 8)) for _ in range(2))
    assert (first == again).all()
    shipped = weights.shipped(weights.PLAYING)
    lessons = [each for seed in range(-4, 0) for each in playing.lessons_of_game(seed, first, 32)]
    lessons = [each._replace(visits=0 * each.visits) for each in lessons if each.worth in (0, 1)]
    raw, taught = (
        fit.loss_and_slope(n, lessons, playing.playing_error)[0] for n in (first, shipped)
    )
    assert taught < raw


def test_the_kernel_rates_moves_as_the_fitted_network_does():
    position = self_play.position_after(9, self_play.play_game(9, 0)[:6])
    prover = provers.Prover(position, Clock())
    assert prover.try_to_prove(None, "", 0) is None
    work = prover.root.work
    moves = work["rated"]["order"][: work["rated"]["good_moves"]]
    *_, expected = fit.forward(
        weights.shipped(weights.PROVING), work["features"].reshape(128, -1)[moves]
    )
    assert len(moves) > 5
    assert work["ratings"].reshape(-1, 3)[moves] == pytest.approx(expected, abs=1e-4)
    assert expected[:, 0].tolist() == sorted(expected[:, 0], reverse=True)
