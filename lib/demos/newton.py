"""Chapter 10: Newton's method as a parabola, as a rival to descent, and as least squares."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from lib import core
from lib.core import Numbers
from lib.core.inputs import unchecked
from lib.demos.fits import FastLogisticRisk, first_steps, minimum_from
from lib.demos.sketches import key_alone
from lib.scene import (
    Array,
    Arrow,
    Axis,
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
    Scene,
    Segments,
    Slider,
    Text,
    Toggle,
    counted,
    digits_apart,
    linear,
    number,
    plane,
    scientific,
)

# Smaller errors are drawn at this level, well clear of rounding noise.
FLOOR = 1e-8


def error_axis(label: str) -> Axis:
    names = ("≤10⁻⁸", "10⁻⁶", "10⁻⁴", "0.01", "1", "100")
    ticks = (FLOOR, 1e-6, 1e-4, 0.01, 1, 100)
    return Axis(label, FLOOR / 3, 300, ticks=ticks, names=names, log=True)


class Curve(NamedTuple):
    """A loss of one parameter, with its two derivatives and the places where it is least."""

    value: Callable[[Numbers], Numbers]
    gradient: Callable[[Numbers], Numbers]
    hessian: Callable[[Numbers], Numbers]
    minima: tuple[float, ...]
    formula: str


CURVES = {
    "two tosses": Curve(
        lambda theta: 2 * core.softplus(theta) - theta,
        lambda theta: 2 * core.logistic(theta) - 1,
        lambda theta: 2 * core.logistic.slope(theta),
        (0,),
        "2 log(1 + exp θ) − θ",
    ),
    "one count": Curve(
        lambda theta: np.exp(theta) - 2 * theta,
        lambda theta: np.exp(theta) - 2,
        np.exp,
        (np.log(2),),
        "exp θ − 2θ",
    ),
    "two wells": Curve(
        lambda theta: theta**4 / 12 - theta**2 / 2 + 2,
        lambda theta: theta**3 / 3 - theta,
        lambda theta: theta**2 - 1,
        (-(3**0.5), 3**0.5),
        "θ⁴/12 − θ²/2 + 2",
    ),
}


def scalar_step(J: Curve, theta: Numbers) -> Numbers:
    """Newton's step for one parameter. It has no matrix, so it is quicker than `core`'s."""
    if (curvature := J.hessian(theta)) == 0:
        raise np.linalg.LinAlgError("the parabola is a straight line")
    return -J.gradient(theta) / curvature


@lru_cache(maxsize=32)
@unchecked()
def newton_on(loss: str, start: float, halving: bool) -> core.Trace:
    J = CURVES[loss]
    return core.run(core.newton(J, np.float64(start), halving, scalar_step), J, max_steps=10)


class NewtonParabola(Demo, name="newton-parabola", title="Step to the minimum of the parabola"):
    across, up = Axis("θ", -4, 4), Axis("cost J", 0, 5)
    loss = Choice("cost", list(CURVES))
    start = Slider("start", -3, 3, 1.9, step=0.05)
    step = Play("step", 10, 0, per_second=1)
    halving = Toggle("halve steps that raise J", False)

    def last_step(self) -> int:
        return newton_on(self.loss, self.start, self.halving).steps

    def scene(self) -> Scene:
        J, trace = CURVES[self.loss], newton_on(self.loss, self.start, self.halving)
        theta, grid = trace.thetas[self.step], self.across.span(65)
        marks: list[Mark] = [Line(grid, J.value(grid), "blue", width=2.5, key="J")]
        marks += [key_alone("parabola", "orange", "dashed"), key_alone("next step", "green")]
        readouts = {"J": J.formula, "θ": number(theta, 4 if abs(theta) < 100 else 0)}
        if abs(theta) <= self.across.high:
            marks += self.parabola(trace)
            readouts |= {"J′": number(J.gradient(theta), 3), "J″": number(J.hessian(theta), 3)}
        else:
            edge = (np.sign(theta) * 3.9, 0.4)
            marks.append(
                Text(edge, "θ is out of sight", "orange", "left" if theta > 0 else "right")
            )
        visited = np.c_[trace.thetas, trace.values][: self.step + 1]
        marks += [
            Points(visited[np.abs(visited[:, 0]) <= self.across.high], "ink"),
            Handle((self.start, min(trace.values[0], 4.9)), "start", "Start"),
        ]
        panels = [Panel(self.across, self.up, marks, title="Drag the start"), self.errors(trace)]
        return Scene(panels, f"{self.next_move(trace)} {self.outcome(trace)}".strip(), readouts)

    def parabola(self, trace: core.Trace) -> list[Mark]:
        """The parabola at the present θ, and the step taken from it."""
        J, theta, grid = CURVES[self.loss], trace.thetas[self.step], self.across.span(65)
        local = J.value(theta), J.gradient(theta), J.hessian(theta)
        heights = core.local_parabola(*local, grid - theta)
        marks: list[Mark] = [Line(grid, heights, "orange", "dashed")]
        if self.step < trace.steps:
            to = np.clip(trace.thetas[self.step + 1], -4.1, 4.1)
            on_parabola, on_loss = (to, core.local_parabola(*local, to - theta)), (to, J.value(to))
            feet = [(theta, 0.2), (to, 0.2)]
            marks += [
                Segments(feet, [(theta, local[0]), on_loss], "grey", "dotted", width=1.5),
                Arrow(feet[0], feet[1], "green"),
                Points([on_parabola], "orange", "diamond"),
                Points([on_loss], hollow=True),
            ]
        return marks

    def errors(self, trace: core.Trace) -> Panel:
        distances = np.abs(trace.thetas[:, None] - CURVES[self.loss].minima).min(axis=1)
        xy = np.c_[np.arange(len(distances)), distances.clip(FLOOR, 1e4)]
        return Panel(
            Axis("step", -0.4, 10.4, ticks=(0, 2, 4, 6, 8, 10)),
            error_axis("distance from a minimum"),
            [Line(xy[:, 0], xy[:, 1]), Points(xy, size=3), plane.rings(xy[[self.step]], key="")],
            title="The whole run",
        )

    def next_move(self, trace: core.Trace) -> str:
        J, theta = CURVES[self.loss], trace.thetas[self.step]
        if self.step == trace.steps or abs(theta) > self.across.high:
            return ""
        if J.hessian(theta) < 0:
            return "J″ is negative, so the parabola is upside down and the step points uphill."
        bottom, taken = theta + scalar_step(J, theta), trace.thetas[self.step + 1]
        digits = digits_apart(bottom, taken)
        said = f"The parabola is lowest at θ = {number(bottom, digits)}"
        if taken != bottom:
            stop = number(taken, digits)
            return f"{said}, where J is higher than here. Halving stops at {stop}."
        higher = trace.values[self.step + 1] > trace.values[self.step] + FLOOR
        return said + (", where J is higher than here." if higher else ".")

    def outcome(self, trace: core.Trace) -> str:
        J = CURVES[self.loss]
        slope, curvature = J.gradient(trace.theta), J.hessian(trace.theta)
        if self.loss == "two tosses" and abs(trace.theta) > abs(self.start):
            return "From this start each step overshoots by more than the last: Newton diverges."
        if curvature == 0:
            return "J″ is 0, so the parabola is a straight line. It has no minimum to step to."
        if trace.stop in ("converged", "stalled") and abs(slope) < 1e-6:
            reached = "the minimum" if curvature > 0 else "a maximum"
            if not trace.steps:
                return f"The start is {reached}: the slope is 0, and so is the step."
            return f"From this start Newton reaches {reached} in {counted(trace.steps, 'step')}."
        if self.halving and curvature < 0:
            return "No part of an uphill step lowers J, so halving is stuck."
        return "From this start Newton has not arrived after 10 steps."


RACE_STEPS = 60
BIAS, WEIGHT = Axis("b", -2.5, 2), Axis("w × stretch", -1.5, 3)


@lru_cache(maxsize=8)
def race_risk(stretch: float) -> core.Risk:
    """A logistic regression on twenty examples, with its feature multiplied by `stretch`."""
    x = np.linspace(-1.9, 1.9, 20)
    y = np.array([0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1], float)
    return FastLogisticRisk(stretch * x, y)


@cache
def race_surface() -> tuple[Array, float, Contour]:
    """The unstretched minimum, the loss there, and the contours round it."""
    J = race_risk(1)
    best = minimum_from(J, np.zeros(2))
    least = float(J.value(best))
    levels = least + np.array([0.15, 0.6, 1.5, 3, 5, 8, 12])
    return best, least, Contour(J.value(Panel.grid(BIAS, WEIGHT, 31)), levels)


class Progress(NamedTuple):
    """A path, in unstretched units, and J's height above its minimum along it."""

    path: Array
    gaps: Array

    @property
    def steps(self) -> float:
        """The steps taken to get within `FLOOR` of the least loss; ∞ if it never did."""
        return len(self.gaps) - 1 if self.gaps[-1] <= FLOOR else np.inf


@lru_cache(maxsize=32)
def race(b: float, w: float, stretch: float) -> tuple[Progress, Progress, float]:
    """Newton's run, descent's run, and the condition number at the minimum."""
    J, units, (best, least, _) = race_risk(stretch), np.array([1, stretch]), race_surface()
    H, start = J.hessian(best / units), np.array([b, w]) / units

    def runner(thetas: Array) -> Progress:
        gaps = np.maximum(J.value(thetas) - least, FLOOR)
        end = int(gaps.argmin()) + 1 if gaps.min() <= FLOOR else None
        return Progress(thetas[:end] * units, gaps[:end])

    # Just under 2/(λ_min + λ_max), the best fixed step near the minimum.
    descent = core.gradient_descent(J, start, 1.8 / np.trace(H))
    return (
        runner(first_steps(core.newton(J, start), 7)),
        runner(first_steps(descent, RACE_STEPS)),
        core.condition_number(H),
    )


def newton_cost(d: float) -> float:
    """The multiplications in a Newton step over those in a gradient, when n is far above d."""
    return 1 + (d + 1) / 4


class NewtonRace(Demo, name="newton-race", title="Newton against gradient descent"):
    stretch = Ladder("stretch x by", (1, 1.5, 2, 3, 4, 6, 10), 3)
    measure = Choice("count", ["steps", "arithmetic"])
    d = Ladder("priced as if d =", (1, 5, 10, 20, 50, 100), 20, only_if=measure.is_("arithmetic"))
    start = Draggable((1.2, -0.4), x=(-2.3, 1.8), y=(-1.3, 2.8), step=0.05)

    def scene(self) -> Scene:
        newton, descent, kappa = race(*self.start.tolist(), self.stretch)
        by_steps = self.measure == "steps"
        price = 1 if by_steps else newton_cost(self.d)
        paths: list[Mark] = [
            race_surface()[2],
            Line(descent.path[:, 0], descent.path[:, 1], "blue", width=1.5),
            Points(descent.path[:25], "blue", size=2),
            Line(newton.path[:, 0], newton.path[:, 1], "orange", "dashed"),
            Points(newton.path, "orange", "diamond"),
            Handle(self.start, "start", "Start"),
        ]
        spent = price * np.arange(len(newton.gaps))
        progress: list[Mark] = [
            Line(np.arange(len(descent.gaps)), descent.gaps, "blue", label="descent", label_at=0.7),
            Line(spent, newton.gaps, "orange", "dashed", label="Newton", label_at=0.88),
            Points(np.c_[spent, newton.gaps], "orange", "diamond"),
        ]
        effort = Axis("steps" if by_steps else "arithmetic, in gradients", 0, RACE_STEPS)
        gap = error_axis("J above its minimum")
        sentence = (
            f"To come within 10⁻⁸ of the minimum cost, Newton takes {self.took(newton)} "
            f"and descent takes {self.took(descent)}."
        )
        readouts = {"condition number κ": number(kappa, 1)}
        if not by_steps:
            cost = price * newton.steps
            readouts["one Newton step"] = f"{number(price, trim=True)} gradients"
            sentence += self.winner(cost, descent.steps)
        return Scene(
            [
                Panel(BIAS, WEIGHT, paths, title="Drag the start"),
                Panel(effort, gap, progress, title="How fast the cost falls"),
            ],
            sentence,
            readouts,
        )

    def took(self, runner: Progress) -> str:
        steps = len(runner.gaps) - 1
        return counted(steps, "step") if runner.steps < np.inf else f"more than {steps}"

    def winner(self, newton: float, descent: float) -> str:
        if min(newton, descent) > RACE_STEPS:
            return f" Neither gets there for the price of {RACE_STEPS} gradients."
        result = "Newton wins" if newton < descent else "descent wins"
        return f" Counting arithmetic, {'it is a tie' if newton == descent else result}."


LOGISTIC = core.GLM(core.bernoulli)
ITERATIONS = 6


@lru_cache(maxsize=32)
@unchecked()
def reweighted_fits(x: tuple[float, ...], y: tuple[float, ...]) -> Array:
    """θ = 0 and each IRLS fit after it, for as long as the weights leave a line to fit."""
    X, labels, thetas = core.with_intercept(np.array(x)), np.array(y), [np.zeros(2)]
    while len(thetas) <= ITERATIONS + 1 and np.abs(X @ thetas[-1]).max() < 500:
        try:
            thetas.append(core.irls_step(LOGISTIC, X, labels, thetas[-1]))
        except ValueError:
            break
    return np.array(thetas)


class IrlsWeights(Demo, name="irls-weights", title="A Newton step is a weighted least-squares fit"):
    across, scores = Axis("x", -4, 4), Axis("score z, and working response u", -8, 8)
    iteration = Play("iteration", ITERATIONS, 1, per_second=1)
    points = Draggable(
        np.c_[(-3.4, -2.5, -1.6, -0.7, 0.8, -0.4, 0.5, 1.4, 2.3, 3.4), [0] * 5 + [1] * 5],
        x=(-3.7, 3.7),
        step=0.1,
    )

    def fits(self) -> Array:
        return reweighted_fits(*map(tuple, self.points.T.tolist()))

    def last_step(self) -> int:
        return max(len(self.fits()) - 2, 0)

    def scene(self) -> Scene:
        (x, y), fits, grid = self.points.T, self.fits(), self.across.span(49)
        now, fitted = fits[self.iteration], fits[min(self.iteration + 1, len(fits) - 1)]
        z, lines = now[0] + now[1] * x, [b + w * grid for b, w in (now, fitted)]
        W, u = LOGISTIC.information(z), core.working_response(LOGISTIC, z, y)
        data: list[Mark] = [
            Segments(self.points, np.c_[x, core.logistic(z)]),
            Line(grid, core.logistic(lines[0]), "ink", "dashed", key="now"),
            Line(grid, core.logistic(lines[1]), "green", width=2.5, key="next: the weighted fit"),
            *plane.class_handles(self.points, y, "points"),
        ]
        shown, sizes = np.c_[x, u.clip(-7.7, 7.7)], np.maximum(20 * np.sqrt(W), 1.5)
        working: list[Mark] = [
            Segments(shown, np.c_[x, z]),
            Line(grid[::48], lines[0][::48], "ink", "dashed"),
            Line(grid[::48], lines[1][::48], "green", width=2.5),
            Points(shown[y == 0], "blue", size=sizes[y == 0], opacity=0.7),
            Points(shown[y == 1], "orange", "triangle", size=sizes[y == 1], opacity=0.7),
            plane.rings(shown[np.abs(u) > 8], "beyond the axis", 6),
        ]
        labels = Axis("label y, and mean μ", -0.12, 1.12, ticks=(0, 0.5, 1))
        lightest = number(W.min(), 3) if W.min() >= 0.001 else scientific(W.min(), 0)
        return Scene(
            [
                Panel(self.across, labels, data, title="The data"),
                Panel(self.across, self.scores, working, title="What is fitted: area is weight"),
            ],
            self.verdict(np.abs(fitted - now).max()),
            {
                "z now": linear(now[::-1], ["x", ""], 3),
                "z next": linear(fitted[::-1], ["x", ""], 3),
                "working weights": f"{lightest} to {number(W.max(), 3)}",
            },
        )

    def verdict(self, change: float) -> str:
        x, y = self.points.T
        if np.ptp(x) == 0:
            return "Every x is the same, so no slope can be fitted: the Hessian has no inverse."
        if core.cut_separates(x, y == 0, y == 1):
            return "The classes are separated. Each fit is steeper, and IRLS never converges."
        if change < 0.0005:
            return "The weighted fit gives back the line that we already have: this is the minimum."
        if self.iteration == 0:
            return "At θ = 0 every weight is ¼ and every working response is 2 or −2."
        return "Points with μ near ½ have most weight. The weighted fit gives the next θ."
