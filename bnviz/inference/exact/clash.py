"""Finding the few findings that make the evidence impossible."""

import math
from bisect import bisect_left
from collections.abc import Sequence

from bnviz.errors import ImpossibleEvidence, TooLarge
from bnviz.inference.exact.elimination import log_evidence
from bnviz.model.evidence import Evidence, describe, likelihoods
from bnviz.model.network import Network
from bnviz.wording import in_words


def check_possible(network: Network, given: Evidence | None, log_probability: float) -> None:
    """Raise ImpossibleEvidence, naming the clash, if the findings have probability 0."""
    if log_probability > -math.inf:
        return
    given = given or {}
    clash = {name: given[name] for name in _clash(network, given)}
    named = in_words([describe(name, finding) for name, finding in clash.items()], most=20)
    if len(clash) == 1:
        raise ImpossibleEvidence(f"{named} cannot be true in this network. Remove it.", clash)
    together = "both" if len(clash) == 2 else "all"
    raise ImpossibleEvidence(
        f"{named} cannot {together} be true in this network. Remove one of them.", clash
    )


def _clash(network: Network, given: Evidence) -> list[str]:
    """Impossible findings of which none can be dropped, in the order given."""
    evidence = likelihoods(network, given)

    def impossible(names: Sequence[str]) -> bool:
        try:
            return log_evidence(network, {name: evidence[name] for name in names}) == -math.inf
        except TooLarge:
            return False  # not shown to clash, so the findings left out stay suspects

    culprits: list[str] = []
    suspects = list(given)
    while suspects:
        # The shortest run of suspects that completes the clash ends in a culprit.
        needed = bisect_left(
            range(len(suspects)), True, key=lambda count: impossible(suspects[:count] + culprits)
        )
        del suspects[needed:]
        if suspects:
            culprits.insert(0, suspects.pop())
    return culprits
