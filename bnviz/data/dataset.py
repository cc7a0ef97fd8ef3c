"""A table of texts, dictionary-encoded: each column's distinct texts, and a code for each row."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from bnviz.data import numbers
from bnviz.data.cases import histogram, ranks
from bnviz.model.rows import Flags, Floats
from bnviz.tasks import cached_property
from bnviz.wording import quoted

Integers = NDArray[np.integer[Any]]


@dataclass(frozen=True, eq=False)
class Cells:
    """One column. `texts` may repeat, and may hold some that no row has.

    `ordered` says that they come in the order which the states should have. `numeric` says that
    the source held numbers and not text, so that a point in them is surely the decimal mark.
    """

    name: str
    texts: pa.Array
    codes: Integers
    ordered: bool = False
    numeric: bool = False

    @classmethod
    def of(cls, name: str, texts: pa.Array, codes: Integers, ordered: bool = False) -> "Cells":
        small = codes.astype(np.min_scalar_type(len(texts)), copy=False)
        return cls(name, pc.utf8_trim(texts, numbers.SPACES), small, ordered)

    def tally(self, weights: Floats | None = None) -> Floats:
        """How many rows have each text."""
        return histogram(self.codes, weights, len(self.texts))

    def holding(self, text: str) -> Flags:
        """Which rows have this text."""
        found: Flags = np.asarray(pc.equal(self.texts, text))
        return found[self.codes] if found.any() else np.zeros(len(self.codes), dtype=np.bool_)

    def by_row(self, per_text: pa.Array) -> NDArray[Any]:
        """Something that is known of each text, repeated for each row."""
        return np.asarray(per_text).take(self.codes)

    def at(self, row: int) -> str:
        return str(self.texts[int(self.codes[row])].as_py())

    def as_list(self) -> list[str]:
        """Each row's text."""
        return list(self.texts.take(self.codes).to_pylist())


@dataclass(frozen=True, eq=False)
class Dataset:
    """A table of data. `rows` has the spreadsheet's row numbers, and `notices` how it was read.

    Only text has a `separator`. `empty_rows` counts those that were left out from among the others.
    `repeated` maps a name that several columns had to the numbered names which they have now.
    """

    name: str
    columns: Sequence[Cells]
    rows: Integers
    notices: Sequence[str] = ()
    separator: str = ""
    empty_rows: int = 0
    repeated: Mapping[str, Sequence[str]] = field(default_factory=dict)
    sheet: str = ""  # its name in a workbook

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"<Dataset {self.name!r}: {len(self):,} rows, {len(self.columns):,} columns>"

    def place(self, row: int) -> str:
        return f"{self.name}, row {self.rows[row]}"

    def take(self, rows: Integers | Flags) -> "Dataset":
        columns = [replace(column, codes=column.codes[rows]) for column in self.columns]
        return replace(self, columns=columns, rows=self.rows[rows])

    @cached_property
    def decimal_mark(self) -> str | None:
        """The decimal mark of the file's unambiguous numbers, if they all have the same."""
        written = [column for column in self.columns if not column.numeric]
        marks = {numbers.decimal_mark(column.texts) for column in written} - {None}
        return marks.pop() if len(marks) == 1 else None


def combinations(columns: Sequence[Cells]) -> int:
    """How many different combinations of these columns' texts the rows have."""
    return len(ranks(((each.codes, len(each.texts)) for each in columns), len(columns[0].codes))[0])


def with_distinct_names(dataset: Dataset) -> Dataset:
    """The dataset with a number after each name that several columns have.

    The first is numbered too, so that no node takes it by its name as if it were the only one.
    """
    times = Counter(column.name for column in dataset.columns)
    serials = {name: count(1) for name in times if times[name] > 1}
    if not serials:
        return dataset
    columns, repeated = [], defaultdict(list)
    for column in dataset.columns:
        name = column.name
        while column.name in serials and name in times:
            name = f"{column.name} ({next(serials[column.name])})"
        if name != column.name:
            repeated[column.name].append(name)
        columns.append(replace(column, name=name))
    numbered = quoted(name for names in repeated.values() for name in names)
    notices = [*dataset.notices, f"Columns of the same name were numbered: {numbered}."]
    return replace(dataset, columns=columns, notices=notices, repeated=dict(repeated))
