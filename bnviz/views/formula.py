"""A step's formula in the lecture's notation, as data: users' names are never markup."""

from collections.abc import Iterable
from itertools import islice

from bnviz.inference.plan import Source, Term
from bnviz.inference.trace import Trace, TraceStep
from bnviz.model.evidence import describe
from bnviz.views.scene import Json

_MOST_TERMS = 40
_FINDINGS_ROOM = 28  # letters


class Notation:
    """How the factors of one trace are written: p(h | e, f), m_f(a, e), δ(h = yes)."""

    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._steps = {each.step: each for each in trace.steps}
        # Lectures write the value of A as a. Any other name stays as it was typed.
        self._lower = all(len(n) == 1 and "A" <= n <= "Z" for n in trace.network.names)

    def formula(self, step: TraceStep) -> list[Json]:
        """The terms from left to right."""
        factors = [self._factor(term) for term in step.step.inputs[:_MOST_TERMS]]
        if len(step.step.inputs) > _MOST_TERMS:
            factors.append({"sign": f"… ({len(step.step.inputs) - _MOST_TERMS:,} more)"})
        sums = [{"sum": self._values(step.eliminated)}] if step.eliminated else []
        right = [*sums, *(factors or [{"sign": "1"}])]
        if step is not self._trace.steps[-1]:
            return [self.result(step), {"sign": "="}, *right]
        if findings := self._findings():
            right += [{"sign": "/"}, {"symbol": "P", "of": findings}]
        return [self.result(step), {"sign": "="}, *right]

    def result(self, step: TraceStep) -> Json:
        if step is self._trace.steps[-1]:
            return {
                "symbol": "P",
                "of": self._values(self._trace.targets),
                "given": self._findings(),
            }
        if step.edge:
            index = "\u2009→\u2009".join(str(clique + 1) for clique in step.edge)
        else:
            [index] = self._values(step.eliminated)
        return {"symbol": "m", "index": index, "of": self._values(step.step.variables)}

    def _factor(self, term: Term) -> Json:
        if not isinstance(term, Source):
            return self.result(self._steps[term])
        if term.is_finding:
            return {"symbol": "δ", "of": [self._finding(term.node)], "finding": True}
        parents = self._trace.network[term.node].parents
        return {"symbol": "p", "of": self._values([term.node]), "given": self._values(parents)}

    def _findings(self) -> list[str]:
        given = self._trace.given
        texts = [self._finding(name) for name in islice(given, _FINDINGS_ROOM)]
        return texts if len("".join(texts)) < _FINDINGS_ROOM else ["evidence"]

    def _finding(self, name: str) -> str:
        return describe(self._values([name])[0], self._trace.given[name])

    def _values(self, names: Iterable[str]) -> list[str]:
        return [name.lower() if self._lower else name for name in names]
