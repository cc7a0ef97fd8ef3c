"""Edits that fill many rows of a table at once, set one parameter, or reorder the parents."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from bnviz.document.drafts import TOLERANCE, with_rows
from bnviz.editing.edit import DocumentBuilder, Edit, NodeEdit
from bnviz.editing.editable_table import EditableTable
from bnviz.errors import InvalidEdit
from bnviz.model.node import Node
from bnviz.model.numerals import parse, split
from bnviz.model.parameter import Parameter
from bnviz.model.rows import Floats, certain
from bnviz.wording import counted, shorten


class FillRows(NodeEdit):
    """Put the numbers in `text` into every row in which the parents have the `given` states.

    The last number may be left out. It is then 1 minus the sum of the others.
    """

    given: Mapping[str, str]
    text: str

    def make_for(self, change: DocumentBuilder, node: Node) -> None:
        texts = split(self.text)
        if len(node.states) - len(texts) not in (0, 1) or not texts:
            raise InvalidEdit(
                f"{node.name} has {counted(len(node.states), 'state')}. Type a probability for "
                "each, with spaces between them. You may leave out the last one."
            )
        rows = change.network.rows_where(node.name, self.given)
        _fill(change, node, rows, complete_row([*map(read_probability, texts)], len(node.states)))
        change.notices.append(f"Filled {counted(len(rows), 'row')} of {node.name}.")


class PickOutcome(NodeEdit):
    """Make one state certain in the rows where some parents have these states."""

    given: Mapping[str, str]
    state: str

    def make_for(self, change: DocumentBuilder, node: Node) -> None:
        row = certain(len(node.states), node.index(self.state))
        _fill(change, node, change.network.rows_where(node.name, self.given), row)


class SetParameter(Edit):
    """Change one probability. The others in its row are rescaled to sum to 1."""

    parameter: Parameter
    value: float

    def make(self, change: DocumentBuilder) -> None:
        node = change.network[self.parameter.node]
        if not self.parameter.fits(node) or not 0 <= self.value <= 1 or len(node.states) < 2:
            raise InvalidEdit(f"{node.name} has no such parameter.")
        change.nodes[node.name] = self.parameter.set(node, self.value)


class MoveParent(NodeEdit):
    """Move a parent one column to the left in the table. No probability changes."""

    parent: str

    def make_for(self, change: DocumentBuilder, node: Node) -> None:
        if self.parent in node.parents[1:]:
            parents, at = list(node.parents), node.parents.index(self.parent)
            parents.insert(at - 1, parents.pop(at))
            rows = EditableTable.of(change, node).map(lambda a: a.swapaxes(at - 1, at))
            rows.store(change, parents=parents)


def read_probability(text: str) -> float:
    """The probability that the user typed, or an error that says how to type one."""
    if math.isnan(value := parse(text)) or value > 1:
        raise InvalidEdit(f"{shorten(text, 24)!r} is not a probability. Type 0.25, 25% or 1/4.")
    return value


def complete_row(probabilities: Sequence[float], size: int) -> Floats:
    """A distribution over `size` states. If the last probability is left out, it is the rest."""
    rest = round(1 - math.fsum(probabilities), 15)
    if rest < -TOLERANCE or (len(probabilities) == size and rest > TOLERANCE):
        raise InvalidEdit(f"These numbers sum to {1 - rest:.6g}. A row must sum to 1.")
    return np.array([*probabilities, max(rest, 0)][:size])


def _fill(change: DocumentBuilder, node: Node, rows: Sequence[int], values: Floats) -> None:
    change.nodes[node.name] = with_rows(node, dict.fromkeys(rows, values))
    for row in rows:
        change.drafts.get(node.name, {}).pop(row, None)
