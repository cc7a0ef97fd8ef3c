"""Excel workbooks."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import datetime, time
from functools import reduce
from itertools import chain, islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from bnviz import limits
from bnviz.data import layout
from bnviz.data.numbers import spelled
from bnviz.data.rows import to_columns
from bnviz.data.sheet import Sheet
from bnviz.errors import DataError, in_words, unknown_name

SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^>]*+(?<!/)>""")


def read(
    data: bytes, file: str, sheet: str | None, header: bool | None, known: Collection[str]
) -> Sheet:
    """The named sheet, or else the one with the most cells."""
    try:
        if data.startswith(SIGNATURES[0]):
            _check_size(data, file)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = book.sheet_names
        if sheet is not None and sheet not in names:
            raise DataError(str(unknown_name(f"{file} has no sheet", sheet, names)))
        sizes = {}
        for name in [sheet] if sheet else names:
            each = book.get_sheet_by_name(name, load_merged_cells=False)
            sizes[name] = each.height * each.width
        chosen = max(sizes, key=sizes.__getitem__)
        page = book.get_sheet_by_name(chosen, load_merged_cells=True)
        fractional: set[int] = set()
        rows = _rows(page, fractional) if sizes[chosen] else iter(())
        head = list(islice(rows, layout.HEAD))
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        RuntimeError,
        NotImplementedError,
    ) as error:
        raise DataError(
            f"{file}: This workbook is damaged, locked or of another kind ({error}). "
            "Save it again as .xlsx or CSV."
        ) from None
    found = layout.find(head, file, header, known)
    if others := [repr(name) for name, size in sizes.items() if size and name != chosen]:
        found.notices.insert(0, f"Read the sheet {chosen!r}, and not {in_words(others, 'or')}.")
    body = chain(head[found.start :], rows)
    columns, short = to_columns(body, found, file)
    columns = [replace(cells, numeric=at in fractional) for at, cells in enumerate(columns)]
    return layout.finish(file, found, columns, short, "")


def _rows(page: CalamineSheet, fractional: set[int]) -> Iterator[list[str]]:
    """Each row's texts. A cell merged down over several rows is a value of each of them.

    The columns that hold a number with a fraction are added to `fractional`.
    """
    left = (page.start or (0, 0))[1]
    merged = defaultdict(list)
    for (top, column), (bottom, _) in page.merged_cell_ranges or ():
        merged[top].append((column - left, bottom))
    running: list[tuple[int, int, str]] = []
    for number, cells in enumerate(page.iter_rows()):
        row = list(map(_text, cells))
        fractional.update(at for at, cell in enumerate(cells) if type(cell) is float and cell % 1)
        running = [each for each in running if each[1] >= number]
        for column, _, text in running:
            row[column] = text
        running += [(c, end, row[c]) for c, end in merged.get(number, ()) if 0 <= c < len(row)]
        yield row


def _check_size(data: bytes, file: str) -> None:
    """The reader allocates the rectangle up to a sheet's furthest cell, so measure it first."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise zipfile.BadZipFile("it holds no Excel workbook")
        limits.check_workbook(file, sum(member.file_size for member in archive.infolist()), 0)
        for name in archive.namelist():
            letters, last = {b"A"}, 1
            for cell in _CELL.finditer(archive.read(name)):
                letters.add(cell[1])
                last = max(last, int(cell[2]))
            widest = max(
                reduce(lambda n, letter: 26 * n + letter - 64, each, 0) for each in letters
            )
            limits.check_workbook(file, 0, last * widest)


def _text(value: object) -> str:
    if isinstance(value, float):
        return spelled(value)
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)
