"""Tables that follow from a rule."""

from collections.abc import Sequence

import numpy as np

from bnviz.model.rows import Floats


def noisy_max(causes: Sequence[Floats], leak: Floats) -> Floats:
    """The child is as severe as the worst of its causes makes it. Its first state is the worst.

    Each cause has a row for each of its own states: what it would make of the child alone.

    >>> noisy_max([np.array([[0.8, 0.2], [0, 1]])], np.array([0.5, 0.5])).round(3).tolist()
    [[0.9, 0.1], [0.5, 0.5]]
    """

    def at_most(rows: Floats) -> Floats:
        return rows[..., ::-1].cumsum(axis=-1)[..., ::-1]

    table = at_most(leak)
    for cause in causes:
        table = table[..., None, :] * at_most(cause)
    return np.maximum(-np.diff(table, append=0), 0)


def deterministic(results: Sequence[int], states: int) -> Floats:
    """A row for each result, with all its probability on that state."""
    return np.asarray(np.array(results)[:, None] == np.arange(states), dtype=np.float64)
