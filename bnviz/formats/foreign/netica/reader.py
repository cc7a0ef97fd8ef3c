"""Reading Netica's .dne."""

import re
from collections.abc import Sequence
from functools import partial

from bnviz import limits
from bnviz.errors import FormatError, unknown_name
from bnviz.formats.assembly import Opened
from bnviz.formats.extras import from_code
from bnviz.formats.foreign import braces, unsupported
from bnviz.formats.foreign.braces import BraceBlock
from bnviz.formats.foreign.conventions import Conventions
from bnviz.formats.foreign.importer import Importer
from bnviz.formats.foreign.names import joined, named, plain, state_labels
from bnviz.formats.foreign.netica.tables import probabilities, results, state_number
from bnviz.formats.foreign.parsed_node import ParsedNode
from bnviz.formats.foreign.unsupported import refusal
from bnviz.formats.scanner import COMMENT

_ID = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,29}")
CONVENTIONS = Conventions(_ID, _ID, levels="any")

_GRAMMAR = braces.Grammar("/", COMMENT)
_READ = {
    *("kind", "discrete", "chance", "title", "comment", "evidence", "value"),
    *("states", "statetitles", "statecomments", "numstates", "levels"),
    *("parents", "delays", "probs", "functable"),
    *("belief", "whenchanged", "autoupdate", "autocompile", "elimorder"),  # what Netica works out
}
_NAMES = {
    "numcases": "experience",
    "fading": "fading",
    "equation": "equations (their tables are kept)",
    "inputs": "the names of links",
    "likelihood": "likelihood evidence",
}


def read(text: str, file: str, *, allow_drafts: bool = False) -> Opened:
    nets = [block for block in braces.parse(text, file, _GRAMMAR).children if block.kind == "bnet"]
    if not nets:
        raise FormatError(f"{file}, line 1: This is not a Netica file: it has no bnet.")
    net = nets[0]
    importer = Importer(
        file,
        CONVENTIONS,
        name=net.text("title") or "".join(net.head[1:2]),
        note=net.text("comment"),
    )
    if nets[1:]:
        importer.leave_out("the networks after the first")
    importer.extras = from_code(_read_other_keys(net, importer), net.place)
    classes: dict[str, BraceBlock] = {}
    constants = set()
    for block in net.children:
        if block.kind == "define" and len(block.head) > 2:
            classes[block.head[2]] = _inherit(block, block.head[3:], classes)
        elif block.kind in ("node", "param") and len(block.head) > 1:
            _inherit(block, block.head[2:], classes)
            if block.text("kind").upper() != "CONSTANT":
                importer.add(_node(block, importer))
            else:
                constants.add(block.head[1])
                _constant(block, importer)
    for node in importer.nodes.values():
        for parent in constants.intersection(node.parents):
            raise refusal(
                node.place,
                node.id,
                f"the child of the constant {parent}",
                "bnviz cannot represent such a link",
            )
    return importer.open(allow_drafts=allow_drafts)


def _inherit(block: BraceBlock, names: Sequence[str], classes: dict[str, BraceBlock]) -> BraceBlock:
    for name in (each for each in names if each not in "()"):
        if name not in classes:
            raise FormatError(
                f"{block.place()}: {unknown_name('There is no class', name, classes)}"
            )
        if len(classes[name].values) > 100:
            raise FormatError(f"{block.place()}: The class {name} has more keys than Netica knows.")
        block.values = classes[name].values | block.values
    return block


def _read_other_keys(block: BraceBlock, importer: Importer) -> str:
    """List what the block has that is not read, and return its bnviz property."""
    code = ""
    for key in (each for each in block.values if each not in _READ):
        if key.removesuffix(" again") in _READ:
            raise FormatError(f"{block.values[key].place()}: This block has {key}.")
        importer.leave_out(_NAMES.get(key, f"the key {key}"))
    for child in block.children:
        if child.kind == "user":
            code = child.text("bnviz") or code
            importer.leave_out(*(f"the user field {key}" for key in child.values if key != "bnviz"))
        elif child.kind == "visual":
            if child.children or child.values.keys() - {"center", "defdispform", "nodelabeling"}:
                importer.leave_out("styling")
        elif child.kind not in ("node", "param", "define"):
            importer.leave_out(
                "node sets" if child.kind == "nodeset" else f"the block {child.kind}"
            )
    return code


def _constant(block: BraceBlock, importer: Importer) -> None:
    """A note on the canvas, or a parameter of equations."""
    if "value" in block.values:
        importer.leave_out(f"the constant {block.head[1]}")
    else:
        importer.add_note(block.text("title"), block.text("comment"))


def _node(block: BraceBlock, importer: Importer) -> ParsedNode:
    id, kind = block.head[1], block.text("kind").upper() or "NATURE"
    if kind in ("DECISION", "UTILITY"):
        raise refusal(block.place, id, f"a {kind.lower()} node", unsupported.INFLUENCE_DIAGRAM)
    if kind != "NATURE":
        raise refusal(block.place, id, f"of the kind {kind[:30]}", unsupported.OTHER_KIND)
    if any(not re.fullmatch(r"0*\.?0*|\*", delay) for delay in block.items("delays")):
        raise refusal(block.place, id, "linked with a time delay", unsupported.DYNAMIC)
    levels, titles = block.numbers("levels"), block.items("statetitles")
    edges, values = (levels, []) if block.text("discrete").upper() == "FALSE" else ([], levels)
    if not (states := block.items("states") or titles) and not levels:
        if not (count := block.text("numstates")).isdecimal():
            raise refusal(block.place, id, "a node without states", unsupported.CONTINUOUS)
        states = [""] * min(int(count[:9]), limits.STATES + 1)
    states = named(["" if state == "*" else state for state in states], edges, values)
    node = ParsedNode(id, block.place, states, block.items("parents"), label=block.text("title"))
    node.extras = from_code(_read_other_keys(block, importer), block.place)
    importer.set_levels(node, edges, values)
    node.aliases = titles = _own_titles(node, titles)
    node.retitled = {state for state, title in zip(states, titles, strict=False) if title.strip()}
    labels = (state_labels(states, each) for each in (titles, block.items("statecomments")))
    node.note = joined(block.text("comment"), *labels)
    for visual in (child for child in block.children if child.kind == "visual"):
        if len(centre := visual.numbers("center")) == 2:
            node.position = node.position or (centre[0], centre[1])
    if finding := block.text("evidence") or block.text("value"):
        at = state_number(finding, node, values)
        node.finding = "" if at is None else states[at]
    if (table := block.values.get("probs")) and not table.empty:
        node.fill, node.table_place = partial(probabilities, table), table.place
    elif table := block.values.get("functable"):
        node.fill, node.table_place = partial(results, table, node, values), table.place
    elif "equation" in block.values:
        advice = "bnviz needs its table. In Netica, choose Equation to Table"
        raise refusal(block.place, id, "given by an equation only", advice)
    return node


def _own_titles(node: ParsedNode, titles: list[str]) -> list[str]:
    """The states' titles, with a blank for each that only repeats a name in the bnviz property."""
    saved = node.extras.states or []
    ids, ours = set(CONVENTIONS.state_ids(saved)), set(map(plain, saved))
    pairs = zip(node.states, titles, strict=False)
    return ["" if state in ids and title in ours else title for state, title in pairs]
