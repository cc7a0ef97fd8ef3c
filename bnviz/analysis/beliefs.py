"""The beliefs to show for a document, also when its findings clash or it is too large."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bnviz.errors import BnvizError, ImpossibleEvidence
from bnviz.inference.junction_tree import JunctionTree
from bnviz.model.document import Document
from bnviz.model.factor import Factor


@dataclass(frozen=True)
class Beliefs:
    """Marginals given `findings`.

    When there is a `problem`, those are not the document's findings, or there are no marginals.
    `clash` then names the observed nodes that cannot all be right.
    """

    marginals: Mapping[str, Factor] = field(default_factory=dict)
    findings: Mapping[str, str] = field(default_factory=dict)
    log_probability: float = 0.0
    problem: str = ""
    clash: tuple[str, ...] = ()


class BeliefTracker:
    """Follows one document through its edits, keeping the junction tree while the tables stand."""

    def __init__(self) -> None:
        self._tree: JunctionTree | None = None
        self._last_good: Beliefs | None = None
        self._latest: tuple[Mapping[str, str], Beliefs] | None = None

    def beliefs(self, document: Document) -> Beliefs:
        if self._tree is None or not self._tree.network.same_distribution(document.network):
            self._tree, self._last_good, self._latest = JunctionTree(document.network), None, None
        if self._latest is None or self._latest[0] != document.findings:
            self._latest = document.findings, self._update(self._tree, document.findings)
        return self._latest[1]

    def _update(self, tree: JunctionTree, findings: Mapping[str, str]) -> Beliefs:
        try:
            marginals, log_probability, _ = tree.posterior(findings)
        except ImpossibleEvidence as error:
            standing = self._last_good or self._without_clashes(tree, findings, error)
            return replace(standing, problem=str(error), clash=tuple(error.findings))
        except BnvizError as error:
            return Beliefs(problem=str(error))
        self._last_good = Beliefs(marginals, findings, log_probability)
        return self._last_good

    def _without_clashes(
        self, tree: JunctionTree, findings: Mapping[str, str], clash: ImpossibleEvidence
    ) -> Beliefs:
        """With no good beliefs to keep, as after a reload: those from before the clash arose."""
        names = list(findings)
        earlier = names[: max(map(names.index, clash.findings))]
        return self._update(tree, {name: findings[name] for name in earlier})
