"""What is on show on the Probability and Approximate pages."""

from dataclasses import dataclass, field, replace
from typing import Literal

from bnviz.model.spelling import Spelling
from bnviz.model.study import Arrows
from bnviz.model.trial import Method, Trial


@dataclass(frozen=True)
class Exploration:
    """The Probability page. Whatever is empty, the page chooses.

    `nodes` are those of the joint table, in the chain rule's order. `event` holds row numbers, and
    `kept` the nodes of the marginal. `node` is the hypothesis, the relative or X, and `other` is Y.
    `answers` has a verdict for each question of the quiz so far, and `guess` the one to this.
    `tail` is where the arrow being drawn starts.
    """

    tab: Literal["joint", "chain", "relatives", "independence", "storage", "explorer"] = "joint"
    nodes: tuple[str, ...] = ()
    operation: Literal["event", "marginal", "conditional", "bayes"] = "event"
    event: tuple[int, ...] = ()
    kept: tuple[str, ...] = ()
    dropped: Arrows = ()
    node: str | None = None
    other: str | None = None
    observed: tuple[str, ...] = ()
    mode: Literal["check", "list", "quiz"] = "check"
    answers: tuple[bool, ...] = ()
    guess: bool | None = None
    seed: int = 0
    tail: str | None = None
    graph: Literal["moral", "triangulated", "tree"] = "moral"

    def respelt(self, spelling: Spelling) -> "Exploration":
        arrows = map(spelling.names, self.dropped)
        return replace(
            self,
            nodes=spelling.names(self.nodes),
            kept=spelling.names(self.kept),
            dropped=tuple((ends[0], ends[1]) for ends in arrows if len(ends) == 2),
            node=spelling.name(self.node),
            tail=spelling.name(self.tail),
            other=spelling.name(self.other),
            observed=spelling.names(self.observed),
        )


@dataclass(frozen=True)
class Race(Trial):
    """The Approximate page. It charts one `state` of a `node`, by the method and its `rivals`."""

    method: Method = "rejection"
    tab: Literal["slow", "fast"] = "slow"
    rivals: tuple[Method, ...] = ()
    node: str | None = None
    state: str | None = None

    def respelt(self, spelling: Spelling) -> "Race":
        node, state = spelling.case(self.node, self.state)
        return replace(self, node=node, state=state)

    def trial(self, method: Method) -> Trial:
        return Trial(method, self.samples, self.seed, self.chains, self.damping)


@dataclass(frozen=True)
class Settings:
    """`fallback` is the method that the editor takes when exact beliefs are too costly."""

    probability: Exploration = field(default_factory=Exploration)
    approximate: Race = field(default_factory=Race)
    fallback: Method | None = None

    def respelt(self, spelling: Spelling) -> "Settings":
        return replace(
            self,
            probability=self.probability.respelt(spelling),
            approximate=self.approximate.respelt(spelling),
        )
