"""What is on show on the Probability, Approximate and Analyse pages."""

from dataclasses import dataclass, field, replace
from typing import Literal

from bnviz.document.checks import Relation
from bnviz.document.name_map import NameMap
from bnviz.inference.methods import Method, Trial
from bnviz.learning.options import Arrows
from bnviz.model.bounds import Side


@dataclass(frozen=True)
class Exploration:
    """The Probability page. Whatever is empty, the page chooses.

    `nodes` are those of the joint table, in the chain rule's order. `event` holds row numbers, and
    `kept` the nodes of the marginal. `node` is the hypothesis, the relative or X, and `other` is Y.
    `answers` has a verdict for each question of the quiz so far, and `guess` the one to this.
    `tail` is where the arrow being drawn starts, and `box` is selected in the explorer.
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
    box: int | None = None

    def remapped(self, name_map: NameMap) -> "Exploration":
        arrows = map(name_map.names, self.dropped)
        nodes = name_map.names(self.nodes)
        moved = [name for name in nodes if self.event and name in name_map.rearranged]
        name_map.lost.extend((name, None) for name in moved)
        return replace(
            self,
            nodes=nodes,
            event=() if moved or len(nodes) < len(self.nodes) else self.event,
            kept=name_map.names(self.kept),
            dropped=tuple((ends[0], ends[1]) for ends in arrows if len(ends) == 2),
            node=name_map.name(self.node),
            tail=name_map.name(self.tail),
            other=name_map.name(self.other),
            observed=name_map.names(self.observed),
        )


@dataclass(frozen=True)
class Race(Trial):
    """The Approximate page. It charts one `state` of a `node`, by the method and its `rivals`."""

    method: Method = "rejection"
    tab: Literal["slow", "fast"] = "slow"
    rivals: tuple[Method, ...] = ()
    node: str | None = None
    state: str | None = None

    def remapped(self, name_map: NameMap) -> "Race":
        node, state = name_map.case(self.node, self.state)
        return replace(self, node=node, state=state)

    def trial(self, method: Method) -> Trial:
        return Trial(method, self.samples, self.seed, self.chains, self.damping)


@dataclass(frozen=True)
class Inquiry:
    """The Analyse page, which asks about one `state` of a `node`. Whatever is empty, it chooses.

    `nodes` are those of the table and the scenarios, and `each` those that the table is conditional
    on. The explanation is of the nodes `explained`, or of all. The editor stars the one of this
    `rank`, and shows `strengths`. `cause` is the node to set or see in the state `lever`, and the
    cause in a trend, whose states may be taken `backwards`. Sensitivity aims at the `goal`, or at
    one `side` of it. A `goal` or `bound` that is a text was refused, and is kept to be corrected.
    """

    tab: Literal[
        "why", "next", "sensitivity", "explanation", "table", "scenarios", "doing", "checks"
    ] = "why"
    node: str | None = None
    state: str | None = None
    nodes: tuple[str, ...] = ()
    each: tuple[str, ...] = ()
    explained: tuple[str, ...] = ()
    rank: int | None = None
    strengths: bool = False
    spread: Literal["tenth", "half", "0.1", "any"] = "tenth"
    goal: float | str | None = None
    side: Side | None = None
    cause: str | None = None
    lever: str | None = None
    relation: Relation = "above"
    bound: float | str = 0.5
    backwards: bool = False

    def remapped(self, name_map: NameMap) -> "Inquiry":
        node, state = name_map.case(self.node, self.state)
        cause, lever = name_map.case(self.cause, self.lever)
        nodes, each, explained = map(name_map.names, (self.nodes, self.each, self.explained))
        return replace(
            self,
            node=node,
            state=state,
            cause=cause,
            lever=lever,
            nodes=nodes,
            each=each,
            explained=explained,
        )


@dataclass(frozen=True)
class Settings:
    """`fallback` is the method that the editor takes when exact beliefs are too costly."""

    probability: Exploration = field(default_factory=Exploration)
    approximate: Race = field(default_factory=Race)
    analyse: Inquiry = field(default_factory=Inquiry)
    fallback: Method | None = None

    def remapped(self, name_map: NameMap) -> "Settings":
        return replace(
            self,
            probability=self.probability.remapped(name_map),
            analyse=self.analyse.remapped(name_map),
            approximate=self.approximate.remapped(name_map),
        )
