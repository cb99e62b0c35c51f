"""What a column is fit for, judged from its values."""

import re
from itertools import islice
from typing import NamedTuple

import numpy as np

from lib.datasets.columns import Column
from lib.datasets.tables import is_missing

MOST_LEVELS = 100
MOST_CLASSES = 20
COUNTS_THE_ROWS = "it goes up by 1 in each row, as an ID would"
_MANY_LEVELS = 30
_LABELS_SHOWN = 3
_ID_WORD = re.compile(r"(?i:(?:^|[\W_])(?:id|uuid)$|^id[\W_]|^(?:index|row|nr|no)\.?$)|[a-z]I[dD]$")


class Survey(NamedTuple):
    """`doubt` says why a column is not ticked at first. One that is not `usable` is not offered.

    `amounts` says whether it holds numbers of which none is negative, as weights do.
    """

    distinct: int
    contents: str
    doubt: str
    usable: bool
    amounts: bool
    gaps: int


def survey(name: str, column: Column) -> Survey:
    values = column[~is_missing(column)]
    if column.dtype.kind == "f":
        distinct = len(np.unique(values))
        contents = f"{values.min():.7g} to {values.max():.7g}" if distinct else "no numbers"
    else:
        labels = dict.fromkeys(values.tolist())
        distinct = len(labels)
        contents = ", ".join(label[:30] for label in islice(labels, _LABELS_SHOWN))
        contents += f" and {distinct - _LABELS_SHOWN:,} more" * (distinct > _LABELS_SHOWN)
    if gaps := len(column) - len(values):
        contents += f"; {gaps:,} missing"
    obstacle = _obstacle(values, distinct)
    doubt = obstacle or _doubt(name, values, distinct, len(column))
    amounts = column.dtype.kind == "f" and distinct > 0 and bool(values.min() >= 0)
    return Survey(distinct, contents, doubt, not obstacle, amounts, gaps)


def _obstacle(values: Column, distinct: int) -> str:
    """Why a column cannot be fitted, if it cannot."""
    n, numeric = len(values), values.dtype.kind == "f"
    if distinct < 2:
        return "every value is the same" if n else "it is empty"
    if not numeric and (distinct > MOST_LEVELS or (distinct > 4 and distinct > 0.8 * n)):
        return (
            f"it has {distinct:,} different labels in {n:,} rows, as an ID, a name or a date "
            "would, and each would need a coefficient"
        )
    return ""


def _doubt(name: str, values: Column, distinct: int, rows: int) -> str:
    """Why a column is unlikely to be wanted as a feature, if it is."""
    n, numeric = len(values), values.dtype.kind == "f"
    if distinct > 2 and _ID_WORD.search(name) and (not numeric or _whole(values)):
        return "its name suggests an ID"
    if numeric and n >= 20 and values[0] % 1 == 0 and np.all(values[1:] == values[:-1] + 1):
        return COUNTS_THE_ROWS
    if not numeric and distinct > _MANY_LEVELS:
        return f"its {distinct} labels would need {distinct - 1} coefficients"
    return f"it is missing in {rows - n:,} of {rows:,} rows" if n < rows / 2 else ""


def suggest_family(column: Column, distinct: int) -> tuple[str, str]:
    """A family for this response, and the reason."""
    if column.dtype.kind != "f":
        if distinct == 2:
            return "binomial", "the response has two labels"
        return "softmax", f"the response has {distinct} labels"
    y = column[~is_missing(column)]
    whole = _whole(y)
    if distinct == 2 and whole:
        return "binomial", "the response takes only two values"
    centred = y / np.abs(y).max()
    centred -= centred.mean()
    skewed = np.mean(centred**3) > np.mean(centred**2) ** 1.5
    if whole and y.min() == 0 and (skewed or np.median(y) <= 20):
        return "poisson", "the response is whole numbers from 0 up, as counts are"
    if y.min() > 0 and skewed:
        return "gamma", "the response is positive, with a long tail to the right"
    if y.min() > 0:
        hint = " (if it counts events, try poisson)" if whole and np.median(y) <= 100 else ""
        return "gaussian", f"the response is a number with no long tail to the right{hint}"
    return "gaussian", "the response is a number that can be " + ("negative" if y.min() else "0")


def _whole(values: Column) -> bool:
    return bool(np.all(values == np.floor(values)))
