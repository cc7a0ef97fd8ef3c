"""Commands from the Probability page."""

from dataclasses import dataclass, replace
from typing import Literal

from bnviz.analysis.chain_rule import ChainRule
from bnviz.document.document import Document
from bnviz.document.settings import Exploration, Settings
from bnviz.editing import AddArrow, Remove
from bnviz.errors import InvalidEdit
from bnviz.inference.exact.queries import d_separated
from bnviz.screens.probability import chain, independence, settled
from bnviz.screens.session.command import Command
from bnviz.screens.session.settings import change, toggled
from bnviz.screens.session.workspace import Workspace


@dataclass(frozen=True)
class OpenJoint(Command):
    """Start from a typed joint table, as the complete graph that holds it exactly."""

    value: str

    def run(self, workspace: Workspace) -> None:
        from bnviz.data.joint import read_joint  # it loads pandas and Arrow

        joint, notices = read_joint(self.value)
        network = replace(ChainRule(joint).network(), name="Your joint table")
        shown = Exploration(workspace.document.settings.probability.tab, joint.variables)
        workspace.open_beside(Document(network, settings=Settings(shown)), notices, own=True)


@dataclass(frozen=True)
class OpenChain(Command):
    """Open the network that is left after the drops."""

    def run(self, workspace: Workspace) -> None:
        network = chain.result(workspace.document.in_effect.network, settled(workspace.document))
        workspace.open_beside(Document(network), [], own=True)
        workspace.wanted_page = "editor"


@dataclass(frozen=True)
class MoveEarlier(Command):
    value: str

    def run(self, workspace: Workspace) -> None:
        order = list(settled(workspace.document).nodes)
        if self.value in order[1:]:
            at = order.index(self.value)
            order.insert(at - 1, order.pop(at))
            change(workspace, "probability", nodes=order, event=(), dropped=())


@dataclass(frozen=True)
class AskApart(Command):
    """Give a node a role in the question of independence. X and Y swap rather than coincide."""

    role: Literal["node", "other", "observed"]
    value: str

    def run(self, workspace: Workspace) -> None:
        now = settled(workspace.document)
        ends, observed = {"node": now.node, "other": now.other}, now.observed
        if self.role != "observed":
            swapped = {role: ends[self.role] for role in ends if ends[role] == self.value}
            ends |= swapped | {self.role: self.value}
            observed = tuple(name for name in observed if name != self.value)
        elif self.value in ends.values():
            raise InvalidEdit(f"The question is about {self.value}, so observe another node.")
        else:
            observed = toggled(observed, self.value)
        change(workspace, "probability", **ends, observed=observed)


@dataclass(frozen=True)
class Guess(Command):
    independent: bool

    def run(self, workspace: Workspace) -> None:
        network, now = workspace.document.in_effect.network, settled(workspace.document)
        if now.guess is None and len(network) > 1:
            x, ys, given = independence.quiz_claim(network, now)
            answers = (*now.answers, d_separated(network, x, ys, given) == self.independent)
            change(workspace, "probability", guess=self.independent, answers=answers)


@dataclass(frozen=True)
class NextQuestion(Command):
    afresh: bool = False

    def run(self, workspace: Workspace) -> None:
        seed = workspace.document.settings.probability.seed
        again = {"answers": (), "seed": seed + 1} if self.afresh else {}
        change(workspace, "probability", guess=None, **again)


@dataclass(frozen=True)
class JoinTo(Command):
    """The first click chooses where an arrow starts, and the second where it ends."""

    value: str

    def run(self, workspace: Workspace) -> None:
        start = workspace.document.settings.probability.tail
        change(workspace, "probability", tail=None if start else self.value)
        if start and start != self.value:
            workspace.edit(AddArrow(start, self.value))


@dataclass(frozen=True)
class CutArrow(Command):
    value: tuple[str, str]

    def run(self, workspace: Workspace) -> None:
        workspace.edit(Remove(arrows=[self.value]))
