"""Which numbers a belief hangs on, and the changes to one number that would give another belief.

A belief is a ratio of two straight lines in any one number (Castillo, Gutiérrez and Hadi). So two
slopes tell all about a number, unless the copies in a plate share it.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from heapq import nsmallest
from typing import NamedTuple

import numpy as np

from bnviz.errors import ImpossibleEvidence
from bnviz.inference.gradient import gradient
from bnviz.inference.queries import query
from bnviz.model.evidence import Findings, Given
from bnviz.model.gates import noisy_max
from bnviz.model.intervention import in_effect
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.model.parameter import Parameter
from bnviz.model.rows import Floats

_NOISE = 1e-11
_HALVINGS = 40

Span = Callable[[Floats], tuple[Floats, Floats]]


class Sensitivity(NamedTuple):
    """The slope of the belief in one cell of a node's table, whose number is now `value`."""

    node: str
    cell: tuple[int, ...]
    derivative: float
    value: float


class Swing(NamedTuple):
    """The `beliefs` if the parameter had each of two `values`."""

    parameter: Parameter
    values: tuple[float, float]
    beliefs: tuple[float, float]


class Change(NamedTuple):
    parameter: Parameter
    value: float


class _Rows(NamedTuple):
    """Rows of a node, with the slopes of P(state, evidence) and of P(evidence) in each cell."""

    node: str
    values: Floats
    above: Floats
    below: Floats
    gate_rows: list[tuple[int, int]] | None = None

    def parameter(self, network: Network, row: int, state: int) -> Parameter:
        if self.gate_rows:
            return Parameter(self.node, (*self.gate_rows[row], state), in_gate=True)
        index = np.unravel_index(row, network[self.node].unfilled.shape)
        return Parameter(self.node, (*map(int, index), state))


def sensitivity(
    network: Network, /, target: str, state: str, given: Given | None = None
) -> list[Sensitivity]:
    """The derivative of P(target=state | evidence) in every cell, the steepest first.

    The rest of a cell's row moves in proportion.
    """
    belief, slopes = gradient(network, target, state, given)
    found = []
    for node in network:
        rows = _rows(node.name, node.table, slopes.get(node.name, np.zeros((2, *node.table.shape))))
        derivatives = _derivatives(rows, belief).ravel().tolist()
        cells = zip(
            np.ndindex(node.table.shape), derivatives, node.table.ravel().tolist(), strict=True
        )
        found += [Sensitivity(node.name, *each) for each in cells]
    return sorted(found, key=lambda each: -abs(each.derivative))


class Tuning:
    """The same for the numbers that a modeller can edit.

    Those are a noisy gate's own, and a shared table's once. A table of only 0 and 1 is a
    definition, and is left alone.
    """

    def __init__(self, network: Network, target: str, state: str, findings: Findings) -> None:
        self.network, given = in_effect(network, findings)
        # A copy that is set by force has no part in its plate's table.
        ties = ([n for n in names if self.network[n] is network[n]] for names in network.ties)
        self._ties, network = list(filter(None, ties)), self.network
        self._asked = target, state, given
        self.belief, slopes = gradient(network, target, state, given)
        self._shared = set()
        for names in self._ties:
            if found := [slopes.pop(name) for name in names if name in slopes]:
                slopes[names[0]] = np.sum(found, axis=0)
                self._shared.add(names[0])
        self._rows = [
            _gate_rows(node, slopes[node.name])
            if node.gate
            else _rows(node.name, node.table, slopes[node.name])
            for node in network
            if node.name in slopes and (node.gate or (node.table % 1).any())
        ]

    def swings(self, span: Span, count: int) -> list[Swing]:
        """The rows in which a number, moved over its span, moves the belief most."""

        def narrowness(rows: _Rows) -> Floats:
            low, high = (self._line(rows, ends) for ends in span(rows.values))
            width = np.abs(high - low)
            return np.where(width > _NOISE, -width, np.inf)

        found = []
        for rows, at, parameter in self._best(narrowness, count):
            ends = span(rows.values)
            low, high = (float(self._line(rows, each)[at]) for each in ends)
            values = float(ends[0][at]), float(ends[1][at])
            if rows.node in self._shared:
                low, high = (self._tried(parameter, value) for value in values)
            found.append(Swing(parameter, values, (low, high)))
        return sorted(found, key=lambda each: -abs(each.beliefs[1] - each.beliefs[0]))

    def changes(self, goal: float, count: int) -> list[Change]:
        """The smallest changes to one number that give the belief `goal`, one for a row at most."""

        def needed(rows: _Rows) -> Floats:
            with np.errstate(all="ignore"):
                step = (goal - self.belief) / (rows.above - goal * rows.below)
                possible = (_derivatives(rows, self.belief) != 0) & (1 + rows.below * step > _NOISE)
                if rows.node in self._shared:
                    step, possible = (
                        (goal - self.belief) / _derivatives(rows, self.belief),
                        np.True_,
                    )
                else:
                    possible &= np.abs(rows.values + step - 0.5) <= 0.5 + _NOISE
            return np.where(possible, step, np.inf)

        found = []
        for rows, at, parameter in self._best(lambda rows: np.abs(needed(rows)), count):
            now, step = float(rows.values[at]), float(needed(rows)[at])
            value: float | None = min(max(now + step, 0), 1)
            if rows.node in self._shared:
                value = self._searched(parameter, now, float(step > 0), goal)
            if value is not None:
                found.append((abs(value - now), Change(parameter, value)))
        return [change for _, change in sorted(found)]

    def _best(
        self, cost: Callable[[_Rows], Floats], count: int
    ) -> Iterator[tuple[_Rows, tuple[int, int], Parameter]]:
        found = []
        for number, rows in enumerate(self._rows):
            costs = cost(rows).round(12)
            states = costs.argmin(axis=1)
            least = costs.min(axis=1)
            best = (
                row for row in least.argsort(kind="stable")[:count].tolist() if least[row] < np.inf
            )
            found += [(least[row], number, row, int(states[row])) for row in best]
        for _, number, row, state in nsmallest(count, found):
            yield (
                self._rows[number],
                (row, state),
                self._rows[number].parameter(self.network, row, state),
            )

    def _line(self, rows: _Rows, values: Floats) -> Floats:
        step = values - rows.values
        if rows.node in self._shared:
            return self.belief + step * _derivatives(rows, self.belief)
        total = 1 + rows.below * step
        # Where the findings would become impossible, the belief is what it tends to: unchanged.
        beliefs = np.full_like(step, self.belief)
        np.divide(self.belief + rows.above * step, total, out=beliefs, where=total > 1e-9)
        return beliefs.clip(0, 1)

    def _tried(self, parameter: Parameter, value: float) -> float:
        target, state, given = self._asked
        with suppress(ImpossibleEvidence):
            return query(parameter.set_in(self.network, value, self._ties), target, given=given)[
                state
            ]
        return self.belief

    def _searched(self, parameter: Parameter, near: float, far: float, goal: float) -> float | None:
        def reaches(value: float) -> bool:
            return (self._tried(parameter, value) - goal) * (self.belief - goal) <= 0

        far = next(filter(reaches, np.linspace(near, far, 9)[1:].tolist()), near)
        if far == near:
            return None
        for _ in range(_HALVINGS):
            middle = (near + far) / 2
            near, far = (near, middle) if reaches(middle) else (middle, far)
        return far


def _derivatives(rows: _Rows, belief: float) -> Floats:
    slopes = rows.above - belief * rows.below
    return np.where(np.abs(slopes) > _NOISE * (np.abs(rows.above) + 1e-3), slopes, 0)


def _rows(
    node: str, table: Floats, slopes: Floats, gate_rows: list[tuple[int, int]] | None = None
) -> _Rows:
    """From slopes in single cells to those with the rest of the row making way."""
    size = table.shape[-1]
    values, slopes = table.reshape(-1, size), slopes.reshape(2, -1, size)
    rest = _others(values)
    weighted = _others(values * slopes) / np.where(rest > 0, rest, 1)
    hit, miss = (slopes - np.where(rest > 0, weighted, _others(slopes) / max(size - 1, 1))) * (
        size > 1
    )
    return _Rows(node, values, hit, hit + miss, gate_rows)


def _gate_rows(node: Node, slopes: Floats) -> _Rows:
    """The table is linear in each row of the gate, so try each state for certain there."""
    assert node.gate
    used, size = node.gate.rows_in_use(), len(node.states)
    found = np.zeros((2, len(used), size))
    for at, (parent, state) in enumerate(used):
        for own, certain in enumerate(np.eye(size)):
            *causes, leak = blocks = [
                np.array(each) for each in (*node.gate.causes, [node.gate.leak])
            ]
            blocks[parent][:] = 0
            blocks[parent][state] = certain
            found[:, at, own] = (slopes * noisy_max(causes, leak[0])).reshape(2, -1).sum(axis=1)
    return _rows(node.name, np.array([node.gate.row(*each) for each in used]), found, used)


def _others(values: Floats) -> Floats:
    """The sum of the rest of the row. Subtracting a cell from the total would lose small sums."""
    sums = np.zeros_like(values)
    sums[..., 1:] += values[..., :-1].cumsum(axis=-1)
    sums[..., :-1] += values[..., :0:-1].cumsum(axis=-1)[..., ::-1]
    return sums
