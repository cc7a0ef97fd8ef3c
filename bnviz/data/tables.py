"""Finds the separate tables in a file that has several, one below the other."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, islice

import numpy as np

from bnviz.data.dataset import Cells
from bnviz.data.numbers import SPACES
from bnviz.data.similarity import Row, Values, columns_of, filled, is_word, trimmed, votes
from bnviz.wording import counted, in_words, shorten

_SAMPLE = 100  # rows by which a table is known
_AHEAD = 30  # rows by which the next one is


@dataclass
class TableSpan:
    """The rows from `start` up to `stop`, counted from 0, with any title and notes."""

    start: int
    stop: int = 0
    cells: int = 0
    opening: str = ""
    _sample: list[Row] = field(default_factory=list)
    _last: Row = ()
    _columns: list[Values] | None = None

    def add(self, at: int, row: Row) -> None:
        self.stop, self.cells, self._last = at + 1, self.cells + filled(row), row
        if len(self._sample) < _SAMPLE:
            row = trimmed(row)
            self.opening = self.opening or next(filter(None, row))
            if filled(row) > 1:
                self._sample.append(row)
                self._columns = None

    def ends_before(self, rows: Iterable[Row]) -> bool:
        """Whether these rows, which follow an empty one, begin another table."""
        below = dropwhile(lambda row: filled(row) < 2, map(trimmed, rows))
        if len(self._sample) < 3 or not (first := next(below, None)):
            return False
        if first in self._sample[:3] or any(
            cell and cell == above for cell, above in zip(first, self._last, strict=False)
        ):
            return False
        self._columns = self._columns or columns_of(self._sample[1:])
        return _is_foreign(first, self._columns) and self._is_other(first, below, self._columns)

    def _is_other(self, first: Row, below: Iterable[Row], columns: Sequence[Values]) -> bool:
        """Whether these rows are another table, and not just cases with new values."""
        names = self._sample[0]
        like, _, over_numbers = votes(first, columns)
        pairs = zip(first, columns, strict=False)
        strange = sum(votes([cell], [values]).unlike > 0 for cell, values in pairs)
        is_wider = filled(first) > max(filled(names), sum(values.count > 0 for values in columns))
        is_named = bool(set(filter(is_word, first)) & set(names))
        if not (is_wider or is_named or over_numbers or strange > 1):
            return False
        if not (rest := [row for row in below if filled(row) > 1]):
            return False
        width = _width([first, *rest])
        if not like and filled(first) >= width - 1 and not votes(first, columns_of(rest)).like:
            return True  # a header
        return width != _width(self._sample) and all(_is_foreign(row, columns) for row in rest)


def find(rows: Iterable[Row]) -> list[TableSpan]:
    """The file's tables. Empty rows alone do not end one: what follows must be unlike it."""
    tables = [TableSpan(0)]
    for window in _windows((at, row) for at, row in enumerate(rows) if "".join(row).strip(SPACES)):
        at, row = window[0]
        if at > tables[-1].stop and tables[-1].ends_before(each for _, each in window):
            tables.append(TableSpan(at))
        tables[-1].add(at, row)
    return tables


def choose(tables: Sequence[TableSpan]) -> tuple[TableSpan, list[str]]:
    """The first table that is not small beside the largest, and a notice of the others."""
    most = max(table.cells for table in tables)
    chosen = next(table for table in tables if 2 * table.cells >= most)
    if not (others := [table for table in tables if table is not chosen]):
        return chosen, []
    places = [f"{_place(table)} ({shorten(table.opening, 30)!r})" for table in others]
    return chosen, [
        f"The file has {counted(len(tables), 'table')}, with empty rows between them. Read the one "
        f"in {_place(chosen)}, and left out {in_words(places)}. To read another, save it alone."
    ]


def may_be_several(columns: Sequence[Cells]) -> bool:
    """A quick test on whole columns: whether a row of rare words follows an empty row."""
    empty = np.ones(len(columns[0].codes), dtype=np.bool_)
    for column in columns:
        if not (empty := empty & column.holding("")).any():
            return False
    after = np.flatnonzero(empty[:-1] & ~empty[1:]) + 1
    for column in columns:
        is_common = column.tally()[column.codes[after]] > _AHEAD
        after = after[~is_common | column.holding("")[after]]
    return any(is_word(column.at(row)) for row in after.tolist() for column in columns)


def _is_foreign(row: Row, columns: Sequence[Values]) -> bool:
    """Whether the row has words, and none that their columns have."""
    known = (is_word(cell) and cell in values for cell, values in zip(row, columns, strict=False))
    return any(map(is_word, row)) and not any(known)


def _width(rows: Iterable[Row]) -> int:
    """How many columns the rows use."""
    return len({at for row in rows for at, cell in enumerate(row) if cell})


def _place(table: TableSpan) -> str:
    return f"rows {table.start + 1} to {table.stop}"


def _windows(rows: Iterator[tuple[int, Row]]) -> Iterator[deque[tuple[int, Row]]]:
    """Each row with the rows just after it."""
    window = deque(islice(rows, _AHEAD))
    while window:
        yield window
        window.popleft()
        window.extend(islice(rows, 1))
