"""A trace's factors in the lecture's notation, as data: users' names are never markup."""

from collections.abc import Iterable, Sequence
from itertools import islice

from bnviz.drawing.json_data import Json
from bnviz.inference.planning.clique_tree import Chain, EliminationTree
from bnviz.inference.planning.plan import Source, Term
from bnviz.inference.trace import EliminationTrace, Trace, TraceStep, TreeTrace
from bnviz.model.evidence import describe
from bnviz.model.network import Network

# A text, and the variable that it stands for, if any.
Name = tuple[str, str]
# From left to right: a factor by its number, a {"sum": names}, a {"sign": text} or a symbol.
Line = list[int | Json]

MOST_FACTORS = 14
MOST_SUMMED = 8
_FINDINGS_ROOM = 28  # letters


class Writing:
    """How one network's variables and tables are written: p(h | e, f), m_f(a, e)."""

    def __init__(self, network: Network) -> None:
        self.network = network
        # Lectures write the value of A as a. Any other name stays as it was typed.
        self._lower = all(len(name) == 1 and "A" <= name <= "Z" for name in network.names)

    def name(self, variable: str) -> Name:
        return variable.lower() if self._lower else variable, variable

    def symbol(
        self,
        kind: str,
        letter: str,
        of: Iterable[str] = (),
        given: Iterable[Name] = (),
        index: Name | None = None,
    ) -> Json:
        names = list(map(self.name, of))
        return {"kind": kind, "symbol": letter, "index": index, "of": names, "given": list(given)}

    def table(self, node: str) -> Json:
        return self.symbol("table", "p", [node], map(self.name, self.network[node].parents))

    def message(self, eliminated: str, variables: Iterable[str]) -> Json:
        return self.symbol("message", "m", variables, index=self.name(eliminated))

    def sum(self, variables: Sequence[str], most: int = MOST_SUMMED) -> Line:
        names = list(map(self.name, variables[:most]))
        if len(variables) > most:
            names[-2:] = [("…", ""), self.name(variables[-1])]
        return [{"sum": names}] if names else []


class Notation(Writing):
    """`symbols` has every factor of a trace, and then the marginal of each clique."""

    def __init__(self, trace: Trace) -> None:
        super().__init__(trace.network)
        self.trace = trace
        self._maximised = {step.eliminated[0] for step in trace.plan.steps if step.maximises}
        steps = trace.steps
        if isinstance(trace, TreeTrace):
            steps = (*trace.messages.values(), trace.steps[-1])
        self._factors: list[Source | TraceStep] = [*trace.tables, *steps]
        terms: list[Term] = [*trace.tables, *(each.step for each in steps)]
        self.number = {term: number for number, term in enumerate(terms)}
        self.symbols = list(map(self._symbol, self._factors))
        if isinstance(trace, TreeTrace):
            self.symbols += [self._posterior(trace.plan.arrange(c)) for c in trace.tree.cliques]

    def sum(self, variables: Sequence[str], most: int = MOST_SUMMED) -> Line:
        """The variables that are maximised over stand outside those that are summed."""
        outer = [name for name in variables if name in self._maximised]
        maxima = [
            part | {"op": "max"} for part in super().sum(outer, most) if isinstance(part, dict)
        ]
        return [
            *maxima,
            *super().sum([name for name in variables if name not in self._maximised], most),
        ]

    def clique_number(self, clique: int) -> int:
        return len(self._factors) + clique

    def __getitem__(self, number: int) -> Source | TraceStep:
        if number < len(self._factors):
            return self._factors[number]
        assert isinstance(self.trace, TreeTrace)
        return self.trace.belief(number - len(self._factors))

    def product(self, terms: Sequence[Term], most: int = MOST_FACTORS) -> Line:
        """The factors side by side. Of too many, the last are shown."""
        cut: Line = [sign(f"({len(terms) - most:,} more) …")] if len(terms) > most else []
        return [*cut, *(self.number[term] for term in terms[-most:])] or [sign("1")]

    def equation(self, number: int, most: int = MOST_FACTORS) -> Line:
        """How the factor of this number is made."""
        step = self[number]
        if isinstance(step, Source):
            return [number]
        right = [*self.sum(step.eliminated, most), *self.product(step.inputs, most)]
        if not step.normalises or not self.trace.given:
            return [number, sign("="), *right]
        if (divisor := self.divisor()) is None:
            return [number, sign("∝"), *right]
        return [number, sign("="), *right, sign("/"), divisor]

    def divisor(self) -> Json | None:
        """P(evidence), unless pruning has taken factors out of it."""
        trace = self.trace
        if isinstance(trace, EliminationTrace) and "separated" in trace.pruned.values():
            return None
        return self.symbol("total", "P") | {"of": self._findings()}

    def _symbol(self, factor: Source | TraceStep) -> Json:
        if isinstance(factor, Source):
            if factor.is_finding:
                return self.symbol("finding", "δ") | {"of": [self._finding(factor.node)]}
            return self.table(factor.node)
        if factor.normalises:
            return self._posterior(self.trace.targets)
        variables = factor.step.variables
        if factor.edge is None and not factor.eliminated:
            return self.symbol("answer", "P", index=("best", ""))
        if factor.edge is None:
            return self.message(factor.eliminated[0], variables)
        assert isinstance(self.trace, TreeTrace)
        tree, (sender, receiver) = self.trace.tree, factor.edge
        if isinstance(tree, Chain):
            time = str(min(sender, receiver) + 1), ""
            return self.symbol("message", "α" if sender < receiver else "β", variables, index=time)
        # Between elimination cliques, these are the very messages of variable elimination.
        if isinstance(tree, EliminationTree) and not tree.merged and sender < receiver:
            eliminated = tree.order[sender].variable
            if factor.eliminated == (eliminated,):
                return self.message(eliminated, variables)
        return self.symbol("message", "m", variables, index=(f"{sender + 1}→{receiver + 1}", ""))

    def _posterior(self, variables: Iterable[str]) -> Json:
        return self.symbol("answer", "P", variables, self._findings())

    def _findings(self) -> list[Name]:
        names = list(map(self._finding, islice(self.trace.given, _FINDINGS_ROOM)))
        return names if sum(len(text) for text, _ in names) < _FINDINGS_ROOM else [("evidence", "")]

    def _finding(self, variable: str) -> Name:
        return describe(self.name(variable)[0], self.trace.given[variable]), variable


def sign(text: str) -> Json:
    return {"sign": text}
