"""What a contestant hands in.

A contestant is a module with a generator for each task, which yields one Turn for each input. Only
the call inside `timed` is on the clock.
"""

import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import bnviz


class Turn(NamedTuple):
    seconds: float
    answer: Any


Turns = Iterator[Turn]


def timed(work: Callable[..., Any], *arguments: Any, **options: Any) -> Turn:
    start = time.perf_counter()
    result = work(*arguments, **options)
    return Turn(time.perf_counter() - start, result)


def frequencies(network: bnviz.Network, frame: pd.DataFrame) -> dict[str, np.ndarray]:
    shares = {name: frame[name].value_counts(normalize=True) for name in network.names}
    return {n.name: shares[n.name].reindex(n.states, fill_value=0).to_numpy() for n in network}
