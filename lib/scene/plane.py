"""Ready-made marks for classifiers in the plane."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from lib.scene.marks import Handle, Line, Mark, Points, Region
from lib.scene.palette import COLORS, SHAPES, Color, Dash
from lib.scene.panels import Array, Axis

# A polygon has so few corners that plain floats are quicker than NumPy.
_Vertices = list[Sequence[float]]


def _box(x: Axis, y: Axis) -> _Vertices:
    left, right, bottom, top = map(float, (x.low, x.high, y.low, y.high))
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def _array(points: _Vertices) -> Array:
    return np.array(points, dtype=float).reshape(-1, 2)


def _cut(polygon: _Vertices, b: float, w1: float, w2: float) -> tuple[_Vertices, _Vertices]:
    """`cut` by θ = (b, w₁, w₂), which is one step of Sutherland and Hodgman's clipping."""
    kept: _Vertices = []
    crossings: _Vertices = []
    scored = [(x1, x2, w1 * x1 + w2 * x2 + b) for x1, x2 in polygon]
    for i, (x1, x2, score) in enumerate(scored):
        from1, from2, before = scored[i - 1]
        if (score >= 0) != (before >= 0):
            share = before / (before - score)
            crossings.append((from1 + share * (x1 - from1), from2 + share * (x2 - from2)))
            kept.append(crossings[-1])
        if score >= 0:
            kept.append((x1, x2))
    return kept, crossings


def _theta(w: ArrayLike, b: float) -> tuple[float, float, float]:
    weights = np.asarray(w).ravel().tolist()
    if len(weights) != 2:
        raise ValueError(f"a line in the plane needs two weights, not w = {w!r:.60}")
    return float(np.asarray(b).item()), float(weights[0]), float(weights[1])


def corners(x: Axis, y: Axis) -> Array:
    return _array(_box(x, y))


def cut(polygon: Array, w: ArrayLike, b: float) -> tuple[Array, Array]:
    """The part of a convex polygon where wᵀx + b ≥ 0, and the points where its edges cross."""
    kept, crossings = _cut(polygon.tolist(), *_theta(w, b))
    return _array(kept), _array(crossings)


def intersection(x: Axis, y: Axis, thetas: ArrayLike) -> Array:
    """The polygon of the panel in which wᵀx + b ≥ 0 for every row (b, w₁, w₂) of `thetas`."""
    polygon, rows = _box(x, y), np.asarray(thetas)
    if rows.shape[1:] != (3,):
        raise ValueError(f"thetas must be rows of (b, w₁, w₂), not an array of shape {rows.shape}")
    for theta in rows.tolist():
        polygon = _cut(polygon, *theta)[0]
    return _array(polygon)


def line_ends(x: Axis, y: Axis, w: ArrayLike, b: float) -> Array:
    """Where wᵀx + b = 0 leaves the panel: two points, or none if it is out of sight."""
    return _array(_cut(_box(x, y), *_theta(w, b))[1])


def boundary(
    x: Axis,
    y: Axis,
    w: ArrayLike,
    b: float,
    color: Color = "ink",
    dash: Dash = "solid",
    *,
    width: float = 2.0,
    label: str = "",
    key: str = "",
) -> Line:
    """The line wᵀx + b = 0. It is empty when w = 0."""
    ends = line_ends(x, y, w, b)
    return Line(ends[:, 0], ends[:, 1], color, dash, width=width, label=label, key=key)


def sides(x: Axis, y: Axis, w: ArrayLike, b: float) -> list[Mark]:
    """Each side of wᵀx + b = 0, tinted as the class that it predicts."""
    box, (b, w1, w2) = _box(x, y), _theta(w, b)
    if w1 == w2 == 0:
        return [Region(_array(box), COLORS[int(b >= 0)])]
    return [
        Region(_array(_cut(box, -b, -w1, -w2)[0]), COLORS[0]),
        Region(_array(_cut(box, b, w1, w2)[0]), COLORS[1]),
    ]


def classes(
    xy: Array, labels: ArrayLike, names: Sequence[str] = ("y = 0", "y = 1"), size: float = 4.0
) -> list[Mark]:
    """Points in their class's colour and shape, with a legend of `names`."""
    return [
        Points(xy[np.equal(labels, k)], COLORS[k], SHAPES[k], size=size, opacity=0.9, key=name)
        for k, name in enumerate(names)
    ]


def class_handles(xy: Array, labels: ArrayLike, target: str) -> list[Mark]:
    """A handle for each point, in its class's colour and shape."""
    rows = enumerate(zip(xy.tolist(), np.asarray(labels, dtype=int).tolist(), strict=True))
    return [
        Handle(at, target, f"Point {i + 1}, class {k}", COLORS[k], SHAPES[k], index=i)
        for i, (at, k) in rows
    ]


def rings(xy: Array, key: str = "mistake", size: float = 8.0) -> Points:
    """A ring around each point, to single it out."""
    return Points(xy, size=size, hollow=True, key=key)
