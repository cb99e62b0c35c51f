"""From a scene to the page."""

import numpy as np
import pytest

from lib.scene import (
    Arrow,
    Axis,
    Bars,
    Contour,
    Handle,
    Line,
    Panel,
    Points,
    Region,
    Scene,
    Segments,
    Text,
    linear,
    number,
    plane,
)
from lib.scene.canvas import FONT, ticks
from lib.scene.drawing import canvas_of, draw

UNIT = Axis("x", 0, 1)
NAN = float("nan")


def drawn(*marks):
    return draw(Scene([Panel(UNIT, UNIT, marks)], ""))["panels"][0]


@pytest.mark.parametrize(
    "mark",
    [
        Points([[0, NAN]]),
        Line([0, 1], [0, np.inf]),
        Segments([0, 0], [NAN, 1]),
        Arrow((0, 0), (NAN, 1)),
        Region([[0, 0], [1, NAN], [1, 1]]),
        Bars([0.5], [NAN]),
        Contour([[0, 1], [NAN, 2]], [1]),
        Text((NAN, 0), "a"),
        Handle((0, NAN), "point", "Point"),
    ],
)
def test_a_mark_that_is_not_finite_is_refused(mark):
    with pytest.raises(ValueError, match="not finite"):
        drawn(mark)


def test_gaps_break_a_line():
    (figure,) = drawn(Line(np.linspace(0, 1, 6), [0, 0, NAN, 1, 1, 1], gaps=True))["figures"]
    assert list(map(len, figure["runs"])) == [4, 6]


@pytest.mark.parametrize("y", [Axis("y", -3, 9), Axis("y", 1e-4, 10, log=True)])
def test_the_page_maps_back_to_the_data(y):
    canvas = canvas_of(Panel(UNIT, y))
    assert canvas.data(canvas.point((0.25, 2))) == pytest.approx((0.25, 2), rel=0.01)


def test_points_that_are_changed_in_place_are_drawn_afresh():
    xy = np.array([[0.0, 0.0], [0.5, 0.5]])
    drawn(Points(xy))
    xy[1] = 1
    panel = drawn(Points(xy))
    left, top, right, bottom = panel["axes"]["plot"]
    assert panel["figures"][0]["xy"] == [left, bottom, right, top]


def test_changing_a_span_leaves_the_next_one_alone():
    UNIT.span(3)[:] = 7
    assert UNIT.span(3).tolist() == [0, 0.5, 1]


def test_equal_axes_share_a_scale():
    across, up = canvas_of(Panel(Axis("x", -5, 5), Axis("y", 0, 3), equal=True)).scale
    assert across == pytest.approx(-up, rel=1e-3)


def test_ticks_are_round():
    assert [text for _, text in ticks(Axis("", -0.3, 1), 7)][:3] == ["−0.2", "0", "0.2"]
    assert [text for _, text in ticks(Axis("", 0.01, 10, log=True), 7)] == [
        "0.01",
        "0.1",
        "1",
        "10",
    ]


def test_labels_at_one_point_do_not_overlap():
    (a, b) = [w["at"] for w in drawn(Text((1, 1), "first"), Text((1, 1), "second"))["labels"]]
    assert abs(a[1] - b[1]) > FONT or abs(a[0] - b[0]) > 3 * FONT


def test_a_line_is_cut_to_its_panel():
    assert sorted(plane.line_ends(UNIT, UNIT, (1, 1), -0.5).tolist()) == [[0, 0.5], [0.5, 0]]
    assert not len(plane.line_ends(UNIT, UNIT, (0, 0), 0))


def test_half_planes_meet_in_a_polygon_or_nowhere():
    triangle = plane.intersection(UNIT, UNIT, [(0.5, -1, -1), (0, 1, 0), (0, 0, 0)])
    assert sorted(triangle.tolist()) == [[0, 0], [0, 0.5], [0.5, 0]]
    assert plane.intersection(UNIT, UNIT, [(-0.6, 1, 0), (0.4, -1, 0)]).shape == (0, 2)
    with pytest.raises(ValueError, match=r"rows of \(b, w₁, w₂\)"):
        plane.intersection(UNIT, UNIT, (0.5, -1, -1))


def test_a_line_takes_narrow_limits_and_a_row_of_weights_but_no_missing_number():
    pixels = Axis("", *np.array([0, 200], dtype=np.uint8))
    ends = plane.line_ends(pixels, pixels, np.array([[1, 1]]), np.array([-100]))
    assert sorted(ends.tolist()) == [[0, 100], [100, 0]]
    with pytest.raises(ValueError, match="needs two weights"):
        plane.boundary(UNIT, UNIT, (1, 2, 3), 0)
    for w, b in [((1, 2), None), ((None, 1), 0)]:
        with pytest.raises(TypeError, match="NoneType"):
            plane.boundary(UNIT, UNIT, w, b)


def test_numbers_read_as_written():
    assert [number(x) for x in (-0.001, -1.5, 2.5e9)] == ["0.00", "−1.50", "2.5×10⁹"]
    assert linear([-1, 0, 2.5], ["x₁", "x₂", ""]) == "−x₁ + 2.5"
    with pytest.raises(ValueError, match="in words"):
        number(NAN)
