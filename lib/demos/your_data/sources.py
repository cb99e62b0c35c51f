"""A table to fit, from the book or from a file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from lib import datasets
from lib.datasets.tables import TableError, limits, read_table, workbooks
from lib.demos.your_data.advice import COUNTS_THE_ROWS, MOST_CLASSES, Survey, suggest_family, survey
from lib.scene.forms import File

# The response and features with which each of the book's tables opens.
_OPENINGS = {
    "penguins": ("body_mass_g", "bill_depth_mm"),
    "engel": ("food", "income"),
    "stackloss": ("stack_loss", "air_flow", "water_temperature"),
    "longley": ("employed", "gnp", "unemployed"),
    "anes96": ("vote_dole", "self_left_right", "age", "income_band"),
    "randhie": ("visits", "plan", "health"),
    "strikes": ("duration_days", "production"),
    "seattle": ("temp_max_c", "temp_min_c"),
}
_RESPONSE_NAMES = ("y", "response", "outcome", "target", "label", "class")


@dataclass(eq=False)
class Source:
    """`code` is the expression that gives `table`. If it could not be read, it is empty.

    `options` are the arguments of `read_table`, and `answers` are those that settle `problem`.
    """

    title: str
    code: str = ""
    table: datasets.Table = field(default_factory=lambda: datasets.Table({}))
    opening: tuple[str, ...] = ()
    problem: str = ""
    answers: dict[str, dict[str, Any]] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)
    left_out: Sequence[str] = ()
    sheets: Sequence[str] = ()

    def __post_init__(self) -> None:
        self.surveys: dict[str, Survey] = {n: survey(n, c) for n, c in self.table.items()}
        kept = {name: found for name, found in self.surveys.items() if name not in self.left_out}
        self.usable = [name for name, found in kept.items() if found.usable]
        self.amounts = [name for name, found in kept.items() if found.amounts]
        self.groupings = [n for n, found in kept.items() if 1 < found.distinct < self.table.rows]
        self._levels: dict[str, list[str]] = {}
        self._suggestions: dict[str, tuple[str, str]] = {}
        if not self.usable and not self.problem:
            reasons = (f"Take ‘{name}’: {found.doubt}." for name, found in kept.items())
            self.problem = f"No column can be fitted. {next(reasons, 'All are left out.')}"

    def levels(self, name: str) -> list[str]:
        """A column's labels in order, or none if it holds numbers."""
        if name not in self._levels:
            column = self.table[name]
            labels = () if column.dtype.kind == "f" else set(column.tolist()) - {None}
            self._levels[name] = sorted(labels)
        return self._levels[name]

    def suggestion(self, response: str) -> tuple[str, str]:
        if response not in self._suggestions:
            distinct = self.surveys[response].distinct
            self._suggestions[response] = suggest_family(self.table[response], distinct)
        return self._suggestions[response]

    def first_response(self) -> str:
        if self.opening:
            return self.opening[0]
        likely = [
            name
            for name in self.usable
            if not self.surveys[name].doubt
            and (self.table[name].dtype.kind == "f" or self.surveys[name].distinct <= MOST_CLASSES)
        ]
        named = [name for name in self.usable if name.lower() in _RESPONSE_NAMES]
        return (named or likely or self.usable or [""])[-1]

    def first_features(self, offered: Sequence[str]) -> tuple[str, ...]:
        if self.opening:
            return tuple(name for name in offered if name in self.opening)
        doubts = {name: self.surveys[name].doubt for name in offered}
        likely = [name for name, doubt in doubts.items() if not doubt]
        # With nothing else to fit on, a column that counts up is a time or a dose, and not an ID.
        counters = [name for name, doubt in doubts.items() if doubt == COUNTS_THE_ROWS]
        return tuple(likely or counters[:1])


@cache
def from_book(name: str) -> Source:
    table = datasets.load(name)
    return Source(table.title, f"lib.datasets.load({name!r})", table, _OPENINGS.get(name, ()))


def from_file(file: File, options: dict[str, Any], left_out: Sequence[str] = ()) -> Source:
    source = partial(Source, file.name, options=options, left_out=left_out)
    try:
        limits.check(file.size, limits.MAX_BYTES, "bytes")
        if file.data is None:
            raise TableError("It could not be opened. If it is a folder, choose a file inside it.")
        if workbooks.is_workbook(file.data):
            source = partial(source, sheets=workbooks.sheet_names(file.data))
        table = read_table(file.data, **options)
    except TableError as error:
        return source(problem=f"{file.name} was not read. {error.cause}", answers=error.answers)
    arguments = [repr(file.name), *(f"{key}={value!r}" for key, value in options.items())]
    return source(f"lib.read_table({', '.join(arguments)})", table)
