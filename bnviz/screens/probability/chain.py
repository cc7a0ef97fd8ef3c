"""From the chain rule to a network: the complete graph, and each dependency dropped from it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bnviz import limits
from bnviz.analysis.chain_rule import ChainRule, Drop, numbers
from bnviz.analysis.dependence import joint_of
from bnviz.document.document import Document
from bnviz.document.settings import Exploration
from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import decimal
from bnviz.drawing.player.graph_picture import node_boxes
from bnviz.drawing.player.notation import FormulaLine, NetworkNotation, sign
from bnviz.drawing.player.pictures import PictureBox, routed
from bnviz.model.network import Network
from bnviz.screens.probability.checks import check_blocks, claim_in_symbols
from bnviz.screens.probability.joint import OWN_TABLE
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import (
    Graph,
    Pane,
    Slide,
    deck,
    line,
    link,
    table,
    tools,
    words,
)
from bnviz.wording import counted


def controls(document: Document, now: Exploration) -> list[Json]:
    afresh: Json = {"event": [], "dropped": []}
    return [
        ui.nodes("Order", now.nodes, ui.toggles("nodes", **afresh), earlier=ui.send("MoveEarlier")),
        ui.button("Reverse", "swap_horiz", ui.setting(nodes=now.nodes[::-1], **afresh)),
        OWN_TABLE,
    ]


def rule_for(network: Network, now: Exploration) -> ChainRule:
    limits.check_chain(len(now.nodes))
    return ChainRule(joint_of(network, now.nodes), now.dropped)


def result(network: Network, now: Exploration) -> Network:
    made = rule_for(network, now).network()
    return Network(
        (replace(node, label=network[node.name].label) for node in made),
        name=f"{network.name or 'Untitled'}, by the chain rule",
        source=network.source,
    )


def slides(document: Document, now: Exploration) -> Json:
    made = _Slides(document.network, rule_for(document.network, now))
    key = "chain", now.nodes, made.rule.dropped
    return deck(key, [*made.building(), *made.dropping()], split=42, start=-1)


class _Slides:
    def __init__(self, network: Network, rule: ChainRule) -> None:
        self.rule, self.writing = rule, NetworkNotation(network)
        self.order = rule.joint.variables
        self.complete = ChainRule(rule.joint)
        gone = {arrow: len(self.order) + at for at, arrow in enumerate(rule.dropped)}
        place = self.order.index
        links = [
            link(place(p), place(c), place(c), gone.get((p, c))) for p, c in self.complete.arrows
        ]
        self.picture = {**routed(_ring(network, self.order), links), "vanish": True}

        drops = (
            row(
                at,
                f"{p} → {c}",
                f"{rule.weigh(p, c).saved:,}",
                event=ui.valued(ui.toggles("dropped"), (p, c)),
            )
            for at, (p, c) in enumerate(rule.arrows)
        )
        thin = rule.thinned()
        self.choices = Pane(
            "Arrows",
            [
                tools(
                    ui.button(
                        "Drop all that the joint allows",
                        "content_cut",
                        ui.setting(dropped=thin.dropped),
                        disabled=thin.arrows == rule.arrows,
                    ),
                    ui.button(
                        "Take back",
                        "undo",
                        ui.setting(dropped=rule.dropped[:-1]),
                        disabled=not rule.drops,
                    ),
                    ui.button("Open in the editor", "open_in_new", ui.send("OpenChain")),
                ),
                table(
                    "Arrows",
                    ["Click to drop", "Saves"],
                    drops,
                    1,
                    wrap=max(4, -(-len(rule.arrows) // 4)),
                ),
            ],
            8,
        )

    def building(self) -> Iterator[Slide]:
        for count, name in enumerate(self.order, 1):
            parents = {each: self.complete.parents[each] for each in self.order[:count]}
            said = f"{name} comes first, and has its marginal."
            if count > 1:
                said = f"Multiply by {name} given all the nodes before it: an arrow from each."
            if count == len(self.order):
                said += " This assumes nothing, so every order gives the same joint."
            marks = dict.fromkeys(self.order[count:], "faded") | {name: "busy"}
            blocks = [line(self._product(parents)), self._size(parents)]
            yield self._slide(
                "The chain rule", said, Graph(self.picture, marks, time=count - 1), blocks
            )

    def dropping(self) -> Iterator[Slide]:
        parents = dict(self.complete.parents)
        for count, drop in enumerate(self.rule.drops):
            parents[drop.child] = drop.rest
            marks = dict.fromkeys(drop.rest, "given") | {drop.parent: "asked", drop.child: "asked"}
            arrows = {(drop.parent, drop.child): "cut"}
            graph = Graph(
                self.picture,
                marks,
                arrows=arrows,
                time=len(self.order) + count,
                legend={"cut": "dropped"},
            )
            blocks = [line(self._product(parents)), self._size(parents)]
            blocks += check_blocks(self.rule.joint, drop.parent, drop.child, drop.check)
            slide = self._slide(f"Drop {drop.parent} → {drop.child}", _verdict(drop), graph, blocks)
            yield replace(slide, warning=not drop.check.holds)

    def _slide(self, title: str, said: str, graph: Graph, blocks: list[Json]) -> Slide:
        graph = replace(graph, click_arrow=ui.toggles("dropped"))
        return Slide(title, said, [graph], [Pane("Working", blocks, 12), self.choices])

    def _product(self, parents: Mapping[str, Sequence[str]]) -> FormulaLine:
        symbol, name = self.writing.symbol, self.writing.name
        wrong = any(
            not drop.check.holds
            for drop in self.rule.drops
            if drop.parent not in parents.get(drop.child, [drop.parent])
        )
        factors = (
            symbol("table", "p", [node], map(name, given)) for node, given in parents.items()
        )
        return [symbol("joint", "p", parents), sign("≈" if wrong else "="), *factors]

    def _size(self, parents: Mapping[str, Sequence[str]]) -> Json:
        sizes = self.rule.sizes
        counts = [numbers(sizes, node, given) for node, given in parents.items()]
        arrows, whole = (
            sum(map(len, parents.values())),
            math.prod(sizes[node] for node in parents) - 1,
        )
        total = f"{' + '.join(map(str, counts))} = " * (len(counts) > 1) + counted(
            sum(counts), "free parameter"
        )
        return words(
            f"{counted(arrows, 'arrow')} and {total}. The joint table has {whole:,}.", "note"
        )


def _verdict(drop: Drop) -> str:
    claim = claim_in_symbols(drop.child, [drop.parent], drop.rest)
    truth = "The joint has that independence, so nothing is lost."
    if not drop.check.holds:
        truth = (
            f"The joint does not have it: a probability of {drop.child} is off by up to "
            f"{decimal(drop.check.gap, 3)}."
        )
    return f"This asserts {claim}, and saves {counted(drop.saved, 'parameter')}. {truth}"


def _ring(network: Network, order: Sequence[str]) -> list[PictureBox]:
    """Clockwise from the top left, so that no arrow of the complete graph passes behind a node."""
    boxes = node_boxes(network, {})
    width = max(box["size"][0] for box in map(boxes.__getitem__, order))
    across, down = max(1.05 * width, 110) * max(len(order), 5) / 5, 30 * max(len(order), 4.5)
    turns = (2 * math.pi * (at - 0.5) / len(order) for at in range(len(order)))
    return [
        {**boxes[name], "position": (across * math.sin(turn), -down * math.cos(turn))}
        for name, turn in zip(order, turns, strict=True)
    ]
