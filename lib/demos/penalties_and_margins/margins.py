"""The support vector machine, beside the perceptron and logistic regression."""

import numpy as np

from lib.demos.penalties_and_margins import plane_fits
from lib.scene import (
    Array,
    Axis,
    Demo,
    Draggable,
    Ladder,
    Mark,
    Panel,
    Region,
    Scene,
    counted,
    linear,
    number,
    plane,
)

LABELS = np.repeat([0, 1], 5)
_CLASS_0 = [(-1, -0.5), (0.75, -2.25), (-3, 0), (-1.5, -2), (-3, -2.75)]
_CLASS_1 = [(1, 1), (0, 3), (3, 0), (2, 2), (3, 3)]
_ROUNDING = 1e-6


def street(x: Axis, y: Axis, w: Array, b: float) -> list[Mark]:
    """The band where the score is between −1 and 1, its edges, and the decision boundary."""
    band = plane.intersection(x, y, [(b + 1, *w), (1 - b, *-w)])
    return [
        Region(band, "grey", opacity=0.15, key="street"),
        *(plane.boundary(x, y, w, b + edge, "grey", width=1) for edge in (-1, 1)),
        plane.boundary(x, y, w, b, key="SVM"),
    ]


class WidestMargin(Demo, name="widest-margin", title="The support vector machine"):
    C = Ladder("C", [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100], 10)
    points = Draggable(_CLASS_0 + _CLASS_1, x=(-3.5, 3.5), y=(-3.5, 3.5), step=0.25)

    def scene(self) -> Scene:
        X, y, axes = self.points, LABELS, (Axis("x₁", -4, 4), Axis("x₂", -4, 4))
        w, b = plane_fits.svm(X, y, self.C)
        margins, length = (2 * y - 1) * (X @ w + b), np.hypot(*w)
        supports, violations = margins < 1 + _ROUNDING, int(np.sum(margins < 1 - _ROUNDING))
        hinge = np.maximum(0, 1 - margins).sum()
        logistic_w, logistic_b = plane_fits.logistic(X, y, 1 / self.C)
        perceptron = plane_fits.perceptron(X, y)
        perceptron_w, perceptron_b = perceptron or (np.zeros(2), 0.0)
        marks = [
            *street(*axes, w, b),
            plane.boundary(
                *axes, logistic_w.round(9), logistic_b, "green", "dashed", key="logistic"
            ),
            plane.boundary(*axes, perceptron_w, perceptron_b, "pink", "dotted", key="perceptron"),
            plane.rings(X[supports], "support vector", size=11),
            *plane.class_handles(X, y, "points"),
        ]
        if length > _ROUNDING:
            sentence = (
                f"The street is {number(2 / length)} wide. It has "
                f"{counted(int(supports.sum()), 'support vector')} and "
                f"{counted(violations, 'margin violation')}."
            )
        else:
            sentence = "The classes are so mixed that the best w is 0, and there is no boundary."
        if not perceptron:
            sentence += f" The perceptron has not converged in {plane_fits.EPOCHS} epochs."
        readouts = {
            "SVM's score z": linear([*w, b], ["x₁", "x₂", ""]),
            "total hinge loss": number(hinge),
            "J": number(length**2 / 2 + self.C * hinge, 3),
        }
        return Scene([Panel(*axes, marks, equal=True)], sentence, readouts)
