"""The steps of an algorithm as a lecture shows them, with nothing pruned."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from bnviz.errors import InvalidQuery
from bnviz.inference.clash import check_possible
from bnviz.inference.clique_tree import CliqueTree
from bnviz.inference.elimination import log_evidence, plan_elimination
from bnviz.inference.kernel import Table
from bnviz.inference.orders import Elimination, triangulate
from bnviz.inference.part import Part
from bnviz.inference.plan import Plan, Scope, Source, Step
from bnviz.inference.propagation import plan_shafer_shenoy
from bnviz.inference.queries import check_distinct, check_targets
from bnviz.inference.runner import Runner
from bnviz.model.evidence import Evidence, Given, likelihoods
from bnviz.model.factor import Factor
from bnviz.model.network import Network

Order = str | Iterable[str] | None


class Trace:
    """A plan and its run. A step's numbers are computed when they are first looked at.

    The last step normalises, so its result is the `answer`. For the junction tree, `tree` holds
    the cliques, and `root` is the one that the answer is read from.
    """

    def __init__(
        self,
        part: Part,
        plan: Plan,
        targets: Scope,
        given: Given | None,
        tree: CliqueTree | None = None,
        edges: Mapping[Step, tuple[int, int]] | None = None,
    ) -> None:
        evidence = likelihoods(part.network, given)
        self.log_probability = log_evidence(part.network, evidence)
        check_possible(part.network, given, self.log_probability)
        self.network = part.network
        self.targets = targets
        self.given = dict(given or {})
        self.tree = tree
        self.root = tree.home(targets) if tree else None
        self.steps = tuple(TraceStep(self, step, (edges or {}).get(step)) for step in plan.steps)
        self.part = part
        self.plan = plan
        self.run = Runner(plan).start(part.tables(plan, evidence))

    @property
    def answer(self) -> Factor:
        return self.steps[-1].result

    def __repr__(self) -> str:
        return f"<Trace for {', '.join(self.targets)}: {len(self.steps)} steps>"


@dataclass(frozen=True, eq=False)
class TraceStep:
    """One step of a trace. `edge` is (sender, receiver) for a message between cliques."""

    trace: Trace = field(repr=False)
    step: Step
    edge: tuple[int, int] | None

    @property
    def eliminated(self) -> Scope:
        return self.step.eliminated

    @property
    def scope(self) -> Scope:
        return self.step.scope

    @property
    def factors(self) -> int:
        """How many factors it multiplies. Fixing an observed value is no multiplication."""
        return sum(not (isinstance(t, Source) and t.is_finding) for t in self.step.inputs)

    @property
    def multiplications(self) -> int:
        """k·N for k factors over N cells."""
        return self.factors * self.trace.plan.cells(self.scope)

    @property
    def additions(self) -> int:
        return self.trace.plan.cells(self.scope)

    @property
    def table(self) -> Table:
        """The sums as the runner holds them, which keeps numbers too small for a float."""
        return self.trace.run[self.step]

    @property
    def result(self) -> Factor:
        """The numbers that a student would get by hand."""
        variables = self.step.variables
        if self is self.trace.steps[-1]:
            return self.trace.part.factor(self.table.proportions(), variables, self.trace.targets)
        return self.trace.part.factor(self.table.unscaled(), variables, variables)


def trace_elimination(
    network: Network, /, *targets: str, given: Given | None = None, order: Order = None
) -> Trace:
    """Variable elimination, step by step.

    `order` names a heuristic, or lists the nodes to eliminate first. Min-fill orders the rest.
    """
    part, evidence = _question(network, targets, given)
    eliminations = _triangulate(part, part.scopes(), order, keep=targets)
    plan = Plan(part.sizes)
    plan_elimination(plan, part.declare(plan, evidence), [each.variable for each in eliminations])
    return Trace(part, plan, targets, given)


def trace_junction_tree(
    network: Network, /, *targets: str, given: Given | None = None, order: Order = None
) -> Trace:
    """Shafer-Shenoy, message by message: inward to a clique with the targets, then outward.

    The tree is the one that eliminating in `order` leaves behind.
    """
    part, evidence = _question(network, targets, given)
    tree = CliqueTree(_triangulate(part, [*part.scopes(), targets], order, keep=()))
    root = tree.home(targets)
    plan = Plan(part.sizes)
    potentials = tree.assign(part.declare(plan, evidence))
    messages = plan_shafer_shenoy(plan, tree, potentials, root)
    incoming = [messages[sender, root] for sender in tree.neighbours[root]]
    plan.step([*potentials[root], *incoming], over=tree.cliques[root], keep=targets)
    return Trace(part, plan, targets, given, tree, {step: edge for edge, step in messages.items()})


def _question(network: Network, targets: Scope, given: Given | None) -> tuple[Part, Evidence]:
    check_targets(network, targets)
    return Part.whole(network), likelihoods(network, given)


def _triangulate(
    part: Part, scopes: Sequence[Scope], order: Order, keep: Scope
) -> list[Elimination]:
    if order is None or isinstance(order, str):
        return triangulate(scopes, part.sizes, order or "min-fill", keep=keep)
    first = list(order)
    check_distinct(part.network, first, "stands in the order")
    for name in first:
        if name in keep:
            raise InvalidQuery(f"{name} is asked for, so it cannot be eliminated. Leave it out.")
    return triangulate(scopes, part.sizes, first=first, keep=keep)
