"""Netica's .dne."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, pairwise

import numpy as np

from bnviz import limits
from bnviz.errors import FormatError, counted, unknown_name
from bnviz.formats.assembly import Opened
from bnviz.formats.foreign import braces, incoming, numerals
from bnviz.formats.foreign.braces import Block, Value
from bnviz.formats.foreign.incoming import Found, Incoming, decoded, named, refusal
from bnviz.formats.foreign.outgoing import Outgoing, Written
from bnviz.formats.scanner import COMMENT, NUMBER
from bnviz.model import gates
from bnviz.model.document import Document
from bnviz.model.rows import Floats

_GRAMMAR = braces.Grammar("/", COMMENT)
_ID = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,29}")
_UNDEFINED = {"*", "@undef", "@imposs"}
_READ = {
    *(
        "kind",
        "discrete",
        "chance",
        "states",
        "statetitles",
        "statecomments",
        "numstates",
        "levels",
        "parents",
        "probs",
    ),
    *("functable", "title", "comment", "evidence", "value", "delays"),
    *("belief", "whenchanged", "autoupdate", "autocompile", "elimorder"),  # what Netica works out
}
_NAMES = {
    "numcases": "experience",
    "fading": "fading",
    "equation": "equations (their tables are kept)",
    "inputs": "the names of links",
    "likelihood": "likelihood findings",
}


def read(text: str, file: str, *, mend: bool = False) -> Opened:
    nets = [block for block in braces.parse(text, file, _GRAMMAR).children if block.kind == "bnet"]
    if not nets:
        raise FormatError(f"{file}, line 1: This is no Netica file, as it has no bnet.")
    net = nets[0]
    found = Incoming(
        file, name=net.text("title") or "".join(net.head[1:2]), note=net.text("comment")
    )
    found.leave(*["the networks after the first"] * bool(nets[1:]))
    found.extras = decoded(_survey(net, found), net.place)
    classes: dict[str, Block] = {}
    constants = set()
    for block in net.children:
        if block.kind == "define" and len(block.head) > 2:
            classes[block.head[2]] = _inherit(block, block.head[3:], classes)
        elif block.kind in ("node", "param") and len(block.head) > 1:
            _inherit(block, block.head[2:], classes)
            if block.text("kind").upper() != "CONSTANT":
                found.add(_node(block, found))
            else:
                constants.add(block.head[1])
                _constant(block, found)
    for node in found.nodes.values():
        for parent in constants.intersection(node.parents):
            raise refusal(
                node.place, node.id, f"the child of the constant {parent}", "That is a kind of link"
            )
    return found.open(mend=mend)


def _inherit(block: Block, names: Sequence[str], classes: dict[str, Block]) -> Block:
    for name in (each for each in names if each not in "()"):
        if name not in classes:
            raise FormatError(
                f"{block.place()}: {unknown_name('There is no class', name, classes)}"
            )
        if len(classes[name].values) > 100:
            raise FormatError(f"{block.place()}: The class {name} has more keys than Netica knows.")
        block.values = classes[name].values | block.values
    return block


def _survey(block: Block, found: Incoming) -> str:
    """List what the block has that is not read, and return its bnviz property."""
    code = ""
    for key in (each for each in block.values if each not in _READ):
        if key.removesuffix(" again") in _READ:
            raise FormatError(f"{block.values[key].place()}: This block has {key}.")
        found.leave(_NAMES.get(key, f"the key {key}"))
    for child in block.children:
        if child.kind == "user":
            code = child.text("bnviz") or code
            found.leave(*(f"the user field {key}" for key in child.values if key != "bnviz"))
        elif child.kind == "visual":
            looks = child.children or child.values.keys() - {
                "center",
                "defdispform",
                "nodelabeling",
            }
            found.leave(*["styling"] * bool(looks))
        elif child.kind not in ("node", "param", "define"):
            found.leave("node sets" if child.kind == "nodeset" else f"the block {child.kind}")
    return code


def _constant(block: Block, found: Incoming) -> None:
    """A note on the canvas, or a parameter of equations."""
    if "value" in block.values:
        found.leave(f"the constant {block.head[1]}")
    else:
        found.note = "\n\n".join(
            filter(None, [found.note, block.text("title"), block.text("comment")])
        )


def _node(block: Block, found: Incoming) -> Found:
    id, kind = block.head[1], block.text("kind").upper() or "NATURE"
    if kind in ("DECISION", "UTILITY"):
        raise refusal(block.place, id, f"a {kind.lower()} node", incoming.INFLUENCE_DIAGRAM)
    if kind != "NATURE":
        raise refusal(block.place, id, f"of the kind {kind[:30]}", "That is a kind of node")
    if any(not re.fullmatch(r"0*\.?0*|\*", delay) for delay in block.items("delays")):
        raise refusal(block.place, id, "linked with a time delay", incoming.DYNAMIC)
    levels, titles = block.numbers("levels"), block.items("statetitles")
    edges, values = (levels, []) if block.text("discrete").upper() == "FALSE" else ([], levels)
    if not (states := block.items("states") or titles) and not levels:
        if not (count := block.text("numstates")).isdecimal():
            raise refusal(block.place, id, "a node without states", incoming.CONTINUOUS)
        states = [""] * min(int(count[:9]), limits.STATES + 1)
    states = named(["" if state == "*" else state for state in states], edges, values)
    node = Found(id, block.place, states, block.items("parents"), label=block.text("title"))
    node.extras = decoded(_survey(block, found), block.place)
    node.edges = edges if len(edges) == len(states) + 1 else ()
    node.note = block.text("comment")
    if not node.extras.states:
        node.aliases = [f"{value:.15g}" for value in values] or titles
        labels = (
            incoming.state_labels(states, each) for each in (titles, block.items("statecomments"))
        )
        node.note = "\n".join(filter(None, [node.note, *labels]))
    for visual in (child for child in block.children if child.kind == "visual"):
        if len(centre := visual.numbers("center")) == 2:
            node.position = node.position or (centre[0], centre[1])
    if finding := block.text("evidence") or block.text("value"):
        at = _state(finding, node, values)
        node.finding = "" if at is None else states[at]
    if table := block.values.get("probs"):
        node.fill, node.table_place = partial(_probabilities, table), table.place
    elif table := block.values.get("functable"):
        node.fill, node.table_place = partial(_results, table, node, values), table.place
    elif "equation" in block.values:
        raise refusal(
            block.place,
            id,
            "given by an equation only",
            "bnviz needs its table. In Netica, choose Equation to Table",
        )
    return node


def _state(word: str, node: Found, values: Sequence[float]) -> int | None:
    """By its name, as `#2`, or by a number that it stands for."""
    if word in node.states and not (node.edges and re.fullmatch(NUMBER, word)):
        return node.states.index(word)
    if re.fullmatch(r"#[0-9]{1,4}", word) and int(word[1:]) < len(node.states):
        return int(word[1:])
    if not re.fullmatch(NUMBER, word):
        return None
    number = float(word)
    if number in values[: len(node.states)]:
        return values.index(number)
    spans = [sorted(pair) for pair in pairwise(node.edges)]
    inside = (
        at for at, (low, high) in enumerate(spans) if low <= number < high or low == number == high
    )
    return next(inside, next((at for at, (_, high) in enumerate(spans) if number == high), None))


def _probabilities(table: Value, shape: list[int]) -> Floats:
    """Old files leave out the last number of each row. A row `#2` is certain of state 2."""
    words, (*sizes, width) = table.items(), shape
    if "#" in table.text and len(words) <= math.prod(shape):
        words = list(islice(_spelt_out(words, width), math.prod(shape) + 1))
    undefined = [at for at, word in enumerate(words) if word in _UNDEFINED]
    for at in undefined:
        words[at] = "0"
    numbers = numerals.numbers(words, table.place)
    numbers[undefined] = np.nan
    if numbers.size == math.prod(sizes) * (width - 1) and _rows_are(width - 1, table.text):
        short = numbers.reshape(math.prod(sizes), width - 1)
        return np.column_stack([short, np.maximum(1 - short.sum(axis=1), 0).round(15)])
    return numbers


def _spelt_out(words: list[str], width: int) -> Iterator[str]:
    for word in words:
        if re.fullmatch(r"#[0-9]{1,4}", word) and int(word[1:]) < width:
            yield from (str(int(state == int(word[1:]))) for state in range(width))
        else:
            yield word


def _rows_are(length: int, text: str) -> bool:
    """Whether each row in brackets of its own has so many numbers."""
    rows = re.findall(r"\(([^()]*+)\)", text) if text.count("(") > 1 else []
    return all(len(row.replace(",", " ").split()) == length for row in rows)


def _results(table: Value, node: Found, values: Sequence[float], shape: list[int]) -> Floats:
    words = table.items()
    if len(words) != math.prod(shape[:-1]):
        needed = counted(math.prod(shape[:-1]), "value")
        raise FormatError(
            f"{table.place()}: The functable of {node.id} needs {needed}, but it has "
            f"{len(words):,}."
        )
    index = {}
    for word in dict.fromkeys(words):
        if (at := -1 if word in _UNDEFINED else _state(word, node, values)) is None:
            raise FormatError(
                f"{table.place()}: {unknown_name(f'{node.id} has no state', word, node.states)}"
            )
        index[word] = at
    rows = gates.deterministic([index[word] for word in words], shape[-1])
    rows[~rows.any(axis=1)] = np.nan
    return rows


def write(document: Document) -> str:
    out = Outgoing(document, _ID, _ID)
    lines = [
        "// ~->[DNET-1]->~",
        "",
        f"bnet {out.id} {{",
        *_texts(title=out.name, comment=out.note),
        *_code(out.code),
    ]
    lines += ["visual V1 {", "\tdefdispform = BELIEFBARS;", "\tnodelabeling = TITLE;", "\t};"]
    for node in out.nodes:
        lines += ["", f"node {node.id} {{", *(f"\t{line}" for line in _fields(node)), "\t};"]
    return "\n".join([*lines, "};", ""])


def _texts(**texts: str) -> list[str]:
    return [f'{key} = "' + text.replace("\n", "\\n") + '";' for key, text in texts.items() if text]


def _code(code: str) -> list[str]:
    return ["user U1 {", f'\tbnviz = "{code}";', "\t};"] * bool(code)


def _fields(node: Written) -> Iterator[str]:
    yield "kind = NATURE;"
    yield f"discrete = {'FALSE' if node.edges else 'TRUE'};"
    yield "chance = CHANCE;"
    yield f"states = ({', '.join(node.states)});"
    if tuple(node.states) != node.node.states:
        yield (
            "statetitles = (" + ", ".join(f'"{incoming.plain(s)}"' for s in node.node.states) + ");"
        )
    if node.edges:
        yield f"levels = ({', '.join(map(repr, node.edges)).replace('inf', 'INFINITY')});"
    yield f"parents = ({', '.join(node.parents)});"
    yield "probs =\n\t\t" + ",\n\t\t".join(node.nested(", ")) + ";"
    yield from _texts(title=node.label, comment=node.note)
    if node.finding:
        yield f"evidence = {node.finding};"
    yield from _code(node.code)
    if node.position:
        yield from ("visual V1 {", f"\tcenter = {node.position};", "\t};")
