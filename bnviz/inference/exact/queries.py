"""One-off questions about a network."""

from collections.abc import Iterable, Sequence

from bnviz.errors import InvalidQuery
from bnviz.graph.separation import d_connected
from bnviz.inference.exact.clash import check_possible
from bnviz.inference.exact.elimination import eliminate, log_evidence
from bnviz.inference.exact.junction_tree import single_posterior
from bnviz.model.evidence import Evidence, likelihoods
from bnviz.model.factor import Factor
from bnviz.model.network import Network


def query(network: Network, /, *targets: str, given: Evidence | None = None) -> Factor:
    """The joint posterior of the targets, with its axes in the order asked for."""
    check_targets(network, targets)
    part, variables, joint = eliminate(network, targets, likelihoods(network, given))
    check_possible(network, given, joint.log_total())
    return part.factor(joint.proportions(), variables, targets)


def marginals(network: Network, /, given: Evidence | None = None) -> dict[str, Factor]:
    """Every node's posterior, observed nodes included."""
    return single_posterior(network, given).marginals


def log_probability(network: Network, /, given: Evidence | None = None) -> float:
    """The natural log of P(evidence)."""
    found = log_evidence(network, likelihoods(network, given))
    check_possible(network, given, found)
    return found


def d_separated(
    network: Network,
    x: str | Iterable[str],
    y: str | Iterable[str],
    /,
    given: str | Iterable[str] | None = None,
) -> bool:
    """Whether the graph makes x independent of y once the nodes in `given` are observed.

    Each of the three is a name or several names. An observed node is independent of everything.
    """
    xs, ys, observed = (_names(network, names) for names in (x, y, () if given is None else given))
    return d_connected(network.parents, xs, observed).isdisjoint(ys)


def check_targets(network: Network, targets: Sequence[str]) -> None:
    if not targets:
        raise InvalidQuery("Name at least one node to ask about.")
    if not all(isinstance(target, str) for target in targets):
        raise InvalidQuery(
            "Give each target as a name of its own, and the findings as given={node: state}."
        )
    check_distinct(network, targets, "is asked for")


def check_distinct(network: Network, names: Iterable[str], role: str) -> None:
    seen = set()
    for name in names:
        if network[name].name in seen:
            raise InvalidQuery(f"{name} {role} twice. Name it once.")
        seen.add(name)


def _names(network: Network, names: str | Iterable[str]) -> set[str]:
    if isinstance(names, str) or not isinstance(names, Iterable):
        names = [names]
    return {network[name].name for name in names}
