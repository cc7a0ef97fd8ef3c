"""A trace as frames for the player: what each step lights up, says and computes."""

from itertools import islice, product

import numpy as np

from bnviz.errors import counted, in_words
from bnviz.inference.plan import Source
from bnviz.inference.trace import Trace, TraceStep
from bnviz.model.evidence import describe
from bnviz.views.formula import Notation
from bnviz.views.numbers import distribution, from_log
from bnviz.views.scene import Json

ROWS_SHOWN = 128


def cues(trace: Trace) -> list[Json]:
    """For every step, the boxes of the stage that it touches. This needs no arithmetic.

    `at` is the box at work, `scope` those drawn into it, and `to` the one its message goes to.
    """
    if trace.tree:
        edges = [step.edge or (trace.root, None) for step in trace.steps]
        return [{"at": sender, "to": receiver, "scope": []} for sender, receiver in edges]
    number = {name: index for index, name in enumerate(trace.network.names)}
    used_by = {term: step for step in trace.steps for term in step.step.inputs}

    def box(step: TraceStep) -> int:
        return number[(step.eliminated or trace.targets)[0]]

    return [
        {
            "at": box(step),
            "to": box(used_by[step.step]) if step.step in used_by else None,
            "scope": [number[name] for name in step.scope],
        }
        for step in trace.steps
    ]


class Frames:
    """The words, formula and table of each step, computed when asked for."""

    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._notation = Notation(trace)

    def __getitem__(self, index: int) -> Json:
        step = self._trace.steps[index]
        last = step is self._trace.steps[-1]
        title, words = (
            self._answer(step) if last else self._message(index) if step.edge else self._sum(step)
        )
        return {
            "title": title,
            "words": words,
            "formula": self._notation.formula(step),
            "cost": _cost(step),
            "result": self._notation.result(step),
            "table": self._table(step, last),
        }

    def _sum(self, step: TraceStep) -> tuple[str, str]:
        [name] = step.eliminated
        count = step.factors
        gather = (
            f"Take the one factor that mentions {name}"
            if count == 1
            else f"Multiply the {count:,} factors that mention {name}"
        )
        if name in self._trace.given:
            finding = describe(name, self._trace.given[name])
            return (
                f"Fix {finding}",
                f"{gather}, and keep only the rows that agree with the finding.",
            )
        return f"Sum out {name}", f"{gather}, and add up over its states."

    def _message(self, index: int) -> tuple[str, str]:
        step = self._trace.steps[index]
        assert step.edge is not None
        sender, receiver = (clique + 1 for clique in step.edge)
        way = "Inward" if 2 * index < len(self._trace.steps) - 1 else "Outward"
        others = sum(not isinstance(term, Source) for term in step.step.inputs)
        factors = f"the tables of clique {sender}"
        if others == len(step.step.inputs):
            factors = f"the messages into clique {sender} from its other neighbours"
        elif others:
            factors += " and the messages from its other neighbours"
        words = f"Multiply {factors}."
        if not step.step.inputs:
            words = f"Clique {sender} has no table and no other neighbour, so it starts from 1."
        shared = in_words(step.step.variables)
        return (
            f"{way}: clique {sender} sends to clique {receiver}",
            f"{words} Sum down to what the two cliques share: {shared or 'nothing'}.",
        )

    def _answer(self, step: TraceStep) -> tuple[str, str]:
        trace = self._trace
        words = "Multiply the factors that are left."
        if trace.root is not None:
            words = f"Multiply the tables of clique {trace.root + 1} and all the messages into it."
            words += f" Sum out {in_words(step.eliminated)}." if step.eliminated else ""
        if not trace.given:
            return "The answer", f"{words} With no findings, the result sums to 1 as it is."
        total = from_log(step.table.log_total())
        return "Normalise", f"{words} Divide by the total, which is P(evidence) = {total}."

    def _table(self, step: TraceStep, last: bool) -> Json:
        variables = self._trace.targets if last else step.step.variables
        states = [self._trace.network[name].states for name in variables]
        if last:
            values = step.result.values.ravel()
            shares = values[:ROWS_SHOWN]
            texts = distribution(values, ROWS_SHOWN)
        else:
            values = step.table.logs().ravel()
            shares = np.exp(values[:ROWS_SHOWN] - max(values.max(), 0))
            texts = [from_log(log) for log in values[:ROWS_SHOWN].tolist()]
        rows = zip(islice(product(*states), ROWS_SHOWN), texts, shares.tolist(), strict=True)
        return {
            "variables": variables,
            "rows": [{"states": s, "text": text, "share": share} for s, text, share in rows],
            "size": values.size,
        }


def _cost(step: TraceStep) -> str:
    cells = step.trace.plan.cells(step.scope)
    size = f"{counted(step.factors, 'factor')} over {counted(cells, 'cell')}"
    products = counted(step.multiplications, "multiplication")
    return f"{size}: counted as {products} and {counted(step.additions, 'addition')}"
