"""Changing the settings of a page."""

from dataclasses import asdict
from typing import Any, Literal

from pydantic import ValidationError

from bnviz.document.settings import Settings
from bnviz.errors import InvalidEdit
from bnviz.screens.session.command import NOT_UNDERSTOOD, adapter
from bnviz.screens.session.workspace import Workspace

Page = Literal["probability", "approximate", "analyse"]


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
