"""To and from pandas."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from bnviz import limits
from bnviz.data.layout import INDEX
from bnviz.data.sheet import Cells, Indices, Sheet
from bnviz.errors import DataError


def from_frame(frame: pd.DataFrame, name: str = "The data") -> Sheet:
    """Rows are numbered from 1. A categorical column keeps its order and its unused categories."""
    if frame.empty:
        raise DataError(f"{name} has no rows or no columns.")
    limits.check_columns(name, frame.shape[1])
    columns = [_cells(str(label).strip(), series) for label, series in frame.items()]
    return Sheet(name, columns, np.arange(1, len(frame) + 1))


def _cells(name: str, series: "pd.Series[Any]") -> Cells:
    if isinstance(series.dtype, pd.CategoricalDtype):
        codes, values, ordered = series.cat.codes.to_numpy(), series.cat.categories, True
    else:
        try:
            codes, values = pd.factorize(series)
        except (TypeError, NotImplementedError):  # lists, say
            codes, values = pd.factorize(series.astype(object).astype(str).where(series.notna()))
        ordered = False
    if values.dtype.kind in "iuf":
        texts = pa.array(values.to_numpy()).cast(pa.string())
    else:
        texts = pa.array([str(v).encode(errors="replace") for v in values], pa.string())
    if codes.min() < 0:
        codes, texts = (
            np.where(codes < 0, len(texts), codes),
            pa.concat_arrays([texts, pa.array([""])]),
        )
    return Cells.of(INDEX if name in ("", "Unnamed: 0") else name, texts, codes, ordered)


def to_frame(sheet: Sheet, rows: Indices | slice) -> pd.DataFrame:
    """Some rows as they were read, by their numbers."""
    columns = {c.name: c.texts.take(c.codes[rows]).to_pandas().array for c in sheet.columns}
    return pd.DataFrame(columns, index=sheet.rows[rows])
