"""The blocks of a BIF file, parsed but not yet matched with one another."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice

from bnviz import limits
from bnviz.formats.assembly import located
from bnviz.formats.foreign.properties import Properties
from bnviz.formats.scanner import NUMBER, Scanner, items
from bnviz.model.node import distinct_names
from bnviz.tasks import Progress, report
from bnviz.wording import counted, shorten

_MOST_WORDS = 1_000  # in a name without quotes
_IS_NUMBER = re.compile(NUMBER)
_BETWEEN_COMMAS = re.compile(r"(?:[\[(][^\[\](),]*+,[^\[\](),]*+[\])]|[^,])++")
_BRACKET = re.compile("[()]")
_ONLY_NUMBERS = re.compile(r"[-+.\deE,\s]*")


@dataclass
class Declaration:
    """The `network` block or a `variable` block. `offset` is where it starts in the text."""

    name: str
    offset: int
    states: tuple[str, ...] = ()
    properties: Properties = field(default_factory=Properties)


@dataclass
class TableEntry:
    """Numbers in a probability block: a labelled row, a whole `table`, or the `default` row."""

    kind: str
    labels: str
    numbers: list[float]
    offset: int


@dataclass
class ProbabilityBlock:
    child: str
    parents: list[str]
    offset: int
    entries: list[TableEntry] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


@dataclass
class BifBlocks:
    network: Declaration | None = None
    variables: dict[str, Declaration] = field(default_factory=dict)
    probabilities: dict[str, ProbabilityBlock] = field(default_factory=dict)


def parse(scanner: Scanner) -> BifBlocks:
    file, cells = BifBlocks(), 0
    while keyword := scanner.token().lower():
        report(Progress(f"Reading {scanner.file}", scanner.start, len(scanner.text)))
        if keyword == "network" and file.network is None:
            file.network = _network(scanner)
        elif keyword == "variable":
            variable = _variable(scanner)
            if file.variables.setdefault(variable.name, variable) is not variable:
                raise scanner.error(f"{variable.name} is declared twice.", variable.offset)
        elif keyword == "probability":
            block = _probability(scanner, file.variables, cells)
            cells += sum(len(entry.numbers) for entry in block.entries)
            if file.probabilities.setdefault(block.child, block) is not block:
                raise scanner.error(f"{block.child} has a second probability block.", block.offset)
        else:
            raise scanner.unexpected(
                "'variable' or 'probability'" if file.network else "a BIF 'network' block"
            )
        scanner.accept(";")
        with located(scanner.place):
            limits.check_nodes(max(len(file.variables), len(file.probabilities)))
    if file.network is None and not file.variables:
        raise scanner.error("The file holds no network.", 0)
    return file


def labels(listing: str, expected: int) -> list[str]:
    """The states in a list. Some tools write states with spaces, or intervals, without quotes.

    >>> labels("[0,5], (5, 10]", 2), labels("very wet, dry", 2)
    (['[0,5]', '(5, 10]'], ['very wet', 'dry'])
    """
    found = items(listing, limits.STATES)
    if len(found) == expected or '"' in listing:
        return found
    parts = [part[0] for part in islice(_BETWEEN_COMMAS.finditer(listing), expected + 1)]
    if len(parts) != expected:
        return found
    return [part.strip() if "," in part else " ".join(items(part, _MOST_WORDS)) for part in parts]


def _network(scanner: Scanner) -> Declaration:
    block = Declaration("", scanner.start)
    block.name = " ".join(items(scanner.listing("{"), _MOST_WORDS))
    while (keyword := scanner.token().lower()) != "}":
        if keyword != "property":
            raise scanner.unexpected("'property' or '}'")
        block.properties.add(scanner.free_text(), scanner.place)
    return block


def _variable(scanner: Scanner) -> Declaration:
    block = Declaration(scanner.name("the variable's name"), scanner.start)
    scanner.expect("{")
    while (keyword := scanner.token().lower()) != "}":
        if keyword == "property":
            block.properties.add(scanner.free_text(), scanner.place)
        elif keyword == "type" and not block.states:
            block.states = _states(scanner, block.name)
        else:
            raise scanner.unexpected("'property' or '}'" if block.states else "'type'")
    if not block.states:
        raise scanner.error(f"{block.name} has no states.", block.offset)
    return block


def _states(scanner: Scanner, name: str) -> tuple[str, ...]:
    if (kind := scanner.name("'discrete'")).lower() != "discrete":
        raise scanner.error(f"{name} is {shorten(kind)}, and bnviz takes discrete variables only.")
    scanner.expect("[")
    if not re.fullmatch(r"[0-9]{1,18}", declared := scanner.token()):
        raise scanner.unexpected("the number of states")
    with located(scanner.place):
        limits.check_states(name, int(declared))
        scanner.expect("]")
        scanner.expect("{")
        states = distinct_names(labels(scanner.states(), int(declared)), name, "state")
    if len(states) != int(declared):
        listed = f"{len(states):,}" if len(states) <= limits.STATES else "more"
        raise scanner.error(
            f"{name} declares {counted(int(declared), 'state')} but lists {listed}."
        )
    scanner.accept(";")
    return states


def _probability(
    scanner: Scanner, variables: Mapping[str, Declaration], cells: int
) -> ProbabilityBlock:
    offset = scanner.start
    scanner.expect("(")
    child = scanner.name("a variable's name")
    scanner.accept("|")
    block = ProbabilityBlock(child, items(scanner.listing(")"), limits.AXES), offset)
    # Refuse a table that is too large on sight, where its variables came first.
    family = [variables[name] for name in {child, *block.parents} if name in variables]
    with located(scanner.place):
        limits.check_cells(cells + math.prod(len(variable.states) for variable in family))
    # A state such as (5_10] has a bracket of its own. Without one, the first bracket closes.
    bracketed = len(family) <= len(block.parents) or any(
        _BRACKET.search("".join(each.states)) for each in family
    )
    scanner.expect("{")
    while (kind := scanner.token().lower()) != "}":
        offset = scanner.start
        if kind == "property":
            block.remarks.append(scanner.free_text().strip())
        elif kind in ("(", "table", "default"):
            row = scanner.row_labels(bracketed) if kind == "(" else ""
            entry = TableEntry(kind, row, _numbers(scanner, limits.CELLS - cells), offset)
            block.entries.append(entry)
            cells += len(entry.numbers)
        else:
            raise scanner.unexpected("a row such as '(yes) 0.2, 0.8;', 'table', 'default' or '}'")
    return block


def _numbers(scanner: Scanner, room: int) -> list[float]:
    offset = scanner.start
    listing = scanner.listing(";")
    plain = _ONLY_NUMBERS.fullmatch(listing)
    words = items(listing, room)
    if len(words) > room:
        with located(scanner.place):
            limits.check_cells(limits.CELLS - room + len(words))
    if not words:
        raise scanner.error("This row has no numbers.")
    try:
        if plain or all(map(_IS_NUMBER.fullmatch, words)):
            return list(map(float, words))
    except ValueError:
        pass
    word = next(word for word in words if not _IS_NUMBER.fullmatch(word))
    raise scanner.error(f"{shorten(word, 40)!r} is not a number.", scanner.text.find(word, offset))
