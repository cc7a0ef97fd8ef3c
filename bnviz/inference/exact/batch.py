"""Exact inference for many rows of data at once. The row is one more variable of the plan.

A variable that every row of a batch has observed is no variable of its plan: each row looks up its
own slice of the tables. So the cost depends on the blanks, and not on the whole network.
"""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bnviz import memory_quota
from bnviz.errors import TooLarge
from bnviz.inference.compile import Model, compile_model
from bnviz.inference.factor_graph import FactorGraph
from bnviz.inference.planning.clique_tree import EliminationTree
from bnviz.inference.planning.orders import Elimination, total_cells, triangulate
from bnviz.inference.planning.plan import Plan, Scope, Source, Step
from bnviz.inference.planning.propagation import plan_beliefs
from bnviz.inference.runner import Run, Runner
from bnviz.inference.support import IntArray
from bnviz.model.rows import Floats
from bnviz.potentials.tables import TABLES, Potential
from bnviz.tasks import Task

CodedColumns = Mapping[str, NDArray[np.signedinteger[Any]]]
Tables = Mapping[str, Floats]

_ROW = ""  # no node can have this name
_MOST_ROWS = 1024
_MOST_CELLS = 2_000_000
_PLANNED_NODES = 40_000  # in all the plans that are kept for the next run
_NODE_BYTES = 2_500  # in a plan


class Posteriors(NamedTuple):
    """The posteriors of one factor's cells, for one batch of rows.

    `cells` has positions in the flat table. Both arrays have a column for each row of the batch.
    """

    cells: IntArray
    probabilities: Floats


class _BatchPlan:
    """The plan for a batch of `rows` rows, in which the variables of `order` may be blank.

    With `by_row`, no result is summed over the rows.
    """

    def __init__(
        self,
        graph: FactorGraph,
        order: list[Elimination],
        rows: int,
        target: str | None,
        by_row: bool,
    ) -> None:
        sizes = {each.variable: len(graph[each.variable].states) for each in order}
        self.plan = plan = Plan(sizes | {_ROW: rows})
        self.unseen: dict[str, Scope] = {}
        self.tables: dict[str, Source] = {}
        for name, factor in graph.factors.items():
            self.unseen[name] = unseen = plan.arrange(v for v in factor.variables if v in sizes)
            if unseen:
                sliced = len(unseen) < len(factor.variables)
                self.tables[name] = plan.source(name, (*unseen, _ROW) if sliced else unseen)
        self.evidence = {name: plan.source(name, [name, _ROW], is_evidence=True) for name in sizes}
        self.weights = plan.source(_ROW, [_ROW])

        tree = EliminationTree(order)
        potentials: list[list[Source]] = [[] for _ in tree.cliques]
        for source in (*self.tables.values(), *self.evidence.values()):
            potentials[tree.home(set(source.variables) - {_ROW})].append(source)
        tree.cliques = [clique | {_ROW} for clique in tree.cliques]

        def weighted(root: Step) -> Step:
            """Scale each row to its weight, so that every belief is a weighted posterior."""
            self.total = plan.step([root], keep=[_ROW])
            return plan.step([root, plan.step([self.weights], divisor=self.total)])

        beliefs = plan_beliefs(plan, tree, potentials, weighted)
        asked = self.tables if target is None else {target: self.evidence[target]}
        self.results: dict[str, Step] = {}
        for name, source in asked.items():
            sums = beliefs[tree.home(set(source.variables) - {_ROW})]
            if _ROW not in source.variables and not by_row:
                # One sum over the rows serves all the tables of a clique.
                if _ROW in sums[-1].variables:
                    sums.append(plan.step([sums[0]], eliminate=[_ROW]))
                self.results[name] = plan.step([sums[-1]], keep=source.variables)
            else:
                self.results[name] = plan.step([sums[0]], keep={*source.variables, _ROW})


class Batches:
    """Exact inference on the rows of `codes`, grouped by their blanks.

    Every variable needs a column, which has the number of each row's state, or a negative number
    for a blank. With a `target`, the result is its posterior in each row. Otherwise it is each
    factor's expected counts. An impossible row has the log-probability -inf, and adds nothing to
    either.
    """

    def __init__(self, network: Model, codes: CodedColumns, target: str | None = None) -> None:
        self._graph = graph = compile_model(network)
        self._codes, self._target = codes, target
        self._count = len(next(iter(codes.values())))
        self._most_plans = max(_PLANNED_NODES // len(graph.factors), 1)
        self._plans: dict[tuple[Scope, int, bool], _BatchPlan] = {}
        self._split_up: dict[int, list[tuple[IntArray, Scope]]] = {}
        self._order = lru_cache(self._most_plans)(partial(_triangulate, graph))
        planned = min(self._most_plans, self._count) * len(graph.factors)
        memory_quota.reserve(self, _NODE_BYTES * planned if self._count > _MOST_ROWS else 0)
        patterns = [column < 0 for column in codes.values() if column.min(initial=0) < 0]
        self._sorted = np.lexsort(patterns) if patterns else np.arange(self._count)

    def run(self, tables: Tables, weights: Floats) -> Task[tuple[Floats, dict[str, Floats]]]:
        """Each row's log of Z · P(row), and the results. `tables` replace the factors' own."""
        logs = np.zeros(self._count)
        if self._target is None:
            results = {name: np.zeros(tables[name].shape) for name in self._graph.factors}
        else:
            results = {self._target: np.zeros((self._count, len(self._graph[self._target].states)))}
        for number, (rows, blank) in enumerate(self._batches()):
            if number:
                yield None
            batch = self._batch_plan(blank, len(rows), by_row=False)
            logs[rows] = self._add(rows, batch, tables, weights[rows], results)
        return logs, results

    def posteriors(self, tables: Tables) -> Iterator[tuple[IntArray, dict[str, Posteriors]]]:
        """For each batch, its rows and their posteriors over each node's family."""
        for rows, blank in self._batches():
            batch, ones = self._batch_plan(blank, len(rows), by_row=True), np.ones(len(rows))
            run, places, _ = self._start(rows, batch, tables, ones)
            families = {}
            for name, place in places.items():
                found = run[batch.results[name]].unscaled() if name in batch.results else ones
                found = found.reshape(-1, len(rows))
                cells = np.broadcast_to(place.reshape(len(found), -1), found.shape)
                families[name] = Posteriors(cells, found)
            yield rows, families

    def _batches(self) -> Iterator[tuple[IntArray, Scope]]:
        """The rows of each batch, and the variables that are blank in some of them."""
        for start in range(0, self._count, _MOST_ROWS):
            if start in self._split_up:
                yield from self._split_up[start]
                continue
            batches = []
            for batch in self._split(self._sorted[start : start + _MOST_ROWS]):
                batches.append(batch)
                yield batch
            self._split_up[start] = batches

    def _split(self, rows: IntArray) -> Iterator[tuple[IntArray, Scope]]:
        """Halve the rows until each batch fits in memory. Fewer rows also have fewer blanks."""
        blank = tuple(name for name, column in self._codes.items() if column[rows].min() < 0)
        try:
            fits = len(rows) == 1 or total_cells(self._order(blank)) * len(rows) <= _MOST_CELLS
        except TooLarge:
            fits = False
        if fits:
            yield rows, blank
        else:
            for half in np.array_split(rows, 2):
                yield from self._split(half)

    def _batch_plan(self, blank: Scope, rows: int, by_row: bool) -> _BatchPlan:
        """The plan for a batch. The first few are cached, and any others are made for each run."""
        key = blank, rows, by_row
        batch = self._plans.get(key) or _BatchPlan(
            self._graph, self._order(blank), rows, self._target, by_row
        )
        if len(self._plans) < self._most_plans:
            self._plans[key] = batch
        return batch

    def _start(
        self, rows: IntArray, batch: _BatchPlan, tables: Tables, weights: Floats
    ) -> tuple[Run[Potential], dict[str, IntArray], Floats]:
        """The run, the cells that it reads in each table, and each row's log-probability."""
        codes = {name: column[rows] for name, column in self._codes.items()}
        logs, inputs = np.zeros(len(rows)), {batch.weights: Potential(weights)}
        places: dict[str, IntArray] = {}
        for name, factor in self._graph.factors.items():
            table = tables[name]
            places[name] = place = _places(factor.variables, table.shape, batch.unseen[name], codes)
            if name in batch.tables:
                inputs[batch.tables[name]] = Potential(table.take(place))
            else:
                with np.errstate(divide="ignore"):
                    logs += np.log(table.take(place))
        for name, source in batch.evidence.items():
            if (column := codes[name]).max() >= 0:
                states = np.arange(batch.plan.sizes[name])[:, None]
                inputs[source] = Potential(((column == states) | (column < 0)).astype(np.float64))
        run = Runner(batch.plan, TABLES).start(inputs)
        return run, places, logs + run[batch.total].logs().ravel()

    def _add(
        self,
        rows: IntArray,
        batch: _BatchPlan,
        tables: Tables,
        weights: Floats,
        results: dict[str, Floats],
    ) -> Floats:
        """Add one batch to the results, and return its rows' log-probabilities."""
        run, places, logs = self._start(rows, batch, tables, weights)
        if self._target is not None:
            found = run[batch.results[self._target]].unscaled().reshape(-1, len(rows))
            results[self._target][rows] = (found * (logs > -np.inf)).T
            return logs
        for name, place in places.items():
            found = run[batch.results[name]].unscaled() if name in batch.results else weights
            np.add.at(results[name].ravel(), place.ravel(), found.ravel())
        return logs


def _triangulate(graph: FactorGraph, blank: Scope) -> list[Elimination]:
    sizes = {name: len(graph[name].states) for name in blank}
    scopes = [[v for v in factor.variables if v in sizes] for factor in graph.factors.values()]
    return triangulate(scopes, sizes, "weighted-min-fill")


def _places(family: Scope, sizes: tuple[int, ...], unseen: Scope, codes: CodedColumns) -> IntArray:
    """Where the cells lie in a flat table: an axis for each unseen variable, then one for rows."""
    strides = {name: math.prod(sizes[axis + 1 :]) for axis, name in enumerate(family)}
    places = np.zeros((), dtype=np.intp)
    for name in unseen:
        places = np.add.outer(places, strides[name] * np.arange(sizes[family.index(name)]))
    if seen := [name for name in family if name not in unseen]:
        offsets = sum(strides[name] * codes[name].astype(np.intp) for name in seen)
        places = np.add.outer(places, offsets)
    return places
