"""Finds the column of row weights: counts of cases, or survey weights."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bnviz.data import margins
from bnviz.data.column import Column, is_count_name
from bnviz.data.column_profile import ColumnProfile
from bnviz.data.dataset import combinations
from bnviz.data.kinds import kind_of
from bnviz.data.layout import INDEX, WEIGHT
from bnviz.data.values import plain_name
from bnviz.errors import DataError
from bnviz.model.rows import Floats
from bnviz.wording import counted, in_words

_ALWAYS = {"numcases", plain_name(WEIGHT)}  # as Netica's and Weka's files define them
_ALSO_VARIABLES = re.compile(r"n|fr[eé][cq]u[eê]n[czt]\w*|häufigkeit|частота")
_PERHAPS = re.compile(
    r"cases|number|num|total|size|observed|len|0"  # the last two are polars' and pandas' own
    r"|((n|num|no\.?|number|#)(of)?)?(people|persons|patients|respondents|subjects|participants)"
)
_WEIGHTS = re.compile(r".*(weights?|wgt|wght|gewicht)\d*|.{0,6}wt\d*|wt.{0,6}|[ps]?w")
_SHARES = re.compile(
    r"(cum\w*|valid|row|col|rel\w*)?(%|percent\w*|pct|prop|proportion|share)|cum.*"
)


class Weighting(NamedTuple):
    """`survey` says that each row is one respondent, and its weight no number of cases.

    `uninformative` gives the reason for each column that tells nothing about the cases.
    """

    counter: ColumnProfile
    weights: Floats
    survey: bool
    uninformative: dict[str, str]


def weighting(
    entries: Sequence[ColumnProfile], taken: Collection[ColumnProfile]
) -> Weighting | None:
    """The rows' weights, from a column chosen or named as such and not `taken` by a node."""
    marked = [entry for entry in entries if entry.choice.use in ("counts", "weights")]
    if marked[1:]:
        raise DataError(f"Only one of {in_words([e.name for e in marked])} can count the rows.")
    for counter in marked or _candidates(entries, taken):
        others = [e for e in entries if e is not counter and e.choice.use != "skip"]
        uninformative = _uninformative(others)
        labels = [entry for entry in others if entry.name not in uninformative]
        if marked or _is_counter(counter, labels):
            return _weighting(counter, labels, uninformative)
    return None


def offer_counts(entry: ColumnProfile) -> None:
    """Offer to use a column as counts if it is named like counts and was not used so."""
    if is_count_name(entry.name) and _may_count(entry):
        _offer(entry, "but the other columns do not form a table of counts")


def offer_counts_of_table(entries: Sequence[ColumnProfile]) -> None:
    """Offer to use the whole numbers beside a cross-tabulation as counts."""
    for entry in dict.fromkeys([*entries[-1:], *entries[:1]]):
        labels = [other for other in entries if other is not entry]
        varied = np.count_nonzero(entry.rows) > 2 and labels[1:]
        if varied and not (entry.offer or entry.saved) and _may_count(entry) and _is_table(labels):
            _offer(entry, "since the other columns list each combination once")
            return


def _offer(entry: ColumnProfile, reason: str) -> None:
    entry.propose("It counts the rows", use="counts")
    entry.notices.append(
        f"{entry.name} may count the rows, {reason}. It is read as a variable. If it counts them, "
        'say so: Column("counts"), or --counts.'
    )


def _may_count(entry: ColumnProfile) -> bool:
    """Whether nothing is chosen for the column, and it has whole numbers that are not negative."""
    return entry.choice == Column() and not entry.problem and _holds_counts(entry)


def _candidates(
    entries: Sequence[ColumnProfile], taken: Collection[ColumnProfile]
) -> list[ColumnProfile]:
    free = [e for e in entries if entries[1:] and e not in taken and _is_unchosen(e.choice)]
    if any(entry.name == "1" for entry in entries):  # the columns are only numbered
        free = [entry for entry in free if entry.name != "0"]
    for names in (_ALWAYS.__contains__, is_count_name, _PERHAPS.fullmatch):
        if named := [entry for entry in free if names(plain_name(entry.name))]:
            return named if len(named) == 1 else []
    return []


def _is_unchosen(choice: Column) -> bool:
    return replace(choice, missing=(), decimal="") == Column()


def _uninformative(others: Sequence[ColumnProfile]) -> dict[str, str]:
    """The columns of row numbers or of percentages, each with the reason to leave it out."""
    free = [entry for entry in others if entry.choice.use == "auto" and not entry.choice.bins]
    percentages = (e for e in free if _SHARES.fullmatch(plain_name(e.name)) and e.is_measured)
    uninformative = {entry.name: "the counts as percentages" for entry in percentages}
    for entry in free:
        rest = len(others) - len(uninformative) - 1
        numbering = entry.is_measured and (entry.name == INDEX or entry.has_id_name)
        unique = entry.rows.max() == 1 and len(entry.dataset) > 1
        if (rest and numbering and unique) or (rest > 1 and _is_identifier(entry)):
            uninformative.setdefault(entry.name, "an identifier")
    return uninformative


def _is_identifier(entry: ColumnProfile) -> bool:
    """Whether the column is an identifier. Row numbers are, even in a very short file."""
    steps = entry.values[entry.cells.codes] - np.arange(len(entry.dataset))
    numbered = len(steps) > 3 and any((steps == first).all() for first in (0, 1))
    return numbered or kind_of(entry) == "identifier"


def _holds_counts(entry: ColumnProfile) -> bool:
    values = entry.values[entry.present]
    return len(values) > 0 and bool(((values >= 0) & (values % 1 == 0)).all())


def _is_counter(entry: ColumnProfile, labels: Sequence[ColumnProfile]) -> bool:
    """Whether the other columns list combinations of categories, each once or a few times."""
    name, rows = plain_name(entry.name), len(entry.dataset)
    if name in _ALWAYS or not labels:
        return bool(labels)
    times = rows / _combinations(labels)
    if entry.rows[entry.present].sum() < (0.8 if times == 1 else 1) * rows:
        return False
    if not _holds_counts(entry):
        return name.startswith(("count", "freq")) and entry.is_measured and _is_table(labels)
    if _PERHAPS.fullmatch(name):
        return len(labels) > 1 and _is_table(labels) and _is_dense(labels, 0.7) and rows > 3
    few = all(2 * e.present.sum() <= max(rows, 8) or not e.is_measured for e in labels)
    if not few and (labels[1:] or times > 1):
        return False
    # Small numbers may well be the codes of answers, such as how often.
    values, held = entry.values[entry.present], entry.rows[entry.present]
    large = values.max() >= 10
    mostly_once = values.min() == 1 and 2 * held[values == 1].sum() > rows
    doubtful, dense = _ALSO_VARIABLES.fullmatch(name), _is_dense(labels)
    if times == 1:
        return bool(not doubtful or large or mostly_once or dense)
    if doubtful:
        return bool(large and times <= 4 and dense)
    if large:
        return times <= 4
    # Only a table that lists nearly every combination just once has a reason to hold a 0.
    return bool(times <= (2 if values.min() else 1.3) and (dense or mostly_once))


def _combinations(labels: Sequence[ColumnProfile]) -> int:
    return combinations([entry.cells for entry in labels])


def _is_dense(labels: Sequence[ColumnProfile], share: float = 0.5) -> bool:
    """Whether at least that share of the possible combinations of the labels have a row."""
    possible = math.prod(int(np.count_nonzero(entry.rows)) for entry in labels)
    return possible <= len(labels[0].dataset) / share and possible <= _combinations(labels) / share


def _is_table(labels: Sequence[ColumnProfile]) -> bool:
    """Whether the labels are dense, and no combination has two rows."""
    return _is_dense(labels) and _combinations(labels) == len(labels[0].dataset)


def _weighting(
    counter: ColumnProfile, labels: Sequence[ColumnProfile], uninformative: dict[str, str]
) -> Weighting:
    dataset, weights, notices = counter.dataset, _numbers(counter), []
    if counter.choice.use == "auto":
        notices.append(f"The column {counter.name} is read as row counts.")
        if plain_name(counter.name) not in _ALWAYS and not _is_table(labels):
            counter.propose("It is a variable", node=counter.name)
            notices.append(f"If {counter.name} is a variable, give it a node (node, or --column).")
    if survey := _are_survey_weights(counter, weights, labels):
        weights = _effective(weights)
        notices.append(
            f"{counter.name} holds survey weights, not counts of cases. They are scaled to an "
            f"effective sample size of {weights.sum():,.0f}, from {counted(len(dataset), 'row')}."
        )
        if counter.choice.use != "weights":
            notices[-1] += " If they do count cases, name the column Count."
    elif labels:
        cells = [entry.cells for entry in labels]
        sums = margins.margin_rows(cells, weights)
        weights = np.where(sums, 0.0, weights)
        if len(rows := dataset.rows[sums]):
            notices.append(f"Skipped {counted(len(rows), 'row')} of totals, from row {rows[0]}.")
        if len(rows := dataset.rows[margins.labelled_rows(cells) & ~sums]):
            notices.append(
                f"Row {rows[0]} is labelled like a total, but is not the sum of other rows. Its "
                "label is read as a state."
            )
    counter.notices[:0] = notices
    return Weighting(counter, weights, survey, uninformative)


def _are_survey_weights(
    counter: ColumnProfile, weights: Floats, labels: Sequence[ColumnProfile]
) -> bool:
    """Whether the rows form no table, and the numbers look like survey weights."""
    name = plain_name(counter.name)
    if counter.choice.use == "weights":
        return True
    if name in _ALWAYS or is_count_name(name) or not labels or _is_table(labels):
        return False
    named = bool(_WEIGHTS.fullmatch(name)) and np.median(weights) > 10 and 1 not in weights
    return bool(named or (weights % 1).any())


def _effective(weights: Floats) -> Floats:
    """The weights scaled to sum to Kish's effective sample size, (Σw)² / Σw²."""
    return weights * (weights.sum() / np.square(weights).sum()) if weights.any() else weights


def _numbers(entry: ColumnProfile) -> Floats:
    weights = entry.values[entry.cells.codes]
    if (wrong := ~((weights >= 0) & (weights < 1e15))).any():
        row = int(wrong.argmax())
        what = "weight" if entry.choice.use == "weights" else "row count"
        raise DataError(
            f"{entry.dataset.place(row)}: The {what} in {entry.name} is {entry.cells.at(row)!r}. "
            "It must be a number, 0 or more."
        )
    return weights
