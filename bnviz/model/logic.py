"""Deterministic nodes: the logic rules OR, AND, MAX and MIN."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Literal, NamedTuple, get_args

import numpy as np

from bnviz import limits
from bnviz.errors import InvalidEdit, InvalidNetwork
from bnviz.model.rows import Flags, Floats
from bnviz.wording import in_words

Logic = Literal["or", "and", "max", "min"]
Levels = tuple[int | None, ...]

RANKED = ("max", "min")  # the rules whose states are ordered levels, and not just "no" and "yes"

# Names of the state that means "no": plain ones, then negated ones such as "non-smoker".
ABSENT = (r"no|false|absent|off|none|never|nil|negative|0", r"(no|not|non|never)[ _-].+")
# Names that mean "no" only beside these others: F is false beside T, but not beside M.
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
        if not count or len(distinct) < count or (count > 2 and self.operator not in RANKED):
            raise InvalidNetwork("A logic rule needs a different state of its node for each level.")
        allowed = {None, *range(count)}
        if not self.levels or not all(each and allowed.issuperset(each) for each in self.levels):
            raise InvalidNetwork(
                "A logic rule needs at least one parent, and for each state of a parent a level "
                f"from 0 to {count - 1}."
            )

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

    def absent(self) -> list[int | None]:
        """The absent state of each parent and then of the node, or None where it must be chosen."""

        def lowest(levels: Levels) -> int | None:
            known = [level for level in levels if level is not None]
            if len(known) < len(levels) or (min(known) and self.operator not in RANKED):
                return None
            return known.index(min(known))

        left_out = self.operator in RANKED and len(self.outcomes) < self.size
        return [*map(lowest, self.levels), None if left_out else self.outcomes[0]]


class RuleMember(NamedTuple):
    """A node in a rule or a gate, with its absent state: the one that means "no", or the lowest."""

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


def make_rule(operator: Logic, parents: Sequence[RuleMember], child: RuleMember) -> LogicRule:
    """The rule for these nodes. In OR and AND, "yes" is the child's state furthest from "no"."""
    scale = child.rising()
    if operator not in RANKED:
        del scale[1:-1]
    levels = tuple(levels_of(operator, parent, child.name, scale) for parent in parents)
    return LogicRule(operator, levels, tuple(map(child.states.index, scale)), len(child.states))


def levels_of(operator: Logic, parent: RuleMember, child: str, scale: Sequence[str]) -> Levels:
    """The level of each state of a parent. `scale` has the child's state for each level.

    OR and AND count every state but the absent one as "yes". MAX and MIN match the states by name
    where they can, and otherwise by rank.
    """
    if operator not in RANKED:
        return tuple(0 if state == parent.absent else len(scale) - 1 for state in parent.states)
    if set(parent.states) <= set(scale):
        named = tuple(map(scale.index, parent.states))
        if min(named) == scale.index(parent.absent):
            return named
    if len(parent.states) != len(scale):
        raise InvalidEdit(
            f"The {operator.upper()} rule cannot tell which states of {child} match those of "
            f"{parent.name}. Give both nodes the same state names, or the same number of states."
        )
    return tuple(map(parent.rising().index, parent.states))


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


def absent_role(operator: str) -> str:
    """What messages call the absent state in a rule or gate."""
    return "lowest state" if operator in RANKED else "“no” state"
