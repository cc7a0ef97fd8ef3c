"""Finds the column of probabilities or counts in a typed joint distribution."""

import math
import re
from collections.abc import Sequence

import numpy as np

from bnviz.data import numbers
from bnviz.data.column import is_count_name
from bnviz.data.dataset import Cells
from bnviz.model import numerals
from bnviz.model.rows import Floats

_NAMES = re.compile(
    r"pr?|pr? ?\(.*\)|probs?\.?|.*probabilit.*|joint( (p|prob|distribution))?|shares?|proportions?"
    r"|percent(age)?s?|pct|.*%\)?|weights?",
    re.IGNORECASE,
)
_ROUNDING = 0.006  # of a share that is given in whole percent


def is_named(column: Cells) -> bool:
    """Whether the column is named like one of probabilities or counts."""
    return bool(_NAMES.fullmatch(column.name)) or is_count_name(column.name)


def values_of(column: Cells) -> Floats:
    """Each row's number, or NaN. 1,000 is a thousand, unless other rows have a decimal comma."""
    texts = column.as_list()
    if any(text.endswith("%") for text in texts):  # no share has thousands
        values = numbers.parse(texts, "," if "," in "".join(texts) else ".")
    else:
        values = numbers.counts(column.texts.take(column.codes))
    fractions = [numerals.parse(text) if "/" in text else math.nan for text in texts]
    return np.where(np.isnan(values), fractions, np.where(values < 0, np.nan, values))


def is_numeric(column: Cells) -> bool:
    """Whether most of the column's rows have numbers."""
    return bool(np.isnan(values_of(column)).mean() <= 0.5)


def split(columns: Sequence[Cells]) -> tuple[Cells, list[Cells], list[str]]:
    """The column of probabilities or counts, those of the variables, and notices of the choice."""
    numeric = [column for column in columns if is_numeric(column)]
    candidates = numeric or list(filter(is_named, columns)) or columns[-1:]
    chosen = max(reversed(candidates), key=lambda column: _signs_of_weights(column, columns))
    alike = [c for c in columns if c is chosen or (is_named(c) and _are_in_proportion(c, chosen))]
    chosen = next((each for each in alike if is_count_name(each.name)), chosen)  # not rounded
    notices = [
        f"Left out the column {each.name}, which gives the same information as {chosen.name}."
        for each in alike
        if each is not chosen
    ]
    if len(numeric) > len(alike) and not (is_named(chosen) and columns[-1] in alike):
        notices.append(f"The column {chosen.name} is read as the probabilities.")
    return chosen, [column for column in columns if column not in alike], notices


def _signs_of_weights(column: Cells, columns: Sequence[Cells]) -> tuple[bool, ...]:
    """The signs that a column holds probabilities or counts, strongest first."""
    values = np.nan_to_num(values_of(column))
    others = [other.as_list() for other in columns if other is not column]
    outcomes = len(set(zip(*others, strict=True)))
    has_fractions = bool((values % 1).any())
    return (
        is_named(column) and has_fractions and values.max() <= 1,
        is_named(column) and column is columns[-1],
        outcomes == len(values) == math.prod(len(set(states)) for states in others),
        not {0, 1}.issuperset(values.tolist()),
        is_named(column),
        has_fractions,
    )


def _are_in_proportion(one: Cells, other: Cells) -> bool:
    first, second = values_of(one), values_of(other)
    if not (first.sum() > 0 and second.sum() > 0) or set(first.tolist()) == {0, 1}:
        return False
    return np.allclose(first / first.sum(), second / second.sum(), rtol=0, atol=_ROUNDING)
