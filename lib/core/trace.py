"""Run an optimiser, keep its path, and say why it stopped."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from lib.core.arrays import Array, Numbers
from lib.core.risk import Objective

# "stalled" is Newton's method meeting a Hessian that has no inverse.
Stop = Literal["converged", "diverged", "cycled", "stalled", "out of steps"]

_BLOWN_UP = 1e12


class Trace(NamedTuple):
    """Every θ from the start on, J at each, and the reason for stopping."""

    thetas: Array
    values: Array
    stop: Stop

    @property
    def theta(self) -> Numbers:
        """The last θ."""
        return self.thetas[-1]

    @property
    def steps(self) -> int:
        """The number of steps taken."""
        return len(self.thetas) - 1


@np.errstate(all="ignore")  # overflow is an outcome here, and is reported as divergence
def run(
    iterates: Iterator[Numbers], J: Objective, max_steps: int = 1000, tolerance: float = 1e-8
) -> Trace:
    """Follow an optimiser until ‖∇J‖ ≤ tolerance and θ has settled, or until it cannot.

    A step to where J is not a finite number is left out of the trace.
    """
    thetas = [np.asarray(next(iterates), dtype=float)]
    values = [J.value(thetas[0])]

    def stopped(why: Stop) -> Trace:
        return Trace(np.array(thetas), np.array(values), why)

    while True:
        last = thetas[-1]
        try:
            theta = np.asarray(next(iterates), dtype=float)
        except (StopIteration, np.linalg.LinAlgError):
            flat = np.linalg.norm(J.gradient(last)) <= tolerance
            return stopped("converged" if flat and len(thetas) == 1 else "stalled")
        # A small gradient is not enough: on separable data it fades while θ runs on.
        settled = np.abs(theta - last).max() <= tolerance**0.5 * (1 + np.abs(last).max())
        if settled and np.linalg.norm(J.gradient(last)) <= tolerance:
            return stopped("converged")
        if len(thetas) > max_steps:
            return stopped("cycled" if _repeats(np.array(thetas)) else "out of steps")
        value = J.value(theta)
        if not (np.isfinite(value) and np.isfinite(theta).all()):
            return stopped("diverged")
        thetas.append(theta)
        values.append(value)
        if value > _BLOWN_UP * (1 + abs(values[0])):
            return stopped("diverged")


def _repeats(thetas: Array) -> bool:
    """Whether the second half of a path goes round and round one loop."""
    path = thetas[len(thetas) // 2 :].reshape(-1, thetas[0].size)
    slack = 1e-9 * np.ptp(path, axis=0).max()
    returns = np.flatnonzero(np.abs(path[1:] - path[0]).max(axis=1) < slack) + 1
    return any(np.abs(path[period:] - path[:-period]).max() < slack for period in returns[:8])
