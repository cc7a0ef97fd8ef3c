"""The scene of a page that shows slides: its tabs, its controls, and a deck or a problem."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from bnviz.drawing.caveats import number_caveats
from bnviz.drawing.json_data import Json
from bnviz.errors import BnvizError, InvalidQuery
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets import scenes
from bnviz.screens.widgets.scenes import NO_NODES

_STOPPED = "The computation was stopped, so there are no results."


def keep_choices(workspace: Workspace, page: str, now: object, names: Iterable[str]) -> None:
    """Store these settings of `now` where the page chose them, so that only the user changes them.

    That is no work of the user's, so an untouched example stays untouched.
    """
    document = workspace.document
    stored = getattr(document.settings, page)
    chosen = {name: getattr(now, name) for name in names if not getattr(stored, name)}
    if any(chosen.values()):
        settings = replace(document.settings, **{page: replace(stored, **chosen)})
        workspace.history.amend(replace(document, settings=settings))


def scene(
    workspace: Workspace,
    tabs: Mapping[str, str],
    tab: str,
    bars: Sequence[Sequence[Json]],
    make_deck: Callable[[], Json],
    about: object = None,
    warning: str | None = None,
) -> Json:
    """The first bar stands beside the tabs. A deck is made once for a document and `about`.

    A page that gives its own `warning` of rows never filled in has it above the results.
    """
    document = workspace.document
    shown: Json = scenes.common(workspace) | {"problem": ""}
    first, *rest = bars
    if warning is not None:
        shown["caveat"] = number_caveats(document, asked=())
    if warning:
        rest.append([ui.note(f"⚠ {warning}") | {"tone": "sentence problem"}])
    shown["bars"] = [[ui.tabs("View", tabs, tab, ui.sets("tab")), *first], *rest]
    try:
        if not document.network:
            raise InvalidQuery(NO_NODES)
        deck = workspace.computed("deck", (document, about), make_deck, _STOPPED)
    except BnvizError as error:
        return shown | scenes.problem(error)
    return shown | {"deck": workspace.payloads.cached("deck", deck, dict)}
