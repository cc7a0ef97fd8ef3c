"""The beliefs to show for a document, also when its findings clash or it is too large."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bnviz.analysis.impact import conflict
from bnviz.document.document import Document
from bnviz.errors import BnvizError, ImpossibleEvidence, TooLarge
from bnviz.inference.approximate import Estimate
from bnviz.inference.exact.junction_tree import JunctionTree
from bnviz.model.evidence import Evidence
from bnviz.model.factor import Factor
from bnviz.model.network import Network


@dataclass(frozen=True)
class Beliefs:
    """Marginals given `findings`.

    When there is a `problem`, those are not the document's findings, or there are no marginals.
    `clash` then names the observed nodes that cannot all be right. If exact beliefs are
    `too_large`, any marginals are those of an `estimate`.
    """

    marginals: Mapping[str, Factor] = field(default_factory=dict)
    findings: Evidence = field(default_factory=dict)
    log_probability: float = 0.0
    problem: str = ""
    clash: tuple[str, ...] = ()
    conflict: float = 0.0
    too_large: bool = False
    estimate: Estimate | None = None


class BeliefTracker:
    """Follows one document through its edits, keeping the junction tree while the tables stand."""

    def __init__(self) -> None:
        self.tree: JunctionTree | None = None
        self._network = Network()
        self._priors: Mapping[str, Factor] = {}
        self._last_good: Beliefs | None = None
        self._latest: tuple[Evidence, Beliefs] | None = None

    def known(self, document: Document) -> Beliefs | None:
        """The document's beliefs, if they need no new inference."""
        document = document.in_effect
        if self.tree is None or not self._network.same_distribution(document.network):
            self.tree, self._last_good, self._latest = JunctionTree(document.network), None, None
            self._network, self._priors = document.network, {}
        if self._latest is None:
            return None
        evidence, beliefs = self._latest
        refused = beliefs.too_large and evidence.keys() <= document.findings.keys()
        # To be refused again would take longer than the estimate does.
        is_known = evidence == document.findings or (refused and document.settings.fallback)
        return beliefs if is_known else None

    def beliefs(self, document: Document) -> Beliefs:
        if known := self.known(document):
            return known
        assert self.tree
        evidence = document.in_effect.findings
        self._latest = evidence, self._update(self.tree, evidence)
        return self._latest[1]

    def _update(self, tree: JunctionTree, findings: Evidence) -> Beliefs:
        try:
            if len(findings) > 1 and not self._priors:
                with suppress(TooLarge):
                    self._priors = tree.posterior().marginals
            marginals, log_probability, _ = tree.posterior(findings)
        except ImpossibleEvidence as error:
            standing = self._last_good or self._without_clashes(tree, findings, error)
            return replace(standing, problem=str(error), clash=tuple(error.findings))
        except BnvizError as error:
            return Beliefs(problem=str(error), too_large=isinstance(error, TooLarge))
        self._priors = self._priors if findings else marginals
        clashing = (
            conflict(self._network, self._priors, findings, log_probability) if self._priors else 0
        )
        self._last_good = Beliefs(marginals, findings, log_probability, conflict=clashing)
        return self._last_good

    def _without_clashes(
        self, tree: JunctionTree, findings: Evidence, clash: ImpossibleEvidence
    ) -> Beliefs:
        """With no good beliefs to keep, as after a reload: those from before the clash arose."""
        names = list(findings)
        earlier = names[: max(map(names.index, clash.findings))]
        return self._update(tree, {name: findings[name] for name in earlier})
