"""One probability in a table or a noisy gate, and how to change it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bnviz.model.node import Node
from bnviz.model.rows import Floats


class Parameter(NamedTuple):
    """The place of one probability. `cell` is its index in the node's table.

    If `in_gate` is true, `cell` is (parent, its state, the node's state) in the node's noisy gate.
    """

    node: str
    cell: tuple[int, ...]
    in_gate: bool = False

    def fits(self, node: Node) -> bool:
        if self.in_gate:
            rows = node.gate.rows_in_use() if node.gate else []
            return self.cell[:-1] in rows and 0 <= self.cell[-1] < len(node.states)
        shape = node.table.shape
        return len(self.cell) == len(shape) and all(map(lambda i, n: 0 <= i < n, self.cell, shape))

    def row(self, node: Node) -> Floats:
        if self.in_gate and node.gate:
            return np.array(node.gate.row(*self.cell[:2]))
        row: Floats = node.table[self.cell[:-1]]
        return row

    def set(self, node: Node, value: float) -> Node:
        """The node with this value, by proportional co-variation.

        The rest of the row is rescaled to sum to 1. If it is all 0, it gets equal probabilities.
        """
        row, at = self.row(node).copy(), self.cell[-1]
        row[at] = 0
        if not row.any():
            row += np.arange(len(row)) != at
        row *= (1 - value) / row.sum()
        row[at] = value
        if self.in_gate and node.gate:
            cause = self.cell[0], self.cell[1]
            left = node.gate.unfilled(node.unfilled) - {cause}
            return node.with_gate(node.gate.with_row(*cause, row), left)
        table, unfilled = node.table.copy(), node.unfilled.copy()
        table[self.cell[:-1]], unfilled[self.cell[:-1]] = row, False
        return replace(node, table=table, unfilled=unfilled)
