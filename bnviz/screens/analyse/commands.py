"""Commands from the Analyse page."""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import NonNegativeInt

from bnviz.document.question import Question
from bnviz.editing import AddCheck, SetFindings, SetParameter
from bnviz.errors import InvalidEdit
from bnviz.model.numerals import parse
from bnviz.model.parameter import Parameter
from bnviz.screens.analyse import checks, sensitivity, settled, target
from bnviz.screens.session.command import Command
from bnviz.screens.session.reveal import reveal
from bnviz.screens.session.settings import change
from bnviz.screens.session.table_view import TableView
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.step_through.playback import Playback
from bnviz.wording import shorten

_IN_VIEW = 8  # rows: in a longer table, the others are filtered out
_SIDES = {">": "above", "<": "below"}


@dataclass(frozen=True)
class TypeChance(Command):
    """A refused text stays in its box, so that no button can act on the number before it."""

    name: Literal["goal", "bound"]
    value: str

    def run(self, workspace: Workspace) -> None:
        typed, is_goal = self.value.strip(), self.name == "goal"
        if is_goal and not typed:
            change(workspace, "analyse", goal=None, side=None)
            return
        side = _SIDES.get(typed[0]) if is_goal else None
        number = typed[1:] if side else typed
        chance = parse(number)
        readable = bool(number.strip()) and chance <= 1
        kept = chance if readable else shorten(typed, 24)
        also = {"side": side if readable else None} if is_goal else {}
        change(workspace, "analyse", **{self.name: kept}, **also)
        if not readable:
            raise target.refusal(typed)


@dataclass(frozen=True)
class Tune(Command):
    """Change one number and say which, since its table is not on this page."""

    parameter: Parameter
    value: float

    def run(self, workspace: Workspace) -> None:
        network, now = workspace.document.network, workspace.document.settings.analyse
        if isinstance(now.goal, str):
            raise target.refusal(now.goal)
        if not self.parameter.fits(network[self.parameter.node]):
            raise InvalidEdit(f"{self.parameter.node} no longer has that number.")
        said = sensitivity.change_in_words(
            network, self.parameter, self.value, in_full=bool(now.side)
        )
        tuning = workspace.document_state(sensitivity.LastChange)
        tuning.before, tuning.in_words = workspace.document, " ".join(said)
        workspace.edit(SetParameter(self.parameter, self.value))


@dataclass(frozen=True)
class SubmitCheck(Command):
    def run(self, workspace: Workspace) -> None:
        workspace.edit(AddCheck(checks.drafted(workspace.document, settled(workspace.document))))


@dataclass(frozen=True)
class LookInto(Command):
    """Set an expectation's findings, and show the numbers that its belief hangs on."""

    at: NonNegativeInt

    def run(self, workspace: Workspace) -> None:
        for each in workspace.document.expectations[self.at : self.at + 1]:
            workspace.edit(SetFindings(each.given))
            goal, side = (None, None) if each.is_trend else (each.bound, each.relation)
            change(
                workspace,
                "analyse",
                tab="sensitivity",
                node=each.node,
                state=each.state,
                goal=goal,
                side=side,
            )


@dataclass(frozen=True)
class PlayExplanation(Command):
    def run(self, workspace: Workspace) -> None:
        explained = settled(workspace.document).explained
        workspace.ask(Question(explained, "most-probable", everything=not explained))
        workspace.document_state(Playback).jump("question")
        workspace.wanted_page = "step-through"


@dataclass(frozen=True)
class GoToNode(Command):
    node: str

    def run(self, workspace: Workspace) -> None:
        reveal(workspace, workspace.document.network[self.node].name)


@dataclass(frozen=True)
class GoToCell(Command):
    parameter: Parameter

    def run(self, workspace: Workspace) -> None:
        network, wanted = workspace.document.network, self.parameter
        node = network[wanted.node]
        view = TableView(node.name, "noisy" if wanted.in_gate else "shaded", wanted=wanted)
        if not wanted.in_gate:
            row = network.row_number(node.name, wanted.cell[:-1])
            given = dict(zip(node.parents, network.row_states(node.name, row), strict=True))
            view = replace(view, given=given if node.unfilled.size > _IN_VIEW else {})
        reveal(workspace, node.name)
        workspace.table_view = view
