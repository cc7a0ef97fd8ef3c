"""Finding whole cases that agree with the findings, for a method to start from."""

from contextlib import suppress

import numpy as np

from bnviz.errors import NoEstimate, TooLarge
from bnviz.inference.approximate.chains import Chains
from bnviz.inference.approximate.packed import Cases, PackedGraph
from bnviz.inference.exact.conflicts import check_possible
from bnviz.inference.exact.elimination import log_partition
from bnviz.inference.sampling import draw_weighted

_POOL = 128
_REPAIRS = 10, 20  # tries, and the sweeps in each


def scattered(packed: PackedGraph, random: np.random.Generator) -> Cases:
    """Typical cases, and as many in which no state is rare. Some may be impossible."""
    allowed = {name: packed.likelihood[packed.span(name)] for name in packed.names}
    cases = np.empty((len(packed), 2, _POOL), dtype=np.intp)
    for evenly in (False, True):
        drawn, _ = draw_weighted(packed.graph, _POOL, random, allowed, evenly=evenly)
        for at, states in enumerate(drawn.values()):
            cases[at, int(evenly)] = states
    return cases.reshape(len(packed), 2 * _POOL)


def possible(packed: PackedGraph, random: np.random.Generator) -> Cases:
    """Some cases of a probability above 0, the most probable first."""
    cases, chains = scattered(packed, random), None
    for _ in range(_REPAIRS[0]):
        logs = packed.log_joint(cases)
        if count := np.count_nonzero(logs > -np.inf):
            return cases[:, np.argsort(-logs, kind="stable")[:count]]
        if chains is None:
            check_not_impossible(packed)
            chains = Chains(packed, cases[:, :32], random)
        for _ in range(_REPAIRS[1]):
            chains.sweep()
        cases = chains.cases
    raise NoEstimate(
        "No case was found that agrees with all the findings, so there is nowhere to start. "
        "That does not show that they are impossible. Withdraw some, or try loopy propagation."
    )


def spread(packed: PackedGraph, cases: Cases, count: int) -> Cases:
    """So many of the cases, each with as many states as may be that the others seldom have."""
    places, uses = packed.first[:, None] + cases, np.zeros(len(packed.owner))
    chosen = []
    for _ in range(count):
        chosen.append(int((0.25**uses)[places].sum(axis=0).argmax()))
        uses[places[:, chosen[-1]]] += 1
    return cases[:, chosen]


def check_not_impossible(packed: PackedGraph) -> None:
    """Raise ImpossibleEvidence if the findings can be shown to clash."""
    with suppress(TooLarge):
        check_possible(packed.graph, packed.given, log_partition(packed.graph, packed.evidence))
