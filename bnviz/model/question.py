"""What is asked of a network on the Step through page, and how the answer is to be shown."""

from dataclasses import dataclass, field, replace
from typing import Literal

from bnviz.model.evidence import Held
from bnviz.model.spelling import Spelling

Rule = Literal["min-fill", "weighted-min-fill", "min-degree", "last-first", "cheapest"]
Cliques = Literal["maximal", "elimination", "chain"]


@dataclass(frozen=True)
class Order:
    """An elimination order: the nodes in `first`, then the rest as the rule chooses."""

    first: tuple[str, ...] = ()
    rule: Rule = "min-fill"

    def respelt(self, spelling: Spelling) -> "Order":
        return replace(self, first=spelling.names(self.first))


@dataclass(frozen=True)
class Earlier:
    """A question that the same junction tree answered before, and whose messages it still has."""

    targets: tuple[str, ...]
    findings: dict[str, Held] = field(default_factory=dict)
    root: tuple[str, ...] = ()
    outward: bool = True

    def respelt(self, spelling: Spelling) -> "Earlier":
        targets, findings = spelling.names(self.targets), spelling.findings(self.findings)
        return Earlier(targets, findings, spelling.names(self.root), self.outward)


@dataclass(frozen=True)
class Question:
    """With no `targets`, `cliques` or `root`, the page chooses them.

    `prune` and `rival`, the order to compare with, are for variable elimination. `cliques`, `root`
    (a clique, by its variables), `outward` and `earlier` are for the junction tree, and so is
    `sent_for`: the findings for which its messages have been sent, or None if none has been. The
    most probable explanation is of `everything`, or else of the targets.
    """

    targets: tuple[str, ...] = ()
    algorithm: Literal["elimination", "junction-tree", "most-probable"] = "elimination"
    mode: Literal["watch", "pick", "compare", "send"] = "watch"
    order: Order = field(default_factory=Order)
    prune: bool = False
    rival: Order = field(default_factory=Order)
    cliques: Cliques | None = None
    root: tuple[str, ...] = ()
    outward: bool = True
    earlier: tuple[Earlier, ...] = ()
    everything: bool = True
    sent_for: dict[str, Held] | None = None

    def respelt(self, spelling: Spelling) -> "Question":
        return replace(
            self,
            targets=spelling.names(self.targets),
            order=self.order.respelt(spelling),
            rival=self.rival.respelt(spelling),
            root=spelling.names(self.root),
            earlier=tuple(each.respelt(spelling) for each in self.earlier),
            sent_for=self.sent_for and spelling.findings(self.sent_for),
        )
