"""A graph typed as text: arrows on lines, bnlearn's model strings, or dagitty's `dag { … }`."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from bnviz import limits
from bnviz.errors import DirectedCycle, FormatError
from bnviz.formats.assembly import located
from bnviz.formats.scanner import NUMBER, Scanner
from bnviz.model.network import Network
from bnviz.model.node import Node, Position
from bnviz.wording import shorten

_ARROW = r"<-+>|↔|-+>|→|<-+|←|--+|[-@]-+@|@-+[->]?|<-+@"
_SHARED = rf'(?P<arrow>{_ARROW})|"(?P<quoted>[^"\n]++)"|(?P<end>[\n;])'
_LINES = re.compile(
    rf'[^\S\n]++|#[^\n]*+|{_SHARED}|(?P<comma>,)|(?P<name>(?:(?!{_ARROW}|\s#\s)[^\n;,"\[\]{{}}])++)'
)
_DAGITTY = re.compile(
    rf"[^\S\n]++|,|(?://|#)[^\n]*+|(?:node|edge|graph)\s*+\[[^\[\]]*+\]|"
    rf'\w++\s*+=\s*+(?:"[^"]*+"|[\w.]++)|{_SHARED}'
    rf'|(?P<options>\[(?:[^\]"]++|"[^"]*+")*+\])|(?P<brace>[{{}}])|(?P<name>(?:(?!{_ARROW})[^\s;,"{{}}\[\]])++)'
)
_OPENING = re.compile(
    r"\s*+(?:strict\s++)?(dag|digraph|pdag|mag|pag|graph)\b[^{\n]*+\s*+\{", re.IGNORECASE
)
_MODEL = re.compile(r"""\s*+["']?\s*+\[([^\[\]|]++)(?:\|([^\[\]|]*+))?\]\s*+["']?\s*+""")
_FROM_R = re.compile(
    r"""\s*+(?:\[1\]|(?:[\w.]++\s*+(?:<-|=)\s*+)?(?:\w++::)?(?:dagitty|model2network)\()"""
    r"""\s*+(["'])(.*)\1\s*+\)?""",
    re.DOTALL,
)
_POSITION = re.compile(rf'pos\s*+=\s*+"\s*+({NUMBER})\s*+,\s*+({NUMBER})')
_SPAN = 700  # pixels: dagitty's own units are small


class _Graph:
    def __init__(self, text: str) -> None:
        self.scanner = Scanner(text, "The text")
        self.parents: dict[str, dict[str, int]] = {}  # each with where its arrow stands
        self.positions: dict[str, Position] = {}

    def add(self, child: str, at: int, *parents: str) -> None:
        for name in (*parents, child):
            if not name.strip():
                raise self.scanner.error("A name is missing.", at)
            self.parents.setdefault(name, {})
        self.parents[child] |= dict.fromkeys(parents, at)
        with located(self.scanner.place, at):
            limits.check_nodes(len(self.parents))
            limits.check_parents(child, len(self.parents[child]))
            limits.check_cells(2 ** (len(self.parents[child]) + 1))


def from_text(text: str) -> Network:
    """A network of yes/no nodes with nothing filled in.

    >>> dict(from_text("[A][B|A]").parents) == dict(from_text("A -> B").parents)
    True
    """
    limits.check_pasted(len(text))
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
    if wrapped := _FROM_R.fullmatch(text.rstrip()):
        text = "\n" * text.count("\n", 0, wrapped.start(2)) + wrapped[2]
    graph = _Graph(text)
    if re.match(r"""\s*+["']?\s*+\[""", text):
        _model_string(graph)
    elif opening := _OPENING.match(text):
        if not text.rstrip().endswith("}"):
            raise graph.scanner.error("The closing brace is missing.", len(text.rstrip()))
        _statements(graph, _DAGITTY, opening.end(), len(text.rstrip()) - 1)
    else:
        _statements(graph, _LINES, 0, len(text))
    if not graph.parents:
        raise FormatError(
            "The text, line 1: There is no node. Write one arrow on each line, as in A -> B."
        )
    limits.check_cells(sum(2 ** (len(above) + 1) for above in graph.parents.values()))
    places = _scaled(graph.positions)
    with located(graph.scanner.place, 0):
        nodes = [
            Node(
                name,
                ["yes", "no"],
                list(above),
                np.full([2] * (len(above) + 1), 0.5),
                position=places.get(name),
                unfilled=True,
            )
            for name, above in graph.parents.items()
        ]
    try:
        return Network(nodes)
    except DirectedCycle as error:
        last = max(graph.parents[child][parent] for parent, child in pairwise(error.cycle))
        raise graph.scanner.error(str(error), last) from None


def _model_string(graph: _Graph) -> None:
    text, at = graph.scanner.text, 0
    while at < len(text):
        if not (found := _MODEL.match(text, at)):
            raise graph.scanner.error(
                f"Expected [node] or [node|parent:parent] at {shorten(text[at:], 20)!r}.", at
            )
        graph.add(
            found[1].strip(),
            found.start(1),
            *map(str.strip, found[2].split(":") if found[2] else ()),
        )
        at = found.end()


def _tokens(
    graph: _Graph, pattern: re.Pattern[str], at: int, end: int
) -> Iterator[tuple[str, str, int]]:
    text = graph.scanner.text
    while at < end:
        if not (found := pattern.match(text, at, end)):
            raise graph.scanner.error(
                f"A quote or bracket is out of place, at {shorten(text[at:], 20)!r}. Paste only "
                "the graph, and put a name that has brackets in double quotes.",
                at,
            )
        if found.lastgroup:
            yield found.lastgroup, found[found.lastgroup], at
        at = found.end()
    yield "end", "", end


def _statements(graph: _Graph, pattern: re.Pattern[str], start: int, end: int) -> None:
    """Groups of nodes with arrows between them. Commas or braces make a group."""
    group: list[str] = []
    before: list[str] = []
    arrow, joined, braced = "", False, False
    for kind, text, at in _tokens(graph, pattern, start, end):
        opens = (kind, text) == ("brace", "{")
        if kind in ("name", "quoted") or opens:
            if group and not joined and not braced:
                group, arrow = [], ""
            braced, joined = braced or opens, False
        if kind in ("name", "quoted"):
            group.append(name := text.strip() if kind == "name" else text)
            graph.add(name, at)
            for other in before if arrow else ():
                graph.add(*((name, at, other) if arrow[-1] in ">→" else (other, at, name)))
        elif kind == "arrow":
            if not re.fullmatch(r"-+>|→|<-+|←", text):
                raise graph.scanner.error(
                    f"{text} has no single direction. A Bayesian network needs directed arrows.",
                    at,
                )
            if not group or braced:
                raise graph.scanner.error(
                    "This arrow has no node before it."
                    if not group
                    else "An arrow cannot be inside a group.",
                    at,
                )
            before, group, arrow = group, [], text
        elif kind == "options":
            if group and not arrow and (position := _POSITION.search(text)):
                graph.positions[group[-1]] = float(position[1]), float(position[2])
        elif kind == "end" and not (braced and text):
            if arrow and not group:
                raise graph.scanner.error("This arrow has no node after it.", at)
            group, arrow, joined = [], "", False
        else:
            joined, braced = kind == "comma", braced and text != "}"


def _scaled(positions: dict[str, Position]) -> dict[str, Position]:
    span = max((max(axis) - min(axis) for axis in zip(*positions.values(), strict=True)), default=0)
    scale = _SPAN / span if 1e-6 < span < 1e6 else 0
    return {name: (scale * x, scale * y) for name, (x, y) in positions.items() if scale}
