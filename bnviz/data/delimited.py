"""Text with commas, semicolons, tabs, bars or spaces between its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow

from bnviz.data import layout
from bnviz.data.rows import to_cells, to_columns
from bnviz.data.sheet import Cells, Sheet
from bnviz.errors import DataError

SEPARATORS = "\t;|, "  # on a tie the first wins, since a comma may be a decimal one

_ONE_NUMBER = re.compile(r"-?[\d.]+(,\d+)?")


def read(
    data: bytes, file: str, separator: str | None, header: bool | None, known: Collection[str]
) -> Sheet:
    """`data` is UTF-8."""
    if (nul := data.find(b"\0")) >= 0:
        line = data.count(b"\n", 0, nul) + 1
        raise DataError(
            f"{file}, line {line}: This is no text. Save the table as CSV or .xlsx or, if it is "
            "UTF-16, name that encoding."
        )
    hint = re.match(rb'"?sep=([ -~\t])"?\r?\n', data)
    lines = list(islice(_lines(data), 2 * layout.HEAD))
    separator = separator or (hint[1].decode() if hint else _separator(lines))
    head = list(islice(_records(_lines(data), separator, file), layout.HEAD))
    found = layout.find([[], *head[1:]] if hint else head, file, header, known)
    if columns := _quickly(data, lines, separator, found):
        return layout.finish(file, found, columns, np.zeros(0, dtype=int), separator)
    rows = islice(_records(_lines(data), separator, file), found.start, None)
    return layout.finish(file, found, *to_columns(rows, found, file), separator)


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


def _separator(lines: list[str]) -> str:
    """The one that gives the most rows the same number of cells."""
    first, *rest = [line.strip() for line in lines if line.strip()] or [""]
    if "," not in first and rest and all(map(_ONE_NUMBER.fullmatch, rest)):
        return ";"

    def agreement(separator: str) -> float:
        widths: Counter[int] = Counter()
        with suppress(DataError):
            widths.update(len(row) for row in _records(lines, separator, "") if any(row))
        width, rows = max(widths.items(), key=lambda pair: pair[::-1], default=(1, 0))
        if separator == " ":  # values hold spaces too, as in "New York"
            plausible = width > 2 or (width == 2 and all(re.search(r"\d", line) for line in rest))
            return 0.1 if plausible and rows >= 0.9 * widths.total() else 0
        return rows if width > 1 else 0

    scores = {separator: agreement(separator) for separator in SEPARATORS}
    # A title may hold a comma, so a comma must win by more than a row or two.
    best = max(scores.values())
    return next((s for s in SEPARATORS if scores[s] and scores[s] >= 0.8 * best), ",")


def _quickly(data: bytes, lines: list[str], separator: str, found: layout.Layout) -> list[Cells]:
    """The same columns as `to_columns` gives, or none if the rows are not all plain and even."""
    if separator == " " or not separator.isascii() or len(data) < 50_000:
        return []
    above = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    list(islice(above, found.start))
    offset = len("".join(lines[: above.line_num]).encode())
    names = list(map(str, range(found.width)))
    try:
        table = arrow.read_csv(
            pa.BufferReader(pa.py_buffer(data)[offset:]),
            arrow.ReadOptions(column_names=names, block_size=2**22),
            arrow.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            arrow.ConvertOptions(
                check_utf8=False,
                column_types=dict.fromkeys(names, pa.dictionary(pa.int32(), pa.string())),
            ),
        )
    except pa.ArrowInvalid:
        return []
    encoded, columns, quoted = table.columns, [], data.find(b'"', offset) >= 0
    del table
    while encoded:
        columns.append(to_cells(raw := encoded.pop(0)))
        # Arrow lets an odd quote pass, where the plain reader names its row.
        if quoted:
            odd = (pc.match_substring_regex(c.dictionary, '[\r\n]|^ +"') for c in raw.chunks)
            if any(pc.any(flags).as_py() for flags in odd):
                return []
    return columns
