"""Writing Netica's .dne, which is ASCII."""

from collections.abc import Iterator

from bnviz.document.document import Document
from bnviz.formats.extras import Extras, to_code
from bnviz.formats.foreign import braces, levels
from bnviz.formats.foreign.exporter import ExportedNode, Exporter
from bnviz.formats.foreign.names import plain
from bnviz.formats.foreign.netica.reader import CONVENTIONS


def write(document: Document) -> str:
    out = Exporter(document, CONVENTIONS)
    lines = [
        "// ~->[DNET-1]->~",
        "",
        f"bnet {out.id} {{",
        *_texts(title=out.name, comment=out.note),
        *_property(out.extras),
    ]
    lines += ["visual V1 {", "\tdefdispform = BELIEFBARS;", "\tnodelabeling = TITLE;", "\t};"]
    for node in out.nodes:
        lines += ["", f"node {node.id} {{", *(f"\t{line}" for line in _fields(node)), "\t};"]
    return "\n".join([*lines, "};", ""])


def _texts(**texts: str) -> list[str]:
    return braces.assignments(**{key: braces.in_ascii(text) for key, text in texts.items()})


def _property(extras: Extras) -> list[str]:
    code = to_code(extras, avoid=r"[^\x00-\x7f]")
    return ["user U1 {", f'\tbnviz = "{code}";', "\t};"] if code else []


def _fields(node: ExportedNode) -> Iterator[str]:
    yield "kind = NATURE;"
    yield f"discrete = {'FALSE' if node.edges else 'TRUE'};"
    yield "chance = CHANCE;"
    yield f"states = ({', '.join(node.states)});"
    if tuple(node.states) != node.node.states:
        titles = (f'"{braces.in_ascii(plain(state))}"' for state in node.node.states)
        yield f"statetitles = ({', '.join(titles)});"
    if numbers := levels.spelled(node.edges or node.values, "INFINITY"):
        yield f"levels = ({', '.join(numbers)});"
    yield f"parents = ({', '.join(node.parents)});"
    yield "probs =\n\t\t" + ",\n\t\t".join(node.nested(", ")) + ";"
    yield from _texts(title=node.label, comment=node.note)
    if node.finding:
        yield f"evidence = {node.finding};"
    yield from _property(node.extras)
    if node.position:
        yield from ("visual V1 {", f"\tcenter = {node.position};", "\t};")
