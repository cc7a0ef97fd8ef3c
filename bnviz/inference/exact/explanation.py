"""The most probable states of several nodes at once: max-product, and a traceback."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from heapq import heappop, heappush
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from bnviz import limits
from bnviz.errors import InvalidQuery
from bnviz.inference.exact.clash import check_possible
from bnviz.inference.exact.elimination import log_evidence
from bnviz.inference.exact.queries import check_targets
from bnviz.inference.factor_graph import FactorGraph
from bnviz.inference.planning.buckets import plan_elimination
from bnviz.inference.planning.orders import cheapest_triangulation
from bnviz.inference.planning.plan import Plan, Step, Term
from bnviz.inference.runner import Runner
from bnviz.model.evidence import Evidence, likelihoods
from bnviz.model.network import Network
from bnviz.model.rows import Floats
from bnviz.potentials.tables import TABLES, Potential
from bnviz.wording import shorten

Case = dict[str, int]


@dataclass(frozen=True, repr=False)
class Explanation:
    """`log_joint` is the log of P(states, evidence). `runners_up` are the next best, in order."""

    states: dict[str, str]
    log_joint: float
    _log_evidence: Callable[[], float] = field(compare=False)
    runners_up: tuple["Explanation", ...] = ()

    @property
    def log_probability(self) -> float:
        return min(self.log_joint - self._log_evidence(), 0.0)

    @property
    def probability(self) -> float:
        """Given the evidence."""
        return max(math.exp(self.log_probability), math.ulp(0))

    def __repr__(self) -> str:
        return (
            f"<Explanation {shorten(repr(self.states), 200)}, probability {self.probability:.4g}>"
        )


def most_probable(
    network: Network, /, *targets: str, given: Evidence | None = None, runners_up: int = 0
) -> Explanation:
    """The most probable states of the targets, with the rest summed out. No target means all."""
    if targets:
        check_targets(network, targets)
    if not isinstance(runners_up, int) or not 0 <= runners_up <= limits.RUNNERS_UP:
        raise InvalidQuery(
            f"Ask for 0 to {limits.RUNNERS_UP} runners-up, not {shorten(repr(runners_up))}."
        )
    names, evidence = targets or network.names, likelihoods(network, given)
    part = FactorGraph.relevant(network, names, evidence)
    maximised = set(part.variables(names))
    order = [
        each.variable for each in cheapest_triangulation(part.scopes(), part.sizes, last=maximised)
    ]
    plan = Plan({variable: part.sizes[variable] for variable in order})
    last = plan_elimination(plan, part.declare(plan, evidence), order, maximised)
    run = Runner(plan, TABLES).start(part.tables(plan, evidence))
    run.finish()
    check_possible(network, given, best := run[last].log_total())

    total = cache(lambda: log_evidence(network, evidence))
    found = [
        Explanation(
            {name: part.state(name, case.get(name, 0)) for name in names}, best - loss, total
        )
        for loss, case in islice(ranked_cases(plan, run.table), runners_up + 1)
    ]
    return Explanation(found[0].states, best, total, tuple(found[1:]))


class Choice(NamedTuple):
    """One step of a traceback: the log of the step's product for each state, and the best."""

    step: Step
    logs: Floats
    state: int


def traceback(plan: Plan, table: Callable[[Term], Potential], case: Case) -> Iterator[Choice]:
    """Go back through the max steps, and add to the case the state behind each maximum."""
    for step in reversed(plan.steps):
        if step.maximises and (variable := step.eliminated[0]) not in case:
            logs = np.zeros(plan.sizes[variable])
            for term in step.inputs:
                logs += table(term).along(_place(plan, term.variables, variable, case))
            case[variable] = int(logs.argmax())
            yield Choice(step, logs, case[variable])


def ranked_cases(plan: Plan, table: Callable[[Term], Potential]) -> Iterator[tuple[float, Case]]:
    """Every possible case, best first, with the log of how many times less probable it is.

    Each but the first follows an earlier one part of the way back, and then takes another state.
    """
    queue: list[tuple[float, int, Case, int, Case]] = [(0.0, 0, {}, 0, {})]
    ticket = count(1)
    while queue:
        loss, _, followed, steps, turn = heappop(queue)
        case = dict(islice(followed.items(), steps)) | turn
        start = len(case)
        with np.errstate(divide="ignore"):
            choices = list(traceback(plan, table, case))
        yield loss, case
        for at, (step, logs, best) in enumerate(choices, start):
            for state, log in enumerate((logs[best] - logs).tolist()):
                if state != best and log < math.inf:
                    heappush(
                        queue, (loss + log, next(ticket), case, at, {step.eliminated[0]: state})
                    )


def _place(plan: Plan, variables: Sequence[str], free: str, case: Case) -> slice:
    """The cells of a table that agree with the case, one for each state of the free variable."""
    start, stride, size = 0, 1, 1
    for variable in reversed(variables):
        if variable == free:
            stride = size
        else:
            start += size * case[variable]
        size *= plan.sizes[variable]
    return slice(start, start + stride * plan.sizes[free], stride)
