"""Judging a fitted model: its mistakes, its calibration, and the spread of its estimates.

>>> from lib import core
>>> core.confusion_matrix(["No", "No", "Yes"], ["No", "Yes", "Yes"]).tolist()
[[1, 1], [0, 1]]
>>> y, z = [0, 0, 1, 1], [1, 3, 2, 4]
>>> print(*core.roc_curve(y, z)[:2], core.auc(y, z))
[0.  0.  0.5 0.5 1. ] [0.  0.5 0.5 1.  1. ] 0.75
>>> print("{:.2f} to {:.2f}".format(*core.wald_interval(10, standard_error=1)))
8.04 to 11.96
"""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib.core.arrays import Array, Numbers
from lib.core.glm import GLM
from lib.core.margins import classes_overlap
from lib.core.normal import normal_quantile
from lib.core.optimisers import newton
from lib.core.tails import chi_square_quantile


def confusion_matrix(y: ArrayLike, predicted: ArrayLike, K: int = 2) -> Array:
    """Confusion matrix: counts, with a row for each true class and a column for each predicted.

    The classes are the numbers from 0 to K − 1, or else words, in alphabetical order.
    """
    if np.ndim(y) != 1 or np.shape(y) != np.shape(predicted):
        shapes = f"{np.shape(y)} and {np.shape(predicted)}"
        raise ValueError(f"expected two flat arrays of the same length, not shapes {shapes}")
    labels = np.array([y, predicted])
    if labels.dtype.kind not in "biuf":
        # Objects are slow, but they keep a number among words from being turned into a word.
        labels = np.array([y, predicted], dtype=object)
    words = all(isinstance(label, str) for label in labels.flat) and labels.size
    members = labels[..., None] == (np.unique(labels) if words else np.arange(K))
    if not members.any(axis=-1).all():
        raise ValueError(f"with K = {K}, the labels must be words, or numbers from 0 to {K - 1}")
    return np.asarray(members[0].T.astype(int) @ members[1])


def roc_curve(y: Array, z: Array) -> tuple[Array, Array, Array]:
    """ROC curve: the false and true positive rates of "1 if z ≥ t", and each t, from ∞ down."""
    if np.all(y == y[:1]) or not np.all(z < np.inf):
        raise ValueError("a ROC curve needs examples of both classes, and finite scores")
    thresholds = np.append(np.inf, np.unique(z)[::-1])
    by_class = np.sort(z[y == 0]), np.sort(z[y == 1])
    false, true = (1 - np.searchsorted(scores, thresholds) / len(scores) for scores in by_class)
    return false, true, thresholds


def auc(y: Array, z: Array) -> float:
    """Area under the ROC curve: the chance that a 1 outscores a 0, with a tie counting half."""
    false, true, _ = roc_curve(y, z)
    return float(np.trapezoid(true, false))


def reliability(mu: Array, y: Array, bins: int = 10) -> tuple[Array, Array, Array]:
    """Reliability diagram: for each bin of μ with examples, its mean, share of 1s, and count."""
    which = np.minimum(mu * bins, bins - 1).astype(int)
    counts = np.bincount(which)
    held = counts > 0
    n = counts[held]
    return np.bincount(which, mu)[held] / n, np.bincount(which, y)[held] / n, n


def pearson_residuals(model: GLM, z: Numbers, y: Numbers) -> Numbers:
    """Pearson residuals: (y − μ)/√V(μ)."""
    mu = model.mean(z)
    return (y - mu) / np.sqrt(model.family.variance_function(mu))


def pearson_dispersion(model: GLM, X: Array, y: Array, theta: Array) -> float:
    """φ, estimated as the squared Pearson residuals per degree of freedom left."""
    residuals = pearson_residuals(model, X @ theta, y)
    return float(np.sum(residuals**2) / (len(y) - len(theta)))


def covariance(model: GLM, X: Array, theta: Array, dispersion: float = 1.0) -> Array:
    """φ(XᵀWX)⁻¹: how the estimate of θ would vary over fresh samples of y."""
    W = model.information(X @ theta)
    return dispersion * np.linalg.inv((X.T * W) @ X)


def wald_interval(
    estimate: Numbers, standard_error: Numbers, level: float = 0.95
) -> tuple[Numbers, Numbers]:
    """Wald interval: the estimate ± enough standard errors to cover `level` of a normal curve."""
    margin = normal_quantile((1 + level) / 2) * standard_error
    return estimate - margin, estimate + margin


def confidence_ellipse(
    centre: Numbers, covariance: Array, level: float = 0.95, points: int = 65
) -> Numbers:
    """Points round the ellipse that holds `level` of a two-dimensional normal distribution."""
    angles = np.linspace(0, 2 * np.pi, points)
    radius = chi_square_quantile(level, 2) ** 0.5
    circle = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    return centre + circle @ np.linalg.cholesky(covariance).T


def logistic_paths(x: Array, ones: Array, trials: Array, l2: float = 0) -> Iterator[Numbers]:
    """Newton's method on many studies at once, each a row of counts at `x`. θ is the bs and ws.

    Each Hessian is 2 × 2, so its inverse is written out.
    """
    powers = x ** np.arange(3)[:, None]
    counts, targets = np.ascontiguousarray(trials.T), powers[:2] @ ones.T

    def steps(_: object, theta: Numbers) -> Numbers:
        mu = 1 / (1 + np.exp(np.minimum(-powers[:2].T @ theta, 700)))
        expected = counts * mu
        g_b, g_w = powers[:2] @ expected - targets
        h_bb, h_bw, h_ww = powers @ (expected - expected * mu)
        g_w, h_ww = g_w + l2 * np.asarray(theta)[1], h_ww + l2
        return np.array([h_ww * g_b - h_bw * g_w, h_bb * g_w - h_bw * g_b]) / (
            h_bw**2 - h_bb * h_ww
        )

    J: Any = None  # without halving, only the steps are needed
    return newton(J, np.zeros((2, len(ones))), halving=False, find_step=steps)


def logistic_fits(x: Array, ones: Array, trials: int) -> Array:
    """Logistic regression on many studies at once: a (b, w) for each row of counts of 1s at `x`.

    The classes must overlap in each.
    """
    if not classes_overlap(ones[:, np.argsort(x)], trials).all():
        raise ValueError("the classes are separated in some study, which has no finite fit")
    middle, reach = x.mean(), np.ptp(x)
    path = logistic_paths((x - middle) / reach, ones, np.full(ones.shape, float(trials)))
    for before, theta in pairwise(islice(path, 50)):
        if np.abs(theta - before).max(initial=0) < 1e-5:  # the error left is about its square
            break
    b, w = np.asarray(theta)
    return np.column_stack([b - w * middle / reach, w / reach])
