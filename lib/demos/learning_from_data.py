"""Chapter 0: training accuracy against test accuracy, and how much the second varies."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from lib import core, datasets
from lib.datasets import toy
from lib.scene import (
    Array,
    Axis,
    Demo,
    Ladder,
    Panel,
    Points,
    Region,
    Scene,
    Seed,
    Segments,
    Slider,
    Table,
    number,
    percent,
    plane,
)

Indices = NDArray[np.intp]

TRAINING, TEST, SPLITS = 40, 1000, 40
X1, X2 = Axis("x₁", -3, 3), Axis("x₂", -3, 3)


@lru_cache(maxsize=2)
def sample(seed: int) -> tuple[Array, Array, Indices]:
    """Training examples and then test examples, with labels that a line separates.

    Also each one's nearest training example.
    """
    X, y = toy.separable(TRAINING + TEST, margin=0.3, w=(1, 2), seed=seed)
    nearest = core.squared_distances(X, X[:TRAINING]).argmin(axis=1)
    return X, y.astype(float), nearest


@lru_cache(maxsize=2)
def voronoi(seed: int) -> tuple[Array, Array, Indices]:
    """Each training example's Voronoi cell; the edges between cells; each edge's two examples."""
    X = sample(seed)[0][:TRAINING]
    # The nearest example p is the one with the largest pᵀx − ‖p‖²/2, which is linear in x.
    scores = np.column_stack([-(X**2).sum(axis=1) / 2, X])
    cells = [plane.intersection(X1, X2, own - scores) for own in scores]
    edges = np.concatenate([np.stack([cell, np.roll(cell, 1, axis=0)], axis=1) for cell in cells])
    owners = np.repeat(np.arange(TRAINING), [len(cell) for cell in cells])
    middles = edges.mean(axis=1)
    distances = core.squared_distances(middles, X)
    distances[np.arange(len(edges)), owners] = np.inf
    pairs = np.column_stack([owners, distances.argmin(axis=1)])
    once = (pairs[:, 0] < pairs[:, 1]) & (np.abs(middles).max(axis=1) < X1.high - 1e-9)
    corners = np.arange(max(map(len, cells)))  # a stack needs equal numbers, so repeat the last
    stack = np.array([cell.take(corners, axis=0, mode="clip") for cell in cells])
    return stack, edges[once], pairs[once]


class MemoriseOrLearn(Demo, name="memorise-or-learn", title="Memorise, or learn the pattern"):
    noise = Slider("label noise", 0, 50, 15, step=5, unit="%")
    seed = Seed()

    def scene(self) -> Scene:
        X, clean, nearest = sample(self.seed)
        parts = np.split(clean, [TRAINING])
        y = np.concatenate([toy.flip_labels(p, self.noise / 100, seed=self.seed) for p in parts])
        seen, labels = X[:TRAINING], y[:TRAINING]
        w, b = core.nearest_mean(seen, labels)
        right = np.array([y[nearest], core.predict(X, w, b)]) == y
        training, test = right[:, :TRAINING].mean(axis=1), right[:, TRAINING:].mean(axis=1)

        cells, edges, pairs = voronoi(self.seed)
        border = edges[labels[pairs[:, 0]] != labels[pairs[:, 1]]]
        examples = plane.classes(seen, labels)
        lookup = [
            Region(cells[labels == 0], "blue"),
            Region(cells[labels == 1], "orange"),
            Segments(border[:, 0], border[:, 1], "ink"),
            *examples,
        ]
        line = [
            *plane.sides(X1, X2, w, b),
            plane.boundary(X1, X2, w, b),
            *examples,
            plane.rings(seen[~right[1, :TRAINING]], key="training mistake"),
        ]
        models = ["nearest neighbour", "nearest mean"]
        rows = zip(models, map(percent, training), map(percent, test), strict=True)
        return Scene(
            [
                Panel(X1, X2, lookup, title="Nearest neighbour", equal=True),
                Panel(X1, X2, line, title="Nearest mean: a straight line", equal=True),
            ],
            f"Nearest neighbour is right on {percent(training[0])} of the {TRAINING} training "
            f"examples shown, and on {percent(test[0])} of {TEST} test examples. Nearest mean is "
            f"right on {percent(training[1])} and {percent(test[1])}.",
            tables=[Table("Accuracy", [["model", "training", "test"], *rows])],
        )


@cache
def penguins_by_sex() -> tuple[Array, Array]:
    """Bill depth in mm and body mass in kg, of females (0) and males (1)."""
    birds = datasets.load("penguins")
    X = birds.matrix("bill_depth_mm", "body_mass_g") / [1, 1000]
    return X, (birds["sex"] == "male").astype(float)


@lru_cache(maxsize=2 * SPLITS)
def shuffled_birds(split: int) -> Indices:
    return np.random.default_rng(split).random(len(penguins_by_sex()[1])).argsort()


class SplitTheData(Demo, name="split-the-data", title="One method, many test sets"):
    size = Ladder("test birds", [10, 20, 40, 80, 160, 300], 20)
    seed = Seed("Split again")

    def scene(self) -> Scene:
        X, y = penguins_by_sex()
        size = int(self.size)
        orders = np.array([shuffled_birds(self.seed + i) for i in range(SPLITS)])
        test, training = orders[:, :size], orders[:, size:]
        spread = X.T.take(training, axis=1).std(axis=-1).T
        w, b = core.nearest_mean(X.take(training, axis=0) / spread[:, None], y[training])
        w = w / spread  # for the features in their own units
        right = (np.einsum("sij,sj->si", X[test], w) + b[:, None] >= 0) == y[test]
        accuracy = right.mean(axis=1)

        history = [
            Points(np.arange(1, SPLITS), 100 * accuracy[:-1], "grey", size=3, key="earlier split"),
            Points([(SPLITS, 100 * accuracy[-1])], "green", "diamond", size=5, key="this split"),
        ]
        splits = Axis("split", 0, SPLITS + 2, ticks=())
        depth, mass = Axis("bill depth (mm)", 12.5, 22), Axis("body mass (kg)", 2.5, 6.5)
        held_out = X[test[-1]]
        birds = [
            *plane.sides(depth, mass, w[-1], b[-1]),
            plane.boundary(depth, mass, w[-1], b[-1]),
            *plane.classes(held_out, y[test[-1]], ["female", "male"], size=3),
            plane.rings(held_out[~right[-1]], size=6),
        ]
        return Scene(
            [
                Panel(splits, Axis("test accuracy (%)", 25, 105), history, title="Each split"),
                Panel(depth, mass, birds, title="This split's test set"),
            ],
            f"Trained on {len(y) - size} birds, nearest mean gets {right[-1].sum()} of the other "
            f"{size} right. Over {SPLITS} splits, the test accuracy runs from "
            f"{percent(accuracy.min())} to {percent(accuracy.max())}.",
            {
                "this split": percent(accuracy[-1]),
                "mean": percent(accuracy.mean()),
                "standard deviation": f"{number(100 * accuracy.std(), 1)} points",
            },
        )
