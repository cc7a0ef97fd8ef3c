"""What to observe next: the unobserved nodes, by what they would tell about the target."""

from bnviz.analysis.information import InformationGain, entropy, prospects
from bnviz.document.document import Document
from bnviz.document.settings import Inquiry
from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import decimal, distribution
from bnviz.inference.exact.queries import query
from bnviz.screens.analyse import target
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Graph, Pane, Slide, deck, picture, table, words
from bnviz.wording import shorten

_LISTED = 60

controls = target.controls


def slides(document: Document, now: Inquiry) -> Json:
    network, given = document.in_effect.network, document.in_effect.findings
    (node, state), drawn = target.asked(now), picture(network, given)
    doubt = entropy(query(network, node, given=given).values)
    every = prospects(network, node, given)
    useful = [each for each in every if each.bits > 0][:_LISTED]
    if not useful:
        said = (
            f"{node} is certain already."
            if not doubt
            else f"No other node can tell anything more about {node}."
        )
        return deck(
            "next",
            [
                Slide(
                    "Nothing to observe",
                    said,
                    [Graph(drawn, {node: "asked"}, click=target.choose())],
                )
            ],
        )

    rows = (
        row(
            at,
            each.node,
            decimal(each.bits, 3),
            f"{decimal(100 * each.bits / doubt, 3)}%",
            at=at,
            bar=each.bits / doubt,
        )
        for at, each in enumerate(useful)
    )
    ranking = [table("Ranking", ["Observe", "Information, in bits", "Share of the doubt"], rows, 1)]
    if rest := len(every) - len(useful):
        ranking.append(
            words(
                f"The other {rest:,} would tell {'less' if len(useful) == _LISTED else 'nothing'}.",
                "note",
            )
        )

    def slide(each: InformationGain) -> Slide:
        chances = each.joint.sum(axis=0)
        outcomes = (
            row(
                seen,
                seen,
                chance,
                distribution(column / column.sum())[network[node].index(state)],
                event=ui.send("ToggleFinding", node=each.node, state=seen),
                bar=float(column[network[node].index(state)] / column.sum()),
            )
            for seen, chance, column in zip(
                network[each.node].states, distribution(chances), each.joint.T, strict=True
            )
            if column.any()
        )
        shown = table(
            "Outcomes",
            [f"Click to observe {shorten(each.node, 30)}", "Chance", f"{target.name(now)} then"],
            outcomes,
            1,
        )
        said = (
            f"On average it would remove {decimal(each.bits, 3)} of the {decimal(doubt, 3)} bits "
            f"of doubt about {node} (mutual information)."
        )
        graph = Graph(drawn, {each.node: "busy", node: "asked"}, click=target.choose())
        return Slide(
            f"Observe {each.node}",
            said,
            [graph],
            [Pane("Ranking", ranking, 13), Pane("What it could show", [shown], 7)],
        )

    return deck(("next", node, given), map(slide, useful), split=45)
