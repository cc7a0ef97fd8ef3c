"""Seeing a node in a state, side by side with setting it there."""

from contextlib import suppress

import numpy as np

from bnviz.document.document import Document
from bnviz.document.settings import Inquiry
from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import distribution
from bnviz.errors import ImpossibleEvidence, UndecidedArrow
from bnviz.inference.exact.queries import marginals
from bnviz.model.evidence import Do, Finding, describe
from bnviz.model.factor import Factor
from bnviz.model.intervention import check_decided, in_effect
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Graph, Pane, Slide, deck, picture, table, words

_LISTED = 40  # nodes


def controls(document: Document, now: Inquiry) -> list[Json]:
    states = document.network[now.cause].states if now.cause else ()
    return [
        ui.node("See or set", now.cause, ui.sets("cause", lever=None)),
        ui.menu("Its state", ui.options(states), now.lever, ui.sets("lever", cause=now.cause)),
    ]


def slides(document: Document, now: Inquiry) -> Json:
    cause, state = now.cause or "", now.lever or ""
    try:
        check_decided(document.network, cause)
    except UndecidedArrow as error:
        advice = "You can do that in the Editor, or choose another node here."
        raise UndecidedArrow(f"{error} {advice}", error.arrows) from None
    network, given = in_effect(
        document.network, {n: f for n, f in document.findings.items() if n != cause}
    )

    def after(finding: Finding) -> dict[str, Factor]:
        with suppress(ImpossibleEvidence):
            return marginals(*in_effect(network, {**given, cause: finding}))
        return {}

    columns = [marginals(network, given), after(state), after(Do(state))]
    shares = {
        n.name: np.array(
            [each[n.name].values if each else np.zeros(len(n.states)) for each in columns]
        )
        for n in network
        if n.name != cause
    }
    differ = {name: float(np.abs(each[1] - each[2]).max()) for name, each in shares.items()}
    moved = [name for name, each in shares.items() if np.ptp(each, axis=0).max() > 1e-12]
    listed = sorted(moved, key=lambda name: -round(differ[name], 12))[:_LISTED]
    rows = (
        row(
            (name, at),
            describe(name, own),
            *(distribution(each)[at] if each.any() else "impossible" for each in shares[name]),
            bar=shares[name][:, at].tolist(),
            mark="total" * (differ[name] > 1e-12),
        )
        for name in listed
        for at, own in enumerate(network[name].states)
        if at == 0 or len(network[name].states) > 2
    )
    what = describe(cause, state)
    note = "Rows in bold differ between seeing and doing. Nodes that neither moves are left out."
    note += f" {_LISTED} of {len(moved):,} nodes are listed." * (len(moved) > _LISTED)
    beliefs = [
        Pane(
            "Beliefs",
            [
                table(
                    "Seeing and doing", ["", "Before", f"Seeing {what}", f"Doing {what}"], rows, 1
                ),
                words(note, "note"),
            ],
        )
    ]
    drawn, choose = picture(network, given), ui.sets("cause", lever=None)
    cut = {(parent, cause): "cut" for parent in network[cause].parents}
    seeing = (
        f"Seeing {what} is news about its causes too, and through them about their other effects."
    )
    doing = (
        f"Setting it by force cuts the arrows into {cause}. Its own state then says nothing about "
        "its causes."
    )
    if not cut:
        seeing = doing = (
            f"{cause} has no causes in the network, so seeing and doing come to the same."
        )
    made = [
        Slide(
            "Seeing",
            seeing,
            [Graph(drawn, {cause: "given"}, {cause: state}, click=choose)],
            beliefs,
        ),
        Slide(
            "Doing",
            doing,
            [
                Graph(
                    drawn,
                    {cause: "forced"},
                    {cause: f"do({state})"},
                    cut,
                    {"cut": "cut"} if cut else {},
                    click=choose,
                )
            ],
            beliefs,
        ),
    ]
    return deck("doing", made, split=42, start=1)
