"""Which findings moved a belief, by how much, and along which trails."""

import math
from collections.abc import Sequence
from itertools import pairwise

from bnviz.analysis.beliefs import Beliefs
from bnviz.analysis.impact import CONFLICT, Impact
from bnviz.errors import counted
from bnviz.graph.trails import written
from bnviz.inference.queries import query
from bnviz.model.document import Document
from bnviz.model.evidence import describe
from bnviz.model.settings import Inquiry
from bnviz.views.analyse import target
from bnviz.views.deck import Graph, Pane, Slide, deck, picture, table, words
from bnviz.views.listing import row
from bnviz.views.numbers import decimal, signed
from bnviz.views.scene import Json, conflict_in_words

_LISTED = 60

controls = target.controls


def slides(document: Document, now: Inquiry, impacts: Sequence[Impact], beliefs: Beliefs) -> Json:
    network, given = document.in_effect.network, document.in_effect.findings
    (node, state), name = target.asked(now), target.name(now)
    prior, belief = (query(network, node, given=each)[state] for each in ({}, given))
    drawn = picture(network, given)
    moved = f"{name} is {decimal(belief)}, and was {decimal(prior)} before any finding."
    if not given:
        hint = words(
            "Add some findings above, or in the Editor, to see what each of them does.", "note"
        )
        graph = Graph(drawn, {node: "asked"}, click=target.choose())
        return deck(
            "why",
            [
                Slide(
                    "No findings",
                    f"{name} is {decimal(belief)}.",
                    [graph],
                    [Pane("Findings", [hint])],
                )
            ],
        )

    ranked = sorted(
        impacts, key=lambda each: (-round(abs(belief - each.without), 12), -abs(each.alone - prior))
    )[:_LISTED]
    rows = (
        row(
            at,
            describe(each.node, given[each.node]),
            signed(each.alone - prior),
            decimal(each.without),
            signed(belief - each.without),
            "",
            at=at,
            span=(each.without, belief, belief),
        )
        for at, each in enumerate(ranked)
    )
    blocks = [
        words(moved, "strong"),
        table(
            "Findings",
            ["Finding", "Effect alone", "Belief without it", "Effect with the others", ""],
            rows,
            1,
        ),
    ]
    if len(ranked) < len(given):
        blocks.append(
            words(f"These are {len(ranked):,} of {counted(len(given), 'finding')}.", "note")
        )
    if beliefs.conflict > CONFLICT and impacts:
        odd = max(impacts, key=lambda each: each.surprise)
        rarer = (
            f"The others make {describe(odd.node, given[odd.node])} "
            f"{decimal(math.exp(min(odd.surprise, 700)), 2)} times less likely."
        )
        advice = "A finding may be wrong, the case rare, or the model missing something."
        blocks.insert(0, words(f"⚠ {conflict_in_words(beliefs)} {rarer} {advice}", "problem"))
    listing = Pane("Findings", blocks, 14)

    def slide(impact: Impact) -> Slide:
        effect = belief - impact.without
        said = (
            f"It {'raises' if effect > 0 else 'lowers'} {name} from {decimal(impact.without)} to "
            f"{decimal(belief)}."
        )
        if abs(effect) < 1e-12:
            said = f"It does not change {name}."
        ways = [words(written(network.parents, trail)) for trail in impact.trails]
        none = (
            "It is on the node itself."
            if impact.node == node
            else "None: given the other findings, every trail is blocked."
        )
        graph = Graph(
            drawn,
            {impact.node: "given", node: "asked"},
            arrows={step: "active" for trail in impact.trails for step in pairwise(trail)},
            legend={"active": "carries its news"} if ways else {},
            click=target.choose(),
        )
        return Slide(
            describe(impact.node, given[impact.node]),
            said,
            [graph],
            [listing, Pane("Its shortest active trails", ways or [words(none, "note")], 6)],
        )

    waiting = Slide("Working…", moved, [Graph(drawn)], [listing])
    return deck(("why", node, given), list(map(slide, ranked)) or [waiting], split=45)
