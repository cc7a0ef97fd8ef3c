"""Commands that change the settings of a page."""

from dataclasses import dataclass, field, replace
from typing import Any

from bnviz.errors import InvalidEdit
from bnviz.inference.methods import Method
from bnviz.screens import analyse, approximate, probability
from bnviz.screens.session.command import NOT_UNDERSTOOD, Command
from bnviz.screens.session.settings import Page, change, toggled
from bnviz.screens.session.workspace import Workspace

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
