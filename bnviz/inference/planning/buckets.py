"""Variable elimination as a plan: bucket elimination."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence

from bnviz.inference.planning.plan import Plan, Step, Term


def plan_elimination(
    plan: Plan, factors: Iterable[Term], order: Sequence[str], maximised: Container[str] = ()
) -> Step:
    """Sum out each variable in turn, touching only the factors that mention it.

    The variables in `maximised` are maximised out instead. Returns the last step, which multiplies
    the factors that are left.
    """
    turn = {variable: position for position, variable in enumerate(order)}
    end = len(order)
    buckets: dict[int, list[Term]] = defaultdict(list)

    def file(factor: Term) -> None:
        buckets[min((turn.get(v, end) for v in factor.variables), default=end)].append(factor)

    for factor in factors:
        file(factor)
    for position, variable in enumerate(order):
        file(plan.step(buckets[position], eliminate=[variable], maximise=variable in maximised))
    return plan.step(buckets[end])
