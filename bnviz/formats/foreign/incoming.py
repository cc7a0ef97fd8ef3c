"""From the nodes that another tool's file declares, by their identifiers, to a Document."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from bnviz import limits
from bnviz.errors import FormatError, counted, in_words, shorten, unknown_name
from bnviz.formats import extras
from bnviz.formats.assembly import Declared, Opened, assemble, located
from bnviz.formats.extras import Extras
from bnviz.formats.foreign.names import plain
from bnviz.formats.origins import ReadingEntry
from bnviz.model.node import Position, distinct_names
from bnviz.model.rows import Floats, rescaled

# Says where something stands in the file. Counting lines takes time, so it is done for errors only.
Place = Callable[[], str]

INFLUENCE_DIAGRAM = "Decisions and utilities make an influence diagram"
CONTINUOUS = "bnviz takes discrete nodes only, not continuous ones"
DYNAMIC = "Time slices make a dynamic network"


def refusal(place: Place, node: str, what: str, why: str) -> FormatError:
    ending = "." if "bnviz" in why else ", which bnviz cannot represent."
    return FormatError(f"{place()}: {shorten(node)} is {what}. {why}{ending}")


@dataclass
class Found:
    """One node. `fill` is given the sizes of its family, and returns its numbers in row order.

    A row of NaN is one that the author left undefined. `edges` bound the states of a binned number,
    and `aliases` are further texts that data may have for the states. `rescaled` counts the rounded
    rows of a noisy gate.
    """

    id: str
    place: Place
    states: Sequence[str]
    parents: Sequence[str] = ()
    fill: Callable[[list[int]], Floats] | None = None
    table_place: Place | None = None
    label: str = ""
    note: str = ""
    position: Position | None = None
    finding: str | None = None
    edges: Sequence[float] = ()
    aliases: Sequence[str] = ()
    rescaled: int = 0
    extras: Extras = field(default_factory=lambda: extras.NONE)


@dataclass
class Incoming:
    """`left_behind` names what the file has and bnviz does not keep.

    `by_pyagrum` marks its XDSL and UAI, where the first parent changes fastest, not the last.
    """

    file: str
    nodes: dict[str, Found] = field(default_factory=dict)
    name: str = ""
    note: str = ""
    extras: Extras = field(default_factory=lambda: extras.NONE)
    left_behind: dict[str, None] = field(default_factory=dict)
    by_pyagrum: bool = False

    def add(self, node: Found) -> None:
        with located(node.place):
            limits.check_nodes(len(self.nodes) + 1)
            limits.check_states(node.id, len(node.states))
            distinct_names([node.id], "the network", "node")
            distinct_names(node.states, node.id, "state")
        if not node.states:
            raise FormatError(f"{node.place()}: {node.id} has no states.")
        if self.nodes.setdefault(node.id, node) is not node:
            raise FormatError(f"{node.place()}: {node.id} is declared twice.")

    def node(self, id: str, place: Place) -> Found:
        if id not in self.nodes:
            raise FormatError(f"{place()}: {unknown_name('There is no node', id, self.nodes)}")
        return self.nodes[id]

    def leave(self, *what: str) -> None:
        self.left_behind |= dict.fromkeys(what)

    def open(self, *, mend: bool) -> Opened:
        shapes, cells = {}, 0
        for node in self.nodes.values():
            place = node.table_place or node.place
            with located(place):
                limits.check_parents(node.id, len(node.parents))
                family = [*distinct_names(node.parents, node.id, "parent"), node.id]
                shapes[node.id] = [len(self.node(id, place).states) for id in family]
                limits.check_cells(cells := cells + math.prod(shapes[node.id]))
        names: dict[str, str] = {}
        for node in self.nodes.values():
            # A node that was copied in the other tool has the property of the original.
            name = node.extras.name
            names[node.id if name is None or name in names or name in self.nodes else name] = (
                node.id
            )
        real = {id: name for name, id in names.items()}
        declared = [self._declared(node, shapes[node.id], real) for node in self.nodes.values()]
        undefined = [
            d.name
            for d, n in zip(declared, self.nodes.values(), strict=True)
            if np.any(d.unfilled) and not n.extras.unfilled
        ]
        findings = {}
        for each, node in zip(declared, self.nodes.values(), strict=True):
            if node.finding in node.states:
                findings[each.name] = each.states[node.states.index(node.finding)]
            elif node.finding is not None:
                self.leave(f"the finding on {each.name}")
        if (order := self.extras.order) and len(order) == len(declared):
            declared = [
                each for _, each in sorted(zip(order, declared, strict=True), key=lambda p: p[0])
            ]
        name = self.name if self.extras.name is None else self.extras.name
        note = _text(self.note, self.extras.note)
        document, notices = assemble(
            declared,
            mend=mend,
            name=name,
            note=note,
            source=self.extras.source,
            more=self.extras,
        )
        if undefined:
            notices.append(
                f"{self.file} gives no numbers for some rows of {in_words(undefined)}. They have "
                "equal shares, and are marked as not filled in."
            )
        for node in (each for each in self.nodes.values() if each.rescaled):
            notices.append(
                f"{node.place()}: Rescaled {counted(node.rescaled, 'rounded row')} of the gate of "
                f"{node.id} to sum to 1."
            )
        if self.by_pyagrum and any(node.parents[1:] for node in self.nodes.values()):
            notices.append(
                f"pyAgrum wrote {self.file}, so its rows are read in pyAgrum's own order. Other "
                "tools will show other numbers for this file."
            )
        if self.left_behind:
            left = in_words([shorten(what) for what in self.left_behind], most=20)
            notices.append(f"Left behind in {self.file}: {left}.")
        return Opened(replace(document, findings=findings), notices)

    def _declared(self, node: Found, shape: list[int], real: dict[str, str]) -> Declared:
        place = node.table_place or node.place
        if node.fill is None:
            raise FormatError(f"{node.place()}: {node.id} has no table.")
        numbers, kept = node.fill(shape), node.extras
        if numbers.size != math.prod(shape):
            raise FormatError(
                f"{place()}: The table of {node.id} needs {counted(math.prod(shape), 'number')}, "
                f"but it has {numbers.size:,}."
            )
        if self.by_pyagrum:
            numbers = numbers.reshape(-1, shape[-1])[_first_fastest(shape[:-1])]
        table = numbers.reshape(-1, shape[-1])
        unfilled = np.asarray(np.isnan(table).all(axis=1))
        table[unfilled] = 1 / shape[-1]
        states = kept.states or node.states
        if len(states) != shape[-1] or (kept.counts and sum(map(len, kept.counts)) != table.size):
            self.leave(f"what bnviz had noted on {node.id}, which has changed since")
            kept, states = Extras(name=kept.name), node.states
        # A row may have been filled in with the other tool since.
        if blank := [row for row in kept.unfilled if row < len(table)]:
            with np.errstate(all="ignore"):  # a faulty row is refused later
                untouched = kept.checksum == extras.checksum(rescaled(table))
            unfilled[blank] = untouched | (np.ptp(table[blank], axis=1) < 1e-6)
        position = node.position
        if kept.position and position == kept.position[2:]:
            position = kept.position[:2]
        name, label = real[node.id], _text(node.label, kept.label)
        return Declared(
            name,
            states,
            [real[parent] for parent in node.parents],
            table.reshape(shape),
            lambda _: place(),
            label=label if kept.label or label not in (node.id, plain(name)) else "",
            note=_text(node.note, kept.note),
            position=position,
            unfilled=unfilled.reshape(shape[:-1]),
            origins=kept
            if kept.reading
            else kept.model_copy(update={"reading": _reading(node, name, states)}),
        )


def _first_fastest(sizes: list[int]) -> NDArray[np.int_]:
    """For each of our rows, its place in a table whose first parent changes fastest."""
    return np.arange(math.prod(sizes)).reshape(sizes, order="F").ravel()


def _text(written: str, exact: str) -> str:
    """The exact text from our property, unless the other tool has changed what was written."""
    return exact if exact and written in (plain(exact), plain(exact, lines=True)) else written


def _reading(node: Found, name: str, states: Sequence[str]) -> ReadingEntry | None:
    """So that data can give a binned node's numbers, or a state's other name."""
    edges, bins = list(node.edges), list(states)
    if edges and edges[0] > edges[-1]:
        edges, bins = edges[::-1], bins[::-1]
    if len(edges) > 2 and all(a < b for a, b in pairwise(edges)):
        ends = [end if math.isfinite(end) else None for end in (edges[0], edges[-1])]
        return ReadingEntry(column=name, cuts=edges[1:-1], bins=bins, ends=ends)
    pairs = zip(node.aliases, states, strict=False)
    values = {text.strip(): state for text, state in pairs if text.strip() not in ("", *states)}
    return ReadingEntry(column=name, values=values) if values else None


def decoded(code: str, place: Place) -> Extras:
    try:
        return extras.from_code(code) if code else extras.NONE
    except ValueError:
        raise FormatError(f"{place()}: {extras.DAMAGED}") from None
