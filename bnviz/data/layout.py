"""Finding the table in a file: the title above it, its header, and the notes below it."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from bnviz import limits
from bnviz.data.numbers import SPACES
from bnviz.data.sheet import Cells, Indices, Sheet, with_distinct_names
from bnviz.data.values import MISSING, plain_name
from bnviz.errors import DataError, counted, shorten
from bnviz.model.rows import Flags

HEAD = 300  # rows that are looked at
INDEX = "(row number)"
WEIGHT = "(row weight)"

_NUMBER = re.compile(r"[$€£]?[-+−]?[\d.,' ]*\d[.,]?([eE][-+]?\d+)?\s?[%€]?")
_DATE = re.compile(r"\d{1,4}[-./]\d{1,2}[-./]\d{1,4}.*")
_TOTAL = re.compile(
    r"((grand |sub[- ]?)?totals?|sum|summe|gesamt|average|mean|median):?", re.IGNORECASE
)
_MOST_TITLES = 40
_MOST_NOTES = 10

Row = Sequence[str]


class Layout(NamedTuple):
    """The data begin at row `start`, counted from 0. `names` is empty if there is no header."""

    start: int
    width: int
    names: list[str]
    notices: list[str]


def find(head: Sequence[Row], file: str, header: bool | None, known: Collection[str]) -> Layout:
    """`known` holds names that a header is likely to have."""
    rows = {at: [cell.strip(SPACES) for cell in row] for at, row in enumerate(head)}
    rows = {at: row for at, row in rows.items() if any(row)}
    if not rows:
        raise DataError(f"{file}, row 1: The file is empty.")
    body = list(rows.values())[len(rows) // 2 :]
    width = max(Counter(map(len, body)).items(), key=lambda pair: pair[::-1])[0]
    limits.check_columns(file, width)
    used = len({at for row in body for at, cell in enumerate(row) if cell})
    titles: list[Row] = []
    while len(rows) > 1 and len(titles) < _MOST_TITLES:
        first, *rest = rows.values()
        if not _is_title(first, rest, width, used):
            break
        titles.append(rows.pop(next(iter(rows))))
    (at, first), *rest_at = rows.items()
    if header is None:
        names = set(map(plain_name, known)) - {""}
        named = sum(plain_name(cell) in names for cell in first) >= min(2, len(first))
        header = named or _is_header(first, [row for _, row in rest_at])
    notices = []
    if titles:
        text = shorten(next(filter(None, titles[0])), 40)
        notices.append(f"Skipped {counted(len(titles), 'row')} above the table, from {text!r}.")
    if not header:
        notices.append(f"Row {at + 1} looks like data, so the columns are named by their numbers.")
        return Layout(at, max(width, len(first)), [], notices)
    # R writes no name over the row names.
    lengths = {len(row) for _, row in rest_at if row[-1]}
    if (
        width == len(first) + 1
        and lengths == {width}
        and len({r[0] for _, r in rest_at}) == len(rest_at)
    ):
        first = ["", *first]
    if rest_at[1:] and _is_units(rest_at[0][1], [row for _, row in rest_at[1:]]):
        at = rest_at[0][0]
        notices.append(f"Skipped row {at + 1}, which seems to hold units or descriptions.")
    return Layout(at + 1, len(first), [" ".join(cell.split()) for cell in first], notices)


def _is_title(row: Row, rest: Sequence[Row], width: int, used: int) -> bool:
    filled = sum(map(bool, row))
    if len(row) == width and (votes := _votes(row, rest))[0] >= filled and not votes[1]:
        return False  # data with blanks
    if used > 1 and row[0].startswith("#") and _is_header(rest[0], rest[1:]) and rest[1:]:
        return True
    sparse = 2 * filled <= used and not (used == 2 and len(row) == width and not row[0])
    fuller = any(sum(map(bool, each)) > filled for each in rest[:_MOST_TITLES])
    return fuller and (sparse or (len(row) < width - 1 and _is_header(rest[0], rest[1:])))


def _is_header(row: Row, rest: Sequence[Row]) -> bool:
    like, unlike, over_numbers = _votes(row, rest)
    return like <= unlike + 2 * over_numbers


def _is_units(row: Row, rest: Sequence[Row]) -> bool:
    """Words over numbers, and nothing that the rows below have."""
    like, _, over_numbers = _votes(["" if cell in MISSING else cell for cell in row], rest)
    alone = over_numbers == 1 and sum(cell not in ("", "-") for cell in row) == 1 < len(row)
    return not like and (over_numbers >= 2 or alone) and len(rest) > 5


def _votes(row: Row, rest: Sequence[Row]) -> tuple[int, int, int]:
    """Votes for the cells being like those below, for unlike, and for words over numbers."""
    like = unlike = over_numbers = 0
    # A header that is repeated further down must not vouch for itself.
    others = [other for other in rest if other != row]
    rest = rest if len(others) < 0.9 * len(rest) or len(set(row)) < len(row) else others
    for cell, column in zip(row, zip_longest(*rest, fillvalue=""), strict=False):
        below = {text: times for text, times in Counter(column).items() if text not in MISSING}
        if not cell or not (count := sum(below.values())):
            continue
        numeric = sum(times for text, times in below.items() if _is_figure(text)) >= 0.9 * count
        if cell in MISSING or cell.casefold() in map(str.casefold, below):
            like += 1 + (cell in below)
        elif numeric and not _is_figure(cell):
            over_numbers += 1
            unlike += 1
        elif numeric and len(below) > min(5, count / 2):
            like += 1
        elif 2 * len(below) <= count:
            unlike += 1 + (10 * len(below) <= count)
    return like, unlike, over_numbers


def _is_figure(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text[:40]) or _DATE.fullmatch(text[:40]))


def finish(
    file: str, layout: Layout, columns: list[Cells], short: Indices, separator: str
) -> Sheet:
    """Name the columns, and drop what is no data. `short` holds the rows that lacked cells."""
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
    empty = int(np.count_nonzero(np.trim_zeros(filled, "b") == 0))
    if repeats.any() and len(kept) > 1:
        notices.append(f"Skipped the header again in row {rows[repeats][0]}.")
        filled[repeats] = 0
    if (sums := _subtotals(kept, filled)).any():
        notices.append(
            f"Skipped {counted(int(sums.sum()), 'row')} of subtotals, from row {rows[sums][0]}."
        )
        filled[sums] = 0
    for row in _notes(kept, filled, set(short[-_MOST_NOTES:].tolist())):
        notices.append(
            f"Skipped row {rows[row]} below the table: {shorten(kept[0].at(row), 40)!r}."
        )
        filled[row] = 0
    if len(short := short[filled[short] > 0]):
        cut = " Is the file cut off?" if short.tolist() == [count - 1] else ""
        notices.append(
            f"Cells are lacking at the end of {counted(len(short), 'row')}, first in row "
            f"{rows[short[0]]}. They count as blank.{cut}"
        )
    if not filled.any():
        raise DataError(f"{file}, row {layout.start + 1}: There are no rows under the header.")
    sheet = with_distinct_names(Sheet(file, kept, rows, notices, separator, empty))
    return sheet if filled.all() else sheet.take(filled > 0)


def _subtotals(columns: Sequence[Cells], filled: Indices) -> Flags:
    """The rows that begin with "Subtotal", if each has the blanks that a row of sums has."""
    first = columns[0]
    marked = np.asarray(pc.match_substring_regex(first.texts, r"(?i)^sub[- ]?total\b"))
    rows: Flags = marked[first.codes]
    return rows & (filled[rows] < len(columns)).all()


def _notes(columns: Sequence[Cells], filled: Indices, short: Collection[int]) -> list[int]:
    """The last rows, as long as they are totals, or lone remarks set off from the table."""
    found: list[int] = []
    last = np.flatnonzero(filled)[-_MOST_NOTES:].tolist()
    for row in reversed(last[1:] if len(columns) > 1 else []):
        first = columns[0]
        text = first.at(row)
        apart = row in short or not filled[last[0] : row].all() or text.startswith(("#", "*"))
        remark = filled[row] == 1 and (apart or ": " in text) and len(text) > 8 and " " in text
        if not (remark or _TOTAL.fullmatch(text)) or first.holding(text).sum() > 1:
            break
        found.insert(0, row)
    return found
