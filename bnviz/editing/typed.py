"""Probabilities as people type them, and the rows that they make."""

import math
import re

import numpy as np

from bnviz.model.document import Draft
from bnviz.model.node import Node
from bnviz.model.rows import Flags, Floats

# A typed row must sum to 1 this closely. Anything looser would rescale it behind the user's back.
TOLERANCE = 1e-9

_DECIMAL = r"(?:\d++[.,]?+\d*+|[.,]\d++)(?:[eE][-+]?\d++)?"
_PROBABILITY = re.compile(rf"\+?({_DECIMAL})(?:\s*+/\s*+({_DECIMAL}))?\s*+(%?)")
# In a row of counts "2,500" is 2500 to some and 2.5 to others. "1,000" is taken for 1.
_AMBIGUOUS = re.compile(r"(?!1,000)[1-9]\d{0,2},\d{3}")


def parse(text: str) -> float:
    """The number that a cell's text means: 0 for a blank, and NaN if it cannot be read.

    >>> [parse(text) for text in ("0.25", "25%", "1/4", "0,25", "", "-1")]
    [0.25, 0.25, 0.25, 0.25, 0.0, nan]
    """
    text = text.strip()
    if not text:
        return 0.0
    match = _PROBABILITY.fullmatch(text)
    if not match or _AMBIGUOUS.fullmatch(text):
        return math.nan
    above, below = (float(part.replace(",", ".")) for part in (match[1], match[2] or "1"))
    value = above / below / (100 if match[3] else 1) if below else math.nan
    return value if value < 1e300 else math.nan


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
