"""The constraints on a structure search: required and allowed arrows, and the limit on parents."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bnviz import limits
from bnviz.errors import DirectedCycle, InvalidQuery, unknown_name
from bnviz.graph.dag import topological_order
from bnviz.learning.options import Search
from bnviz.model.rows import Flags

# A graph is a square matrix of flags, with `graph[parent, child]` for an arrow.
Graph = Flags


@dataclass(frozen=True, eq=False)
class Constraints:
    """The constraints as matrices. The variables are numbered in alphabetical order."""

    names: Sequence[str]
    sizes: Sequence[int]
    required: Graph
    allowed: Graph
    most_parents: int

    def index(self, name: str) -> int:
        return _index(self.names, name)

    def parents(self, graph: Graph) -> dict[str, list[str]]:
        return {
            name: [self.names[p] for p in graph[:, at].nonzero()[0].tolist()]
            for at, name in enumerate(self.names)
        }

    def arrow(self, parent: int, child: int) -> str:
        return f"{self.names[parent]} → {self.names[child]}"

    def has_room(self, child: int, parents: Sequence[int]) -> bool:
        cells = math.prod(self.sizes[each] for each in (child, *parents))
        fits = cells <= limits.FAMILY_CELLS or len(parents) < 2
        return fits and len(parents) <= self.most_parents


def constraints_for(states: Mapping[str, Sequence[str]], search: Search) -> Constraints:
    names = sorted(states)
    limits.check_search(len(names))
    required, allowed = np.zeros((len(names),) * 2, np.bool_), ~np.eye(len(names), dtype=np.bool_)
    for parent, child in search.forbidden:
        allowed[_index(names, parent), _index(names, child)] = False
    tiers = np.full(len(names), np.nan)
    for tier, members in enumerate(search.tiers):
        for name in members:
            if not np.isnan(tiers[at := _index(names, name)]):
                raise InvalidQuery(f"{name} is in the tiers twice.")
            tiers[at] = tier
    allowed &= ~(tiers[:, None] > tiers)
    for parent, child in search.required:
        arrow = _index(names, parent), _index(names, child)
        if not allowed[arrow]:
            raise InvalidQuery(
                f"{parent} → {child} is required, but is forbidden or goes to an earlier tier."
            )
        required[arrow] = True
    most = len(names) if search.most_parents is None else search.most_parents
    sizes = [len(states[name]) for name in names]
    rules = Constraints(names, sizes, required, allowed & ~required.T, most)
    for name, parents in rules.parents(required).items():
        limits.check_cells(math.prod(len(states[each]) for each in (name, *parents)))
        if len(parents) > most:
            raise InvalidQuery(
                f"{name} is required to have {len(parents)} parents, above the limit of {most}."
            )
    try:
        topological_order(rules.parents(required))
    except DirectedCycle as error:
        raise InvalidQuery(f"The required arrows {' → '.join(error.cycle)} make a cycle.") from None
    return rules


def _index(names: Sequence[str], name: str) -> int:
    if name not in names:
        raise unknown_name("The data have no node", name, names)
    return names.index(name)
