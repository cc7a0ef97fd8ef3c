"""A joint table as someone types or pastes it: a row for each outcome."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from bnviz import limits
from bnviz.data.sheet import Cells, Sheet
from bnviz.data.sources import from_bytes
from bnviz.errors import DataError, counted, shorten
from bnviz.model import rows
from bnviz.model.factor import Factor
from bnviz.model.numerals import parse
from bnviz.model.rows import Floats

_WEIGHTS = re.compile(r"pr?|prob\w*|pr? ?\(.*\)|joint.*|counts?|freq\w*", re.IGNORECASE)
_RULE = re.compile(r"^[ |:]*---[-| :]*\r?$", re.MULTILINE)  # under the head of a Markdown table
_SHAPE = (
    "Give a column for each variable and then one for the probability, with a row for each outcome."
)


def read_joint(text: str) -> tuple[Factor, list[str]]:
    """The table, and what the user must be told about reading it."""
    limits.check_pasted(len(text))
    text = re.sub(r"\b[Pp]r? ?\([^()\n]{0,200}\)", "P", text)  # the commas in P(X, Y) part no cells
    text = re.sub(r"(?m)^```.*$", "", text)
    if _RULE.search(text):
        lines = (line.strip().strip("|") for line in _RULE.sub("", text).splitlines())
        text = "\n".join(lines).replace("|", "\t")
    sheet = from_bytes(
        text.encode(errors="replace"), "Your table", header="\\" in text[:200] or None
    )
    if "\\" in sheet.columns[0].name:
        sheet = _as_list(sheet)
    columns = list(sheet.columns)
    named = [
        each for each in columns if _WEIGHTS.fullmatch(each.name.strip()) and _is_numeric(each)
    ]
    weights = (named or columns)[-1]
    columns.remove(weights)
    if not columns or (not named and _is_two_way(columns)):
        raise DataError(
            f"Your table is not laid out as a list of outcomes. {_SHAPE} Or write X\\Y in the "
            "corner of a two-way table."
        )
    limits.check_chain(len(columns))

    cases, notices = _cases(sheet, columns)
    states = tuple(tuple(dict.fromkeys(texts)) for texts in zip(*cases, strict=True))
    limits.check_joint(len(states), math.prod(map(len, states)), limits.JOINT_CELLS)
    values = np.zeros(list(map(len, states)))
    for at, case in enumerate(cases):
        if not weights.at(at) or math.isnan(value := parse(weights.at(at))):
            raise DataError(
                f"{sheet.place(at)}: {shorten(weights.at(at))!r} is not a probability. {_SHAPE}"
            )
        values[tuple(map(tuple.index, states, case))] = value
    if missing := values.size - len(cases):
        notices.append(
            f"Your table leaves out {counted(missing, 'outcome')}, taken to have probability 0."
        )
    notices += _scaling(values)
    joint = Factor(tuple(each.name for each in columns), states, values / values.sum())
    return joint, [*sheet.notices, *notices]


def _as_list(sheet: Sheet) -> Sheet:
    """A two-way table, with "X\\Y" in its corner, as a row for each cell."""
    first, *rest = sheet.columns
    down, _, across = map(str.strip, first.name.partition("\\"))
    rows = np.arange(len(sheet)).repeat(len(rest))
    texts = [
        (down, list(map(first.at, rows.tolist()))),
        (across, [each.name for each in rest] * len(sheet)),
        ("P(outcome)", [each.at(row) for row in range(len(sheet)) for each in rest]),
    ]
    columns = [
        Cells(name, pa.array(cells, pa.string()), np.arange(len(rows))) for name, cells in texts
    ]
    return replace(sheet, columns=columns, rows=sheet.rows[rows])


def _texts(column: Cells) -> list[str]:
    return list(map(column.at, range(len(column.codes))))


def _is_numeric(column: Cells) -> bool:
    return not any(math.isnan(parse(text)) for text in _texts(column))


def _is_two_way(columns: Sequence[Cells]) -> bool:
    """Whether the states of one variable run across, so that other columns hold numbers too."""
    labels = _texts(columns[0])
    return len(set(labels)) == len(labels) and any(
        _is_numeric(each) and not {"0", "1"}.issuperset(_texts(each)) for each in columns[1:]
    )


def _cases(sheet: Sheet, columns: Sequence[Cells]) -> tuple[list[tuple[str, ...]], list[str]]:
    """Letter case is passed over, unless it alone tells two outcomes apart, as in AA and Aa."""
    texts, notices = list(map(_texts, columns)), []
    for at, column in enumerate(columns):
        if "" in texts[at]:
            raise DataError(f"{sheet.place(texts[at].index(''))}: {column.name} has no state.")
        first = {text.casefold(): text for text in reversed(texts[at])}
        folded = [*texts[:at], [first[text.casefold()] for text in texts[at]], *texts[at + 1 :]]
        if folded != texts and len(set(zip(*folded, strict=True))) == len(sheet):
            texts = folded
            notices.append(
                f"In {column.name}, states that differ only in letter case were taken as one."
            )
    cases, seen = list(zip(*texts, strict=True)), dict[tuple[str, ...], int]()
    for at, case in enumerate(cases):
        if seen.setdefault(case, at) != at:
            raise DataError(
                f"{sheet.place(at)}: The outcome {shorten(', '.join(case))} stands in row "
                f"{sheet.rows[seen[case]]} already. List each once."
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
            f"{total:,.6g}."
        ]
    raise DataError(f"Your table sums to {total:.6g}, and a joint table must sum to 1.")
