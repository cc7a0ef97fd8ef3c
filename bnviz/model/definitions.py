"""The definition of a node: how its distribution depends on its parents.

`Definition` is a closed union. Code that needs the kind uses a `match` that ends in
`assert_never`, so that mypy lists every place where a new kind needs a case.
"""

from dataclasses import dataclass
from typing import assert_never

import numpy as np

from bnviz.model.gates import NoisyMax
from bnviz.model.logic import LogicRule
from bnviz.model.rows import Floats


@dataclass(frozen=True, slots=True, eq=False)
class FullTable:
    """A conditional probability table (CPT) in which every number is given."""

    values: Floats

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FullTable) and (
            self.values is other.values or np.array_equal(self.values, other.values)
        )

    def __hash__(self) -> int:
        return hash(self.values.shape)


CompactDefinition = NoisyMax | LogicRule  # those from which the table is computed
Definition = FullTable | CompactDefinition


def table_of(definition: Definition) -> Floats:
    """The CPT that a definition gives, with the axes `(*parents, node)`."""
    match definition:
        case FullTable(values):
            return values
        case NoisyMax() | LogicRule():
            return definition.table()
        case _:
            assert_never(definition)


def gives(definition: Definition, table: Floats) -> bool:
    """Whether a definition gives this table, apart from rounding."""
    own = table_of(definition)
    return own.shape == table.shape and np.allclose(own, table, rtol=1e-9, atol=0)


def kind_name(definition: Definition) -> str:
    """What messages call this kind of definition."""
    match definition:
        case FullTable():
            return "table"
        case NoisyMax():
            return "noisy gate"
        case LogicRule():
            return "logic rule"
        case _:
            assert_never(definition)


def free_rows(definition: Definition) -> int:
    """How many rows of probabilities the modeller must give."""
    match definition:
        case FullTable(values):
            return values.size // int(values.shape[-1])
        case NoisyMax():
            return len(definition.rows_in_use())
        case LogicRule():
            return 0
        case _:
            assert_never(definition)
