"""Whether the graph makes one claim of independence, shown trail by trail."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from bnviz.analysis.dependence import check, joint_of
from bnviz.drawing.json_data import Json
from bnviz.errors import TooLarge
from bnviz.graph.dag import descendants
from bnviz.graph.independences import Claim
from bnviz.graph.trails import Junction, Trail, active_trail, junctions, trails, written
from bnviz.model.network import Network
from bnviz.screens.probability.checks import check_blocks, claim_in_symbols
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Graph, Pane, Slide, picture, table, words
from bnviz.wording import counted

_TRAILS = 8
_STEPS = 20  # slides for one trail
_MARKED = 100  # nodes on either side of a junction
_LEGEND = {"active": "open so far", "blocked": "blocks"}


class TrailWalk:
    def __init__(self, network: Network, claim: Claim, click: Json | None = None) -> None:
        self.network, self.given = network, claim.given
        self.x, [self.y] = claim.node, claim.others
        self.symbols = claim_in_symbols(*claim)
        self.active = active_trail(network.parents, self.x, self.y, self.given)
        found = list(islice(trails(network.parents, self.x, self.y), _TRAILS + 1))
        self.trails = [trail for trail in found[:_TRAILS] if trail]
        self.more = len(found) > len(self.trails)
        if self.active and all(map(self._block, self.trails)):
            self.trails[_TRAILS - 1 :] = [self.active]
        drawn = picture(network, {})
        for box in drawn["boxes"]:
            box |= {"observed": box["name"] in self.given, "query": box["name"] in (self.x, self.y)}
        self.graph = Graph(drawn, click=click)

    def slides(self) -> list[Slide]:
        walks = [list(self._walk(at, trail)) for at, trail in enumerate(self.trails, 1)]
        rows, end = [], 0
        for trail, walk in zip(self.trails, walks, strict=True):
            block, end = self._block(trail), end + len(walk)
            verdict = f"blocked at {block.node} ({block.kind})" if block else "active"
            rows.append(row(end, self._written(trail), verdict, at=end, since=end - len(walk) + 1))
        listing = (
            [table("Trails", ["Trail", "Is"], rows, 2, reveal=True)]
            if rows
            else [words("No trail joins them.")]
        )
        listing += [words("These are the shortest. There are more.", "note")] * self.more
        right = [Pane("Trails", listing, 10), Pane("By the numbers", [], 10)]

        hint = " Click a node to observe it, or to withdraw that." * bool(self.graph.click)
        first = (
            f"Only if every trail between them is blocked, whichever way its arrows point.{hint}"
        )
        made = [Slide(f"{self.symbols}?", first, [self.graph], right)]
        made += [replace(slide, right=right) for walk in walks for slide in walk]
        return [*made, self._verdict(replace(right[1], blocks=self._numbers()), right[0], hint)]

    def _block(self, trail: Trail) -> Junction | None:
        return next(
            (j for j in junctions(self.network.parents, trail, self.given) if j.blocks), None
        )

    def _walk(self, number: int, trail: Trail) -> Iterator[Slide]:
        """A slide for each junction up to the first that blocks, or for the first and last few."""
        met = [*junctions(self.network.parents, trail, self.given), None]
        last = next(at for at, each in enumerate(met, 1) if each is None or each.blocks)
        skipped = range(_STEPS // 2 + 1, last - _STEPS // 2 + 1)
        for at in (each for each in range(1, last + 1) if each not in skipped):
            junction = met[at - 1]
            blocks = junction is not None and junction.blocks
            behind, ahead = trail[max(at - _MARKED, 0) : at + 1], trail[at : at + _MARKED]
            graph = replace(
                self.graph,
                marks=dict.fromkeys(behind[1:], "involved")
                | {trail[at]: "blocked" if blocks else "busy"},
                tags={junction.node: junction.kind + (" ✕" if blocks else "")} if junction else {},
                arrows=dict.fromkeys(pairwise(behind), "active")
                | dict.fromkeys(pairwise(ahead), "ahead"),
                send=(trail[at - 1], trail[at], "•"),
                legend=_LEGEND,
            )
            said = (
                self._rule(junction, trail[at - 1 : at + 2])
                if junction
                else f"Nothing blocks it, so {self.x} can tell us about {self.y}."
            )
            if skipped and at == skipped.stop:
                said = f"It stays open through {counted(len(skipped), 'more node')}. {said}"
            yield Slide(f"Trail {number}", said, [graph])

    def _rule(self, junction: Junction, three: Trail) -> str:
        node, kind, blocks = junction
        opening = f"{self._written(three)} is a {kind}."
        if kind != "collider":
            return (
                f"{opening} {node} is "
                f"{'observed, and blocks' if blocks else 'not observed, so it passes on'} the "
                "news."
            )
        if blocks:
            return f"{opening} Neither {node} nor any node below it is observed, so it blocks."
        below = descendants(self.network.parents, node)
        seen = (
            node
            if node in self.given
            else f"Its descendant {next(n for n in self.given if n in below)}"
        )
        return (
            f"{opening} {seen} is observed, which opens it: the causes now compete to explain that."
        )

    def _verdict(self, numbers: Pane, listing: Pane, hint: str) -> Slide:
        if self.active:
            arrows = dict.fromkeys(pairwise(self.active), "active")
            graph = replace(self.graph, arrows=arrows, legend={"active": "active trail"})
            title, said = (
                "Not independent",
                f"The trail {self._written(self.active)} is active, so the graph does not assert "
                f"{self.symbols}.",
            )
        else:
            blocks = list(filter(None, map(self._block, self.trails)))
            tags = {each.node: f"{each.kind} ✕" for each in blocks}
            graph = replace(
                self.graph,
                marks=dict.fromkeys(tags, "blocked"),
                tags=tags,
                legend={"blocked": "blocks"},
            )
            title, said = (
                "Independent",
                f"No trail is active, so {self.symbols} whatever the tables hold (d-separation).",
            )
        return Slide(title, said + hint, [graph], [listing, numbers])

    def _numbers(self) -> list[Json]:
        try:
            joint = joint_of(self.network, [*self.given, self.x, self.y])
        except TooLarge:
            return [words("The joint table of these nodes is too costly to work out.", "note")]
        found = check(joint, self.x, self.y, self.given)
        chance = "These tables have the independence, though the graph does not promise it."
        return check_blocks(joint, self.x, self.y, found) + [words(chance, "note")] * (
            found.holds and bool(self.active)
        )

    def _written(self, trail: Trail) -> str:
        return written(self.network.parents, trail)
