"""What the traces of all algorithms have in common."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bnviz.errors import TooLarge
from bnviz.inference.exact.clash import check_possible
from bnviz.inference.exact.elimination import log_evidence
from bnviz.inference.factor_graph import FactorGraph
from bnviz.inference.planning.plan import Plan, Scope, Source, Step, Term
from bnviz.inference.runner import Runner
from bnviz.inference.trace import costs
from bnviz.inference.trace.costs import Cost
from bnviz.model.evidence import Evidence, likelihoods
from bnviz.model.factor import Factor
from bnviz.potentials.tables import Potential


class Trace:
    """A plan and its run. A step's numbers are computed when they are first looked at.

    The last step normalises, so its result is the `answer`. `log_probability` is that of the
    evidence, or None if a trace made at any cost could not afford it.
    """

    steps: tuple["TraceStep", ...]

    def __init__(
        self,
        part: FactorGraph,
        runner: Runner[Potential],
        tables: Mapping[Source, Potential],
        targets: Scope,
        given: Evidence | None,
    ) -> None:
        self.network = part.network
        self.targets = targets
        self.given = dict(given or {})
        self.part = part
        self.plan: Plan = runner.plan
        self.tables = tables
        self.run = runner.start(tables)
        self.log_probability: float | None = None
        try:
            found = log_evidence(self.network, likelihoods(self.network, given))
        except TooLarge:
            if not self.plan.at_any_cost:
                raise
        else:
            check_possible(self.network, given, found)
            self.log_probability = found

    @property
    def answer(self) -> Factor:
        return self.steps[-1].result

    @property
    def cost(self) -> Cost:
        return costs.total(step.cost for step in self.steps)

    def table(self, term: Term) -> Potential:
        """A factor's numbers as the runner holds them, which keeps those too small for a float."""
        if isinstance(term, Source):
            return self.tables[term]
        self.plan.check_affordable(term)
        return self.run[term]

    def __repr__(self) -> str:
        return f"<Trace for {', '.join(self.targets)}: {len(self.steps)} steps>"


@dataclass(frozen=True, eq=False)
class TraceStep:
    """One step of a trace. `edge` is (sender, receiver) for a message between cliques."""

    trace: Trace = field(repr=False)
    step: Step
    edge: tuple[int, int] | None = None
    normalises: bool = False

    @property
    def eliminated(self) -> Scope:
        return self.step.eliminated

    @property
    def scope(self) -> Scope:
        return self.step.scope

    @property
    def inputs(self) -> list[Term]:
        """The factors, without the places that the plan keeps for findings not made."""
        return [t for t in self.step.inputs if isinstance(t, Step) or t in self.trace.tables]

    @property
    def factors(self) -> int:
        """How many factors it multiplies. Fixing an observed value is no multiplication."""
        return sum(not (isinstance(t, Source) and t.is_finding) for t in self.step.inputs)

    @property
    def cost(self) -> Cost:
        return Cost.of(self.factors, self.trace.plan.cells(self.scope))

    @property
    def multiplications(self) -> int:
        return self.cost.multiplications

    @property
    def additions(self) -> int:
        return self.cost.additions

    @property
    def reused(self) -> bool:
        """Whether the runner still had the result from an earlier question."""
        return self.step in self.trace.run.reused

    @property
    def table(self) -> Potential:
        return self.trace.table(self.step)

    @property
    def result(self) -> Factor:
        """The numbers that a student would get by hand."""
        trace, variables = self.trace, self.step.variables
        if not self.normalises:
            return trace.part.factor(self.table.unscaled(), variables, variables)
        check_possible(trace.network, trace.given, self.table.log_total())
        names = trace.targets if self is trace.steps[-1] else variables
        return trace.part.factor(self.table.proportions(), variables, names)
