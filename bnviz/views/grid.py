"""A node's table as rows of text, one for each combination of its parents' states."""

import math
from typing import NamedTuple

import numpy as np

from bnviz.editing.typed import blank_rows, draft_values, parse
from bnviz.errors import shorten
from bnviz.model.document import Document
from bnviz.model.rows import Floats
from bnviz.views.numbers import cell, decimal

UNFILLED = "○ not filled in"


class Grid(NamedTuple):
    """`given` holds a column for each parent, `cells` a list for each row. None is empty."""

    given: list[list[str]]
    cells: list[list[str | None]]
    sums: list[str]


def grid(document: Document, name: str, rows: range) -> Grid:
    network = document.network
    node, drafts = network[name], document.drafts.get(name, {})
    table, blank = node.table.reshape(-1, len(node.states)), blank_rows(node)
    unfilled = node.unfilled.ravel()
    indices = np.unravel_index(rows, node.unfilled.shape) if node.parents else ()
    given = [
        [network[parent].states[i] for i in index]
        for parent, index in zip(node.parents, indices, strict=True)
    ]
    cells, sums = [], []
    for row in rows:
        texts = [None if blank[row] else cell(value) for value in table[row].tolist()]
        if draft := drafts.get(row):
            texts = [
                old if new is None else new or None for old, new in zip(texts, draft, strict=True)
            ]
            sums.append(_verdict(draft_values(draft, table[row], blank[row])))
        else:
            sums.append(UNFILLED if unfilled[row] else "✓ 1")
        cells.append(texts)
    return Grid(given, cells, sums)


def unreadable(document: Document, name: str) -> str:
    """What to say about the first cell of a node's drafts that is no probability, if any."""
    for draft in document.drafts.get(name, {}).values():
        for text in draft:
            if text and math.isnan(parse(text)):
                return (
                    f"{shorten(text, 24)!r} is not a probability. "
                    "Type a number such as 0.25, 25%, 1/4 or 0,25."
                )
    return ""


def _verdict(values: Floats) -> str:
    total = float(values.sum())
    return "✎ no number" if math.isnan(total) else f"✎ {decimal(total)}, draft"
