"""Edits that fill many rows at once: alike, by a rule, or from a noisy gate's few numbers."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from bnviz.document.drafts import TOLERANCE, with_rows
from bnviz.editing.edit import DocumentBuilder, Edit
from bnviz.editing.editable_table import EditableTable
from bnviz.editing.states import MoveState
from bnviz.errors import InvalidEdit
from bnviz.model import gates, logic
from bnviz.model.evidence import describe
from bnviz.model.gates import NoisyMax
from bnviz.model.logic import Logic
from bnviz.model.node import Node
from bnviz.model.numerals import parse, split
from bnviz.model.parameter import Parameter
from bnviz.model.rows import Floats
from bnviz.wording import counted, in_words, shorten


@dataclass(frozen=True)
class FillRows(Edit):
    """Give these numbers to every row in which some parents have these states.

    The last number may be left out, and is then what the others leave.
    """

    node: str
    given: Mapping[str, str]
    text: str

    def make(self, change: DocumentBuilder) -> None:
        node, texts = change.network[self.node], split(self.text)
        if len(node.states) - len(texts) not in (0, 1) or not texts:
            raise InvalidEdit(
                f"{node.name} has {counted(len(node.states), 'state')}. Type a probability for "
                "each, "
                "with spaces between them. The last may be left out."
            )
        rows = change.network.rows_where(node.name, self.given)
        _fill(
            change,
            node,
            dict.fromkeys(rows, _distribution(list(map(_probability, texts)), len(node.states))),
        )
        change.notices.append(f"Filled {counted(len(rows), 'row')} of {node.name}.")


@dataclass(frozen=True)
class PickOutcome(Edit):
    """Make one state certain in the rows where some parents have these states."""

    node: str
    given: Mapping[str, str]
    state: str

    def make(self, change: DocumentBuilder) -> None:
        node = change.network[self.node]
        row = gates.deterministic(node.index(self.state), len(node.states))
        _fill(change, node, dict.fromkeys(change.network.rows_where(node.name, self.given), row))


@dataclass(frozen=True)
class UseLogic(Edit):
    """Fill a table by a rule. `absent` has, by node, the state that counts as "no"."""

    node: str
    rule: Logic
    absent: Mapping[str, str] = field(default_factory=dict)

    def make(self, change: DocumentBuilder) -> None:
        node = change.network[self.node]
        if not node.parents:
            raise InvalidEdit(f"A rule needs inputs. Draw some arrows into {node.name} first.")
        *parents, child = _inputs(change, node, self.absent)
        table = gates.deterministic(logic.outcomes(self.rule, parents, child), len(node.states))
        _fill(change, node, dict(enumerate(table.reshape(-1, len(node.states)))))


@dataclass(frozen=True)
class SetParameter(Edit):
    """Change one number. The rest of its row keeps its proportions."""

    parameter: Parameter
    value: float

    def make(self, change: DocumentBuilder) -> None:
        node = change.network[self.parameter.node]
        if not self.parameter.fits(node) or not 0 <= self.value <= 1 or len(node.states) < 2:
            raise InvalidEdit(f"{node.name} has no such number.")
        change.nodes[node.name] = self.parameter.set(node, self.value)


@dataclass(frozen=True)
class MoveParent(Edit):
    """Put a parent one place earlier. No probability changes."""

    node: str
    parent: str

    def make(self, change: DocumentBuilder) -> None:
        node = change.network[self.node]
        if self.parent in node.parents[1:]:
            parents, at = list(node.parents), node.parents.index(self.parent)
            parents.insert(at - 1, parents.pop(at))
            EditableTable.of(change, node).rows(lambda a: a.swapaxes(at - 1, at)).store(
                change, parents=parents
            )


@dataclass(frozen=True)
class UseGate(Edit):
    """Make a node a noisy gate, as near to its table as a gate can be.

    `absent` has, by node, the state that counts as "no". In it a parent does nothing.
    """

    node: str
    absent: Mapping[str, str] = field(default_factory=dict)

    def make(self, change: DocumentBuilder) -> None:
        node = change.network[self.node]
        if node.name in change.drafts or len(node.states) < 2:
            raise InvalidEdit(
                f"A noisy gate needs {node.name} to have two states and no draft rows."
            )
        *parents, child = _inputs(change, node, self.absent)
        if (order := child.rising()[::-1]) != list(node.states):
            for to, state in enumerate(order):
                change.follow(MoveState(node.name, state, to))
            change.notices.append(
                f"The states of {node.name} now run from {order[0]} to {order[-1]}."
            )
            node = change.nodes[node.name]
        gate = _nearest_gate(node, [parent.states.index(parent.absent) for parent in parents])
        change.nodes[node.name] = gated = node.gated(gate, gate.unfilled(node.unfilled))
        if not node.unfilled.all() and (most := np.abs(gated.table - node.table).max()) > TOLERANCE:
            idle = [describe(parent.name, parent.absent) for parent in parents]
            change.notices.append(
                f"The gate takes {in_words(idle)} to do nothing, and was worked out from the rows "
                "with one cause at most. Other rows of "
                f"{node.name} changed by up to {most:.2g}. Ctrl+Z undoes that."
            )


@dataclass(frozen=True)
class TypeGate(Edit):
    """The chances that a parent's state alone, or the leak, brings the node to its states.

    Each of the `cells` is (the gate's row, state, text). A row is checked once all are in.
    """

    node: str
    cells: Sequence[tuple[tuple[int, int], str, str]]

    def make(self, change: DocumentBuilder) -> None:
        node = change.network[self.node]
        gate, rows = node.gate, dict[tuple[int, int], list[float]]()
        if not gate:
            raise InvalidEdit(f"{node.name} is no noisy gate.")
        in_use = set(gate.rows_in_use())
        for row, state, text in self.cells:
            if row not in in_use or state == node.states[-1]:
                raise InvalidEdit(f"{node.name} has no such number.")
            rows.setdefault(row, list(gate.row(*row)[:-1]))[node.index(state)] = _probability(text)
        unfilled = gate.unfilled(node.unfilled) - rows.keys()
        for row, shares in rows.items():
            gate = gate.with_row(*row, _distribution(shares, len(node.states)))
        change.nodes[node.name] = node.gated(gate, unfilled)


@dataclass(frozen=True)
class SwitchOff(Edit):
    """Choose the state in which a parent of a noisy gate does nothing. The two rows swap."""

    node: str
    parent: str
    state: str

    def make(self, change: DocumentBuilder) -> None:
        node = change.network[self.node]
        if not (gate := node.gate) or self.parent not in node.parents:
            raise InvalidEdit(f"{self.parent} is no cause in a noisy gate of {node.name}.")
        at, off = node.parents.index(self.parent), list(gate.off)
        old, off[at] = off[at], change.network[self.parent].index(self.state)
        unfilled = [
            (at, old) if each == (at, off[at]) else each for each in gate.unfilled(node.unfilled)
        ]
        swapped = gate.with_row(at, old, np.array(gate.row(at, off[at]))).with_row(
            at, off[at], np.array(gate.row(at, old))
        )
        change.nodes[node.name] = node.gated(replace(swapped, off=tuple(off)), unfilled)


def _inputs(change: DocumentBuilder, node: Node, absent: Mapping[str, str]) -> list[logic.Input]:
    """The parents and then the node. A choice for one copy in a plate holds for the others."""
    network, inputs = change.network, []
    stems = {network.copies[name].stem: absent[name] for name in absent if name in network.copies}
    chosen = {n: stems[copy.stem] for n, copy in network.copies.items() if copy.stem in stems}
    for name, state in absent.items():
        network[name].index(state)
    for name in node.family:
        states = network[name].states
        if not (found := logic.as_input(name, states, chosen | dict(absent))):
            raise InvalidEdit(
                f"Which state of {name} counts as no: {in_words(states, 'or')}? Choose it first."
            )
        inputs.append(found)
    return inputs


def _probability(text: str) -> float:
    if math.isnan(value := parse(text)) or value > 1:
        raise InvalidEdit(f"{shorten(text, 24)!r} is not a probability. Type 0.25, 25% or 1/4.")
    return value


def _distribution(shares: Sequence[float], size: int) -> Floats:
    rest = round(1 - math.fsum(shares), 15)
    if rest < -TOLERANCE or (len(shares) == size and rest > TOLERANCE):
        raise InvalidEdit(f"These numbers come to {1 - rest:.6g}, and a row must sum to 1.")
    return np.array([*shares, max(rest, 0)][:size])


def _fill(change: DocumentBuilder, node: Node, rows: Mapping[int, Floats]) -> None:
    change.nodes[node.name] = with_rows(node, dict(rows))
    change.drafts[node.name] = {
        r: d for r, d in change.drafts.get(node.name, {}).items() if r not in rows
    }


def _nearest_gate(node: Node, off: Sequence[int]) -> NoisyMax:
    """Each cause is what its row has beyond the leak. A row that is not filled in has nothing."""
    nothing = np.eye(len(node.states))[-1]

    def no_worse(row: Sequence[int]) -> Floats:
        shares: Floats = nothing if node.unfilled[tuple(row)] else node.table[tuple(row)]
        return shares[::-1].cumsum()[::-1]

    def cause(at: int, state: int) -> Floats:
        both, leak = no_worse([*off[:at], state, *off[at + 1 :]]), no_worse(off)
        alone = np.minimum.accumulate(
            np.divide(both, leak, out=np.ones_like(leak), where=leak > 0).clip(max=1)
        )
        shares: Floats = np.abs(np.diff(alone, append=0)).round(12)
        return shares

    causes = [
        [cause(at, state) for state in range(size)] for at, size in enumerate(node.unfilled.shape)
    ]
    return NoisyMax.of(
        causes, nothing if node.unfilled[tuple(off)] else node.table[tuple(off)], off
    )
