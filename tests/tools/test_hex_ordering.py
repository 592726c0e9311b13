import numpy as np
import pytest

from tavern_cli.core.clock import Clock
from tavern_cli.games.hex import prover as provers
from tavern_cli.games.hex.ordering import weights
from tools import hex_self_play as self_play
from tools.hex_ordering import fit
from tools.hex_ordering.lessons import lessons_of_game


@pytest.fixture(scope="module")
def lessons():
    return [lesson for seed in range(1, 4) for lesson in lessons_of_game(seed, 1000)]


def test_lessons_have_both_outcomes(lessons):
    assert {bool(lesson.wins.any()) for lesson in lessons} == {True, False}


def test_the_slope_is_that_of_the_loss(lessons):
    chance = np.random.default_rng(0)
    network, nudge = (chance.normal(0, size, weights.shipped().shape) for size in (0.1, 1e-8))
    (up, _), (down, _) = (fit.loss_and_slope(network + way * nudge, lessons) for way in (1, -1))
    _, slope = fit.loss_and_slope(network, lessons)
    assert (up - down) / 2 == pytest.approx((slope * nudge).sum(), rel=1e-3)


def test_fitting_lowers_the_loss_and_its_weights_can_be_stored(lessons, tmp_path, monkeypatch):
    brief, longer = (fit.fit(lessons, epochs) for epochs in (1, 60))
    assert fit.loss_and_slope(longer, lessons)[0] < fit.loss_and_slope(brief, lessons)[0] / 2
    monkeypatch.setattr(weights, "FILE", tmp_path / "weights.txt")
    weights.write(longer)
    assert np.loadtxt(weights.FILE) == pytest.approx(longer, abs=0.001)


def test_the_kernel_rates_moves_as_the_fitted_network_does():
    position = self_play.position_after(9, self_play.play_game(9, 0)[:6])
    prover = provers.Prover(position, Clock())
    assert prover.try_to_prove(None, "", 0) is None
    work = prover.root.work
    moves = work["rated"]["order"][: work["rated"]["good_moves"]]
    *_, expected = fit.forward(weights.shipped(), work["features"].reshape(128, -1)[moves])
    assert len(moves) > 5
    assert work["ratings"].reshape(-1, 3)[moves] == pytest.approx(expected, abs=1e-4)
    assert expected[:, 0].tolist() == sorted(expected[:, 0], reverse=True)
