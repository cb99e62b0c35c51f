"""Ways to build the columns that a linear model sees."""

import numpy as np

from lib.core.arrays import Array, Numbers


def standardise(X: Numbers) -> Numbers:
    """Give each column mean 0 and standard deviation 1. A constant one becomes 0."""
    varies = np.ptp(X, axis=0) > 0
    return varies * (X - np.mean(X, axis=0)) / np.where(varies, np.std(X, axis=0), 1)


def with_product(X: Array) -> Array:
    """Lift (x₁, x₂) to (x₁, x₂, x₁x₂)."""
    return np.column_stack([X, X[:, 0] * X[:, 1]])


def polynomial(x: Numbers, degree: int) -> Array:
    """The columns x, x², …, up to the given degree."""
    return np.vander(np.asarray(x, dtype=float), degree + 1, increasing=True)[:, 1:]


def one_hot(y: Numbers, K: int) -> Numbers:
    """Each class number as K entries: 1 in its own place, and 0 in the others."""
    return 1.0 * np.equal.outer(y, np.arange(K))
