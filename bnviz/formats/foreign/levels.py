"""The numbers that Netica, Hugin and GeNIe give a node's states, as the fields of a reading.

`edges` bound the states of a discretised number. `values` has one number for each state.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any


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


def from_values(states: Sequence[str], values: Sequence[float]) -> dict[str, Any]:
    """The fields of a reading, or none unless there is a finite number for each state."""
    if len(values) != len(states) or not all(map(math.isfinite, values)):
        return {}
    return {
        "levels": dict(zip(states, values, strict=True)),
        "values": aliases(states, [f"{value:.15g}" for value in values]),
    }


def aliases(states: Sequence[str], texts: Sequence[str]) -> dict[str, str]:
    """Further texts that data may have for the states. One that two states share names neither."""
    texts = [text.strip() for text in texts]
    unclear = {"", *states, *(text for text, times in Counter(texts).items() if times > 1)}
    return {text: state for text, state in zip(texts, states, strict=False) if text not in unclear}
