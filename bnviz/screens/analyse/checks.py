"""The expectations with their verdicts, and the health list."""

from collections.abc import Sequence
from itertools import islice

from bnviz.document.checking import Verdict, health
from bnviz.document.checks import Check
from bnviz.document.document import Document
from bnviz.document.settings import Inquiry
from bnviz.drawing.json_data import Json
from bnviz.drawing.verdicts import finding_of, tally
from bnviz.model.gates import absent_state
from bnviz.screens.analyse import target
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Pane, Slide, deck, table, tools, words

_RELATIONS = {
    "above": "is above",
    "below": "is below",
    "never-falls": "never falls",
    "never-rises": "never rises",
}
_LISTED = 200


def controls(document: Document, now: Inquiry) -> list[Json]:
    rest = [
        ui.text(
            "Bound",
            target.in_box(now.bound),
            ui.send("TypeChance", name="bound"),
            bare=True,
            short=True,
        )
    ]
    if now.relation.startswith("never") and now.cause:
        orders = {back: " → ".join(_steps(document, now.cause, back)) for back in (False, True)}
        rest = [
            ui.node("as", now.cause, ui.sets("cause", lever=None)),
            ui.menu("Order of the states", orders, now.backwards, ui.sets("backwards")),
        ]
    return [
        *target.controls(document, now, "Expect that"),
        ui.menu("Relation", _RELATIONS, now.relation, ui.sets("relation")),
        *rest,
        ui.button("Add expectation", "", ui.send("SubmitCheck"), primary=True),
    ]


def drafted(document: Document, now: Inquiry) -> Check:
    """The expectation that the controls spell out, given the document's findings."""
    if not now.relation.startswith("never"):
        if isinstance(now.bound, str):
            raise target.refusal(now.bound)
        return Check(*target.asked(now), now.relation, now.bound, dict(document.findings))
    given = {name: finding for name, finding in document.findings.items() if name != now.cause}
    steps = _steps(document, now.cause or "", now.backwards)
    return Check(*target.asked(now), now.relation, given=given, cause=now.cause, steps=steps)


def slides(document: Document, now: Inquiry, verdicts: Sequence[Verdict]) -> Json:
    expected = [
        tools(
            ui.note(f"{'✓ Holds.' if each.holds else '✕ Fails.'} {finding_of(each)}")
            | {"tone": "sentence" if each.holds else "sentence problem"},
            ui.button(
                f"Look into expectation {at + 1}", "tune", ui.send("LookInto", at=at), bare=True
            ),
            ui.button(
                f"Remove expectation {at + 1}",
                "delete",
                ui.send("RemoveCheck", words=str(each.check), at=at),
                bare=True,
            ),
        )
        for at, each in enumerate(verdicts)
    ]
    how = (
        "Set some findings, say above what the model should then believe, and add it. It is "
        "checked again after each edit."
    )
    found = list(islice(health(document), _LISTED + 1))
    rows = (
        row(at, each.node, each.words, event=ui.send("GoToNode", node=each.node))
        for at, each in enumerate(found[:_LISTED])
    )
    listing = (
        [table("Health", ["Click to open", "What to look at"], rows, 2)]
        if found
        else [words("✓ Every row is filled in, every state can occur, and every arrow matters.")]
    )
    listing += [words(f"These are the first {_LISTED}.", "note")] * (len(found) > _LISTED)
    slide = Slide(
        tally(verdicts) if verdicts else "No expectations yet",
        "Expectations are saved with the network. The command bnviz check runs them too.",
        [Pane("Expectations", expected or [words(how, "note")])],
        [Pane("Health", listing)],
        warning=not all(each.holds for each in verdicts),
    )
    return deck("checks", [slide], split=58)


def _steps(document: Document, cause: str, backwards: bool) -> tuple[str, ...]:
    """From the state that means "no", unless they are taken backwards."""
    states = document.network[cause].states
    return states[::-1] if (absent_state(states) == len(states) - 1) != backwards else states
