"""The state that a value stands for, such as the interval that holds a measurement."""

import math
from bisect import bisect_right
from numbers import Real

import numpy as np

from bnviz.errors import InvalidQuery, unknown_name
from bnviz.model.variables import Variables

_TRUTHS = {True: ("true", "yes"), False: ("false", "no")}


def state_for(network: Variables, name: str, value: object) -> str:
    """The state that a value means: the state of that name, or else what its `Reading` gives.

    A number never means a state's position.

    >>> from bnviz import Network, Node, Reading
    >>> age = Node("Age", ["young", "old"], table=[0.5, 0.5])
    >>> network = Network([age], readings={"Age": Reading("Age", cuts=(40,), bins=age.states)})
    >>> state_for(network, "Age", 70), state_for(network, "Age", "39.5")
    ('old', 'young')
    """
    node, reading = network[name], network.readings.get(name)
    if isinstance(value, str) and value in node.states:
        return value
    spellings = {**(reading.values if reading else {}), **{state: state for state in node.states}}
    if isinstance(value, str) and value in spellings:
        return spellings[value]
    number, found = _number(value), set[str]()
    if isinstance(value, bool | np.bool_):
        found = {state for text, state in spellings.items() if text.lower() in _TRUTHS[bool(value)]}
    elif reading and reading.cuts and math.isfinite(number):
        if number in map(_number, reading.missing):
            raise InvalidQuery(f"For {name}, {value} is a code for a missing value. Leave it out.")
        if mapped := {s for text, s in reading.values.items() if _number(text) == number}:
            found = mapped
        else:
            low, *_, high = reading.edges
            if not low <= number <= high or not reading.bins[bisect_right(reading.cuts, number)]:
                raise InvalidQuery(f"No interval of {name} holds {value}.")
            return reading.bins[bisect_right(reading.cuts, number)]
    if not found and not isinstance(value, str):
        found = {state for text, state in spellings.items() if _number(text) == number}
    if len(found) != 1:
        raise unknown_name(f"{name} has no state", value, node.states)
    return found.pop()


def _number(value: object) -> float:
    try:
        return float(value) if isinstance(value, str | Real | np.bool_) else math.nan
    except (ValueError, OverflowError):
        return math.nan
