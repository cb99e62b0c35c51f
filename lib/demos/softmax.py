"""Chapter 12: from logits to probabilities, the regions that they make, and their training."""

import math
from functools import cache, lru_cache

import numpy as np

from lib import core
from lib.datasets import toy
from lib.demos.fits import first_steps
from lib.scene import (
    COLORS,
    DASHES,
    SHAPES,
    Array,
    Arrow,
    Axis,
    Bars,
    Choice,
    Demo,
    Draggable,
    Handle,
    Ladder,
    Line,
    Mark,
    Memory,
    Panel,
    Play,
    Points,
    Region,
    Scene,
    Segments,
    Slider,
    Table,
    Text,
    counted,
    drag,
    linear,
    number,
    plane,
    subscript,
    vector,
)


def decision_regions(across: Axis, up: Axis, theta: Array) -> list[Array]:
    """For each class, the polygon in which its logit is largest. A tie goes to the lowest class."""
    rows, polygons = theta.tolist(), []
    for k, own in enumerate(rows):
        polygon = plane.intersection(across, up, theta[k] - theta)
        polygons.append(polygon if own not in rows[:k] and _has_area(polygon) else polygon[:0])
    return polygons


def _edges(polygon: Array) -> list[tuple[list[float], list[float]]]:
    corners = polygon.tolist()
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def _has_area(polygon: Array) -> bool:
    return abs(sum(p[0] * q[1] - p[1] * q[0] for p, q in _edges(polygon))) > 1e-9


def class_map(across: Axis, up: Axis, polygons: list[Array]) -> list[Mark]:
    """Each class's polygon in its tint, and those edges that are not the panel's own."""
    inner = [
        (p, q)
        for polygon in polygons
        for p, q in _edges(polygon)
        if not (p[0] == q[0] in (across.low, across.high) or p[1] == q[1] in (up.low, up.high))
    ]
    ends = np.reshape(inner, (-1, 2, 2))
    tints = [Region(polygon, COLORS[k]) for k, polygon in enumerate(polygons)]
    return [*tints, Segments(ends[:, 0], ends[:, 1], "ink", width=1.8, key="decision boundary")]


def class_names(polygons: list[Array]) -> list[Mark]:
    return [
        Text(polygon.sum(axis=0) / len(polygon), f"class {k}", COLORS[k])
        for k, polygon in enumerate(polygons)
        if len(polygon)
    ]


def two_groups(left: str, right: str) -> Axis:
    """Room for two groups of three bars, at 0, 1, 2 and at 4, 5, 6."""
    names = tuple(symbol.format(subscript(k)) for symbol in (left, right) for k in range(3))
    return Axis("", -0.7, 6.7, ticks=(0, 1, 2, 4, 5, 6), names=names)


def paired_bars(left: Array, right: Array) -> list[Mark]:
    return [Bars((k, k + 4), (left[k], right[k]), COLORS[k]) for k in range(3)]


class SoftmaxPipeline(Demo, name="softmax-pipeline", title="From a point to a loss"):
    across, up = Axis("x₁", -2.5, 2.5), Axis("x₂", -2, 2)
    stages, heights = two_groups("z{}", "u{}"), Axis("", -4, 8, ticks=(-4, -2, 0, 2, 4, 6, 8))
    outputs, shares = two_groups("μ{}", "y{}"), Axis("", 0, 1.15, ticks=(0, 0.5, 1))
    weights = ((1, 0), (0, 1), (-1, -1))

    label = Choice("true class y", ["0", "1", "2"], "1")
    shift = Slider("add to every logit", -2, 2, 0, step=0.1)
    temperature = Ladder("temperature τ", [0.1, 0.2, 0.5, 1, 2, 5, 10], 1)
    point = Draggable((1, 0), x=(-2.5, 2.5), y=(-2, 2), step=0.1)
    biases = Memory([(-12, 12)] * 3, 1, [(0, 0, 0)])

    @property
    def theta(self) -> Array:
        return np.column_stack([self.biases.sum(axis=0) + self.shift, self.weights])

    @property
    def logits(self) -> Array:
        return (self.theta @ (1, *self.point)).round(9)

    @drag
    def move_logit(self, index: int, to: Array) -> None:
        biases = self.biases.sum(axis=0)
        biases[index] += round(to[1], 1) - self.logits[index]
        self.biases = [biases.round(9)]

    def scene(self) -> Scene:
        z, y = self.logits, int(self.label)
        mu, label = core.softmax(z, self.temperature), core.one_hot(y, 3)
        loss = number(core.softmax_cross_entropy.value(z / self.temperature, label))
        polygons = decision_regions(self.across, self.up, self.theta)
        where = [
            *class_map(self.across, self.up, polygons),
            *class_names(polygons),
            Handle(self.point, "point", "The example x", label="x"),
        ]
        compared = paired_bars(mu, label)
        compared += [Text((k, mu[k]), number(mu[k]), COLORS[k]) for k in range(3)]
        exponential = "exp(z)" if self.temperature == 1 else "exp(z/τ)"
        panels = [
            Panel(self.across, self.up, where, title="1. An example", equal=True),
            Panel(
                self.stages,
                self.heights,
                self.powers(z),
                title=f"2. Logits z, and u = {exponential}",
            ),
            Panel(
                self.outputs, self.shares, compared, title="3. Probabilities, and label", height=130
            ),
        ]
        leaders = [str(k) for k in np.flatnonzero(z == z.max())]
        lead = f"Class {leaders[0]} has the largest logit, and so the largest probability."
        if len(leaders) > 1:
            lead = f"Classes {', '.join(leaders[:-1])} and {leaders[-1]} tie for the largest logit."
        sentence = f"{lead} The true class is {y}, so the loss is −log μ{subscript(y)} = {loss}."
        return Scene(panels, sentence, {"z": vector(z, 1), "μ": vector(mu, 3), "loss ℓ": loss})

    def powers(self, z: Array) -> list[Mark]:
        """Bars for the logits, which can be dragged, and for their exponentials."""
        powers, top = np.exp(z / self.temperature), self.heights.high
        marks = paired_bars(z, np.minimum(powers, top))
        for k, power in enumerate(powers.tolist()):
            name, color = f"Logit of class {k}", COLORS[k]
            size = number(power, 2 if power < 10 else 0) if power < 999 else ">999"
            marks += [
                Handle((k, z[k]), "move_logit", name, color, SHAPES[k], index=k, step=0.5),
                Text((k + 4, 0), size, color, "below"),
            ]
        return marks


class SoftmaxRegions(Demo, name="softmax-regions", title="Zero lines and decision regions"):
    across, up = Axis("x₁", -4, 4), Axis("x₂", -4, 4)
    reach, grain = 3.5, 0.25  # quarters are exact, so equal θs are exactly equal

    b0 = Slider("b₀", -6, 6, -2, step=grain)
    b1 = Slider("b₁", -6, 6, -2, step=grain)
    b2 = Slider("b₂", -6, 6, -2, step=grain)
    tips = Draggable(
        [(2, 0), (0, 2), (-1.5, -1.5)], x=(-reach, reach), y=(-reach, reach), step=grain
    )

    @property
    def diamond(self) -> tuple[float, float]:
        """The middle of the tips or, if a tip stands there, a place beside it.

        The four places are a unit apart, so three tips cannot cover them all.
        """
        tips = self.tips.tolist()
        x, y = (sum(column) / 3 for column in zip(*tips, strict=True))
        places = [(x, y), *((x + dx, y + dy) for dx in (0.5, -0.5) for dy in (0.5, -0.5))]
        return next(at for at in places if all(math.dist(at, tip) > 0.48 for tip in tips))

    @drag
    def move_all(self, index: int, to: Array) -> None:
        move = np.round((to - self.diamond) / self.grain) * self.grain
        room = -self.reach - self.tips.min(axis=0), self.reach - self.tips.max(axis=0)
        self.tips = self.tips + move.clip(*room)

    def scene(self) -> Scene:
        axes = self.across, self.up
        theta = np.column_stack([(self.b0, self.b1, self.b2), self.tips])
        polygons = decision_regions(*axes, theta)
        alone: list[Mark] = []
        together = class_map(*axes, polygons)
        for k, (b, w) in enumerate(zip(theta[:, 0], self.tips, strict=True)):
            color, index, dash = COLORS[k], subscript(k), DASHES[k + 1]
            ends = plane.line_ends(*axes, w, b).T
            together.append(Line(ends[0], ends[1], color, dash, width=1.2, opacity=0.6))
            alone += [
                Line(ends[0], ends[1], color, dash, label=f"z{index} = 0", label_at=0.88),
                Arrow((0, 0), w, color),
                Handle(w, "tips", f"Tip of w{index}", color, SHAPES[k], index=k, label=f"w{index}"),
            ]
        alone.append(
            Handle(self.diamond, "move_all", "All three tips", "grey", "diamond", step=0.25)
        )
        panels = [
            Panel(*axes, alone, title="Each class alone", equal=True),
            Panel(*axes, together + class_names(polygons), title="Decision regions", equal=True),
        ]
        readouts = {
            f"z{subscript(j)} − z{subscript(k)}": linear(
                (theta[j] - theta[k])[[1, 2, 0]], ["x₁", "x₂", ""]
            )
            for j, k in ((0, 1), (0, 2), (1, 2))
        }
        return Scene(panels, self.outcome(theta.tolist(), polygons), readouts)

    def outcome(self, rows: list[list[float]], polygons: list[Array]) -> str:
        for k, row in enumerate(rows):
            if (twin := rows.index(row)) < k:
                return (
                    f"Classes {twin} and {k} have the same θ, so they tie everywhere and have no "
                    "boundary. A tie goes to the lower number."
                )
        winners = [k for k, polygon in enumerate(polygons) if len(polygon)]
        if len(winners) == 1:
            return f"Class {winners[0]} wins everywhere in view, so no boundary is in sight."
        if len(winners) == 2:
            return f"Class {3 - sum(winners)} wins nowhere in view, so only one boundary is left."
        return "A solid boundary is where the two largest logits tie, whether or not they are 0."


LAST_STEP = 60
CENTRES = ((-1.6, -1.2), (0.6, 0.6), (2.9, -0.9), (-1.4, 2.4), (2.6, 2.8))


@cache
def training_set(K: int) -> tuple[Array, Array]:
    """Twenty points of each class, in clouds that overlap a little."""
    X, y = toy.clouds(20 * K, CENTRES[:K], spread=0.9, seed=8)
    return core.with_intercept(X), y.astype(float)


@lru_cache(maxsize=16)
def training(K: int, alpha: float) -> tuple[Array, Array]:
    """θ and J at each step of descent from zero."""
    X, y = training_set(K)
    J = core.SoftmaxRisk(X, core.one_hot(y, K))
    thetas = first_steps(core.gradient_descent(J, np.zeros((K, 3)), alpha), LAST_STEP)
    return thetas, J.loss.value(X @ thetas.transpose(0, 2, 1), J.y).sum(axis=1)


class SoftmaxDescent(Demo, name="softmax-descent", title="Train all the classes at once"):
    across, up = Axis("x₁", -4.5, 5.5), Axis("x₂", -4, 5.5)
    steps = Axis("step t", 0, LAST_STEP)
    losses = Axis("cost J", 10, 1000, log=True, ticks=(10, 30, 100, 300, 1000))

    t = Play("step t", LAST_STEP, 12)
    classes = Choice("classes K", ["3", "4", "5"], "4")
    alpha = Choice("learning rate α", ["0.002", "0.02", "0.2"], "0.02")

    def scene(self) -> Scene:
        K, t = int(self.classes), self.t
        (X, y), (thetas, values) = training_set(K), training(K, float(self.alpha))
        predicted = (X @ thetas[t].T).argmax(axis=1)
        wrong, names = predicted != y, [f"class {k}" for k in range(K)]
        picture = [
            *class_map(self.across, self.up, decision_regions(self.across, self.up, thetas[t])),
            *plane.classes(X[:, 1:], y, names, size=3.2),
            plane.rings(X[wrong, 1:], size=6.5),
        ]
        every = np.arange(LAST_STEP + 1)
        curve: list[Mark] = [
            Line(every, values, "grey", "dotted", width=1.2),
            Line(every[: t + 1], values[: t + 1]),
            Points((t, values[t]), label="J"),
        ]
        sentence = f"After {counted(t, 'step')}, the model makes {counted(wrong.sum(), 'mistake')}."
        if t == 0:
            sentence = f"Every θ is 0, so each class has probability 1/{K}. Ties go to class 0."
        elif rises := int(np.sum(np.diff(values[: t + 1]) > 0)):
            sentence += f" The steps have overshot: the cost rose on {rises} of them."
        counts = core.confusion_matrix(y, predicted, K).tolist()
        rows = [[name, *map(str, row)] for name, row in zip(names, counts, strict=True)]
        return Scene(
            [
                Panel(self.across, self.up, picture, equal=True),
                Panel(self.steps, self.losses, curve, height=283),
            ],
            sentence,
            {"J": number(values[t], 1), "mistakes": f"{wrong.sum()} of {len(y)}"},
            [Table("Confusion matrix", [["true", *(f"ŷ = {k}" for k in range(K))], *rows])],
        )
