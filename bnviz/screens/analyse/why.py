"""Which findings moved a belief, by how much, and along which trails."""

import math
from collections.abc import Sequence

from bnviz.analysis.impact import CONFLICT, Impact
from bnviz.document.beliefs import Beliefs
from bnviz.document.document import Document
from bnviz.document.settings import Inquiry
from bnviz.drawing.caveats import conflict_in_words
from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import decimal, signed
from bnviz.graph.trails import arrows_at_ends, written
from bnviz.inference.exact.queries import query
from bnviz.model.evidence import Do, describe
from bnviz.screens.analyse import target
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Graph, Pane, Slide, deck, picture, table, words
from bnviz.wording import counted

_LISTED = 60

controls = target.controls


def slides(document: Document, now: Inquiry, impacts: Sequence[Impact], beliefs: Beliefs) -> Json:
    network, given = document.in_effect.network, document.in_effect.findings
    (node, state), name = target.asked(now), target.name(now)
    prior, belief = (query(network, node, given=each)[state] for each in ({}, given))
    drawn = picture(network, given)
    done = {name: f"do({f.do})" for name, f in document.findings.items() if isinstance(f, Do)}
    moved = f"{name} is {decimal(belief)}, and was {decimal(prior)} before any finding."
    if not given:
        hint = words(
            "Add some findings above, or in the Editor, to see what each of them does.", "note"
        )
        graph = Graph(
            drawn, dict.fromkeys(done, "forced") | {node: "asked"}, done, click=target.choose()
        )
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
    reach = max((abs(belief - each.without) for each in ranked), default=0) + 1e-12
    rows = (
        row(
            at,
            describe(each.node, given[each.node]),
            signed(each.alone - prior),
            decimal(each.without),
            signed(belief - each.without),
            "",
            at=at,
            span=_bar((belief - each.without) / reach),
        )
        for at, each in enumerate(ranked)
    )
    blocks = [
        words(moved, "strong"),
        table(
            "Findings",
            ["Finding", "Effect alone", "Belief without it", "Effect with the others", "down | up"],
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
            f"Given the others, {describe(odd.node, given[odd.node])} is "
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
            dict.fromkeys(done, "forced") | {impact.node: "given", node: "asked"},
            done,
            arrows={step: "active" for trail in impact.trails for step in arrows_at_ends(trail)},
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


def _bar(effect: float) -> tuple[float, float, float]:
    """From the middle: to the left for -1, and to the right for 1."""
    return 0.5 + min(effect, 0) / 2, 0.5, 0.5 + max(effect, 0) / 2
