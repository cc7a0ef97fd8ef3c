"""Commands that play and record lessons."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from pydantic import NonNegativeInt

from bnviz.document.lesson import Moment, Page, Stop
from bnviz.document.settings import Settings, has_tabs
from bnviz.editing import AddStop
from bnviz.errors import BnvizError, unknown_name
from bnviz.formats.examples import lessons
from bnviz.screens.learn.state import learning_session
from bnviz.screens.lessons.position import LessonPosition, visit
from bnviz.screens.session.command import Command
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.step_through.playback import Playback


@dataclass(frozen=True)
class OpenLesson(Command):
    name: str

    def run(self, workspace: Workspace) -> None:
        if self.name not in lessons():
            raise unknown_name("There is no lesson", self.name, lessons())
        workspace.open(lessons()[self.name], disposable=True)
        visit(workspace, 0)


@dataclass(frozen=True)
class ShowStop(Command):
    """Go to a stop or, with None, leave the lesson."""

    at: NonNegativeInt | None

    def run(self, workspace: Workspace) -> None:
        visit(workspace, self.at)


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
            steps = pairwise(
                workspace.notices.latest.cycle if workspace.notices.latest and self.refusing else ()
            )
            refused = [
                (a, b)
                for a, b in steps
                if b in document.network and a not in document.network[b].parents
            ]
            stop = Stop(
                self.caption, self.page, findings, selected=selected, cycle=next(iter(refused), ())
            )
        elif has_tabs(self.page):
            settings = Settings({self.page: document.settings.of_page(self.page)})
            stop = Stop(self.caption, self.page, findings, step=self.step, settings=settings)
        elif self.page == "learn":
            stop = Stop(
                self.caption,
                self.page,
                findings,
                step=self.step,
                learning=learning_session(workspace).settings,
            )
        else:
            question = replace(workspace.question, sent_for=None)
            summed = self._summed(workspace)
            stop = Stop(self.caption, self.page, findings, question, self.step, summed=summed)
        position = workspace.document_state(LessonPosition)
        at = len(document.lesson.stops) if position.stop is None else position.stop + 1
        workspace.edit(AddStop(stop, at))
        position.stop = at
        if self.page == "learn" and learning_session(workspace).upload:
            workspace.notices.tell(
                ["A stop holds no rows of your file. It will need that file uploaded again."]
            )

    def _summed(self, workspace: Workspace) -> tuple[str, ...] | None:
        with suppress(BnvizError):  # a stop may show a question that has no answer
            view = workspace.document_state(Playback).trace_view(
                workspace.document, workspace.question
            )
            return view.summed_at(self.step)
        return None


@dataclass(frozen=True)
class TurnTo(Command):
    page: Page

    def run(self, workspace: Workspace) -> None:
        workspace.wanted_page = self.page
