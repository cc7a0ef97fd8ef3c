"""Between a node's reading and the numbers that Netica, Hugin and GeNIe give its states.

`edges` bound the states of a discretised number. `values` has one number for each state.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from bnviz.model.reading import Reading


def rising(numbers: Sequence[float]) -> bool:
    return all(a < b for a, b in pairwise(numbers))


def spelled(numbers: Sequence[float], infinity: str) -> list[str]:
    return [repr(float(each)).removesuffix(".0").replace("inf", infinity) for each in numbers]


def from_edges(states: Sequence[str], edges: Sequence[float]) -> dict[str, Any]:
    """The fields of a reading, or none if the edges neither rise nor fall.

    An interval of one point, as in (1, 1, 5), ends at the very next float.
    """
    if edges and edges[0] > edges[-1]:
        edges, states = edges[::-1], states[::-1]
    apart = list(edges[:1])
    for before, edge in pairwise(edges):
        apart.append(math.nextafter(apart[-1], math.inf) if edge == before else edge)
    if not edges or not rising(apart):
        return {}
    ends = [end if math.isfinite(end) else None for end in (apart[0], apart[-1])]
    return {"cuts": apart[1:-1], "bins": list(states) if apart[1:-1] else [], "ends": ends}


def to_edges(reading: Reading, states: tuple[str, ...]) -> list[float]:
    """The edges in the order of the states, if those are its bins in rising or falling order."""
    lone = len(states) == 1 and not reading.cuts and reading.ends != (None, None)
    if not lone and reading.bins not in (states, states[::-1]):
        return []
    edges = reading.edges[:1]
    for before, edge in pairwise(reading.edges):
        edges.append(edges[-1] if edge == math.nextafter(before, math.inf) else edge)
    return edges if lone or reading.bins == states else edges[::-1]


def from_values(states: Sequence[str], values: Sequence[float]) -> dict[str, Any]:
    """The fields of a reading, or none unless there is a finite number for each state."""
    if len(values) != len(states) or not all(map(math.isfinite, values)):
        return {}
    return {
        "levels": dict(zip(states, values, strict=True)),
        "values": aliases(states, [f"{value:.15g}" for value in values]),
    }


def to_values(reading: Reading, states: Sequence[str]) -> list[float]:
    complete = reading.levels.keys() >= set(states)
    return [reading.levels[state] for state in states] if complete else []


def aliases(states: Sequence[str], texts: Sequence[str]) -> dict[str, str]:
    """Further texts that data may have for the states. One that two states share names neither."""
    texts = [text.strip() for text in texts]
    unclear = {"", *states, *(text for text, times in Counter(texts).items() if times > 1)}
    return {text: state for text, state in zip(texts, states, strict=False) if text not in unclear}
