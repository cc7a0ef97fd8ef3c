"""A profile as tables: its columns, one column's values, and its histogram."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from bnviz.data.column_profile import ColumnProfile
from bnviz.data.dataset import Dataset, Integers
from bnviz.data.frames import to_frame
from bnviz.data.kinds import kind_of
from bnviz.data.profile import Profile
from bnviz.data.values import BLANK, UNKNOWN
from bnviz.drawing.numbers import count, percent
from bnviz.screens.widgets.listing import TextTable, listing, row
from bnviz.wording import counted, shorten

MOST_COLUMNS = 500
MOST_VALUES = 60
_BARS = 40
_MOST_OTHERS = 20


def column_listing(profile: Profile) -> TextTable:
    """Of too many columns, those with a problem and those in use come first."""
    entries = profile.entries
    if len(entries) > MOST_COLUMNS:
        entries = sorted(entries, key=lambda e: (not e.problem, not e.node))[:MOST_COLUMNS]
    rows = []
    for entry in entries:
        is_used = entry.node or entry.split or entry is profile.counter
        mark = "problem" if entry.problem else "" if is_used else "idle"
        missing = percent(entry.rows[entry.blank].sum() / entry.rows.sum())
        cells = kind_of(entry), _values(entry), _use_in_words(profile, entry), missing
        rows.append(row(entry.name, entry.name, *cells, mark=mark))
    return listing("Columns", ["Column", "Kind", "Values", "Becomes", "Missing"], rows, 4)


def _values(entry: ColumnProfile) -> str:
    present = entry.present
    if kind_of(entry) == "numbers":
        values = entry.values[present]
        return f"{np.nanmin(values):g} to {np.nanmax(values):g} {entry.figures.unit}".strip()
    if present.sum() > 12:
        return f"{present.sum():,} different"
    return shorten(", ".join(sorted({text or "(empty)" for text in entry.texts(present)})), 34)


def _use_in_words(profile: Profile, entry: ColumnProfile) -> str:
    if entry.problem:
        return "⚠ needs a choice"
    if entry is profile.counter:
        return "survey weights" if profile.survey_weights else "row counts"
    if entry.split:
        return "a node for each option"
    if not entry.node:
        return "left out"
    if profile.network is not None:
        return f"the node {entry.node}"
    return counted(len(entry.states), "bin" if entry.reading.cuts else "state")


def listed_values(entry: ColumnProfile) -> dict[str, tuple[float, int]]:
    """Each text with its rows and its state's number: unknown ones first, and no binned numbers."""
    shown = entry.rows > 0
    lookup = entry.lookup if entry.node else np.where(entry.present, UNKNOWN, BLANK)
    if entry.reading.cuts:
        shown &= np.isnan(entry.values) | (lookup < 0)
    places = np.flatnonzero(shown)
    places = places[np.lexsort([-entry.rows[places], lookup[places] != UNKNOWN])][:MOST_VALUES]
    found: dict[str, tuple[float, int]] = {}
    for at, text in zip(places, entry.cells.texts.take(places).to_pylist(), strict=True):
        found[text] = found.get(text, (0, 0))[0] + entry.rows[at], int(lookup[at])
    return found


def value_listing(entry: ColumnProfile) -> TextTable:
    def read_as(code: int) -> str:
        if code == UNKNOWN:
            return "⚠ not a state" if entry.node else ""
        return "(missing)" if code == BLANK else entry.states[code]

    rows = []
    for text, (times, code) in listed_values(entry).items():
        mark = "problem" if code == UNKNOWN and entry.node else ""
        rows.append(row(text, shorten(text) or "(empty)", read_as(code), count(times), mark=mark))
    return listing("Values", ["Value", "Read as", "Rows"], rows, 2)


def histogram(entry: ColumnProfile) -> pd.DataFrame:
    measured = entry.numeric
    values = entry.values[measured]
    reach = max(np.abs(values).max(initial=0) * 1e-9, 1e-9)
    ends = (values.min() - reach, values.max() + reach) if len(values) else (0, 1)
    rows, edges = np.histogram(values, _BARS, ends, weights=entry.rows[measured])
    return pd.DataFrame({"from": edges[:-1], "to": edges[1:], "rows": rows})


def row_listing(
    dataset: Dataset, rows: Integers, first: Sequence[str] = (), shares: Sequence[str] = ()
) -> TextTable:
    """Some rows as they were read, with the columns in `first` before the others."""
    frame = to_frame(dataset, rows)
    frame = frame[[*first, *[name for name in frame.columns if name not in first][:_MOST_OTHERS]]]
    lines = [
        row(number, f"{number:,}", *shares[at : at + 1], *(shorten(cell, 24) for cell in cells))
        for at, (number, *cells) in enumerate(frame.itertuples())
    ]
    head = ["Row", *(["Counts as"] if shares else []), *frame.columns]
    return listing("Rows", head, lines, len(head))
