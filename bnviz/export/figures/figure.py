"""A network as plain shapes, from which every exported picture is drawn."""

import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from bnviz.document.document import Document
from bnviz.drawing import cards
from bnviz.drawing.caveats import unfilled_caveat
from bnviz.drawing.numbers import percentages
from bnviz.model.evidence import Do, Finding, describe
from bnviz.model.factor import Factor
from bnviz.model.node import Node, Position
from bnviz.model.remarks import TextBox
from bnviz.model.rows import Floats
from bnviz.model.unfilled import provisional

INK, LINE, PAPER, TRACK, BELIEF = "1c1f26", "6b7079", "ffffff", "f0f1f3", "a5d2f3"
EVIDENCE, EVIDENCE_FILL, FORCED, FORCED_FILL = "9a6100", "fcd689", "00707d", "b5e9ee"
PLACEHOLDER = "cfd2d8"

_MARGIN = 16
_TEXT_ROOM, _TEXT_LINE = 220, 20  # in a text box
_BENDS = 0, 45, -45, 90, -90, 140, -140, 200, -200, 280, -280
_ROUTED_UP_TO = 100  # nodes. Both are as in canvas/geometry.js


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    fill: str
    stroke: str = ""
    radius: float = 0
    dashed: bool = False


class Text(NamedTuple):
    """It stands on the line `y`."""

    text: str
    x: float
    y: float
    size: float
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False


class Arrow(NamedTuple):
    """A quadratic curve, which ends where the triangle `head` begins.

    An undecided arrow has no head. One that do() has `cut` is dashed.
    """

    start: Position
    control: Position
    end: Position
    head: Sequence[Position]
    cut: bool = False

    @property
    def colour(self) -> str:
        return FORCED if self.cut else LINE


@dataclass(frozen=True)
class Figure:
    """The origin is the top left corner, and the unit a pixel."""

    title: str
    width: int
    height: int
    shapes: Sequence[Arrow | Box | Text]


def figure(document: Document, beliefs: Mapping[str, Factor] | None) -> Figure:
    """With beliefs a node is a card with its bars, and without them only its name."""
    network = cards.with_positions(document.network, spread=True)
    sizes = np.array([_size(node, beliefs is not None) for node in network], float).reshape(-1, 2)
    centres = np.array([node.position for node in network], float).reshape(-1, 2)
    at, arrows = {name: index for index, name in enumerate(network.names)}, cards.arrows(network)
    curves = np.array([_route(centres, sizes, at[a], at[b]) for a, b in arrows]).reshape(-1, 3, 2)
    findings = {} if beliefs is None else document.findings
    unsure = set(provisional(document.in_effect.network, document.in_effect.findings))
    bulges = (curves[:, 0] + 2 * curves[:, 1] + curves[:, 2]) / 4
    notes = [(np.array(box.position), *_wrapped(box)) for box in network.texts]
    ends = [corner for start, size, _ in notes for corner in (start, start + size)]
    corners = np.concatenate(
        [centres - sizes / 2, centres + sizes / 2, bulges, ends or centres[:1].tolist() or [[0, 0]]]
    )
    origin = corners.min(axis=0) - _MARGIN
    shapes: list[Arrow | Box | Text] = []
    for start, size, lines in notes:
        left, top = (start - origin).tolist()
        shapes.append(Box(left, top, *size, TRACK, TRACK, 4))
        shapes += (
            _fitted(line, left + 10, top + 1 + _TEXT_LINE * row, 15, _TEXT_ROOM)
            for row, line in enumerate(lines, 1)
        )
    shapes += (
        _arrow(curve - origin, arrow in network.undecided, isinstance(findings.get(arrow[1]), Do))
        for arrow, curve in zip(arrows, curves, strict=True)
    )
    for node, (left, top), (width, height) in zip(
        network, (centres - sizes / 2 - origin).tolist(), sizes.tolist(), strict=True
    ):
        frame = Box(left, top, width, height, tint(node), LINE, height / 2)
        if beliefs is None:
            shapes += [
                frame,
                _fitted(cards.title(node), left + width / 2, top + 23, 15, width - 16)._replace(
                    anchor="middle", bold=True
                ),
            ]
        else:
            finding = findings.get(node.name)
            shapes += _card(node, frame, beliefs[node.name], finding, node.name in unsure)
    width, height = np.ceil(corners.max(axis=0) - origin + _MARGIN).astype(int).tolist()
    for line in legend(document) if beliefs is not None else ():
        shapes.append(_fitted(line, _MARGIN, height + 4, 13, 700))
        width = max(width, math.ceil(min(cards.text_width(line, 13), 700)) + 2 * _MARGIN)
        height += _TEXT_LINE
    return Figure(network.name, width, height, shapes)


def legend(document: Document) -> list[str]:
    """What the cards cannot say: evidence that leaves several states open, and unfilled rows."""
    soft = [
        f"Evidence: {describe(name, each)}"
        for name, each in document.findings.items()
        if not isinstance(each, str | Do)
    ]
    return [*soft, *filter(None, [unfilled_caveat(document)])]


def heading(node: Node, finding: Finding | None) -> str:
    return f"do({cards.title(node)})" if isinstance(finding, Do) else cards.title(node)


def outline(finding: Finding | None) -> str:
    return LINE if finding is None else FORCED if isinstance(finding, Do) else EVIDENCE


def tint(node: Node) -> str:
    """Its colour as the canvas shows it on white, pale enough to write on."""
    parts = bytes.fromhex(node.colour[1:] or PAPER)
    return bytes(round(255 - 0.4 * (255 - part)) for part in parts).hex()


def _wrapped(box: TextBox) -> tuple[tuple[float, float], list[str]]:
    """Its size, and its lines."""
    lines = [line for paragraph in box.text.splitlines() for line in _lines(paragraph)]
    width = min(max((cards.text_width(line, 15) for line in lines), default=0), _TEXT_ROOM)
    return (width + 20, _TEXT_LINE * len(lines) + 12), lines


def _lines(text: str) -> Iterator[str]:
    """Wrapped by the width of its first letters, and again where later ones are wider."""
    letter = max(cards.text_width(text, 15) / len(text[:200] or " "), 1)
    for line in textwrap.wrap(text, int(_TEXT_ROOM / letter)) or [""]:
        too_wide = line != text and cards.text_width(line, 15) > 1.2 * _TEXT_ROOM
        yield from _lines(line) if too_wide else [line]


def _size(node: Node, with_bars: bool) -> tuple[float, float]:
    width, height = cards.card_size(node)
    return (
        (width, height)
        if with_bars
        else (min(cards.text_width(cards.title(node), 15) + 40, width), 36)
    )


def _fitted(text: str, x: float, y: float, size: float, room: float) -> Text:
    """Smaller if that is enough, and else cut short."""
    text = "".join(letter if letter.isprintable() else " " for letter in text[:200])
    size = max(min(size, size * room / max(cards.text_width(text, size), 1)), 9)
    while cards.text_width(text, size) > room + 1 and len(text) > 2:
        text = text[:-2] + "…"
    return Text(text, x, y, size)


def _card(
    node: Node, frame: Box, belief: Factor, finding: Finding | None, unsure: bool
) -> Iterator[Box | Text]:
    left, top, width = frame.left + 4, frame.top + cards.HEADER, frame.width - 8
    soft = not isinstance(finding, str | Do | None)
    yield frame._replace(fill=PAPER, radius=7, stroke=outline(finding), dashed=soft)
    held = FORCED_FILL if isinstance(finding, Do) else EVIDENCE_FILL
    free, mark = (PLACEHOLDER, "?") if unsure else (BELIEF, "")
    if node.colour:
        yield Box(left - 1, frame.top + 3, width + 2, cards.HEADER - 6, frame.fill, frame.fill, 4)
    yield _fitted(heading(node, finding), left + 4, top - 7, 15, width - 14)._replace(bold=True)
    shares = zip(node.states, belief.values.tolist(), percentages(belief.values), strict=True)
    for row, (state, share, words) in enumerate(shares):
        y, observed = top + row * cards.ROW, finding in (state, Do(state))
        yield Box(left, y, width, cards.ROW - 2, TRACK)
        if share > 1e-4:
            yield Box(left, y, width * share, cards.ROW - 2, held if observed else free)
        yield _fitted(state, left + 4, y + 13.5, 14, width - 62)._replace(bold=observed)
        yield Text(words + mark, left + width - 3, y + 13.5, 14, "end", observed)


def _route(centres: Floats, sizes: Floats, one: int, other: int) -> Floats:
    """The least bent curve from edge to edge that passes behind the fewest other boxes."""

    def edge(box: int, towards: Floats) -> Floats:
        way = towards - centres[box]
        return np.asarray(centres[box] + way / (np.max(np.abs(way) / (sizes[box] / 2 + 1)) or 1))

    middle = (edge(one, centres[other]) + edge(other, centres[one])) / 2
    dx, dy = centres[other] - centres[one]
    aside, t = np.array([-dy, dx]) / (math.hypot(dx, dy) or 1), np.linspace(0, 1, 25)[1:-1, None]
    tried = []
    for bend in _BENDS:
        via = middle + bend * aside
        curve = np.array([edge(one, via), via, edge(other, via)])
        if len(centres) > _ROUTED_UP_TO:
            return curve
        points = (1 - t) ** 2 * curve[0] + 2 * t * (1 - t) * via + t**2 * curve[2]
        behind = (np.abs(points[:, None] - centres) <= sizes / 2 + 6).all(axis=2)
        behind[:, [one, other]] = False
        longer = 1 + abs(bend) / (math.hypot(dx, dy) or 1)
        tried.append((2 * behind.any(axis=1).sum() * longer + abs(bend) / 100, curve))
        if not behind.any():
            break
    return min(tried, key=lambda each: each[0])[1]


def _arrow(curve: Floats, undecided: bool, cut: bool) -> Arrow:
    start, control, tip = curve
    way = (tip - control) / (math.hypot(*(tip - control)) or 1)
    base, across = tip - 11 * way, 4.5 * np.array([-way[1], way[0]])
    a, b, c, *head = (
        (float(x), float(y)) for x, y in (start, control, base, tip, base + across, base - across)
    )
    return Arrow(a, b, head[0], []) if undecided else Arrow(a, b, c, head, cut)
