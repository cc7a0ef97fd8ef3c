"""Why a belief is what it is: what each finding did to it, and whether the findings conflict."""

import math
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from bnviz.graph.trails import Trail, active_trail, junctions, trails
from bnviz.inference.exact.queries import log_probability, query
from bnviz.model.evidence import Given, likelihoods
from bnviz.model.factor import Factor
from bnviz.model.network import Network
from bnviz.tasks import Progress, Task

CONFLICT = math.log(2)
_TRAILS, _TRIED = 3, 60


class Impact(NamedTuple):
    """The belief `without` a finding, and with it `alone`. `trails` are active given the others.

    `surprise` is the log of how many times less probable the others make the finding.
    """

    node: str
    without: float
    alone: float
    trails: list[Trail]
    surprise: float


def impacts(network: Network, target: str, state: str, given: Given) -> Task[list[Impact]]:
    """The impact of each observation on the belief in one state of the target."""
    found: list[Impact] = []
    total = log_probability(network, given)
    for name in given:
        yield Progress("Computing the impact of each observation", len(found), len(given), found)
        own, rest = (
            {name: given[name]},
            {other: each for other, each in given.items() if other != name},
        )
        without, alone = (query(network, target, given=each)[state] for each in (rest, own))
        surprise = log_probability(network, own) + log_probability(network, rest) - total
        found = [
            *found,
            Impact(name, without, alone, _routes(network, name, target, rest), surprise),
        ]
    return found


def conflict(
    network: Network, priors: Mapping[str, Factor], given: Given, log_evidence: float
) -> float:
    """The log of how many times rarer the findings are together than apart (Jensen's measure)."""
    chances = (
        priors[name].values @ weights for name, weights in likelihoods(network, given).items()
    )
    return sum(math.log(max(float(each), math.ulp(0))) for each in chances) - log_evidence


def _routes(network: Network, start: str, end: str, given: Given) -> list[Trail]:
    """A finding that leaves several states open acts as an observed child would."""
    if start == end:
        return []
    soft = {f"\0{name}": [name] for name, finding in given.items() if not isinstance(finding, str)}
    parents = {**network.parents, **soft}
    observed = {*soft, *(name for name, finding in given.items() if isinstance(finding, str))}
    if end in observed or not (shortest := active_trail(parents, start, end, observed)):
        return []
    found = [shortest]
    for trail in islice(trails(network.parents, start, end), _TRIED):
        if (
            trail
            and trail != shortest
            and not any(j.blocks for j in junctions(parents, trail, observed))
        ):
            found.append(trail)
    return found[:_TRAILS]
