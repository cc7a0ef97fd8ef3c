"""The question asked on the Step through page, and the trace that answers it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bnviz.errors import BnvizError
from bnviz.inference.trace import Trace, trace_elimination, trace_junction_tree
from bnviz.model.document import Document

ALGORITHMS = {"Variable elimination": trace_elimination, "Junction tree": trace_junction_tree}
ORDERS = {
    "Fewest new edges (min-fill)": "min-fill",
    "Lightest new edges (weighted min-fill)": "weighted-min-fill",
    "Fewest neighbours (min-degree)": "min-degree",
    "Last node first": None,
}


@dataclass(frozen=True)
class Question:
    """`targets` is None until the user chooses some."""

    targets: tuple[str, ...] | None = None
    algorithm: str = next(iter(ALGORITHMS))
    order: str = next(iter(ORDERS))


class Playback:
    """`playhead` is the step around which the browser last asked for frames."""

    def __init__(self) -> None:
        self.question = Question()
        self.playhead = 0
        self._latest: tuple[object, Trace | str] | None = None

    def targets(self, document: Document, selected: Sequence[str]) -> tuple[str, ...]:
        """The chosen nodes or, failing those, a node worth asking about."""
        chosen = self.question.targets
        if chosen is not None and all(name in document.network for name in chosen):
            return chosen
        # With findings, the natural question is a diagnosis; without, a prediction.
        names = document.network.names[:: 1 if document.findings else -1]
        open_ = [name for name in (*selected, *names) if name not in document.findings]
        return tuple(open_ or names)[:1]

    def trace(self, document: Document, selected: Sequence[str]) -> Trace | str:
        """The trace for the question, or why there is none."""
        targets = self.targets(document, selected)
        asked = document, targets, self.question
        if self._latest is None or self._latest[0] != asked:
            self._latest, self.playhead = (asked, self._run(document, targets)), 0
        return self._latest[1]

    def _run(self, document: Document, targets: tuple[str, ...]) -> Trace | str:
        network = document.network
        if not network:
            return "This network has no nodes yet. Draw some in the Editor, or open an example."
        if not targets:
            return "Choose a node to ask about."
        algorithm = ALGORITHMS[self.question.algorithm]
        kept = targets if algorithm is trace_elimination else ()
        backwards = [name for name in reversed(network.names) if name not in kept]
        try:
            order = ORDERS[self.question.order] or backwards
            return algorithm(network, *targets, given=document.findings, order=order)
        except BnvizError as error:
            return str(error)
