"""Matching columns with the nodes of a network, and their values with its states."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from difflib import get_close_matches

import numpy as np

from bnviz.data.column import Entry
from bnviz.data.kinds import cut_points
from bnviz.data.values import only, plain_name
from bnviz.errors import counted, in_words, shorten, unknown_name
from bnviz.model.network import Network
from bnviz.model.node import Node

_NEAR = 0.8
_COMPARED_UP_TO = 200_000  # pairs of names


def pair(entries: Sequence[Entry], network: Network) -> dict[str, Entry]:
    """Each node's column: the one chosen, the one it was learned from, or one of its name."""
    found: dict[str, Entry] = {}
    for entry in (each for each in entries if each.choice.node):
        node = network[entry.choice.node or ""].name
        if (other := found.setdefault(node, entry)) is not entry:
            entry.problem = f"{other.name} and {entry.name} are both matched with {node}."

    def saved(node: Node) -> str:
        return reading.column if (reading := network.readings.get(node.name)) else ""

    free = [entry for entry in entries if not entry.choice.node]
    ways: list[tuple[Callable[[Node], str], Callable[[str], str]]] = [
        (saved, str),
        (lambda node: node.name, str),
        (saved, plain_name),
        (lambda node: node.name, plain_name),
        (lambda node: node.label, plain_name),
    ]
    for name_of, spell in ways:
        columns = only((spell(entry.name), at) for at, entry in enumerate(free))
        nodes = only((spell(name_of(n)), at) for at, n in enumerate(network) if n.name not in found)
        shared = (columns.keys() & nodes.keys()) - {""}
        found |= {network.nodes[nodes[name]].name: free[columns[name]] for name in shared}
        taken = {columns[name] for name in shared}
        free = [entry for at, entry in enumerate(free) if at not in taken]
    return found


def suggest(entries: Sequence[Entry], lacking: Collection[str]) -> None:
    """Stop at a column whose name is nearly that of a node without one. X1 is not nearly X2."""
    names = {plain_name(name): name for name in lacking}
    for entry in entries if len(entries) * len(names) <= _COMPARED_UP_TO else ():
        own = plain_name(entry.name)[:200]
        others = [n for n in names if re.sub(r"\d", "", n) != re.sub(r"\d", "", own) or n == own]
        for near in get_close_matches(own, others, 1, _NEAR):
            entry.offer = replace(entry.choice, node=names[near])
            entry.problem = (
                f"{entry.sheet.name}: No column is named {names[near]!r}. Did you mean "
                f"{entry.name!r}? Match that column with the node, or leave it out."
            )


def match(entry: Entry, network: Network, name: str) -> None:
    """Read the column as the node was read before, but for what the user has chosen since."""
    node, choice = network[name], entry.choice
    saved = network.readings.get(name, entry.reading)
    entry.usual_mark = saved.decimal
    for state in choice.values.values():
        if state not in node.states:
            entry.problem = str(unknown_name(f"{name} has no state", state, node.states))
            return
    values = {text: s for text, s in saved.values.items() if text not in choice.missing}
    missing = [code for code in (*saved.missing, *choice.missing) if code not in choice.values]
    reading = replace(
        saved,
        column=entry.name,
        values=values | dict(choice.values),
        missing=tuple(dict.fromkeys(missing)),
    )
    if choice.bins or choice.use == "bins":
        cuts = cut_points(entry, len(node.states))
        if len(cuts) != len(node.states) - 1 or not cuts:
            needed = counted(len(node.states) - 1, "cut point")
            entry.problem = f"The states of {name} need {needed}, and {entry.name} has {len(cuts)}."
            return
        reading = replace(reading, cuts=tuple(cuts), bins=node.states, ends=(None, None))
    entry.assign(name, node.states, reading)


def settle(entries: Sequence[Entry], by_position: bool) -> None:
    """Name the values that are no states or, where asked to, take them for the states' numbers."""
    unknown = [entry for entry in entries if entry.node and entry.unknown.any()]
    starts = {entry.name: _starts(entry) for entry in unknown}
    # A column that lacks its first and last codes counts as the others do.
    sure = {each[0] for each in starts.values() if len(each) == 1}
    for entry in unknown:
        assert entry.node
        start = [s for s in starts[entry.name] if len(starts[entry.name]) == 1 or {s} == sure]
        if start and (by_position or entry.choice.by_position):
            codes = {str(code): state for code, state in enumerate(entry.states, start[0])}
            reading = replace(entry.reading, values=codes | dict(entry.reading.values))
            entry.assign(entry.node, entry.states, reading)
        if entry.unknown.any():
            entry.problem = _unknown(entry, start)
            entry.offer = replace(entry.choice, by_position=True) if start else None


def _starts(entry: Entry) -> list[int]:
    """Those of 0 and 1 from which the column's values could count the states."""
    values = entry.values[(entry.rows > 0) & ~entry.blank]
    return [s for s in (0, 1) if np.isin(values, range(s, s + len(entry.states))).all()]


def _unknown(entry: Entry, start: Sequence[int]) -> str:
    unknown, cells = entry.unknown, entry.cells
    row = int(unknown[cells.codes].argmax())
    text = cells.at(row)
    more = int(unknown.sum()) - 1
    words = (
        f"{entry.sheet.place(row)}: The column {entry.name} has {shorten(text, 40)!r} in "
        f"{counted(int(cells.holding(text).sum()), 'row')}, which is no state of {entry.node}."
    )
    words += f" It has {counted(more, 'more such value')}." if more else ""
    if start:
        pairs = [f"{code} = {state}" for code, state in enumerate(entry.states, start[0])]
        return (
            f"{words} If the values count the states ({in_words(pairs, most=4)}), match by "
            "position."
        )
    if not np.isnan(entry.values[unknown]).any() and more > 3:
        return f"{words} Give cut points that turn its numbers into the states."
    states = in_words(list(map(repr, entry.states)), "or")
    return f"{words} Map it to {states}, or name it as missing."
