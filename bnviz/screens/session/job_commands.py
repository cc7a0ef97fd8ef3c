"""Commands from the progress bar."""

from dataclasses import dataclass

from bnviz.screens.session.command import Command
from bnviz.screens.session.workspace import Workspace


@dataclass(frozen=True)
class Advance(Command):
    """Do one more slice of the work that the page shows."""

    def run(self, workspace: Workspace) -> None:
        for job in workspace.jobs.running:
            job.advance()


@dataclass(frozen=True)
class StopJobs(Command):
    def run(self, workspace: Workspace) -> None:
        for job in workspace.jobs.running:
            job.stop()


@dataclass(frozen=True)
class RestartJobs(Command):
    def run(self, workspace: Workspace) -> None:
        for job in workspace.jobs.stopped:
            job.restart()


@dataclass(frozen=True)
class DismissJob(Command):
    """Give up the pinned job."""

    def run(self, workspace: Workspace) -> None:
        workspace.jobs.pinned = None
