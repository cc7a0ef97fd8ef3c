"""Slides for the player: a headline over two columns of panes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from bnviz.drawing import cards
from bnviz.drawing.json_data import Json
from bnviz.drawing.player.graph_picture import node_boxes
from bnviz.drawing.player.notation import FormulaLine
from bnviz.drawing.player.pictures import PictureEdge, routed
from bnviz.model.evidence import Evidence
from bnviz.model.network import Network
from bnviz.screens.widgets.listing import listing

ROWS = 20  # of a column, shared among its panes


@dataclass(frozen=True)
class Pane:
    title: str
    blocks: Sequence[Json]
    rows: int = ROWS


@dataclass(frozen=True)
class Graph:
    """A pane with a picture, as it is at the frame `time`.

    By node, `marks` has a role and `tags` a short text. `arrows` has roles by pairs of nodes, and
    `legend` words for the roles. A token goes along `send`: from, to, and its letter. `click` and
    `click_arrow` are actions.
    """

    picture: Json
    marks: Mapping[str, str] = field(default_factory=dict)
    tags: Mapping[str, str] = field(default_factory=dict)
    arrows: Mapping[tuple[str, str], str] = field(default_factory=dict)
    legend: Mapping[str, str] = field(default_factory=dict)
    send: tuple[str, str, str] | None = None
    click: Json | None = None
    click_arrow: Json | None = None
    time: int = 0
    rows: int = ROWS


@dataclass(frozen=True)
class Slide:
    title: str
    words: str
    left: Sequence[Pane | Graph]
    right: Sequence[Pane | Graph] = ()
    warning: bool = False


def deck(
    key: object,
    slides: Iterable[Slide],
    *,
    split: int = 50,
    start: int = 0,
    symbols: Sequence[Json] = (),
) -> Json:
    """The player keeps its place from one deck to the next if their `key` is the same.

    Otherwise it goes to `start`. `split` is the left column's share of the width, in percent. A
    block or picture that several slides have is sent once.
    """
    parts: dict[int, tuple[int, Json]] = {}

    def part(each: Json) -> int:
        return parts.setdefault(id(each), (len(parts), each))[0]

    def pane(each: Pane | Graph) -> Json:
        if isinstance(each, Pane):
            return vars(each) | {"blocks": list(map(part, each.blocks))}
        pairs = {
            name: list(getattr(each, name).items())
            for name in ("marks", "tags", "arrows", "legend")
        }
        return vars(each) | pairs | {"title": "Graph", "picture": part(each.picture)}

    made = [
        vars(slide) | {"left": list(map(pane, slide.left)), "right": list(map(pane, slide.right))}
        for slide in slides
    ]
    return {
        "key": ascii(key),
        "slides": made,
        "parts": [each for _, each in parts.values()],
        "split": split,
        "start": start % len(made),
        "symbols": symbols,
    }


def picture(network: Network, given: Evidence) -> Json:
    number = {name: at for at, name in enumerate(network.names)}
    links = [link(number[parent], number[child]) for parent, child in cards.arrows(network)]
    return dict(routed(list(node_boxes(network, given).values()), links))


def link(tail: int, head: int, since: int = 0, until: float | None = None) -> PictureEdge:
    return {"kind": "arrow", "ends": (tail, head), "since": since, "until": until}


def words(text: str, tone: str = "") -> Json:
    """The tone may be "note", "strong" or "problem"."""
    return {"kind": "words", "text": text, "tone": tone}


def line(parts: FormulaLine) -> Json:
    return {"kind": "line", "line": parts}


def table(
    label: str, head: Sequence[str], rows: Iterable[Json], numbers: int, **looks: object
) -> Json:
    """Past `wrap` rows it goes on beside itself. With `reveal`, a result waits for its slide."""
    return listing(label, head, rows, numbers) | {"kind": "table", **looks}


def tools(*controls: Json) -> Json:
    return {"kind": "controls", "controls": controls}
