"""Commands that play and record lessons."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from pydantic import NonNegativeInt

from bnviz.editing import AddStop
from bnviz.errors import BnvizError, unknown_name
from bnviz.formats.examples import lessons
from bnviz.model.lesson import Moment, Page, Stop
from bnviz.model.settings import Settings
from pages._ui.events.command import Command
from pages._ui.events.settings import change
from pages._ui.workspace import Workspace


@dataclass(frozen=True)
class OpenLesson(Command):
    name: str

    def run(self, workspace: Workspace) -> None:
        if self.name not in lessons():
            raise unknown_name("There is no lesson", self.name, lessons())
        workspace.open(lessons()[self.name], disposable=True)
        workspace.visit(0)


@dataclass(frozen=True)
class ShowStop(Command):
    """Go to a stop or, with None, leave the lesson."""

    at: NonNegativeInt | None

    def run(self, workspace: Workspace) -> None:
        workspace.visit(self.at)


@dataclass(frozen=True)
class Record(Command):
    """Add what is on the screen to the lesson, after the current stop."""

    caption: str
    page: Page
    step: Moment = "question"
    refusing: bool = False

    def run(self, workspace: Workspace) -> None:
        document, selected = workspace.document, tuple(workspace.selected)
        findings = dict(document.findings)
        if self.page == "editor":
            steps = pairwise(workspace.notice.cycle if workspace.notice and self.refusing else ())
            refused = [
                (a, b)
                for a, b in steps
                if b in document.network and a not in document.network[b].parents
            ]
            stop = Stop(
                self.caption, self.page, findings, selected=selected, cycle=next(iter(refused), ())
            )
        elif hasattr(document.settings, self.page):
            settings = Settings(**{self.page: getattr(document.settings, self.page)})
            stop = Stop(self.caption, self.page, findings, step=self.step, settings=settings)
        elif self.page == "learn":
            stop = Stop(
                self.caption, self.page, findings, step=self.step, study=workspace.lab.study
            )
        else:
            question = replace(workspace.question, sent_for=None)
            summed = self._summed(workspace)
            stop = Stop(self.caption, self.page, findings, question, self.step, summed=summed)
        at = len(document.lesson.stops) if workspace.stop is None else workspace.stop + 1
        workspace.edit(AddStop(stop, at))
        workspace.stop = at
        if self.page == "learn" and workspace.lab.upload:
            workspace.tell(
                ["A stop holds no rows of your file. It will need that file uploaded again."]
            )

    def _summed(self, workspace: Workspace) -> tuple[str, ...] | None:
        with suppress(BnvizError):  # a stop may show a question that has no answer
            show = workspace.playback.show(workspace.document, workspace.question)
            return show.summed_at(self.step)
        return None


@dataclass(frozen=True)
class TurnTo(Command):
    """`changes` are for the settings of the Analyse page."""

    page: Page
    changes: dict[str, Any] = field(default_factory=dict)

    def run(self, workspace: Workspace) -> None:
        change(workspace, "analyse", **self.changes)
        workspace.wanted_page = self.page
