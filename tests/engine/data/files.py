"""Data files made from rows, and the rows that are read from them."""

import csv
import io

import openpyxl

from bnviz.data.frames import to_frame
from bnviz.data.sources import from_bytes


def written(rows, separator=",", end="\n", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=end, **options).writerows(rows)
    return text.getvalue()


def workbook(*sheets, states=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        dataset = book.create_sheet(f"S{number}")
        for row in rows:
            dataset.append(row)
    for dataset, state in zip(book.worksheets[1:], states, strict=False):
        dataset.sheet_state = state
    book.save(file)
    return file.getvalue()


def read(data, file="x.csv", **options):
    """The names and then the rows, and the notices as one text."""
    dataset = from_bytes(data if isinstance(data, bytes) else data.encode(), file, **options)
    frame = to_frame(dataset, slice(None))
    return [list(frame.columns), *frame.values.tolist()], " ".join(dataset.notices)
