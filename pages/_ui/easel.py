"""The scene of a page that shows slides: its tabs, its controls, and a deck or a problem."""

from collections.abc import Callable, Mapping, Sequence

from bnviz.errors import BnvizError, InvalidQuery
from bnviz.views import controls as ui
from bnviz.views.scene import Json
from pages._ui import scenes, session
from pages._ui.playback import NO_NODES
from pages._ui.workspace import Workspace


def scene(
    workspace: Workspace,
    tabs: Mapping[str, str],
    tab: str,
    bars: Sequence[Sequence[Json]],
    make_deck: Callable[[], Json],
    about: object = None,
) -> Json:
    """The first bar stands beside the tabs. A deck is made once for a document and `about`."""
    document = workspace.document
    shown = scenes.common(workspace) | {"problem": ""}
    first, *rest = bars
    shown["bars"] = [[ui.tabs("View", tabs, tab, ui.sets("tab")), *first], *rest]
    try:
        if not document.network:
            raise InvalidQuery(NO_NODES)
        deck = workspace.memo.keep("deck", (document, about), make_deck)
    except BnvizError as error:
        return shown | scenes.problem(error)
    return shown | {"deck": session.link().parcel("deck", deck, dict)}
