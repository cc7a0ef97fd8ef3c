"""Deterministic nodes: the logic rules OR, AND, MAX and MIN."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from bnviz import limits
from bnviz.errors import InvalidEdit, InvalidNetwork
from bnviz.model.rows import Flags, Floats
from bnviz.wording import in_words

Logic = Literal["or", "and", "max", "min"]
Levels = tuple[int | None, ...]

# Names of the state that means "no", the surest first.
ABSENT = (r"no|false|absent|off|none|never|nil|negative|0", r"(no|not|non|never)[ _-].+")
# Names that mean it only in this company: F is false beside T, but not beside M.
_ABSENT_AMONG = {"n": {"y"}, "f": {"t"}, "low": {"medium", "moderate", "high"}}


@dataclass(frozen=True)
class LogicRule:
    """A node that takes the highest (or, max) or the lowest (and, min) level among its parents.

    `levels` has, for each parent, the level of each of its states. Level 0 means "no", and OR and
    AND have only one more. A state whose level is None has no effect until the user chooses one.
    `outcomes` has the node's own state for each level, and `size` is its number of states.

    >>> LogicRule("and", levels=((1, 0), (1, 0)), outcomes=(1, 0), size=2).table()[..., 0].tolist()
    [[1.0, 0.0], [0.0, 0.0]]
    """

    operator: Logic
    levels: tuple[Levels, ...]
    outcomes: tuple[int, ...]
    size: int

    def __post_init__(self) -> None:
        if self.operator not in get_args(Logic):
            raise InvalidNetwork(f"A logic rule must be {in_words(get_args(Logic), 'or')}.")
        count, distinct = len(self.outcomes), {at for at in self.outcomes if 0 <= at < self.size}
        if not count or len(distinct) < count or (count > 2 and not self.ranked):
            raise InvalidNetwork("A logic rule needs a different state of its node for each level.")
        allowed = {None, *range(count)}
        if not self.levels or not all(each and allowed.issuperset(each) for each in self.levels):
            raise InvalidNetwork(
                "A logic rule needs at least one parent, and for each state of a parent a level "
                f"from 0 to {count - 1}."
            )

    @property
    def ranked(self) -> bool:
        """Whether the states are ordered levels, and not just "no" and "yes"."""
        return self.operator in ("max", "min")

    @property
    def shape(self) -> tuple[int, ...]:
        return (*map(len, self.levels), self.size)

    def table(self) -> Floats:
        limits.check_cells(math.prod(self.shape))
        highest = self.operator in ("or", "max")
        neutral = 0 if highest else len(self.outcomes) - 1
        levels = (np.array([neutral if n is None else n for n in each]) for each in self.levels)
        result = reduce((np.maximum if highest else np.minimum).outer, levels)
        return np.asarray(np.take(self.outcomes, result)[..., None] == np.arange(self.size), float)

    def marks(self) -> Flags:
        """The rows of the table in which some parent's state has no level yet."""
        unknown = (np.array([level is None for level in each]) for each in self.levels)
        return reduce(np.logical_or.outer, unknown)


class Input(NamedTuple):
    """A node in a rule or a gate, with the state that counts as "no", or as the lowest."""

    name: str
    states: Sequence[str]
    absent: str

    def rising(self) -> list[str]:
        """The states from the absent one upward, in their listed order or its reverse."""
        if self.absent not in (self.states[0], self.states[-1]):
            raise InvalidEdit(
                f"The states of {self.name} are {in_words(self.states)}, so their order from "
                f"{self.absent} upward is not clear. Put them in order on its States tab."
            )
        return list(self.states if self.absent == self.states[0] else reversed(self.states))


def named_absent(states: Sequence[str]) -> str | None:
    """The state that means "no", if the names leave no doubt.

    >>> named_absent(["True", "False"]), named_absent(["working", "broken"])
    ('False', None)
    """
    names = {state: state.strip().casefold() for state in states}
    plain = [state for state, name in names.items() if re.fullmatch(ABSENT[0], name)]
    negated = [
        state
        for state, name in names.items()
        if re.fullmatch(ABSENT[1], name)
        and re.split("[ _-]", name, maxsplit=1)[1] in names.values()
    ]
    if found := plain or negated:
        return found[0] if len(found) == 1 else None
    for state, name in names.items():
        if set(names.values()) - {name} <= _ABSENT_AMONG.get(name, set()):
            return state
    return None


def as_input(name: str, states: Sequence[str], chosen: Mapping[str, str]) -> Input | None:
    """None if the user must still choose the absent state."""
    absent = chosen[name] if chosen.get(name) in states else named_absent(states)
    return None if absent is None else Input(name, states, absent)


def outcomes(rule: Logic, parents: Sequence[Input], child: Input) -> NDArray[np.intp]:
    """For each combination of the parents' states, the number of the child's state.

    The child takes the highest or the lowest of its parents' levels. For "or" and "and", any state
    that is not absent counts as the child's highest.
    """
    scale = child.rising()

    def levels(parent: Input) -> list[int]:
        if rule in ("or", "and"):
            return [0 if state == parent.absent else len(scale) - 1 for state in parent.states]
        if set(parent.states) <= set(scale):
            named = [scale.index(state) for state in parent.states]
            if min(named) == scale.index(parent.absent):
                return named
        if len(parent.states) != len(scale):
            raise InvalidEdit(
                f"The {rule} rule cannot tell which states of {child.name} go with those of "
                f"{parent.name}. Give them the same names, or as many states each."
            )
        return list(map(parent.rising().index, parent.states))

    combine = np.maximum if rule in ("or", "max") else np.minimum
    result = reduce(combine.outer, (np.array(levels(parent)) for parent in parents))
    return np.asarray(np.array([child.states.index(state) for state in scale])[result])
