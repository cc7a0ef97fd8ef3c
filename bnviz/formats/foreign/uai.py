"""The format of the UAI competitions. It has no names: nodes and states are numbered."""

import math
import re
from functools import partial
from itertools import islice

from bnviz import limits
from bnviz.document.document import Document
from bnviz.errors import FormatError
from bnviz.formats.assembly import Opened, located
from bnviz.formats.foreign import numerals
from bnviz.formats.foreign.conventions import Conventions
from bnviz.formats.foreign.importer import Importer
from bnviz.formats.foreign.parsed_node import ParsedNode
from bnviz.formats.scanner import Scanner
from bnviz.model import rows
from bnviz.model.rows import Floats
from bnviz.wording import shorten

_NUMBER = re.compile("[0-9]+")
_CONVENTIONS = Conventions(_NUMBER, _NUMBER)
_MOST_WORDS = limits.CELLS + limits.NODES * (limits.AXES + 4)
# pyAgrum's exact layout: a name after every scope, and indented rows.
_PYAGRUM = re.compile(
    r"BAYES\n\d++\n[\d ]++\n\d++\n(?:[\d ]++(?<=\d   )# [^\n]*+\n)++\n\n\d++\n  \d"
)
# pgmpy's exact layout: a blank line after the scopes, a line for each table, no last line end.
_PGMPY = re.compile(r"BAYES(?:\n[\d ]++){4,}+\n(?:\n\d++\n[^\n]++)++")


class _Words:
    def __init__(self, text: str, file: str) -> None:
        self._scanner = Scanner(re.sub(r"#[^\n]*", "", text), file)
        self.words = numerals.words(self._scanner.text, lambda: f"{file}, line 1", _MOST_WORDS)
        self.at = 0

    def place(self, at: int) -> str:
        text = self._scanner.text
        word = next(islice(re.finditer(r"\S+", text), at, None), None)
        return self._scanner.place(word.start() if word else len(text.rstrip()))

    def take(self, count: int, what: str) -> list[str]:
        if self.at + count > len(self.words):
            place = self.place(len(self.words))
            raise FormatError(f"{place}: The file ends where {what} should come. Is it cut off?")
        self.at += count
        return self.words[self.at - count : self.at]

    def whole(self, what: str, below: int = 10**12) -> int:
        [word] = self.take(1, what)
        if not re.fullmatch(r"[0-9]{1,12}", word) or int(word) >= below:
            raise FormatError(
                f"{self.place(self.at - 1)}: Expected {what}, but found {shorten(word, 40)!r}."
            )
        return int(word)


def read(text: str, file: str, *, allow_drafts: bool = False) -> Opened:
    words, importer = _Words(text, file), Importer(file, _CONVENTIONS)
    importer.by_pyagrum = bool(_PYAGRUM.match(text))
    [kind] = words.take(1, "BAYES")
    if kind.upper() != "BAYES":
        cause = f"Expected BAYES, but found {shorten(kind, 40)!r}."
        if kind.upper() == "MARKOV":
            cause = "This is a MARKOV network. bnviz cannot represent undirected models."
        raise FormatError(f"{words.place(0)}: {cause}")
    count = words.whole("the number of variables")
    with located(words.place, 1):
        limits.check_nodes(count)
    for number in range(count):
        size, place = words.whole("a number of states"), partial(words.place, words.at - 1)
        with located(place):
            limits.check_states(str(number), size)
        importer.add(ParsedNode(str(number), place, list(map(str, range(size)))))
    owners: dict[str, ParsedNode] = {}
    for _ in range(words.whole("the number of tables")):
        size = words.whole(f"the size of a scope, up to {limits.AXES}", limits.AXES + 1)
        scope = [str(words.whole(f"a variable below {count}", count)) for _ in range(size)]
        if not scope or scope[-1] in owners:
            cause = f"Variable {scope[-1]} has a second table" if scope else "This scope is empty"
            raise FormatError(f"{words.place(words.at - 1)}: {cause}.")
        owners[scope[-1]] = importer.nodes[scope[-1]]
        owners[scope[-1]].parents = scope[:-1]
    tables = {}
    for node in owners.values():
        size = words.whole("the size of a table")
        node.table_place = partial(words.place, words.at - 1)
        tables[node.id] = numerals.numbers(words.take(size, "a number"), node.table_place)
    if words.at < len(words.words):
        raise FormatError(f"{words.place(words.at)}: There is more after the last table.")
    turned = _in_pgmpys_order(importer, tables, its_layout=bool(_PGMPY.fullmatch(text)))
    for id, numbers in (turned or tables).items():
        importer.nodes[id].fill = partial(_table, numbers)
    opened = importer.open(allow_drafts=allow_drafts)
    if turned:
        opened.notices.append(
            f"{file} has its tables in pgmpy's order, with the child's state changing slowest, so "
            "they are read in that order."
        )
    return opened


def _table(numbers: Floats, _: list[int]) -> Floats:
    return numbers


def _in_pgmpys_order(
    importer: Importer, tables: dict[str, Floats], *, its_layout: bool
) -> dict[str, Floats] | None:
    """The tables in UAI's order if pgmpy wrote them, with a scope's first variable fastest."""
    usual, turned = {}, {}
    for id, numbers in tables.items():
        shape = [len(importer.nodes[each].states) for each in (*importer.nodes[id].parents, id)]
        if numbers.size != math.prod(shape):
            return None
        usual[id], turned[id] = numbers.reshape(shape), numbers.reshape(shape, order="F")
    faulty = [id for id, table in usual.items() if rows.worst_miss(table) > rows.ROUNDED]
    if not (faulty or its_layout) or any(
        rows.worst_miss(t) > rows.ROUNDED for t in turned.values()
    ):
        return None
    sizes = [str(len(node.states)) for node in importer.nodes.values()]
    if sizes == sorted(sizes):  # pgmpy numbers the variables so
        return turned if any((usual[id] != turned[id]).any() for id in usual) else None
    for id in faulty:
        place = importer.nodes[id].table_place or importer.nodes[id].place
        raise FormatError(
            f"{place()}: The table of variable {id} has the child's state changing slowest, as "
            "pgmpy writes it, and UAI has it changing fastest. Save the network as .bif instead."
        )
    return None


def write(document: Document) -> str:
    network = document.network
    number = {name: str(at) for at, name in enumerate(network.names)}
    sizes = " ".join(str(len(node.states)) for node in network)
    lines = ["BAYES", str(len(network)), sizes, str(len(network))]
    for node in network:
        lines.append(" ".join([str(len(node.family)), *(number[name] for name in node.family)]))
    for node in network:
        rows = node.table.reshape(-1, len(node.states)).tolist()
        lines += ["", str(node.table.size), *(" ".join(map(repr, row)) for row in rows)]
    return "\n".join([*lines, ""])
