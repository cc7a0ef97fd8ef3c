"""A table of texts, kept as each column's different values and a code for each row."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from bnviz.data import numbers
from bnviz.data.cases import histogram
from bnviz.errors import DataError
from bnviz.model.rows import Floats

Indices = NDArray[np.integer[Any]]


@dataclass(frozen=True, eq=False)
class Cells:
    """One column. `texts` may repeat, and may hold some that no row has.

    `ordered` says that they come in the order which the states should have.
    """

    name: str
    texts: pa.Array
    codes: Indices
    ordered: bool = False

    @classmethod
    def of(cls, name: str, texts: pa.Array, codes: Indices, ordered: bool = False) -> "Cells":
        small = codes.astype(np.min_scalar_type(len(texts)), copy=False)
        return cls(name, pc.utf8_trim(texts, numbers.SPACES), small, ordered)

    def tally(self, weights: Floats | None = None) -> Floats:
        """How many rows have each text."""
        return histogram(self.codes, weights, len(self.texts))

    def holding(self, text: str) -> NDArray[np.bool_]:
        """Which rows have this text."""
        found: NDArray[np.bool_] = np.asarray(pc.equal(self.texts, text))
        return found[self.codes] if found.any() else np.zeros(len(self.codes), dtype=np.bool_)

    def at(self, row: int) -> str:
        return str(self.texts[int(self.codes[row])].as_py())


@dataclass(frozen=True, eq=False)
class Sheet:
    """`rows` has each row's number as a spreadsheet shows it. `notices` tell how it was read.

    Only text has a `separator`. `empty_rows` counts those that were left out from among the others.
    """

    name: str
    columns: Sequence[Cells]
    rows: Indices
    notices: Sequence[str] = ()
    separator: str = ""
    empty_rows: int = 0

    def __post_init__(self) -> None:
        for name, times in Counter(column.name for column in self.columns).items():
            if times > 1:
                places = [str(at) for at, each in enumerate(self.columns, 1) if each.name == name]
                raise DataError(
                    f"{self.name}: Columns {' and '.join(places)} are both named {name!r}. "
                    "Rename or remove one."
                )

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"<Sheet {self.name!r}: {len(self):,} rows, {len(self.columns):,} columns>"

    def place(self, row: int) -> str:
        return f"{self.name}, row {self.rows[row]}"

    def take(self, rows: Indices | NDArray[np.bool_]) -> "Sheet":
        columns = [replace(column, codes=column.codes[rows]) for column in self.columns]
        return replace(self, columns=columns, rows=self.rows[rows])

    @cached_property
    def decimal_mark(self) -> str | None:
        """The one mark that the file's unmistakable numbers have, if there is one."""
        marks = {numbers.decimal_mark(column.texts) for column in self.columns} - {None}
        return marks.pop() if len(marks) == 1 else None
