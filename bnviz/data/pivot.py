"""A pivot table of counts, in which a label is written only in the first row of its group."""

from dataclasses import replace

import numpy as np

from bnviz.data.column import is_count_name
from bnviz.data.dataset import Cells, Dataset, combinations


def with_repeated_labels(dataset: Dataset) -> Dataset:
    """The dataset with those labels in every row, if only that gives each combination one row."""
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
