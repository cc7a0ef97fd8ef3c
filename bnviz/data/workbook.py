"""Excel workbooks."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time
from functools import reduce
from itertools import islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from bnviz import limits
from bnviz.data import layout, tables
from bnviz.data.cleaning import to_dataset
from bnviz.data.dataset import Dataset
from bnviz.data.rows import to_columns
from bnviz.errors import DataError, unknown_name
from bnviz.tasks import tracked
from bnviz.wording import in_full, in_words

SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^>]*+(?<!/)>""")


def read(data: bytes, file: str, sheet: str | None, hints: layout.Hints) -> Dataset:
    try:
        if data.startswith(SIGNATURES[0]):
            _check_size(data, file)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        chosen, notices = _choose_sheet(book, file, sheet)
        page = book.get_sheet_by_name(chosen, load_merged_cells=True)
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise DataError(
            f"{file}: This workbook is damaged, locked or of another kind ({error}). "
            "Save it again as .xlsx or CSV."
        ) from None
    if not page.height:
        raise DataError(f"{file}, row 1: The sheet {chosen!r} is empty.")
    table, left_out = tables.choose(tables.find(_rows(page)))
    found = layout.find(islice(_rows(page), table.start, table.stop), file, hints, table.start)
    found = found._replace(notices=[*notices, *left_out, *found.notices])
    columns, short = to_columns(islice(_rows(page), found.start, table.stop), found, file)
    fractional = {
        at
        for cells in islice(page.iter_rows(), found.start, table.stop)
        for at, cell in enumerate(cells)
        if isinstance(cell, float) and cell % 1
    }
    columns = [replace(cells, numeric=at in fractional) for at, cells in enumerate(columns)]
    return replace(to_dataset(file, found, columns, short, ""), sheet=chosen)


def _choose_sheet(book: CalamineWorkbook, file: str, named: str | None) -> tuple[str, list[str]]:
    """The named sheet, or else the visible one with the most cells, and a notice of the others."""
    if named is not None:
        if named not in book.sheet_names:
            raise DataError(str(unknown_name(f"{file} has no sheet", named, book.sheet_names)))
        return named, []
    hidden = {s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible}
    pages = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
    sizes = {
        page.name: sum(len(row) - row.count("") for row in page.iter_rows())
        for page in pages
        if page.height
    }
    if not sizes:
        raise DataError(f"{file}, row 1: The file is empty.")
    chosen = max(sizes, key=lambda name: (name not in hidden, sizes[name]))
    labels = {name: f"{name!r} (hidden)" if name in hidden else repr(name) for name in sizes}
    if others := [label for name, label in labels.items() if name != chosen]:
        return chosen, [f"Read the sheet {labels[chosen]}, and not {in_words(others, 'or')}."]
    return chosen, [f"Read the sheet {labels[chosen]}."] if chosen in hidden else []


def _rows(page: CalamineSheet) -> Iterator[list[str]]:
    """Each row's texts. A cell merged down over several rows is a value of each of them."""
    left = (page.start or (0, 0))[1]
    merged = defaultdict(list)
    for (top, column), (bottom, _) in page.merged_cell_ranges or ():
        merged[top].append((column - left, bottom))
    running: list[tuple[int, int, str]] = []
    for number, cells in enumerate(
        tracked(page.iter_rows(), "Reading the sheet", page.height, 100)
    ):
        row = list(map(_text, cells))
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
        for name in tracked(archive.namelist(), f"Unpacking {file}"):
            letters, last = {b"A"}, 1
            for cell in _CELL.finditer(archive.read(name)):
                letters.add(cell[1])
                last = max(last, int(cell[2]))
            widest = max(reduce(lambda n, c: 26 * n + c - 64, each, 0) for each in letters)
            limits.check_workbook(file, 0, last * widest)


def _text(value: object) -> str:
    if isinstance(value, float):
        return in_full(value)
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)
