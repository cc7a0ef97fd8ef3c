"""Classifies a column, and chooses the states of a new node for it."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import Literal

import numpy as np
import pyarrow.compute as pc

from bnviz import limits
from bnviz.data import bins, missing, numbers, options, scales
from bnviz.data.answers import ANSWERS
from bnviz.data.column_profile import ColumnProfile
from bnviz.data.layout import INDEX
from bnviz.data.quantities import FEW_NUMBERS, FEW_TEXTS
from bnviz.data.values import composed, folded, plain_name
from bnviz.model.rows import Flags
from bnviz.wording import in_full, quoted

Kind = Literal["categories", "numbers", "dates", "identifier", "text", "empty"]

BINS = 4
_DATE = re.compile(
    r"(?i)^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?"
    r"|\d\d?[ -][a-z]{3,9}[ -]\d{2,4}|[a-z]{3,9}\.? \d\d?, \d{4})([ T].*)?$"
)


def kind_of(entry: ColumnProfile) -> Kind:
    present, texts = entry.present, entry.cells.texts
    rows, count = entry.rows[present].sum(), int(present.sum())
    if (entry.name == INDEX and count == rows) or plain_name(entry.name) == "idnum":
        return "identifier"
    if not count:
        return "empty"
    if entry.ticks or (entry.cells.ordered and count <= limits.STATES):
        return "categories"
    if entry.is_measured and entry.numeric.any():
        values = np.unique(entry.values[entry.numeric])
        whole = bool((values % 1 == 0).all()) and entry.figures.factors is None
        unique = whole and len(values) == rows
        first = entry.cells is entry.dataset.columns[0]
        if unique and rows > 4 and np.ptp(values) < (2 * rows if first and rows > 50 else rows):
            return "identifier"
        if len(values) <= FEW_NUMBERS and len(values) <= max(rows / 2, 4):
            return "categories"
        named = entry.has_id_name or (unique and rows > 50 and values[0] >= 1e7)
        padded = numbers.any_match(texts[:1000], r"^0\d{3}")  # as postcodes are
        return "identifier" if whole and (named or padded) else "numbers"
    if all(map(_DATE.match, texts.filter(present)[:1000].to_pylist())):
        return "dates"
    count = len(_labels(entry, present)) if count <= 4 * limits.STATES else count
    most = max(min(FEW_TEXTS, rows / 2), min(2 * FEW_TEXTS, rows / 20), 4)
    return "categories" if count <= most else "identifier" if count > 0.95 * rows else "text"


def make_node(entry: ColumnProfile) -> None:
    """Give the column a new node, unless it is an identifier, free text or the like."""
    choice, present, kind = entry.choice, entry.present, kind_of(entry)
    binned = choice.use == "bins" or (choice.use == "auto" and (choice.bins or kind == "numbers"))
    if choice.use == "auto" and not entry.is_measured:
        _offer_options(entry)
    if kind == "empty" or not (binned or choice.use == "states" or kind == "categories"):
        return
    reading = replace(
        entry.reading,
        values=entry.ticks | entry.reading.values,
        missing=(*choice.missing, *entry.assumed_missing),
    )
    intervals = []
    if binned and (cuts := cut_points(entry, BINS)):
        intervals = bins.names(cuts)
        reading = replace(reading, cuts=tuple(cuts), bins=tuple(intervals))
        present = present & np.isnan(entry.values)
    elif entry.cells.ordered:
        present = present | ((entry.rows == 0) & np.asarray(pc.not_equal(entry.cells.texts, "")))
    if present.sum() + len(intervals) > limits.STATES:
        entry.problem = (
            f"{entry.dataset.name}: {entry.name} has {present.sum():,} different values. A node "
            f"can have at most {limits.STATES:,} states. Leave it out, or bin its numbers."
        )
        return
    labels = _labels(entry, present)
    ordered = labels if entry.cells.ordered else scales.in_order(labels)
    states = list(dict.fromkeys([*intervals, *ordered]))
    values = {text: state for text, state in reading.values.items() if state in states}
    entry.assign(choice.node or entry.name, states, replace(reading, values=values))
    _offer_merge(entry, labels)
    if entry.is_measured:
        _offer_missing(entry)
    _report_values(entry)
    if intervals and labels:
        strays = quoted(labels)
        entry.notices.append(f"{entry.name} has states of its own for {strays}, beside its bins.")


def cut_points(entry: ColumnProfile, count: int) -> list[float]:
    choice = entry.choice
    if choice.bins is not None and not isinstance(choice.bins, int):
        return list(choice.bins)
    if not len(values := entry.values[entry.numeric]):
        return []
    if choice.widths:
        return bins.equal_widths(values, choice.bins or count)
    return bins.equal_counts(values, entry.rows[entry.numeric], choice.bins or count)


def _labels(entry: ColumnProfile, which: Flags) -> dict[str, float]:
    """The states that these texts stand for, each with its number if it has one."""
    labels: dict[str, float] = {}
    told = {**entry.ticks, **entry.choice.values}
    for text, value in zip(entry.texts(which), entry.values[which].tolist(), strict=True):
        label = numbers.label(composed(text), value)
        labels.setdefault(told.get(text, told.get(label, label)), value)
    for spellings in _spellings(labels):
        if folded(spellings[0]) in ANSWERS and len(spellings[0]) > 1:
            for spelling in spellings:
                del labels[spelling]
            labels[folded(spellings[0])] = np.nan
    return labels


def _spellings(labels: Collection[str]) -> list[list[str]]:
    """The groups of labels that differ only in letter case or the like."""
    groups = defaultdict(list)
    for label in sorted(labels):
        groups[folded(label)].append(label)
    return [group for group in groups.values() if group[1:]]


def _offer_merge(entry: ColumnProfile, labels: Collection[str]) -> None:
    if not (groups := _spellings(labels)):
        return

    def rows(label: str) -> float:
        return float(entry.rows[entry.lookup == entry.states.index(label)].sum())

    merged = {label: max(group, key=rows) for group in groups for label in group}
    values = {**entry.choice.values, **{a: b for a, b in merged.items() if a != b}}
    entry.propose("Merge them", values=values)
    alike = quoted(groups[0])
    entry.notices.append(
        f"In {entry.name}, {alike} are separate states. Merge them if they mean the same."
    )


def _offer_missing(entry: ColumnProfile) -> None:
    code = missing.possible_code(entry.values[entry.numeric])
    if code is not None and not entry.choice.mentions(text := in_full(code)):
        entry.propose("Yes, it means missing", missing=[*entry.choice.missing, text])
        entry.notices.append(f"In {entry.name}, {text} counts as a number. Does it mean missing?")


def _offer_options(entry: ColumnProfile) -> None:
    if found := options.offered(entry.cells):
        entry.propose("Make a yes/no node for each option", use="options")
        entry.notices.append(
            f"{entry.name} seems to list ticked options: {quoted(found)}. "
            'It can give a yes/no node for each option: Column("options"), or --options.'
        )


def _report_values(entry: ColumnProfile) -> None:
    """Add a notice where a text that usually means missing is read as a value."""
    if entry.ticks:
        tick = max(entry.ticks)
        entry.notices.append(
            f"{entry.name} is read as a tick box: {tick!r} is yes, and an empty cell is no."
        )
    for text in (each for each in entry.kept if not entry.choice.mentions(each)):
        entry.notices.append(f"In {entry.name}, {text!r} is read as a value, and not as missing.")
        entry.propose(f"{text} means missing", missing=[*entry.choice.missing, text])
