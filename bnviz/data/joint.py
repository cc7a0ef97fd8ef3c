"""Reads a joint distribution that the user typed or pasted, with a row for each outcome."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from bnviz import limits
from bnviz.data import joint_weights, margins
from bnviz.data.dataset import Cells, Dataset
from bnviz.data.layout import INDEX
from bnviz.data.sources import from_bytes
from bnviz.errors import DataError
from bnviz.model import rows
from bnviz.model.factor import Factor
from bnviz.model.rows import Flags, Floats
from bnviz.wording import counted, shorten

_SPLIT_NUMBER = re.compile(r"\d{1,3}(,\d{3})+(\.\d+)?|\d+,\d+ ?%?")
_SURE_TOTAL = re.compile(r"total|sum", re.IGNORECASE)
_SHAPE = (
    "Give a column for each variable and then one for the probability, with a row for each outcome."
)


def read_joint(text: str) -> tuple[Factor, list[str]]:
    """The joint distribution, and notices about how it was read."""
    limits.check_pasted(len(text))
    dataset = _as_dataset(text)
    weights, columns, notices = joint_weights.split(dataset.columns)
    is_sure = joint_weights.is_named(weights) and weights.name.casefold() != "n"  # as in Y, N
    if not columns or columns[0].name == INDEX or (not is_sure and _is_two_way(columns)):
        raise DataError(
            f"Your table is not laid out as a list of outcomes. {_SHAPE} Or write X\\Y in the "
            "corner of a two-way table."
        )
    limits.check_chain(len(columns))
    dataset = replace(dataset, columns=[*columns, weights])
    if (totals := _totals(dataset)).any():
        notices.append(f"Skipped {counted(int(totals.sum()), 'total')} of other cells.")
        dataset = dataset.take(~totals)
    *columns, weights = dataset.columns

    cases, merged = _cases(dataset, columns)
    notices += merged
    states = tuple(tuple(dict.fromkeys(texts)) for texts in zip(*cases, strict=True))
    limits.check_joint(len(states), math.prod(map(len, states)), limits.JOINT_CELLS)
    values = np.zeros(list(map(len, states)))
    for at, (case, value) in enumerate(zip(cases, joint_weights.values_of(weights), strict=True)):
        if math.isnan(value):
            raise DataError(
                f"{dataset.place(at)}: {shorten(weights.at(at))!r} is not a probability. {_SHAPE}"
            )
        values[tuple(map(tuple.index, states, case))] = value
    if missing := values.size - len(cases):
        notices.append(
            f"Your table leaves out {counted(missing, 'outcome')}, taken to have probability 0."
        )
    notices += _scaling(values)
    joint = Factor(tuple(each.name for each in columns), states, values / values.sum())
    return joint, [*dataset.notices, *notices]


def _as_dataset(text: str) -> Dataset:
    """The table with a row for each outcome, and without a column that only numbers the rows."""
    text = re.sub(r"\b[Pp]r? ?\([^()\n]{0,200}\)", "P", text)  # the commas in P(X, Y) part no cells
    is_two_way = "\\" in text[:200]
    text = _with_whole_numbers(text, is_two_way)
    dataset = from_bytes(text.encode(errors="replace"), "Your table", header=is_two_way or None)
    if dataset.repeated:
        raise DataError(f"Your table has two columns named {min(dataset.repeated)!r}. Rename one.")
    first, *rest = dataset.columns
    if "\\" in first.name and rest:
        return _as_list(dataset)
    counting = [[str(n + start) for n in range(len(dataset))] for start in (0, 1)]
    if first.name == INDEX and rest and first.as_list() in counting:
        return replace(dataset, columns=rest) if joint_weights.is_named(rest[-1]) else dataset
    return dataset


def _with_whole_numbers(text: str, is_two_way: bool) -> str:
    """The text with the comma in 1,000 or 0,5 no longer a separator, if it was one."""
    lines = text.strip().splitlines()
    if not lines or "," not in lines[0] or re.search(r'["\t;|]', text):
        return text
    if all(line.count(", ") == lines[0].count(",") for line in lines if line.strip()):
        return text.replace(", ", "\t")
    labels = lines[0].count(",")

    def mended(line: str) -> str:
        *cells, last = line.split(",", labels)
        is_split = not is_two_way and _SPLIT_NUMBER.fullmatch(last.strip())
        return ",".join([*cells, f'"{last.strip()}"']) if is_split else line

    return "\n".join(map(mended, text.splitlines()))


def _totals(dataset: Dataset) -> Flags:
    """The rows that only add up others. The last column has the numbers."""
    *labels, weights = dataset.columns
    values, labelled = joint_weights.values_of(weights), margins.labelled_rows(labels)
    totals = labelled & weights.holding("")
    if abs(np.nansum(values) - 1) <= rows.ROUNDED:
        return totals  # a state such as "Both" may happen to equal the sum of the others
    kept = np.flatnonzero(~totals)
    if len(kept) and labelled.any():
        totals[kept] = margins.margin_rows(dataset.take(kept).columns[:-1], values[kept])
    doubtful = [
        at
        for at in np.flatnonzero(labelled & ~totals).tolist()
        if any(_SURE_TOTAL.search(column.at(at)) for column in labels)
    ]
    # A state such as total damage is told from a mistyped sum by being far too small for one.
    if doubtful and np.nansum(values[doubtful]) >= 0.8 * np.nansum(values[~labelled]):
        raise DataError(
            f"{dataset.place(doubtful[0])}: {weights.at(doubtful[0])} is labelled as a total, but "
            "is not the sum of the other cells. Correct or remove it. If it is a state, rename it."
        )
    return totals


def _as_list(dataset: Dataset) -> Dataset:
    """A two-way table, with "X\\Y" in its corner, as a row for each cell."""
    first, *rest = dataset.columns
    down, _, across = map(str.strip, first.name.partition("\\"))
    rows = np.arange(len(dataset)).repeat(len(rest))
    texts = [
        (down, list(map(first.at, rows.tolist()))),
        (across, [each.name for each in rest] * len(dataset)),
        ("P(outcome)", [each.at(row) for row in range(len(dataset)) for each in rest]),
    ]
    columns = [
        Cells(name, pa.array(cells, pa.string()), np.arange(len(rows))) for name, cells in texts
    ]
    return replace(dataset, columns=columns, rows=dataset.rows[rows])


def _is_two_way(columns: Sequence[Cells]) -> bool:
    """Whether the states of one variable run across, so that other columns hold numbers too."""
    labels = columns[0].as_list()
    return len(set(labels)) == len(labels) and any(
        joint_weights.is_numeric(each) and not {"0", "1"}.issuperset(each.as_list())
        for each in columns[1:]
    )


def _cases(dataset: Dataset, columns: Sequence[Cells]) -> tuple[list[tuple[str, ...]], list[str]]:
    """Each row's outcome. Letter case is ignored, unless it separates outcomes, as in AA and Aa."""
    texts, notices = [column.as_list() for column in columns], []
    for at, column in enumerate(columns):
        if "" in texts[at]:
            raise DataError(f"{dataset.place(texts[at].index(''))}: {column.name} has no state.")
        first = {text.casefold(): text for text in reversed(texts[at])}
        folded = [*texts[:at], [first[text.casefold()] for text in texts[at]], *texts[at + 1 :]]
        if folded != texts and len(set(zip(*folded, strict=True))) == len(dataset):
            texts = folded
            notices.append(
                f"In {column.name}, states that differ only in letter case were taken as one."
            )
    cases, seen = list(zip(*texts, strict=True)), dict[tuple[str, ...], int]()
    for at, case in enumerate(cases):
        if seen.setdefault(case, at) != at:
            raise DataError(
                f"{dataset.place(at)}: The outcome {shorten(', '.join(case))} is in row "
                f"{dataset.rows[seen[case]]} already. List each once."
            )
    return cases, notices


def _scaling(values: Floats) -> list[str]:
    total = float(values.sum())
    if abs(total - 1) <= rows.QUIET:
        return []
    if abs(total - 1) <= rows.ROUNDED:
        return [f"Your table sums to {total:.6g}. It was rescaled to sum to 1."]
    if abs(total / 100 - 1) <= rows.ROUNDED or (total and not (values % 1).any()):
        return [
            "Your numbers were taken as counts or percentages, and divided by their sum, "
            f"{total:,.10g}."
        ]
    raise DataError(f"Your table sums to {total:.6g}, and a joint table must sum to 1.")
