"""Finding whole cases that agree with the findings, for a method to start from."""

from contextlib import suppress

import numpy as np

from bnviz.errors import NoEstimate, TooLarge
from bnviz.inference.approximate.chains import Chains
from bnviz.inference.approximate.packed import Cases, PackedNetwork
from bnviz.inference.exact.clash import check_possible
from bnviz.inference.exact.elimination import log_evidence
from bnviz.inference.sampling import draw_weighted

_POOL = 128
_REPAIRS = 10, 20  # tries, and the sweeps in each


def scattered(flat: PackedNetwork, random: np.random.Generator) -> Cases:
    """Typical cases, and as many in which no state is rare. Some may be impossible."""
    allowed = {name: flat.likelihood[flat.span(name)] for name in flat.network.names}
    cases = np.empty((len(flat), 2, _POOL), dtype=np.intp)
    for evenly in (False, True):
        drawn, _ = draw_weighted(flat.network, _POOL, random, allowed, evenly=evenly)
        for at, states in enumerate(drawn.values()):
            cases[at, int(evenly)] = states
    return cases.reshape(len(flat), 2 * _POOL)


def possible(flat: PackedNetwork, random: np.random.Generator) -> Cases:
    """Some cases of a probability above 0, the most probable first."""
    cases, chains = scattered(flat, random), None
    for _ in range(_REPAIRS[0]):
        logs = flat.log_joint(cases)
        if count := np.count_nonzero(logs > -np.inf):
            return cases[:, np.argsort(-logs, kind="stable")[:count]]
        if chains is None:
            check_not_impossible(flat)
            chains = Chains(flat, cases[:, :32], random)
        for _ in range(_REPAIRS[1]):
            chains.sweep()
        cases = chains.cases
    raise NoEstimate(
        "No case was found that agrees with all the findings, so there is nowhere to start. "
        "That does not show that they are impossible. Withdraw some, or try loopy propagation."
    )


def spread(flat: PackedNetwork, cases: Cases, count: int) -> Cases:
    """So many of the cases, each with as many states as may be that the others seldom have."""
    places, uses = flat.first[:, None] + cases, np.zeros(len(flat.owner))
    chosen = []
    for _ in range(count):
        chosen.append(int((0.25**uses)[places].sum(axis=0).argmax()))
        uses[places[:, chosen[-1]]] += 1
    return cases[:, chosen]


def check_not_impossible(flat: PackedNetwork) -> None:
    """Raise ImpossibleEvidence if the findings can be shown to clash."""
    with suppress(TooLarge):
        check_possible(flat.network, flat.given, log_evidence(flat.network, flat.evidence))
