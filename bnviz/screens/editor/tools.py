"""The editor's second row of tools, and what they lay over the canvas."""

from bnviz.drawing import arranging, plates
from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import from_log
from bnviz.drawing.verdicts import tally
from bnviz.errors import BnvizError
from bnviz.inference.methods import DEFAULT_METHOD, METHOD_NAMES
from bnviz.model.evidence import Do
from bnviz.screens.analyse.checks import ChecksTab
from bnviz.screens.analyse.explanation import PLACES, ExplanationTab, unlike_marginals
from bnviz.screens.analyse.intervention import InterventionTab
from bnviz.screens.editor.commands import (
    Arrange,
    CancelDo,
    ChooseDirection,
    FallBack,
    ShowInfluence,
    Tint,
)
from bnviz.screens.editor.state import CanvasState
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets.controls import Control
from bnviz.wording import in_words, shorten

_COLOURS = {
    "": "No colour",
    "#9b7be0": "Violet",
    "#3cb58c": "Green",
    "#f2c94c": "Yellow",
    "#f08a4b": "Orange",
    "#d977b0": "Pink",
    "#9aa3ad": "Grey",
}


def tools(workspace: Workspace) -> list[Control]:
    document, selected = workspace.document, workspace.selected
    verdicts, influence = workspace.verdicts(), document.settings.influence
    starred = ExplanationTab.stored(document).rank is not None
    failing, to_checks = not all(each.holds for each in verdicts), ChecksTab.opens()
    shown = [
        ui.button(
            "Explanation",
            "star",
            ExplanationTab.assigns(rank=None if starred else 0),
            pressed=starred,
            tip="Star the most likely explanation (MPE)",
        ),
        ui.button(
            "Influence",
            "line_weight",
            ui.send(ShowInfluence(not influence)),
            pressed=influence,
            tip="Draw each arrow as thick as its influence is strong",
        ),
        ui.menu(
            "Arrange",
            {None: "Arrange…", **arranging.NAMES},
            None,
            ui.send(Arrange(next(iter(arranging.NAMES)))),
            disabled=len(selected) < 2,
            short=True,
        ),
        ui.menu(
            "Colour",
            {None: "Colour…", **_COLOURS},
            None,
            ui.send(Tint("")),
            disabled=not selected,
            short=True,
        ),
    ]
    if verdicts:
        return [
            *shown,
            ui.button(
                tally(verdicts),
                "error" if failing else "check",
                to_checks,
                tone="problem" * failing,
            ),
        ]
    return [*shown, ui.button("Checks", "rule", to_checks)]


def overlay(workspace: Workspace) -> Json:
    """`offer` has the controls beside the findings, and `stars` a state for each node explained."""
    document, beliefs = workspace.document, workspace.beliefs()
    tab, offer = ExplanationTab.stored(document), _fallback(workspace) if beliefs.too_large else []
    if done := [
        (name, each.do) for name, each in document.findings.items() if isinstance(each, Do)
    ]:
        compare = InterventionTab.opens(cause=done[-1][0], cause_state=done[-1][1])
        offer.append(ui.button("Compare with seeing", "", compare))
    shown: Json = {
        "offer": (offer := _direction(workspace) or offer),
        "stars": [],
        "explanation": "",
    }
    if tab.rank is None or beliefs.problem or beliefs.too_large:
        return shown
    try:
        key = document.network, document.findings, tab.explained
        found = workspace.computed(
            "stars",
            key,
            lambda: tab.ranked(document),
            "The search for the most probable explanation was stopped.",
        )
        places = {
            at: f"{PLACES[at]}: {from_log(each.log_probability)}" for at, each in enumerate(found)
        }
    except BnvizError as error:
        return shown | {"explanation": f"No explanation. {error}"}
    rank = min(max(tab.rank, 0), len(found) - 1)
    scopes = {(): "Of all nodes"} | {
        names: f"Of {in_words(names, most=2)}"
        for names in (tab.explained, tuple(workspace.selected))
        if names
    }
    offer += [
        ui.menu("Explanation", places, rank, tab.sets("rank")),
        ui.menu("Nodes to explain", scopes, tab.explained, tab.sets("explained")),
    ]
    apart = unlike_marginals(found[rank], beliefs.marginals)
    said = (
        f"Alone, {in_words(apart, most=3)} would be otherwise."
        if apart
        else "Each is also its node's own most likely."
    )
    stars = [
        (n, s) for n, s in found[rank].states.items() if plates.stand_in(document.network, n) == n
    ]
    return shown | {
        "stars": stars,
        "explanation": (
            f"★ marks the states that are {'most' if not rank else 'next most'} likely together. "
            f"{said}"
        ),
    }


def _direction(workspace: Workspace) -> list[Control]:
    """The question of an undecided arrow's direction: for a do(), or else at the selected node."""
    waiting, undecided = (
        workspace.document_state(CanvasState).pending_do,
        workspace.document.network.undecided,
    )
    names = [waiting[0]] if waiting else workspace.selected[:1]
    if not (arrow := next((each for each in undecided for name in names if name in each), None)):
        return []
    why = (
        f"do({shorten(names[0], 20)}) depends on an undecided arrow."
        if waiting
        else "Undecided arrow."
    )
    choices = [
        ui.button(
            f"{shorten(parent, 18)} → {shorten(child, 18)}",
            "",
            ui.send(ChooseDirection(parent, child)),
        )
        for parent, child in (arrow, arrow[::-1])
    ]
    cancel = [ui.button("Cancel", "", ui.send(CancelDo()))] if waiting else []
    question = ui.heading if waiting else ui.note
    return [question(f"{why} Which is the cause?"), *choices, *cancel]


def _fallback(workspace: Workspace) -> list[Control]:
    """What to do about exact beliefs that are too costly."""
    method, choose = workspace.document.settings.fallback, ui.send(FallBack(DEFAULT_METHOD))
    if method is None:
        return [ui.button("Use approximate beliefs", "", choose, primary=True)]
    methods: dict[object, str] = dict([*METHOD_NAMES.items(), (None, "Exact or nothing")])
    return [ui.menu("Approximate method", methods, method, choose)]
