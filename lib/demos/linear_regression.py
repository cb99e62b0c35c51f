"""Chapter 6: least squares by hand, by descent and by formula, and what its weights say."""

from functools import cache, lru_cache

import numpy as np

from lib import core, datasets
from lib.demos.fits import first_steps, minimum_from
from lib.scene import (
    Array,
    Axis,
    Bars,
    Choice,
    Contour,
    Demo,
    Draggable,
    Handle,
    Ladder,
    Line,
    Mark,
    Panel,
    Play,
    Points,
    Region,
    Scene,
    Segments,
    Slider,
    Text,
    Toggle,
    after_steps,
    counted,
    drag,
    linear,
    number,
    plane,
    vector,
)


@cache
def loss_surface(J: core.Risk, across: Axis, up: Axis) -> tuple[Array, Array, float]:
    """J on a grid of (b, w), the (b, w) where it is least, and that least value."""
    best = minimum_from(J, np.zeros(2))
    return J.value(Panel.grid(across, up)), best, J.value(best)


class HandFit(Demo):
    """A base for demos in which the reader sets b and w for one feature, beside the loss."""

    b: Slider
    w: Slider

    @property
    def theta(self) -> Array:
        return np.array([self.b, self.w])

    def surface(self, J: core.Risk, levels: list[float], height: int) -> tuple[Panel, float]:
        """The contours of J with the reader's place on them, and the least J."""
        across, up = (Axis(s.label, s.low, s.high) for s in (type(self).b, type(self).w))
        values, best, least = loss_surface(J, across, up)
        marks: list[Mark] = [
            Contour(values, levels, shade=0.05, key="contours of J"),
            Points([best], "ink", "cross", size=5, key="minimum"),
            Handle(self.theta, ("b", "w"), "Bias and weight", "green", label="(b, w)", step=0.1),
        ]
        return Panel(across, up, marks, title="The cost function J", height=height), least


@cache
def four_points() -> core.Risk:
    return core.Risk(core.square_loss, core.with_intercept(np.arange(4.0)), [3, 2, 3, 6])


class FitALine(HandFit, name="fit-a-line", title="Least squares by hand"):
    across, up = Axis("x", -1.5, 6), Axis("y", 0, 7)
    b = Slider("b", -1, 5, 4, step=0.05)
    w = Slider("w", -1, 3, 0, step=0.05)

    @drag
    def tilt(self, index: int, to: Array) -> None:
        self.w = type(self).w.snapped((to[1] - self.b) / 4)

    def scene(self) -> Scene:
        J = four_points()
        x, mu = J.X[:, 1], J.scores(self.theta)
        errors = mu - J.y
        seen, fitted = np.column_stack([x, J.y]), np.column_stack([x, mu])
        side = np.outer(np.abs(errors), [1, 0])
        squares = np.stack([seen, fitted, fitted + side, seen + side], axis=1)
        ends = self.across.span(2)
        marks: list[Mark] = [
            Region(squares, "orange", opacity=0.18, outline=True, key="(μ − y)²"),
            Segments(seen, fitted, "orange", width=2.5),
            Line(ends, self.b + self.w * ends, "green", label="μ", label_at=0.08),
            Points(seen, "blue", size=4.5),
            Handle((0, self.b), ("", "b"), "Height of the line", "green", step=0.1),
            Handle((4, self.b + 4 * self.w), "tilt", "Slope of the line", "green", step=0.2),
        ]
        surface, least = self.surface(J, [2.25, 3, 5, 9, 16, 30, 60], height=278)
        value = J.value(self.theta)
        sentence = f"The squares have a total area of {number(2 * value)}, and J is half of that. "
        best = value - least < 1e-9
        sentence += "No line does better." if best else "Another line does better."
        readouts = {
            "μ": linear(self.theta, ["", "x"]),
            "errors μ − y": vector(errors, trim=True),
            "J": number(value, 3),
        }
        data = Panel(self.across, self.up, marks, title="The data", equal=True)
        return Scene([data, surface], sentence, readouts)


_WEIGHTS = Axis("w₁", -2, 5), Axis("w₂", -2, 5)


@cache
def twin_features(correlation: float) -> tuple[Array, Array]:
    """Twenty rows of two standardised features, and y = 2x₁ + x₂ plus noise that never changes."""
    draws = core.standardise(np.random.default_rng(2).normal(size=(20, 3)))
    Q, R = np.linalg.qr(draws)
    first, other, noise = (Q * np.sign(np.diag(R)) * np.sqrt(20)).T
    X = np.column_stack([first, correlation * first + np.sqrt(1 - correlation**2) * other])
    # Real noise is never exactly uncorrelated with a feature, and that is what moves the weights.
    return X, X @ [2, 1] + 0.5 * noise + 0.1 * other


@cache
def correlated_loss(correlation: float) -> tuple[core.Quadratic, Array]:
    """J less its least value, about one best w, and the square root of that on a grid."""
    X, y = twin_features(correlation)
    valley = core.Quadratic(X.T @ X, np.linalg.lstsq(X, y, rcond=1e-9)[0])
    return valley, np.sqrt(np.abs(valley.value(Panel.grid(*_WEIGHTS))))


class NormalEquations(
    Demo, name="normal-equations", title="Gradient descent and the normal equations"
):
    correlation = Ladder("correlation", [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 0.999, 1], 0.7)
    step = Play("step", 80, 12, per_second=12)
    start = Draggable((1.5, -1.5), x=(-2, 5), y=(-2, 5), step=0.1)
    alpha = 0.02

    def scene(self) -> Scene:
        X, y = twin_features(self.correlation)
        valley, heights = correlated_loss(self.correlation)
        descent = core.gradient_descent(valley, self.start, self.alpha)
        path = first_steps(descent, self.step)
        w, best = path[-1], valley.centre
        answer: Mark
        if self.correlation < 1:
            answer = Points([best], "orange", "cross", size=6, key="solves the normal equations")
            exact, distance = vector(best), np.linalg.norm(w - best)
            sentence = (
                f"{after_steps(self.step)}, descent is {number(distance, 3)} away from "
                "the one solution of the normal equations."
            )
        else:
            exact = f"any w with w₁ + w₂ = {number(best.sum(), trim=True)}"
            answer = plane.boundary(
                *_WEIGHTS, (1, 1), -best.sum(), "orange", "dashed", key="all equally good"
            )
            sentence = (
                "The two features are identical, so XᵀX has no inverse. Every point of the dashed "
                "line fits equally well, and the start decides which one descent finds."
            )
        marks: list[Mark] = [
            Contour(heights, [1.5, 3, 5, 8, 12, 17], shade=0.05),
            answer,
            Line(path[:, 0], path[:, 1], "blue", width=1.5),
            Points(path, "blue", size=2.2, key="descent"),
            Handle(self.start, "start", "Start of descent", "green", label="start"),
        ]
        features = Axis("x₁", -3, 3), Axis("x₂", -3, 3)
        panels = [
            Panel(*_WEIGHTS, marks, title="The cost function J", equal=True),
            Panel(*features, [Points(X, "grey")], title="The two features", equal=True),
        ]
        loss = core.square_loss(X @ w, y).sum()
        readouts = {"descent": vector(w), "exact": exact, "descent's J": number(loss)}
        return Scene(panels, sentence, readouts)


_LABELS = np.repeat([0, 1], 4)


@lru_cache(maxsize=2)  # each frame also asks for the fit with the point at 8
def line_through_labels(last: float) -> tuple[Array, Array]:
    """The points 1 to 7 and `last`, and the least-squares θ for their labels."""
    x = np.append(np.arange(1.0, 8), last)
    return x, core.normal_equations(core.with_intercept(x), _LABELS)


class LinearProbability(Demo, name="linear-probability", title="The linear probability model"):
    across, up = Axis("x", 0, 25), Axis("y and μ", -0.5, 1.6, ticks=(0, 0.5, 1))
    point = Draggable((18, 1), x=(8, 24), step=0.5)

    def scene(self) -> Scene:
        x, (b, w) = line_through_labels(self.point[0])
        _, (b_before, w_before) = line_through_labels(8)
        mu, boundary = b + w * x, (0.5 - b) / w
        wrong = (mu.round(9) >= 0.5) != _LABELS  # a tie on paper stays a tie
        xy, ends = np.column_stack([x, _LABELS]), self.across.span(2)
        marks: list[Mark] = [
            *plane.sides(self.across, self.up, (1, 0), -boundary),
            Line(ends, b_before + w_before * ends, "grey", "dashed", key="fit with the point at 8"),
            Segments(xy, np.column_stack([x, mu])),
            Line(ends, b + w * ends, "green", label="μ", label_at=0.5),
            plane.boundary(self.across, self.up, (1, 0), -boundary, width=1.5, key="μ = ½"),
            *plane.classes(xy[:-1], _LABELS[:-1], size=3.5),
            plane.rings(xy[wrong], size=6.5),
            Handle(self.point, "point", "The last point", "orange", "triangle"),
        ]
        sentence = (
            f"The line crosses ½ at x = {number(boundary)} and makes "
            f"{counted(wrong.sum(), 'mistake')}. It gives the last point a "
            f"“probability” of {number(mu[-1])}."
        )
        readouts = {"last point": number(x[-1], 1), "μ": linear([b, w], ["", "x"], 3)}
        return Scene([Panel(self.across, self.up, marks)], sentence, readouts)


_READINGS = {"air flow": "air", "water temperature": "water", "acid concentration": "acid"}


@cache
def stack_loss() -> tuple[Array, Array, Array, list[Array]]:
    """The plant's readings and losses, the θ for all three readings, and a θ for each alone."""
    days = datasets.load("stackloss")
    X, y = days.matrix(*(name.replace(" ", "_") for name in _READINGS)), days["stack_loss"]
    theta, *alone = (core.normal_equations(core.with_intercept(A), y) for A in (X, *X.T))
    return X, np.asarray(y, dtype=float), theta, alone


def running_total(terms: Array) -> Panel:
    """The intercept and each wⱼxⱼ, each bar starting where the last ended, and their sum."""
    tops = np.append(terms.cumsum(), terms.sum())
    sizes, places = np.append(terms, terms.sum()), np.arange(5)
    bases = tops - sizes
    marks: list[Mark] = [
        Bars(places[:1], tops[:1], "orange"),
        Bars(places[1:4], tops[1:4], "grey", base=bases[1:4]),
        Bars(places[4:], tops[4:], "green"),
        Segments(np.c_[places[:4], tops[:4]], np.c_[places[1:], tops[:4]]),
        *(Text((k, max(tops[k], bases[k])), number(sizes[k], 1)) for k in range(5)),
    ]
    parts = Axis("", -0.6, 4.6, ticks=(0, 1, 2, 3, 4), names=("b", *_READINGS.values(), "μ"))
    return Panel(parts, Axis("running total", -45, 68), marks, title="The prediction, term by term")


class ReadCoefficients(Demo, name="read-coefficients", title="Interpreting the coefficients"):
    feature = Choice("show", list(_READINGS))
    air = Slider("air flow", 48, 82, 70, step=1)
    water = Slider("water temperature", 16, 28, 21, step=0.5)
    acid = Slider("acid concentration", 70, 95, 86, step=1)
    centred = Toggle("centre the features", False)

    def changed(self, control: str) -> None:
        for feature, slider in _READINGS.items():
            if control == slider:
                self.feature = feature

    def scene(self) -> Scene:
        X, y, theta, alone = stack_loss()
        j, w = list(_READINGS).index(self.feature), theta[1:]
        x, origin = np.array([self.air, self.water, self.acid]), X.mean(axis=0) * self.centred
        terms = np.append(theta[0] + w @ origin, w * (x - origin))
        mu = terms.sum()
        slider: Slider = getattr(type(self), _READINGS[self.feature])
        across = Axis(self.feature, slider.low, slider.high)
        ends = across.span(2)
        marks: list[Mark] = [
            Points(np.c_[X[:, j], y], "blue", size=3, opacity=0.7, key="the 21 days"),
            Line(ends, alone[j][0] + alone[j][1] * ends, "grey", "dashed", key="fitted alone"),
            Line(ends, mu + w[j] * (ends - x[j]), "green", key="others held fixed"),
            Handle((x[j], mu), slider.name, "The day", "green", label="μ"),
        ]
        up = Axis("stack loss (tenths of 1%)", 0, 45)
        day = "average" if self.centred else "0, far outside the data"
        sentence = (
            f"With the other two fixed, one more unit of {self.feature} changes μ by "
            f"{number(w[j])}. The intercept, {number(terms[0], 1)}, is μ when every reading "
            f"is {day}."
        )
        readouts = {"w": vector(w), "slope when fitted alone": number(alone[j][1])}
        panels = [Panel(across, up, marks, title="One feature moves"), running_total(terms)]
        return Scene(panels, sentence, readouts)


@cache
def noisy_wave() -> tuple[Array, Array]:
    x = np.linspace(0, 10, 21)
    return x, np.sin(x) + x / 5 + np.random.default_rng(1).normal(0, 0.5, len(x))


def local_fits(queries: Array, tau: float) -> tuple[Array, Array, Array]:
    """For each query point: the examples' weights, and the local line's height and slope there."""
    x, y = noisy_wave()
    offsets = x - queries[:, None]
    W = np.exp(-(offsets**2) / (2 * tau**2))
    # All the weighted normal equations at once, as a fit for each query is too slow to drag.
    X = np.stack([np.ones_like(offsets), offsets], axis=-1)
    XtW = X.swapaxes(1, 2) * W[:, None]
    heights, slopes = np.linalg.solve(XtW @ X, XtW @ y[:, None])[..., 0].T
    return W, heights, slopes


class LocalRegression(Demo, name="local-regression", title="Locally weighted regression"):
    across, up = Axis("x", -0.5, 10.5), Axis("y", -0.7, 3.3)
    query = Slider("query point q", 0, 10, 3, step=0.1)
    tau = Ladder("bandwidth τ", [0.2, 0.3, 0.5, 0.8, 1.2, 2, 4, 20], 0.8)

    def scene(self) -> Scene:
        x, y = noisy_wave()
        (weights,), (mu,), (slope,) = local_fits(np.array([self.query]), self.tau)
        ends, grid = self.across.span(2), np.linspace(0, 10, 81)
        marks: list[Mark] = [
            Points(x, y, "blue", size=2 + 4 * weights, opacity=0.7, key="example, sized by weight"),
            Line(ends, mu + slope * (ends - self.query), "orange", "dashed", key="local line"),
            Line(grid, local_fits(grid, self.tau)[1], "green", key="all predictions"),
            Handle((self.query, mu), "query", "Query point", "orange", "diamond"),
        ]
        sentence = (
            f"At q = {number(self.query, 1)} the local line has slope {number(slope)} "
            f"and predicts {number(mu)}."
        )
        readouts = {
            "sum of the weights": number(weights.sum(), 1),
            "training MSE": number(np.mean((local_fits(x, self.tau)[1] - y) ** 2), 3),
        }
        return Scene([Panel(self.across, self.up, marks)], sentence, readouts)
