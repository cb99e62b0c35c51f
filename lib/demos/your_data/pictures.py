"""The data and the fit, drawn from a sample of the rows."""

from itertools import chain

import numpy as np

from lib import core
from lib.datasets.columns import Column
from lib.demos.your_data.results import Result
from lib.demos.your_data.wording import label
from lib.fitting import Model
from lib.scene import COLORS, DASHES, SHAPES, Array, Axis, Color, Line, Mark, Panel, Points
from lib.scene.palette import Shape
from lib.scene.words import truncated

SAMPLE = 600
_FAR = 1e150
_LONGEST_NAME = 30


def _sample(result: Result) -> Column:
    rows = np.flatnonzero(result.counted)
    return rows if len(rows) <= SAMPLE else np.random.default_rng(0).choice(rows, SAMPLE, False)


def _titled(title: str, result: Result) -> str:
    return title if result.counted.sum() <= SAMPLE else f"{title}, with {SAMPLE} sampled rows"


def _axis(name: str, *values: Array) -> Axis:
    every = np.clip(np.concatenate(values), -_FAR, _FAR)
    low, high = float(every.min()), float(every.max())
    room = max(0.06 * (high - low), 1e-6 * abs(high)) if high > low else 0.5 * abs(high)
    room = room if room > 1 / _FAR else 1
    return Axis(truncated(name, _LONGEST_NAME), low - room, high + room)


def _points(
    x: Array, y: Array, color: Color = "blue", shape: Shape = "circle", key: str = ""
) -> Points:
    xy = np.clip(np.column_stack([x, y]), -_FAR, _FAR)
    size, opacity = (2.4, 0.7) if len(x) > 40 else (3.6, 1.0)
    return Points(xy, color, shape, size=size, opacity=opacity, key=key)


def _on_axis(name: str, values: Column, classes: list[object] | None) -> tuple[Array, Axis]:
    """Numbers as they are; classes at 0, 1, …, shaken so that their points do not pile up."""
    if classes is None:
        return values, _axis(name, values)
    place = {value: float(k) for k, value in enumerate(classes)}
    shake = np.random.default_rng(1).uniform(-0.04, 0.04, len(values)) * min(len(classes), 6)
    named = classes[:: 1 + len(classes) // 13]
    ticks, names = tuple(place[c] for c in named), tuple(truncated(label(c), 10) for c in named)
    axis = Axis(truncated(name, _LONGEST_NAME), -0.3, len(classes) - 0.7, ticks=ticks, names=names)
    return np.array([place[value] for value in values.tolist()]) + shake, axis


def data_alone(result: Result) -> list[Panel]:
    """For when there is no fit: the response against a feature, a culprit if there is one."""
    if not result.counted.any():
        return []
    rows = _sample(result)
    names = chain(*result.culprits, result.request.features)
    name = next((name for name in names if name not in result.levels), None)
    x = result.rows[rows].astype(float) + 1 if name is None else result.table[name][rows]
    classes = None if result.y.dtype.kind == "f" else sorted(set(result.y.tolist()))
    y, axis = _on_axis(result.request.response, result.y[rows], classes)
    return [
        Panel(
            _axis(name or "data row", x), axis, [_points(x, y)], title=_titled("The data", result)
        )
    ]


@np.errstate(all="ignore")
def the_fit(result: Result, model: Model) -> Panel:
    """Against the one numeric feature, with a curve for each group; or else against the score."""
    request, rows = result.request, _sample(result)
    if model.family == "softmax":
        return _class_panel(result, model, rows)
    y, y_name = result.y[rows], request.response
    if per := request.exposure or request.trials:
        y, y_name = y / result.table[per][rows], f"{y_name} / {per}"
    y, y_axis = _on_axis(y_name, y, list(model.classes or ()) or None)
    X = {name: result.table[name][rows] for name in request.features}
    numeric = [name for name in X if name not in result.levels]
    group, levels = next(iter(result.levels.items()), ("", [""]))
    unit = {request.exposure: np.ones(len(rows))} if request.exposure else {}
    z = model.scores(X | unit) if X else np.full(len(rows), model.coefficients[0])
    plain = len(numeric) == 1 and len(X) <= 2 and len(levels) <= len(COLORS)
    x, x_name = (X[numeric[0]], numeric[0]) if plain else (z, "score z")
    if not X:  # every row has the same score
        x, x_name = result.rows[rows] + 1.0, "data row"
    points: list[Mark] = []
    curves: list[Line] = []
    for k, level in enumerate(levels if plain else [""]):
        members = np.flatnonzero(X[group] == level) if level else np.arange(len(rows))
        if not len(members):
            continue
        key = truncated(f"{group}: {level}", _LONGEST_NAME) if level else ""
        points.append(_points(x[members], y[members], COLORS[k], SHAPES[k], key))
        # Within a group the score is linear in x, so its two ends give all of it.
        ends = members[[x[members].argmin(), x[members].argmax()]]
        scores = np.linspace(z[ends[0]], z[ends[1]], 80)
        mean = np.asarray(core.LINKS[model.link].value(scores))
        if model.link == "inverse":
            mean[1:][scores[1:] * scores[:-1] <= 0] = np.nan  # no stroke across the pole
        span, mean = (
            np.linspace(x[ends[0]], x[ends[1]], 80).clip(-_FAR, _FAR),
            mean.clip(-_FAR, _FAR),
        )
        color, key = (COLORS[k], "") if level else ("ink", "fitted mean")
        curves.append(Line(span, mean, color, DASHES[k], gaps=True, key=key))
    return Panel(_axis(x_name, x), y_axis, [*points, *curves], title=_titled("The fit", result))


def _class_panel(result: Result, model: Model, rows: Column) -> Panel:
    y, y_axis = _on_axis(result.request.response, result.y[rows], list(model.classes or ()))
    own = model.fitted_values[rows, np.rint(y).astype(int)]
    x_axis = Axis("probability given to the true class", -0.04, 1.04)
    return Panel(x_axis, y_axis, [_points(own, y)], title=_titled("The fit", result))
