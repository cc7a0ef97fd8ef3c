"""Reads data from a file, from bytes or from a DataFrame, and chooses the reader."""

import os
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd

from bnviz import file_io, limits
from bnviz.data import arff, delimited, markdown, netica, workbook
from bnviz.data.dataset import Dataset
from bnviz.data.frames import from_frame
from bnviz.data.layout import Hints
from bnviz.errors import DataError
from bnviz.wording import shorten

Data = Dataset | pd.DataFrame | file_io.FilePath

_MOST_HEADER_ROWS = 10


def as_dataset(data: Data, known: Collection[str] = ()) -> Dataset:
    if isinstance(data, Dataset):
        return data
    if isinstance(data, pd.DataFrame):
        return from_frame(data)
    if not isinstance(data, str | os.PathLike):
        raise DataError(f"Give the data as a DataFrame or a path, not {shorten(repr(data))}.")
    return read_data(data, known=known)


def read_data(
    path: file_io.FilePath,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    known: Collection[str] = (),
    header_rows: int | None = None,
) -> Dataset:
    """The table in a CSV, text, Excel, ARFF or Netica case file.

    Whatever is left as None is found from the file itself. `header` says whether there is one, and
    `header_rows` how many rows it has. `known` holds names that it is likely to have.
    """
    file, most = Path(path).name, limits.DATA_BYTES
    data = file_io.read(path, partial(limits.check_data, file, most), most, DataError)
    return from_bytes(data, file, most, encoding, separator, header, sheet, known, header_rows)


def from_bytes(
    data: bytes,
    file: str,
    most: int = limits.UPLOAD_BYTES,
    encoding: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    known: Collection[str] = (),
    header_rows: int | None = None,
) -> Dataset:
    data = file_io.unpacked(data, file, most, DataError, partial(limits.check_data, file, most))
    if header_rows is not None and header_rows not in range(_MOST_HEADER_ROWS + 1):
        raise DataError(
            f"The number of header rows must be from 0 to {_MOST_HEADER_ROWS}, not {header_rows!r}."
        )
    hints = Hints(header, None if header_rows is None else int(header_rows), known)
    if data.startswith(workbook.SIGNATURES):
        return workbook.read(data, file, sheet, hints)
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise DataError(f"The separator must be one character, such as ';', not {separator!r}.")
    data, notices = file_io.to_utf8(data, file, DataError, encoding)
    if arff.is_arff(data):
        table = arff.read(data, file)
    elif netica.is_case_file(data, file):
        table = netica.read(data, file, separator, hints)
    else:
        table = delimited.read(markdown.as_delimited(data), file, separator, hints)
    return replace(table, notices=[*notices, *table.notices])
