"""What chapter 12 says of its demos, and the numbers that its cells do not print."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lib
from lib import core
from lib.demos import softmax as demos
from lib.demos.softmax import SoftmaxDescent, SoftmaxPipeline, SoftmaxRegions

Z, LABEL, loss = np.array([1.0, 0, -1]), core.one_hot(1, 3), core.softmax_cross_entropy


def test_the_first_table_and_the_step_by_hand():
    assert_allclose([*np.exp(Z), np.exp(Z).sum()], [2.718, 1, 0.368, 4.086], atol=5e-4)
    assert_allclose(loss.slope(Z, LABEL), [0.665, -0.755, 0.090], atol=5e-4)
    x, theta = np.array([1, 1, 0]), SoftmaxPipeline().theta
    moves = -0.5 * core.SoftmaxRisk([x], [LABEL]).gradient(theta)
    assert_allclose(moves, np.outer([-0.333, 0.378, -0.045], x), atol=5e-4)
    after = (theta + moves) @ x
    assert_allclose(after, [0.335, 0.755, -1.090], atol=5e-4)
    assert_allclose([loss.value(Z, LABEL), loss.value(after, LABEL)], [1.41, 0.60], atol=5e-3)
    assert int(np.log(np.finfo(float).max)) == 709


def test_the_pipeline_ignores_a_shift_and_follows_a_dragged_logit():
    assert SoftmaxPipeline(shift=1).scene().readouts["μ"] == "(0.665, 0.245, 0.090)"
    assert SoftmaxPipeline(temperature=0.1).scene().readouts["μ"] == "(1.000, 0.000, 0.000)"
    demo = SoftmaxPipeline(shift=1)
    demo.move_logit(1, np.array([1, 2.0]))
    assert demo.logits.tolist() == [2, 2, 0]
    assert "Classes 0 and 1 tie" in demo.scene().sentence


def test_territories_are_where_each_logit_is_largest():
    across, up = SoftmaxRegions.across, SoftmaxRegions.up
    for theta in np.random.default_rng(0).normal(size=(20, 5, 3)):
        area = 0
        for k, corners in enumerate(demos.territories(across, up, theta)):
            z = core.with_intercept(corners) @ theta.T
            assert_allclose(z[:, k], z.max(axis=1), atol=1e-9)
            area += abs(np.linalg.det(np.stack([corners, np.roll(corners, 1, 0)], 1)).sum()) / 2
        assert area == pytest.approx(64)


@pytest.mark.parametrize("to", [(1, -1), (4, 4), (-4, 0)])
def test_the_diamond_moves_every_tip_and_no_boundary(to):
    demo = SoftmaxRegions()
    before = demo.scene().readouts
    demo.move_all(0, np.array(to))
    assert (demo.tips != SoftmaxRegions().tips).any(axis=1).all()
    assert demo.scene().readouts == before
    assert list(before.values()) == ["2x₁ − 2x₂", "3.5x₁ + 1.5x₂", "1.5x₁ + 3.5x₂"]


@pytest.mark.parametrize("tips", [[(2, 0), (0, 2), (1, 1)], [(3.5, 3.5)] * 3])
def test_the_diamond_stands_clear_of_the_tips_and_does_not_jump_when_dragged(tips):
    demo = SoftmaxRegions(tips=tips)
    at = np.array(demo.diamond)
    assert np.linalg.norm(demo.tips - at, axis=1).min() > 0.48 and np.abs(at).max() <= 4
    demo.move_all(0, at - 0.25)
    assert_allclose(demo.tips, np.subtract(tips, 0.25))
    assert_allclose(demo.diamond, at - 0.25)


def test_classes_that_vanish():
    between = SoftmaxRegions(tips=[(2, 0), (0, 2), (1, 1)], b2=-3)
    assert "Class 2 wins nowhere" in between.scene().sentence
    assert "same θ" in SoftmaxRegions(tips=[(2, 0), (2, 0), (1, 1)]).scene().sentence


def test_what_descent_shows():
    assert SoftmaxDescent(t=0).scene().readouts["J"] == "110.9"
    (X, y), (thetas, _) = demos.crowd(4), demos.training(4, 0.02)
    early, late = (core.confusion_matrix(y, (X @ thetas[t].T).argmax(1), 4) for t in (1, 60))
    assert early.diagonal()[1] < 10 < early.diagonal()[[0, 2, 3]].min()
    assert late[1].sum() + late[:, 1].sum() - 2 * late[1, 1] > (80 - late.trace()) / 2
    assert (late[1] + late[:, 1]).all()
    assert thetas[60, :, 0].argmax() == 1
    for K in (4, 5):
        assert (np.diff(demos.training(K, 0.02)[1]) < 0).all()
        assert np.diff(demos.training(K, 0.2)[1])[-5:].max() > 0.5


def test_the_penguins():
    birds = lib.datasets.load("penguins")
    bills, species = birds.matrix("bill_length_mm", "bill_depth_mm"), birds["species"]
    chinstrap, gentoo = lib.fit(bills, species, family="softmax").coefficients
    assert round(np.exp(chinstrap[1])) == 9
    assert round(gentoo[2] - chinstrap[2], 1) == -4.3
    assert 70 < np.exp(chinstrap[2] - gentoo[2]) < 80
    other, is_gentoo = birds.matrix("bill_depth_mm", "flipper_length_mm"), species == "Gentoo"
    assert core.separable(other, 1 * is_gentoo)
    assert not core.separable(other[~is_gentoo], 1 * (species[~is_gentoo] == "Adelie"))


def test_exercises_1_and_2():
    z = 5 + np.log([1, 2, 5])
    assert_allclose(core.softmax(z) * 8, [1, 2, 5])
    assert_allclose(core.softmax(z, 0.5) * 30, [1, 4, 25])
    assert loss.value(z, LABEL) == pytest.approx(1.39, abs=5e-3)
    theta = np.array([[0, -1], [1, 0], [-3, 2]])
    X = core.with_intercept(np.array([[-1.01], [-0.99], [1], [1.99], [2.01]]))
    assert (X @ theta.T).argmax(axis=1).tolist() == [0, 1, 1, 1, 2]
    assert (theta - theta[0]).tolist() == [[0, 0], [1, 1], [-3, 3]]


def test_exercises_3_5_and_6():
    assert_allclose(demos.training(5, 0.02)[0].sum(axis=1), 0, atol=1e-12)
    mu = core.softmax(Z)
    slopes = core.numerical_gradient(core.softmax, Z)
    assert_allclose(slopes, np.diag(mu) - np.outer(mu, mu), atol=1e-8)
    others = np.random.default_rng(0).dirichlet([1, 1, 1], 500)
    assert (-np.log(others) @ mu > -np.log(mu) @ mu).all()
