"""Writing Netica's .dne."""

import re
from collections.abc import Iterator

from bnviz.formats.foreign import braces
from bnviz.formats.foreign.names import plain
from bnviz.formats.foreign.outgoing import Outgoing, Written
from bnviz.model.document import Document

_ID = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,29}")


def write(document: Document) -> str:
    out = Outgoing(document, _ID, _ID)
    lines = [
        "// ~->[DNET-1]->~",
        "",
        f"bnet {out.id} {{",
        *braces.assignments(title=out.name, comment=out.note),
        *_code(out.code),
    ]
    lines += ["visual V1 {", "\tdefdispform = BELIEFBARS;", "\tnodelabeling = TITLE;", "\t};"]
    for node in out.nodes:
        lines += ["", f"node {node.id} {{", *(f"\t{line}" for line in _fields(node)), "\t};"]
    return "\n".join([*lines, "};", ""])


def _code(code: str) -> list[str]:
    return ["user U1 {", f'\tbnviz = "{code}";', "\t};"] * bool(code)


def _fields(node: Written) -> Iterator[str]:
    yield "kind = NATURE;"
    yield f"discrete = {'FALSE' if node.edges else 'TRUE'};"
    yield "chance = CHANCE;"
    yield f"states = ({', '.join(node.states)});"
    if tuple(node.states) != node.node.states:
        yield ("statetitles = (" + ", ".join(f'"{plain(s)}"' for s in node.node.states) + ");")
    if node.edges:
        yield f"levels = ({', '.join(map(repr, node.edges)).replace('inf', 'INFINITY')});"
    yield f"parents = ({', '.join(node.parents)});"
    yield "probs =\n\t\t" + ",\n\t\t".join(node.nested(", ")) + ";"
    yield from braces.assignments(title=node.label, comment=node.note)
    if node.finding:
        yield f"evidence = {node.finding};"
    yield from _code(node.code)
    if node.position:
        yield from ("visual V1 {", f"\tcenter = {node.position};", "\t};")
