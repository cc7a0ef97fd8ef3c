"""Reading GeNIe's .xdsl."""

import math
import re
from functools import partial

import numpy as np

from bnviz.errors import FormatError, unknown_name
from bnviz.formats.assembly import Opened
from bnviz.formats.extras import from_code
from bnviz.formats.foreign import importer, xmltree
from bnviz.formats.foreign.conventions import Conventions
from bnviz.formats.foreign.importer import Importer, refusal
from bnviz.formats.foreign.names import named, state_labels
from bnviz.formats.foreign.parsed_node import ParsedNode
from bnviz.formats.foreign.xmltree import Element
from bnviz.model import gates, rows
from bnviz.model.rows import Floats
from bnviz.wording import counted

_ID = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
CONVENTIONS = Conventions(_ID, _ID, holds_colours=True, holds_gates=True)

_REFUSED = {
    "decision": ("a decision node", importer.INFLUENCE_DIAGRAM),
    "utility": ("a utility node", importer.INFLUENCE_DIAGRAM),
    "mau": ("a multi-attribute utility node", importer.INFLUENCE_DIAGRAM),
    "equation": ("an equation node", importer.CONTINUOUS),
}
_TABLES = {"cpt": "probabilities", "deterministic": "resultingstates", "noisymax": "parameters"}
_READ = {"state", "parents", "strengths", "intervals", "pointvalues", "property", *_TABLES.values()}
_NEWEST_PYAGRUM = 3, 3  # whose order of rows is known
PLAIN = "e5f6f7"  # the colour that GeNIe gives a new node
_LOOKS = {"interior", "outline", "font", "barchart", "window"}


def read(text: str, file: str, *, mend: bool = False) -> Opened:
    return from_tree(xmltree.parse(text, file), mend=mend)


def from_tree(root: Element, *, mend: bool) -> Opened:
    if root.tag != "smile" or not root.one("nodes").tag:
        raise FormatError(
            f"{root.place()}: This is no GeNIe file, as it lacks <smile> and <nodes>."
        )
    found = Importer(root.file, CONVENTIONS, name=root.attributes.get("id", ""))
    for element in root.one("nodes").children:
        found.add(_node(element, found))
    for element in root.one("dynamic").children:
        raise refusal(
            element.place, element.attributes.get("id", "A node"), "temporal", importer.DYNAMIC
        )
    if (dynamic := root.one("dynamic")).tag:
        raise refusal(dynamic.place, "This network", "temporal", importer.DYNAMIC)
    found.extras = from_code(_code(root.one("properties"), found), root.place)
    genie = root.one("extensions").one("genie")
    found.name, found.note = genie.attributes.get("name", found.name), _comment(genie)
    _drawing(genie, found, ours=genie.attributes.get("app") == "bnviz")
    if version := re.match(r"aGrUM (\d{1,4})\.(\d{1,4})", genie.attributes.get("app", "")):
        found.by_pyagrum = True
        unknown = tuple(map(int, version.groups())) > _NEWEST_PYAGRUM
        if unknown and any(node.parents[1:] for node in found.nodes.values()):
            raise FormatError(
                f"{genie.place()}: bnviz does not know in which order {version[0]} writes the rows "
                "of a table. Save the network there as .bif."
            )
    _cases(root.one("cases"), found)
    known = ("nodes", "properties", "extensions", "cases")
    found.leave(*(f"<{child.tag}>" for child in root.children if child.tag not in known))
    return found.open(mend=mend)


def _node(element: Element, found: Importer) -> ParsedNode:
    id = element.attributes.get("id", "")
    if element.tag not in _TABLES:
        what, why = _REFUSED.get(element.tag, (f"a <{element.tag}> node", "That is a kind of node"))
        raise refusal(element.place, id, what, why)
    if "dynamic" in element.attributes:
        raise refusal(element.place, id, "temporal", importer.DYNAMIC)
    states, table = element.all("state"), element.one(_TABLES[element.tag])
    edges, values = (element.one(tag).numbers().tolist() for tag in ("intervals", "pointvalues"))
    names = named([state.attributes.get("id", "") for state in states], edges, values)
    labels = [state.attributes.get("label", "") for state in states]
    node = ParsedNode(
        id, element.place, names, element.one("parents").words(), table_place=table.place
    )
    node.extras = from_code(_code(element, found), element.place)
    found.set_levels(node, edges, values)
    node.aliases = labels
    node.note = state_labels(names, labels)
    if not table.text:
        node.fill = None
    elif table.tag == "probabilities":
        node.fill = lambda _: table.numbers()
    elif table.tag == "resultingstates":
        node.fill = partial(_results, node, table)
    else:
        node.fill = partial(_noisy_max, node, table, element.one("strengths"))
    found.leave(
        *(f"<{child.tag}> in nodes" for child in element.children if child.tag not in _READ)
    )
    marked = [
        *(element.attributes.keys() - {"id"}),
        *(k for s in states for k in s.attributes.keys() - {"id", "label"}),
    ]
    found.leave(*["settings for diagnosis"] * bool(marked))
    return node


def _code(parent: Element, found: Importer) -> str:
    properties = {each.attributes.get("id", ""): each.text for each in parent.all("property")}
    code = properties.pop("bnviz", "")
    found.leave(*(f"the property {name}" for name in properties))
    return code


def _results(node: ParsedNode, table: Element, shape: list[int]) -> Floats:
    index, results = {state: at for at, state in enumerate(node.states)}, table.words()
    if len(results) != math.prod(shape[:-1]):
        needed = counted(math.prod(shape[:-1]), "resulting state")
        raise FormatError(
            f"{table.place()}: {node.id} needs {needed}, but it has {len(results):,}."
        )
    for state in (each for each in results if each not in index):
        raise FormatError(
            f"{table.place()}: {unknown_name(f'{node.id} has no state', state, index)}"
        )
    return gates.deterministic([index[state] for state in results], shape[-1])


def _noisy_max(node: ParsedNode, table: Element, strengths: Element, shape: list[int]) -> Floats:
    """`strengths` says, parent by parent, to which of its states each row belongs."""
    *sizes, width = shape
    numbers, needed = table.numbers(), (sum(sizes) + 1) * width
    if numbers.size != needed:
        raise FormatError(
            f"{table.place()}: {node.id} needs {needed:,} parameters, but it has {numbers.size:,}."
        )
    numbers = numbers.reshape(-1, width)
    if (misses := rows.misses(numbers)).max() > rows.ROUNDED:
        row = int(misses.argmax())
        raise FormatError(
            f"{table.place()}: Row {row + 1} of the parameters of {node.id} "
            f"{rows.fault(numbers[row])}"
        )
    ends = np.cumsum(sizes, dtype=int)
    node.rescaled = int((misses > rows.QUIET).sum())
    *causes, [leak] = np.split(rows.rescaled(numbers), ends)
    off = [size - 1 for size in sizes]
    if strengths.tag and sizes:
        orders = np.split(strengths.numbers(), ends[:-1])
        if [sorted(order) for order in orders] != [list(range(size)) for size in sizes]:
            raise FormatError(
                f"{strengths.place()}: The strengths of {node.id} must list each state of each "
                "parent once."
            )
        causes = [cause[np.argsort(order)] for cause, order in zip(causes, orders, strict=True)]
        off = [int(order[-1]) for order in orders]
    node.gate = gates.NoisyMax.of(causes, leak, off)
    return node.gate.table()


def _comment(element: Element, tag: str = "comment") -> str:
    return element.one(tag).text.replace("\\n", "\n")


def _drawing(parent: Element, found: Importer, *, ours: bool, left: float = 0) -> float:
    """Each submodel has a sheet of its own, so it is set to the right of the others' right edge."""
    right = left
    for element in parent.all("node"):
        if node := found.nodes.get(element.attributes.get("id", "")):
            node.label = element.one("name").text
            if re.fullmatch(
                "[0-9a-fA-F]{6}", fill := element.one("interior").attributes.get("color", "")
            ):
                node.colour = "" if fill == PLAIN else f"#{fill}"
            node.note = "\n".join(filter(None, [_comment(element), node.note]))
            if len(box := element.one("position").numbers().tolist()) == 4 and not (
                ours and not any(box)
            ):
                node.position = left + (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
                right = max(right, left + box[2])
        for child in (
            each for each in element.children if each.tag not in ("name", "comment", "position")
        ):
            found.leave(
                *["styling" if child.tag in _LOOKS else f"<{child.tag}> in nodes"] * (not ours)
            )
    for element in parent.children:
        if element.tag == "submodel":
            found.leave("the grouping into submodels")
            found.note = "\n\n".join(filter(None, [found.note, _comment(element)]))
            right = _drawing(element, found, ours=ours, left=right + 100)
        elif element.tag == "textbox":
            found.note = "\n\n".join(filter(None, [found.note, _comment(element, "caption")]))
        elif element.tag not in ("node", "comment", "name", "position", *_LOOKS):
            found.leave(f"<{element.tag}>")
    return right


def _cases(cases: Element, found: Importer) -> None:
    """A lone case is the file's findings."""
    if len(saved := cases.all("case")) != 1:
        found.leave(*[counted(len(saved), "saved case")] * bool(saved))
        return
    found.note = "\n\n".join(filter(None, [found.note, _comment(saved[0])]))
    for evidence in saved[0].all("evidence"):
        node = found.node(evidence.attributes.get("node", ""), evidence.place)
        node.finding = evidence.attributes.get("state", "")
