"""An event that acts on the workspace. Every direct subclass can be sent by its name."""

from abc import ABC, abstractmethod
from functools import cache

from pydantic import TypeAdapter

from pages._ui.workspace import Workspace

NOT_UNDERSTOOD = "The browser sent an edit that bnviz does not understand. Reload the page."

adapter = cache(TypeAdapter)


class Command(ABC):
    @abstractmethod
    def run(self, workspace: Workspace) -> None: ...
