"""Turns rows of texts, which may differ in length, into columns."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
import pyarrow as pa

from bnviz.data.dataset import Cells, Integers
from bnviz.data.layout import Layout
from bnviz.data.numbers import SPACES
from bnviz.errors import DataError

_CELLS_AT_ONCE = 500_000


def to_columns(
    rows: Iterable[list[str]], layout: Layout, file: str
) -> tuple[list[Cells], Integers]:
    """The columns, and the rows that had to be padded."""
    width, short = layout.width, []

    def even() -> Iterator[Sequence[str]]:
        for at, row in enumerate(rows):
            if len(row) < width:
                short.append(at)
                row += [""] * (width - len(row))
            elif len(row) > width:
                if any(cell.strip(SPACES) for cell in row[width:]):
                    raise DataError(
                        f"{file}, row {layout.start + at + 1}: This row has {len(row):,} cells, "
                        f"and the table has {width:,} columns. Put quotes around a value with "
                        "the separator in it, or give each column a name."
                    )
                del row[width:]
            yield row

    evened, chunks = even(), [[pa.array([], pa.string()).dictionary_encode()] for _ in range(width)]
    while some := list(islice(evened, max(_CELLS_AT_ONCE // width, 200))):
        for column, texts in zip(chunks, zip(*some, strict=True), strict=True):
            column.append(pa.array(texts, pa.string()).dictionary_encode())
    return [to_cells(pa.chunked_array(chunks.pop(0))) for _ in range(width)], np.array(short, int)


def to_cells(encoded: pa.ChunkedArray) -> Cells:
    whole = encoded.combine_chunks()
    if len(whole) > _CELLS_AT_ONCE:
        pa.default_memory_pool().release_unused()
    return Cells.of("", whole.dictionary, np.asarray(whole.indices))
