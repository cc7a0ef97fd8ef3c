"""The rules or, and, max and min, and which state counts as "no" in them."""

import re
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bnviz.errors import InvalidEdit
from bnviz.wording import in_words

Logic = Literal["or", "and", "max", "min"]

# Names of the state that means "no", the surest first.
ABSENT = (r"no|false|absent|off|none|never|nil|negative|0", r"(no|not|non|never)[ _-].+")
# Names that mean it only in this company: F is false beside T, but not beside M.
_ABSENT_AMONG = {"n": {"y"}, "f": {"t"}, "low": {"medium", "moderate", "high"}}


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
