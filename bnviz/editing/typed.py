"""The rows that typed cells make."""

import numpy as np

from bnviz.model.document import Draft
from bnviz.model.node import Node
from bnviz.model.numerals import parse
from bnviz.model.rows import Flags, Floats

# A typed row must sum to 1 this closely. Anything looser would rescale it behind the user's back.
TOLERANCE = 1e-9


def blank_rows(node: Node) -> Flags:
    """By row number, the rows that nobody has filled in and that hold only equal shares."""
    table = node.table.reshape(-1, len(node.states))
    blank: Flags = node.unfilled.ravel() & (np.ptp(table, axis=1) < TOLERANCE)
    return blank


def draft_values(draft: Draft, row: Floats, blank: bool) -> Floats:
    """A draft's numbers. Cells left alone keep the row's own, unless the row was blank."""
    kept = np.zeros_like(row) if blank else row
    return np.array(
        [k if cell is None else parse(cell) for cell, k in zip(draft, kept, strict=True)]
    )
