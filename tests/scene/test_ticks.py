"""The numbers along an axis."""

import pytest

from lib.scene import Axis
from lib.scene.canvas import ticks


@pytest.mark.parametrize(
    ("low", "high", "texts"),
    [
        (0, 3, ["0", "0.5", "1", "1.5", "2", "2.5", "3"]),
        (0, 1e6, ["0", "4.0×10⁵", "8.0×10⁵"]),
        (1e7, 1.05e7, ["1.00×10⁷", "1.02×10⁷", "1.04×10⁷"]),
        (-1.05e7, -1e7, ["−1.04×10⁷", "−1.02×10⁷", "−1.00×10⁷"]),
        (1, 1.00001, ["1.000000", "1.000008"]),
    ],
)
def test_ticks_have_the_digits_to_tell_them_apart(low, high, texts):
    assert [text for _, text in ticks(Axis("x", low, high), 7)] == texts
