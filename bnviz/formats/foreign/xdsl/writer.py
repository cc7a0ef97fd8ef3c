"""Writing GeNIe's .xdsl."""

from collections.abc import Iterator
from xml.sax.saxutils import escape, quoteattr

from bnviz.document.document import Document
from bnviz.formats.extras import Extras, to_code
from bnviz.formats.foreign.exporter import ExportedNode, Exporter
from bnviz.formats.foreign.xdsl.reader import CONVENTIONS, PLAIN


def write(document: Document) -> str:
    out = Exporter(document, CONVENTIONS)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<smile version="1.0" id="{out.id}" numsamples="10000">',
    ]
    if own := _property(out.extras):
        lines += ["\t<properties>", f"\t{own}", "\t</properties>"]
    nodes = (f"\t\t{line}" for node in out.nodes for line in _cpt(node))
    lines += ["\t<nodes>", *nodes, "\t</nodes>"]
    if observed := [node for node in out.nodes if node.finding]:
        evidence = (
            f'\t\t\t<evidence node="{node.id}" state="{node.finding}" />' for node in observed
        )
        lines += ["\t<cases>", '\t\t<case name="Evidence">', *evidence, "\t\t</case>", "\t</cases>"]
    lines += ["\t<extensions>", f'\t\t<genie version="1.0" app="bnviz" name={quoteattr(out.name)}>']
    lines += [
        f"\t\t\t{line}"
        for line in (*_note(out.note), *(s for node in out.nodes for s in _icon(node)))
    ]
    return "\n".join([*lines, "\t\t</genie>", "\t</extensions>", "</smile>", ""])


def _cpt(node: ExportedNode) -> Iterator[str]:
    gate = node.node.gate if node.parents else None
    tag = "noisymax" if gate else "cpt"
    yield f'<{tag} id="{node.id}">'
    yield from (f'\t<state id="{state}" />' for state in node.states)
    if node.parents:
        yield f"\t<parents>{' '.join(node.parents)}</parents>"
    if gate:
        orders = [
            sorted(range(len(c)), key=off.__eq__)
            for c, off in zip(gate.causes, gate.off, strict=True)
        ]
        listed = [
            *(cause[at] for cause, order in zip(gate.causes, orders, strict=True) for at in order),
            gate.leak,
        ]
        yield f"\t<strengths>{' '.join(str(at) for order in orders for at in order)}</strengths>"
        yield f"\t<parameters>{' '.join(repr(p) for row in listed for p in row)}</parameters>"
    else:
        yield f"\t<probabilities>{' '.join(node.rows())}</probabilities>"
    if own := _property(node.extras):
        yield own
    yield f"</{tag}>"


def _property(extras: Extras) -> str:
    return f'\t<property id="bnviz">{escape(code)}</property>' if (code := to_code(extras)) else ""


def _note(text: str) -> list[str]:
    return ["<comment>" + escape(text).replace("\n", "\\n") + "</comment>"] if text else []


def _icon(node: ExportedNode) -> Iterator[str]:
    box = "0 0 0 0"
    if node.position:
        x, y = node.position
        box = f"{x - 55} {y - 22} {x + 55} {y + 22}"
    yield f'<node id="{node.id}">'
    yield f"\t<name>{escape(node.label or node.id)}</name>"
    yield f'\t<interior color="{node.node.colour[1:] or PLAIN}" />'
    yield '\t<outline color="000080" />'
    yield '\t<font color="000000" name="Arial" size="8" />'
    yield f"\t<position>{box}</position>"
    yield from (f"\t{line}" for line in _note(node.note))
    yield "</node>"
