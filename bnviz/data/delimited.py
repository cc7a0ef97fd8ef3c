"""Reads delimited text: cells separated by commas, semicolons, tabs, bars or spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow

from bnviz.data import layout, tables
from bnviz.data.cleaning import are_all_tick_boxes, to_dataset
from bnviz.data.dataset import Cells, Dataset
from bnviz.data.numbers import any_match
from bnviz.data.rows import to_cells, to_columns
from bnviz.data.values import plain_name
from bnviz.errors import DataError
from bnviz.tasks import tracked

SEPARATORS = "\t;|,"  # on a tie the first wins, since a comma may be a decimal one

_ONE_NUMBER = re.compile(r"-?[\d.]+(,\d+)?")
_COMMA_IN_TEXT = re.compile(r"(?<!\d),|,(?!\d)")
_COMMENTS = ("# ", "//", "% ")


def read(data: bytes, file: str, separator: str | None, hints: layout.Hints) -> Dataset:
    """The table in a text, which is given as UTF-8."""
    if (nul := data.find(b"\0")) >= 0:
        line = data.count(b"\n", 0, nul) + 1
        raise DataError(
            f"{file}, line {line}: This is not a text file. Save the table as CSV or .xlsx. If it "
            "is UTF-16, set that encoding."
        )
    if stated := re.match(rb'"?sep=([ -~\t])"?(?=[\r\n])', data):  # for Excel
        data, separator = data[stated.end() :], separator or stated[1].decode()
    lines = list(islice(_lines(data), 2 * layout.HEAD))
    separator = separator or _separator(lines, hints.known)

    def records(start: int = 0, stop: int | None = None) -> Iterator[list[str]]:
        rows = tracked(_lines(data), f"Reading {file}", data.count(b"\n"), every=500)
        return islice(_records(rows, separator, file), start, stop)

    found = layout.find(_records(_lines(data), separator, file), file, hints, 0, separator)
    columns = _read_with_arrow(data, lines, separator, found)
    if columns and not tables.may_be_several(columns):
        dataset = to_dataset(file, found, columns, np.zeros(0, dtype=int), separator)
        if not are_all_tick_boxes(dataset.columns):  # Arrow takes an empty line for empty cells
            return dataset
    del columns
    table, notices = tables.choose(tables.find(records()))
    if notices:
        found = layout.find(records(table.start, table.stop), file, hints, table.start, separator)
        found.notices.extend(notices)
    columns, short = to_columns(records(found.start, table.stop if notices else None), found, file)
    dataset = to_dataset(file, found, columns, short, separator)
    if len(columns) == 1 and separator != " " and _even_words(lines):
        notice = "The file is read as one column. If spaces separate its cells, set that separator."
        return replace(dataset, notices=[*dataset.notices, notice])
    return dataset


def _lines(data: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")


def _records(lines: Iterable[str], separator: str, file: str) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    count = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            count += 1
            yield row
    except csv.Error:
        raise DataError(
            f"{file}, row {count + 1}: A quote opens here, and does not close at the end of its "
            'cell. Remove it, or write a quote inside quotes as "".'
        ) from None


def _separator(lines: list[str], known: Collection[str]) -> str:
    """The separator that gives the most rows the same number of cells."""
    lines = [line for line in lines if line.strip()]
    lines = [line for line in lines if not line.startswith(_COMMENTS)] or lines
    first, *rest = [line.strip() for line in lines] or [""]
    if "," not in first and rest and all(map(_ONE_NUMBER.fullmatch, rest)):
        return ";"
    scores = {separator: _agreement(lines, separator) for separator in SEPARATORS}
    if "," not in first and not any(map(_COMMA_IN_TEXT.search, rest)) and _even_words(lines):
        scores[","] = 0  # the commas are those of numbers
    best = max(scores.values())
    if 2 * best < len(lines) and _has_columns_of_words(lines, known):
        return " "
    # A title may hold a comma, so a comma must win by more than a row or two.
    return next((s for s in SEPARATORS if scores[s] and scores[s] >= 0.8 * best), ",")


def _agreement(lines: list[str], separator: str) -> int:
    """How many rows have the commonest number of cells, if that is more than one."""
    widths = Counter(map(len, _readable(lines, separator)))
    width, rows = max(widths.items(), key=lambda pair: pair[::-1], default=(1, 0))
    return rows if width > 1 else 0


def _readable(lines: list[str], separator: str) -> list[list[str]]:
    """The rows up to the first fault."""
    rows: list[list[str]] = []
    with suppress(DataError):
        rows.extend(filter(any, _records(lines, separator, "")))
    return rows


def _even_words(lines: list[str]) -> list[list[str]]:
    """The rows split at spaces, if all but a title or the like have as many words, and several."""
    rows = _readable(lines, " ")
    width = len(rows[len(rows) // 2]) if rows else 0
    even = [row for row in rows if len(row) == width]
    odd = len(rows) - len(even)
    return even if width > 1 and odd <= max(len(rows) / 10, min(2, len(rows) // 4)) else []


def _has_columns_of_words(lines: list[str], known: Collection[str]) -> bool:
    """Whether spaces separate cells, and are not part of values such as "New York"."""
    if not (rows := _even_words(lines)):
        return False
    first, *rest = rows
    if len(first) > 2 or set(map(plain_name, first)) <= set(map(plain_name, known)):
        return True
    if all(re.search(r"\d", " ".join(row)) for row in rest):
        return True
    is_aligned = 2 * sum("  " in line.strip() or "\t" in line for line in lines) > len(lines)
    left, right = ({row[at] for row in rest} for at in (0, 1))
    combine_freely = len(set(map(tuple, rest))) > max(len(left), len(right))
    return is_aligned or combine_freely or bool(left & right)


def _read_with_arrow(
    data: bytes, lines: list[str], separator: str, found: layout.Layout
) -> list[Cells]:
    """A fast path for `to_columns`. It gives no columns unless every row is regular."""
    if separator == " " or not separator.isascii() or len(data) < 50_000:
        return []
    above = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    list(islice(above, found.start))
    offset = len("".join(lines[: above.line_num]).encode())
    names = list(map(str, range(found.width)))
    quoted = data.find(b'"', offset) >= 0
    try:
        table = arrow.read_csv(
            pa.BufferReader(pa.py_buffer(data)[offset:]),
            arrow.ReadOptions(column_names=names, block_size=2**22),
            arrow.ParseOptions(
                delimiter=separator, ignore_empty_lines=False, newlines_in_values=quoted
            ),
            arrow.ConvertOptions(
                check_utf8=False,
                column_types=dict.fromkeys(names, pa.dictionary(pa.int32(), pa.string())),
            ),
        )
    except pa.ArrowInvalid:
        return []
    encoded, columns = table.columns, []
    del table
    for _ in tracked(names, "Reading the columns"):
        columns.append(to_cells(raw := encoded.pop(0)))
        # Arrow lets an odd quote pass, where the plain reader names its row.
        if quoted and any(any_match(chunk.dictionary, '[\r\n]|^ +"') for chunk in raw.chunks):
            return []
    return columns
