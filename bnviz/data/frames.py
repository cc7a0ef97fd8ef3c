"""Converts a pandas DataFrame to a dataset and back."""

from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bnviz import limits
from bnviz.data.dataset import Cells, Dataset, Integers, with_distinct_names
from bnviz.data.layout import INDEX
from bnviz.errors import DataError

_THREADS = 2  # Arrow works outside the interpreter's lock, and each thread holds a column of codes
_OPENING_ROWS = 10_000


def from_frame(frame: pd.DataFrame, name: str = "The data") -> Dataset:
    """A DataFrame as a dataset. A categorical column keeps its order and unused categories.

    Beside a lone column, as `value_counts` leaves it, the levels of a MultiIndex are columns too.
    """
    if frame.empty:
        raise DataError(f"{name} has no rows or no columns.")
    if frame.index.nlevels > 1 and frame.shape[1] == 1:
        levels = [level for level in frame.index.names if level and level not in frame.columns]
        frame = frame.reset_index(levels)
    limits.check_columns(name, frame.shape[1])
    names, columns = zip(*frame.items(), strict=True)
    with ThreadPoolExecutor(_THREADS) as pool:
        cells = list(pool.map(_cells, names, columns))
    return with_distinct_names(Dataset(name, cells, np.arange(1, len(frame) + 1)))


def _cells(label: Hashable, series: "pd.Series[Any]") -> Cells:
    name, ordered = str(label).strip(), isinstance(series.dtype, pd.CategoricalDtype)
    cells = _looked_up(series) or _numbered(series)
    return replace(cells, name=INDEX if name in ("", "Unnamed: 0") else name, ordered=ordered)


def _looked_up(series: "pd.Series[Any]") -> Cells | None:
    """A fast path for Arrow strings whose distinct values all occur in the first rows."""
    if not isinstance(series.dtype, pd.StringDtype) or series.dtype.storage != "pyarrow":
        return None
    cells = pa.array(series)
    known = pc.unique(cells[:_OPENING_ROWS])
    if 10 * len(known) > _OPENING_ROWS or (codes := pc.index_in(cells, known)).null_count:
        return None
    return Cells.of("", known.cast(pa.string()).fill_null(""), codes.to_numpy())


def _numbered(series: "pd.Series[Any]") -> Cells:
    if isinstance(series.dtype, pd.CategoricalDtype):
        codes, values = series.cat.codes.to_numpy(), series.cat.categories
    else:
        try:
            codes, values = pd.factorize(series)
        except (TypeError, NotImplementedError):  # lists, say
            codes, values = pd.factorize(series.astype(object).astype(str).where(series.notna()))
    if numeric := values.dtype.kind in "iuf":
        texts = pa.array(values.to_numpy()).cast(pa.string())
    else:
        texts = pa.array([str(v).encode(errors="replace") for v in values], pa.string())
        numeric = any(isinstance(value, float | Decimal) for value in values)
    if codes.min() < 0:
        codes = np.where(codes < 0, len(texts), codes)
        texts = pa.concat_arrays([texts, pa.array([""])])
    return replace(Cells.of("", texts, codes), numeric=numeric)


def to_frame(dataset: Dataset, rows: Integers | slice) -> pd.DataFrame:
    """Some rows as they were read, by their numbers."""
    columns = {c.name: c.texts.take(c.codes[rows]).to_pandas().array for c in dataset.columns}
    return pd.DataFrame(columns, index=dataset.rows[rows])
