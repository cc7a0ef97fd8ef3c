"""Makes a dataset of a table's columns, without the titles, totals and notes among its rows."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow.compute as pc

from bnviz.data import answers, margins, numbers
from bnviz.data.column import is_count_name
from bnviz.data.dataset import Cells, Dataset, Integers, combinations, with_distinct_names
from bnviz.data.layout import INDEX, Layout
from bnviz.data.similarity import is_word
from bnviz.errors import DataError
from bnviz.model.rows import Flags, Floats
from bnviz.wording import counted, shorten

_SUMMARIES: dict[str, Callable[[Floats], Any]] = {
    "average": np.mean,
    "mean": np.mean,
    "median": np.median,
}
_MOST_NOTES = 10
_FEW_ROWS = 12  # of a table that may have a row for each state


def to_dataset(
    file: str, layout: Layout, columns: list[Cells], short: Integers, separator: str
) -> Dataset:
    """Name the columns, and drop the rows that are not data. `short` rows lacked cells."""
    count, notices = len(columns[0].codes), list(layout.notices)
    names = layout.names + [""] * (len(columns) - len(layout.names))
    filled = np.zeros(count, dtype=np.int32)
    repeats = np.full(count, bool(layout.names))
    kept: list[Cells] = []
    for name, column in zip(names, columns, strict=True):
        blank = column.holding("")
        filled += ~blank
        repeats &= column.holding(name)
        if name or not blank.all():
            unnamed = INDEX if layout.names and not kept else f"Column {len(kept) + 1}"
            kept.append(replace(column, name=name or unnamed))
    rows = np.arange(count, dtype=np.int32) + layout.start + 1
    if are_all_tick_boxes(kept):
        unticked = np.setdiff1d(np.flatnonzero(filled == 0), short)
        filled[unticked] = len(kept)
        if len(unticked):
            notices.append(f"Kept {counted(len(unticked), 'row')} in which no box is ticked.")
    empty = int(np.count_nonzero(np.trim_zeros(filled, "b") == 0))
    if repeats.any() and len(kept) > 1:
        notices.append(f"Skipped the header again in row {rows[repeats][0]}.")
        for row in _titles_above(repeats, filled):
            text = next(filter(None, (column.at(row) for column in kept)))
            notices.append(f"Skipped the title in row {rows[row]}: {shorten(text, 40)!r}.")
            filled[row] = 0
        filled[repeats] = 0
    if (sums := _subtotals(kept, filled)).any():
        skipped = counted(int(sums.sum()), "row")
        notices.append(f"Skipped {skipped} of subtotals, from row {rows[sums][0]}.")
        filled[sums] = 0
    for row in _notes(kept, filled, set(short[-_MOST_NOTES:].tolist())):
        text = shorten(kept[0].at(row), 40)
        notices.append(f"Skipped row {rows[row]} below the table: {text!r}.")
        filled[row] = 0
    if len(short := short[filled[short] > 0]):
        cut = " Is the file cut off?" if short.tolist() == [count - 1] else ""
        notices.append(
            f"Cells are missing at the end of {counted(len(short), 'row')}, first in row "
            f"{rows[short[0]]}. They count as blank.{cut}"
        )
    if not filled.any():
        raise DataError(f"{file}, row {layout.start + 1}: There are no rows under the header.")
    dataset = with_distinct_names(Dataset(file, kept, rows, notices, separator, empty))
    return _with_repeated_labels(dataset if filled.all() else dataset.take(filled > 0))


def are_all_tick_boxes(columns: Sequence[Cells]) -> bool:
    """If so, a row of empty cells is the answer of someone who ticked nothing."""
    return len(answers.tick_boxes(columns)) == len(columns) > 1


def _titles_above(headers: Flags, filled: Integers) -> list[int]:
    """The lone cells that follow an empty row, and stand directly above a repeated header."""
    used = np.flatnonzero(filled)
    above = used[:-1][headers[used[1:]]]
    return list(above[(above > 0) & (filled[above] == 1) & (filled[above - 1] == 0)].tolist())


def _subtotals(columns: Sequence[Cells], filled: Integers) -> Flags:
    """The rows that begin with "Subtotal", if each has the blanks that a row of sums has."""
    first = columns[0]
    rows: Flags = first.by_row(pc.match_substring_regex(first.texts, r"(?i)^sub[- ]?total\b"))
    return rows & (filled[rows] < len(columns)).all()


def _notes(columns: Sequence[Cells], filled: Integers, short: Collection[int]) -> list[int]:
    """The rows at the end that are totals, or remarks set apart from the table."""
    found: list[int] = []
    last = np.flatnonzero(filled)[-_MOST_NOTES:].tolist()
    for row in reversed(last[1:] if len(columns) > 1 else []):
        first = columns[0]
        text = first.at(row)
        apart = row in short or not filled[last[0] : row].all() or text.startswith(("#", "*"))
        remark = filled[row] == 1 and (apart or ": " in text) and len(text) > 8 and " " in text
        total = _is_summary(text) and not _is_case(columns, filled, row)
        if not (remark or total) or first.holding(text).sum() > 1:
            break
        found.insert(0, row)
    return found


def _is_summary(label: str) -> bool:
    return margins.is_total(label) or label.casefold().rstrip(":") in _SUMMARIES


def _is_case(columns: Sequence[Cells], filled: Integers, row: int) -> bool:
    """Whether "Total" or "Average" is a state here, as of damage or of a grade."""
    if filled[row] < len(columns):
        return False
    if words := [column for column in columns[1:] if is_word(column.at(row))]:
        return all(column.holding(column.at(row)).sum() > 1 for column in words)
    above = np.flatnonzero(filled[:row])
    if len(above) >= _FEW_ROWS:
        return False
    summary = _SUMMARIES.get(columns[0].at(row).casefold().rstrip(":"), np.sum)
    parts = [at for at in above.tolist() if not _is_summary(columns[0].at(at))]
    values = [numbers.counts(column.texts)[column.codes] for column in columns[1:]]
    return bool(parts) and not any(
        np.isclose(summary(each[parts]), each[row], rtol=0.02) for each in values
    )


def _with_repeated_labels(dataset: Dataset) -> Dataset:
    """A pivot table's group labels filled down, if only that gives each combination one row."""
    width = next((at for at, c in enumerate(dataset.columns) if is_count_name(c.name)), 0)
    labels = list(dataset.columns[:width])
    if width < 2 or not _has_each_label_once(labels[0]) or _are_distinct(labels):
        return dataset
    lacking, rows, repeated = ~labels[-1].holding(""), np.arange(len(dataset)), []
    for column in labels[:-1]:
        lacking &= column.holding("")
        above = np.maximum.accumulate(np.where(lacking, 0, rows))
        repeated.append(replace(column, codes=column.codes[above]))
    if not _are_distinct([*repeated, labels[-1]]):
        return dataset
    notice = f"An empty cell in {labels[0].name} repeats the label above it."
    columns = [*repeated, *dataset.columns[width - 1 :]]
    return replace(dataset, columns=columns, notices=[*dataset.notices, notice])


def _has_each_label_once(column: Cells) -> bool:
    """Whether the column begins with a label, repeats none, and has many empty cells."""
    blank = column.holding("")
    if blank[0] or blank.mean() <= 0.25:
        return False
    return len(np.unique(column.codes[~blank])) == np.count_nonzero(~blank)


def _are_distinct(labels: list[Cells]) -> bool:
    return combinations(labels) == len(labels[0].codes)
