"""Reading a table as people save it. `docs/tables.md` gives the rules."""

import re
from collections.abc import Collection, Sequence
from unicodedata import normalize

from lib.datasets.columns import Table
from lib.datasets.tables import limits
from lib.datasets.tables.converting import Converter
from lib.datasets.tables.decoding import Source, read_text
from lib.datasets.tables.errors import TableError, quote
from lib.datasets.tables.layout import Layout, find_layout
from lib.datasets.tables.missing import complete_rows, is_missing
from lib.datasets.tables.splitting import BREAK, Row, split_columns

__all__ = ["TableError", "complete_rows", "is_missing", "limits", "read_table"]

_TOTAL = re.compile(r"\s*(?:(?:grand )?totals?|sum|average|mean|gesamt|summe):?\s*", re.IGNORECASE)


def read_table(
    path_or_bytes: Source,
    *,
    decimal: str | None = None,
    header: bool | None = None,
    text: Collection[str] = (),
) -> Table:
    """Read a CSV file, or a table with semicolons or tabs, into a mapping of name → array.

    Numbers become floats, with NaN where one is missing. Text becomes an object array of `str`,
    with None where a cell is missing. `changes` on the result lists what was skipped or respelt.

    A file that could be read in two ways raises `TableError`, a `ValueError` that names the row,
    the value and the fix. These arguments settle such questions:

    - `decimal`: "." or ",", for numbers such as 1.234.
    - `header`: whether the first row holds names, when it looks like data.
    - `text`: the columns to keep as text, as they are spelt.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    contents = read_text(path_or_bytes)
    layout = find_layout(contents, header)
    _check_size(contents, layout)
    cells, rows = split_columns(contents, layout.separator, layout.header, layout.first_row)
    del contents
    if not rows:
        raise TableError(
            f"The file has no rows of data below row {layout.header.number} "
            f"({quote(', '.join(layout.header.cells))}), so it is not a table."
        )

    changes = []
    if layout.titles:
        changes.append(f"What stands above row {layout.header.number} is skipped as a title.")
    joined = _name_columns(layout.header, cells, len(rows), changes)
    del cells
    _refuse_totals(joined, rows)
    as_text = {text} if isinstance(text, str) else set(text)
    if unknown := as_text - joined.keys():
        raise ValueError(f"text names {unknown.pop()!r}, but the columns are {', '.join(joined)}.")
    columns = Converter(rows, decimal, changes).convert(joined, as_text, layout.separator)
    return Table(columns, tuple(changes))


def _check_size(contents: str, layout: Layout) -> None:
    lines = contents.count("\n") + (not contents.endswith("\n")) - (layout.first_row - 1)
    limits.check(lines, limits.MAX_ROWS, "rows")
    limits.check(lines * len(layout.header.cells), limits.MAX_CELLS, "cells")


def _name_columns(header: Row, cells: list[str], rows: int, changes: list[str]) -> dict[str, str]:
    """The columns by name, less those with no name that are empty or only number the rows."""
    joined: dict[str, str] = {}
    places: dict[str, int] = {}
    for place, (heading, column) in enumerate(zip(header.cells, cells, strict=True), 1):
        name = " ".join(normalize("NFC", heading).split())
        if not name and not column.replace(BREAK, "").strip():
            continue
        unnamed_index = place == 1 and name in ("", "Unnamed: 0") and any(header.cells[1:])
        if unnamed_index and _counts_rows(column, rows):
            changes.append("The unnamed first column only numbers the rows, and is left out.")
            continue
        name = name or f"column {place}"
        if name in joined:
            raise TableError(
                f"The header in row {header.number} repeats the name {quote(name)}, in columns "
                f"{places[name]} and {place}. Give each column its own name."
            )
        joined[name], places[name] = column, place
    return joined


def _counts_rows(column: str, rows: int) -> bool:
    return any(column == BREAK.join(map(str, range(first, first + rows))) for first in (0, 1))


def _refuse_totals(joined: dict[str, str], rows: Sequence[int]) -> None:
    """A row of totals would pass for one more example, and a wild one."""
    for column in joined.values():
        label = column[column.rfind(BREAK) + 1 :]
        if label.strip():
            if len(rows) > 2 and _TOTAL.fullmatch(label) and column.count(label) == 1:
                raise TableError(
                    f"Row {rows[-1]} is labelled {quote(label)}, so it seems to sum up the rows "
                    "above. Delete it, or give it another label if it is data."
                )
            return
