"""Half the deviance plus the penalty, with its derivatives, summed over the blocks of a design.

θ is flat: the coefficients of each score, end to end. Given a `basis` T, derivatives are with
respect to the coefficients of the features TA, which can be far better conditioned than A.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cache
from typing import Literal, Self

import numpy as np

from lib import core
from lib.core import Array, Numbers
from lib.fitting.design import Block, Design, spans
from lib.fitting.response import Response

Curvature = Literal["observed", "expected"] | None

FAMILIES: dict[str, core.ResponseFamily] = {
    "gaussian": core.gaussian,
    "binomial": core.bernoulli,
    "poisson": core.poisson,
    "gamma": core.gamma,
    "exponential": core.exponential,
}
_NOT_CONVEX = {
    ("gaussian", "log"),
    ("gaussian", "inverse"),
    ("gamma", "identity"),
    ("exponential", "identity"),
}


class Objective(ABC):
    def __init__(self, design: Design, response: Response, l2: float, outputs: int) -> None:
        self.design, self.response, self.l2 = design, response, l2
        self.family, self.link = response.family, response.link
        self.outputs, self.size = outputs, outputs * design.p  # scores a row, and coefficients
        self.convex = (self.family, self.link) not in _NOT_CONVEX

    @abstractmethod
    def on(self, design: Design, l2: float) -> Self:
        """The same model of other rows."""

    @abstractmethod
    def scores(self, theta: Array, A: Array, offset: Array | None = None) -> Numbers: ...

    @abstractmethod
    def means(self, z: Array) -> Numbers: ...

    @abstractmethod
    def losses(self, z: Array, y: Array) -> Numbers:
        """Half of each row's deviance."""

    @abstractmethod
    def slopes(self, z: Array, y: Array) -> Numbers: ...

    @abstractmethod
    def row_curvatures(self, z: Array, y: Array, curvature: Curvature) -> Numbers:
        """One number a row: how much it adds to the Hessian."""

    @abstractmethod
    def hessian(self, block: Block, A: Array, z: Array, curvature: Curvature) -> Numbers: ...

    @abstractmethod
    def information_roots(self, block: Block, z: Array) -> Iterator[Array]:
        """Matrices M whose products MMᵀ sum to the block's expected Hessian."""

    def all_scores(self, theta: Array) -> Array:
        return np.hstack([self.scores(theta, b.A, b.offset) for b in self.design.blocks()])

    def coupling(self) -> Array:
        """How the penalty ties the scores' weights together."""
        return np.ones((1, 1))

    def relative_change(self, z: Array, change: Array, y: Array, floor: Array) -> Numbers:
        """A change in the scores, beside the size that would matter, which is at least `floor`."""
        return np.abs(change) / (1 + np.abs(z) + floor)

    def penalty_roots(self) -> Array:
        """√l2 for each stored feature, and 0 for the intercept."""
        scale = np.ones(self.design.p - 1) if self.design.scale is None else self.design.scale
        return np.append(0, self.l2**0.5 / scale)

    def penalty_slopes(self, theta: Array) -> Numbers:
        return self.coupling() @ theta.reshape(self.outputs, -1) * self.penalty_roots() ** 2

    def penalty_hessian(self, basis: Array | None = None) -> Array:
        roots = np.diag(self.penalty_roots()) if basis is None else basis * self.penalty_roots()
        # The Kronecker product, several times quicker than by `np.kron` when it is small.
        blocks = self.coupling()[:, None, :, None] * (roots @ roots.T)[:, None, :]
        return np.reshape(blocks, (self.outputs * len(roots), -1))

    def derivatives(
        self, theta: Array, curvature: Curvature, basis: Array | None = None
    ) -> tuple[Array, Numbers]:
        """The gradient, and the Hessian if a kind of curvature is named."""
        g: Numbers = None
        H: Numbers = None
        for block in self.design.blocks():
            z = self.scores(theta, block.A, block.offset)
            A = block.A if basis is None else basis @ block.A
            part = block.weighted(self.slopes(z, block.y)) @ A.T
            g = part if g is None else g + part
            if curvature:
                part = self.hessian(block, A, z, curvature)
                H = part if H is None else H + part
        if self.l2:
            pull = self.penalty_slopes(theta)
            g = g + (pull if basis is None else pull @ basis.T)
            H = H + self.penalty_hessian(basis) if curvature else None
        return g.ravel(), H

    def along(self, theta: Array, direction: Array) -> tuple[float, float]:
        """The value at θ, and its slope in a direction."""
        pull = self.penalty_slopes(theta).ravel() if self.l2 else np.zeros(self.size)
        value, slope = pull @ theta / 2, pull @ direction
        for block in self.design.blocks():
            z = self.scores(theta, block.A, block.offset)
            value += block.weighted(self.losses(z, block.y)).sum()
            slope += np.vdot(
                block.weighted(self.slopes(z, block.y)), self.scores(direction, block.A)
            )
        return float(value), float(slope)


class ScalarObjective(Objective):
    """One score a row: every family but softmax."""

    def __init__(self, design: Design, response: Response, l2: float) -> None:
        super().__init__(design, response, l2, 1)
        self.glm, self.loss = _glm_and_loss(self.family, self.link)

    def on(self, design: Design, l2: float) -> Self:
        return type(self)(design, self.response, l2)

    def scores(self, theta: Array, A: Array, offset: Array | None = None) -> Numbers:
        return theta @ A if offset is None else theta @ A + offset

    def means(self, z: Array) -> Numbers:
        return self.glm.mean(z)

    def losses(self, z: Array, y: Array) -> Numbers:
        if self.response.trials is None:
            return self.loss.value(z, y)
        return self.loss.value(z, y) - core.output_cross_entropy(y, y)

    def slopes(self, z: Array, y: Array) -> Numbers:
        return self.loss.slope(z, y)

    def row_curvatures(self, z: Array, y: Array, curvature: Curvature) -> Numbers:
        return self.loss.curvature(z, y) if curvature == "observed" else self.loss.information(z)

    def hessian(self, block: Block, A: Array, z: Array, curvature: Curvature) -> Numbers:
        return gram(A, block.weighted(self.row_curvatures(z, block.y, curvature)))

    def relative_change(self, z: Array, change: Array, y: Array, floor: Array) -> Numbers:
        if self.link not in ("identity", "inverse"):
            return super().relative_change(z, change, y, floor)
        if self.link == "identity" and self.family in ("gaussian", "poisson"):  # z may cross 0
            floor = floor + (np.abs(y).mean() or 1.0) * (self.family == "gaussian" or y == 0)
        return np.abs(change) / (np.abs(z) + floor)

    def information_roots(self, block: Block, z: Array) -> Iterator[Array]:
        yield block.A * np.sqrt(block.weighted(self.loss.information(z)))


class SoftmaxObjective(Objective):
    """A score for each class but the first, whose score is 0. Scores are (K − 1) × rows."""

    def __init__(self, design: Design, response: Response, l2: float) -> None:
        self.K = len(response.classes or ())
        super().__init__(design, response, l2, self.K - 1)
        self._codes = np.arange(self.K, dtype=response.y.dtype)[:, None]
        self._others = 1 - np.eye(self.K)

    def on(self, design: Design, l2: float) -> Self:
        return type(self)(design, self.response, l2)

    def coupling(self) -> Array:
        """All K rows are penalised, after the common shift that makes their penalty least."""
        return np.eye(self.outputs) - 1 / self.K

    def scores(self, theta: Array, A: Array, offset: Array | None = None) -> Numbers:
        return theta.reshape(self.outputs, -1) @ A

    def logits(self, z: Array) -> Array:
        """Rows × K, but with each class's scores together in memory, which NumPy is fast on."""
        return np.concatenate([np.zeros((1, z.shape[1])), z]).T

    def means(self, z: Array) -> Numbers:
        return core.softmax(self.logits(z))

    def losses(self, z: Array, y: Array) -> Numbers:
        return core.softmax_cross_entropy(self.logits(z), (self._codes == y).T)

    def slopes(self, z: Array, y: Array) -> Numbers:
        own = self._codes == y
        wrong = self.means(z).T * ~own
        return wrong[1:] - own[1:] * wrong.sum(axis=0)  # μ − y, exact even as μ nears 1

    def row_curvatures(self, z: Array, y: Array, curvature: Curvature) -> Numbers:
        mu = self.means(z).T
        return np.sum(mu * (self._others @ mu), axis=0)

    def hessian(self, block: Block, A: Array, z: Array, curvature: Curvature) -> Numbers:
        K, p, mu = self.K, len(A), self.means(z).T
        if block.weights is not None:
            mu = mu * np.sqrt(block.weights)
        H = np.zeros((K * p, K * p))
        for rows in spans(A.shape[1], max(1_000_000 // (K * p), 1)):
            stacked = (mu[:, None, rows] * np.ascontiguousarray(A[:, rows])).reshape(K * p, -1)
            H -= stacked @ stacked.T
        # μₖ(1 − μₖ) is the sum of μₖμₗ over the other classes, and nothing cancels in that.
        pairs, k = H.reshape(K, p, K, p), np.arange(K)
        pairs[k, :, k] = np.einsum("kalb,kl->kab", pairs, -self._others)
        return H[p:, p:]

    def information_roots(self, block: Block, z: Array) -> Iterator[Array]:
        mu = self.means(z).T
        for k in range(self.K):
            slopes = self.slopes(z, np.full(z.shape[1], k)) * np.sqrt(block.weighted(mu[k]))
            yield (slopes[:, None] * block.A).reshape(self.size, -1)

    def relative_change(self, z: Array, change: Array, y: Array, floor: Array) -> Numbers:
        """What matters is each score's distance behind the leader, however large both are."""
        z, change = self.logits(z).T, self.logits(change).T
        leader = z.argmax(axis=0), np.arange(len(y))
        return super().relative_change(z - z[leader], change - change[leader], y, floor.max(axis=0))


class _UnfencedPoisson(core.ThroughTheMean):
    """Poisson with the identity link, but the mean of a zero count is free to go below 0.

    A search then cannot jam against the edge. The loss is convex, so if its best means are all
    positive they are the true optimum, and if not, the true optimum is on the edge.
    """

    def value(self, z: Numbers, y: Numbers) -> Numbers:
        return np.where(y == 0, z, super().value(z, y))

    def slope(self, z: Numbers, y: Numbers) -> Numbers:
        return np.where(y == 0, 1, super().slope(z, y))

    def curvature(self, z: Numbers, y: Numbers) -> Numbers:
        return core.times(y, 1 / z**2)


@cache
def _glm_and_loss(family: str, link: str) -> tuple[core.GLM, core.LikelihoodLoss]:
    glm = core.GLM(FAMILIES[family], core.LINKS[link])
    unfenced = (family, link) == ("poisson", "identity")
    return glm, _UnfencedPoisson(glm.family, glm.link) if unfenced else glm.loss


def objective_for(design: Design, response: Response, l2: float) -> Objective:
    kind = SoftmaxObjective if response.family == "softmax" else ScalarObjective
    return kind(design, response, l2)


def gram(A: Array, weights: Array | None) -> Numbers:
    """A diag(weights) Aᵀ. BLAS halves the work for a matrix times itself, if it is large."""
    if len(A) < 12:
        return (A.copy() if weights is None else A * weights) @ A.T
    if weights is not None:
        if weights.min() < 0:
            return (A * weights) @ A.T
        A = A * np.sqrt(weights)
    return A @ A.T
