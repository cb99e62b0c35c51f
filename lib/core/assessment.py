"""Judging a fitted model: its mistakes, its calibration, and the spread of its estimates."""

import numpy as np

from lib.core.activations import logistic
from lib.core.arrays import Array, Numbers
from lib.core.features import one_hot
from lib.core.glm import GLM
from lib.core.normal import normal_quantile
from lib.core.tails import chi_square_quantile


def confusion_matrix(y: Numbers, predicted: Numbers, K: int = 2) -> Numbers:
    """Counts, with a row for each true class and a column for each predicted class."""
    counts = (one_hot(y, K).T @ one_hot(predicted, K)).astype(int)
    if counts.sum() != len(y):
        raise ValueError(f"with K = {K}, every class must be a whole number from 0 to {K - 1}")
    return counts


def reliability(mu: Array, y: Array, bins: int = 10) -> tuple[Array, Array, Array]:
    """For each bin of probability that holds examples: mean μ, share of 1s, and their number."""
    which = np.minimum(mu * bins, bins - 1).astype(int)
    counts = np.bincount(which)
    held = counts > 0
    n = counts[held]
    return np.bincount(which, mu)[held] / n, np.bincount(which, y)[held] / n, n


def pearson_residuals(model: GLM, z: Numbers, y: Numbers) -> Numbers:
    """(y − μ)/√V(μ)."""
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
    """The estimate, less and plus enough standard errors to cover `level` of a normal curve."""
    reach = normal_quantile((1 + level) / 2) * standard_error
    return estimate - reach, estimate + reach


def confidence_ellipse(
    centre: Numbers, covariance: Array, level: float = 0.95, points: int = 65
) -> Numbers:
    """Points round the ellipse that holds `level` of a two-dimensional normal distribution."""
    angles = np.linspace(0, 2 * np.pi, points)
    radius = chi_square_quantile(level, 2) ** 0.5
    circle = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    return centre + circle @ np.linalg.cholesky(covariance).T


def logistic_fits(x: Array, ones: Array, trials: int) -> Array:
    """One study repeated: a (b, w) for each row of counts of 1s at `x`. Classes must overlap.

    Newton's method runs on all the studies at once.
    """
    X = np.vander(x, 2, increasing=True)
    moments, theta = np.vander(x, 3, increasing=True), np.zeros((len(ones), 2))
    for _ in range(50):
        mu = logistic(theta @ X.T)
        db, dw = ((mu - ones / trials) @ X).T
        bb, bw, ww = ((mu * (1 - mu)) @ moments).T  # the Hessian's entries, inverted by hand
        step = (np.array([ww * db - bw * dw, bb * dw - bw * db]) / (bb * ww - bw**2)).T
        theta -= step
        if np.all(np.abs(step) < 1e-5):  # the error left is about the square of this
            break
    return theta
