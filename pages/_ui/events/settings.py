"""Commands that change the settings of a page, or steer its long work."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

from pydantic import ValidationError

from bnviz.errors import InvalidEdit
from bnviz.model.settings import Settings
from bnviz.model.trial import Method
from bnviz.views import analyse, approximate, probability
from pages._ui.events.command import NOT_UNDERSTOOD, Command, adapter
from pages._ui.workspace import Workspace

Page = Literal["probability", "approximate", "analyse"]
_SETTLED = {
    "probability": probability.settled,
    "approximate": approximate.settled,
    "analyse": analyse.settled,
}


@dataclass(frozen=True)
class Set(Command):
    """Give the setting `name` this value, if one is named, and others those in `also`."""

    page: Page
    name: str | None = None
    value: Any = None
    also: dict[str, Any] = field(default_factory=dict)

    def run(self, workspace: Workspace) -> None:
        change(workspace, self.page, **self.also | ({self.name: self.value} if self.name else {}))


@dataclass(frozen=True)
class Toggle(Command):
    """Add a value to the list `name`, or take it out."""

    page: Page
    name: str
    value: int | str | tuple[str, str]
    also: dict[str, Any] = field(default_factory=dict)

    def run(self, workspace: Workspace) -> None:
        held = getattr(_SETTLED[self.page](workspace.document), self.name, None)
        if not isinstance(held, tuple):
            raise InvalidEdit(NOT_UNDERSTOOD)
        change(workspace, self.page, **self.also | {self.name: toggled(held, self.value)})


@dataclass(frozen=True)
class FallBack(Command):
    """Choose the editor's method for when exact beliefs are too costly."""

    value: Method | None

    def run(self, workspace: Workspace) -> None:
        workspace.memo.forget("fallback")
        workspace.set(replace(workspace.document.settings, fallback=self.value))


@dataclass(frozen=True)
class Advance(Command):
    """Do one more slice of the work that the page shows."""

    def run(self, workspace: Workspace) -> None:
        for job in workspace.running:
            job.advance()


@dataclass(frozen=True)
class Halt(Command):
    def run(self, workspace: Workspace) -> None:
        for job in workspace.running:
            job.stop()


def toggled(items: tuple[Any, ...], item: object) -> tuple[Any, ...]:
    return tuple(each for each in items if each != item) if item in items else (*items, item)


def change(workspace: Workspace, page: Page, /, **changes: object) -> None:
    settings = asdict(workspace.document.settings)
    try:
        workspace.set(
            adapter(Settings).validate_python(settings | {page: settings[page] | changes})
        )
    except ValidationError:
        raise InvalidEdit(NOT_UNDERSTOOD) from None
