"""The most probable explanation and its runners-up, beside each node's own most likely state."""

from collections.abc import Mapping

from bnviz.document.document import Document
from bnviz.document.settings import Inquiry
from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import from_log, percentages
from bnviz.inference.exact.explanation import Explanation, most_probable
from bnviz.inference.exact.queries import query
from bnviz.model.factor import Factor
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Graph, Pane, Slide, deck, picture, table, words
from bnviz.wording import in_words, shorten

PLACES = "Best", "2nd", "3rd", "4th", "5th"
_LISTED = 150


def controls(document: Document, now: Inquiry) -> list[Json]:
    everything = [ui.note("all of them, until you add some")] * (not now.explained)
    return [
        ui.nodes("Explain the nodes", now.explained, ui.toggles("explained")),
        *everything,
        ui.button(
            "Show in the editor", "star", ui.send("TurnTo", page="editor", changes={"rank": 0})
        ),
        ui.button("Play in Step through", "play_circle", ui.send("PlayExplanation")),
    ]


def ranked(document: Document, explained: tuple[str, ...]) -> list[Explanation]:
    network, given = document.in_effect.network, document.in_effect.findings
    best = most_probable(network, *explained, given=given, runners_up=len(PLACES) - 1)
    return [best, *best.runners_up]


def against_their_own(found: Explanation, marginals: Mapping[str, Factor]) -> list[str]:
    """The nodes whose state here is not the one that they would most likely have alone."""
    return [
        name
        for name, state in found.states.items()
        if marginals[name][state] < marginals[name].values.max() - 1e-12
    ]


def slides(document: Document, now: Inquiry, marginals: Mapping[str, Factor]) -> Json:
    network, given = document.in_effect.network, document.in_effect.findings
    found, drawn = ranked(document, now.explained), picture(network, given)
    names = [
        name for name in found[0].states if now.explained or not isinstance(given.get(name), str)
    ]
    marginals = marginals or {name: query(network, name, given=given) for name in found[0].states}
    odd = [set(against_their_own(each, marginals)) for each in found]
    if len(names) > 12:
        names.sort(key=lambda name: not any(name in each for each in odd))

    def own(name: str) -> str:
        values = marginals[name].values
        return f"{network[name].states[values.argmax()]} {percentages(values)[values.argmax()]}"

    rows = [
        row(
            "", "Probability", "", *(from_log(each.log_probability) for each in found), mark="total"
        )
    ]
    rows += (
        row(
            name,
            name,
            own(name),
            *(
                each.states[name] + " ◆" * (name in apart)
                for each, apart in zip(found, odd, strict=True)
            ),
        )
        for name in names[:_LISTED]
    )
    blocks = [table("Explanations", ["Node", "On its own", *PLACES[: len(found)]], rows, 9)]
    blocks.append(
        words(
            "◆ is not the node's own most likely state."
            + f" {_LISTED} of {len(names):,} nodes are listed." * (len(names) > _LISTED),
            "note",
        )
    )
    rest = "" if not now.explained else " The other nodes are summed out."

    def slide(at: int, each: Explanation) -> Slide:
        apart = [name for name in names if name in odd[at]]
        said = (
            f"Together these states have probability {from_log(each.log_probability)}, given the "
            f"findings.{rest}"
        )
        said += (
            f" Node by node, another state is likelier for {in_words(apart, most=4)}."
            if apart
            else " Each is also its node's own most likely."
        )
        tags = {name: shorten(each.states[name], 16) + " ◆" * (name in odd[at]) for name in names}
        graph = Graph(drawn, dict.fromkeys(apart, "involved"), tags, click=ui.toggles("explained"))
        title = (
            f"Runner-up {at}"
            if at
            else f"Most likely explanation ({'MAP' if now.explained else 'MPE'})"
        )
        return Slide(title, said, [graph], [Pane("Explanations", blocks)])

    return deck(
        ("explanation", now.explained, given), map(slide, range(len(found)), found), split=42
    )
