"""What every column of a sheet is taken for: for the nodes of a network, or for new ones."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import cached_property

import numpy as np

from bnviz.data import matching
from bnviz.data.cases import Cases, Codes, ranks
from bnviz.data.column import Column, Entry
from bnviz.data.kinds import kind_of, make_node
from bnviz.data.layout import INDEX
from bnviz.data.sheet import Sheet
from bnviz.data.values import BLANK, plain_name
from bnviz.errors import DataError, counted, in_words, unknown_name
from bnviz.model.network import Network
from bnviz.model.rows import Floats

Columns = Mapping[str, Column]

_COUNT_NAMES = {"count", "counts", "freq", "frequency", "n", "numcases"}
_WHY_LEFT_OUT = {
    "identifier": "an identifier",
    "text": "too many different texts",
    "dates": "dates",
    "empty": "empty",
}


class Profile:
    """With no `network`, each useful column makes a new node.

    `weights` stand in for a column of row counts. The nodes in `unasked` need no column.
    """

    def __init__(
        self,
        sheet: Sheet,
        network: Network | None = None,
        columns: Columns | None = None,
        *,
        by_position: bool = False,
        weights: Floats | None = None,
        unasked: Collection[str] = (),
    ) -> None:
        self.sheet, self.network, self.columns = sheet, network, dict(columns or {})
        names = [cells.name for cells in sheet.columns]
        for name, choice in self.columns.items():
            if name not in names:
                raise DataError(str(unknown_name(f"{sheet.name} has no column", name, names)))
            if not isinstance(choice, Column):
                raise DataError(f"Give the choices for {name} as a bnviz.Column.")
        self.entries = self._entries(None)
        self.counter = None if weights is not None else self._counter()
        self.weights = _weights(self.counter) if self.counter else weights
        for entry in self.entries:
            for text in entry.choice.drop_rows:
                kept = ~entry.cells.holding(text)
                self.weights = np.where(kept, 1.0 if self.weights is None else self.weights, 0.0)
        if self.weights is not None and not self.weights.any():
            raise DataError(f"{sheet.name}: No row is left to learn from.")
        if self.weights is not None:
            self.entries = [
                self.counter if self.counter and e.name == self.counter.name else e
                for e in self._entries(self.weights)
            ]
        free = [
            e
            for e in self.entries
            if e.choice.use not in ("skip", "counts") and e is not self.counter
        ]
        if network is None:
            self._make_nodes(free)
        else:
            paired = matching.pair(free, network)
            for name, entry in paired.items():
                matching.match(entry, network, name)
            matching.settle(free, by_position)
            lacking = [name for name in network.names if name not in paired and name not in unasked]
            matching.suggest([entry for entry in free if entry not in paired.values()], lacking)
        self.used = {entry.node: entry for entry in self.entries if entry.node}

    def _entries(self, weights: Floats | None) -> list[Entry]:
        return [
            Entry(self.sheet, cells, self.columns.get(cells.name, Column()), weights)
            for cells in self.sheet.columns
        ]

    def _make_nodes(self, free: list[Entry]) -> None:
        for entry in free:
            make_node(entry)
        times = Counter(entry.node for entry in free if entry.node)
        for entry in (each for each in free if times[each.node or ""] > 1):
            entry.problem = f"Two columns would make a node named {entry.node}."

    def _counter(self) -> Entry | None:
        """The column marked as row counts, or one named so in a table with a row for each case."""
        marked = [entry for entry in self.entries if entry.choice.use == "counts"]
        if marked[1:]:
            raise DataError(f"Only one of {in_words([e.name for e in marked])} can count the rows.")
        named = [
            e for e in self.entries if plain_name(e.name) in _COUNT_NAMES and e.choice == Column()
        ]
        if marked or len(named) != 1 or len(self.entries) < 2:
            return marked[0] if marked else None
        [entry] = named
        if self.network and entry in matching.pair(self.entries, self.network).values():
            return None
        values = entry.values[entry.rows > 0]
        others = [e.cells for e in self.entries if e is not entry and e.name != INDEX]
        few = all(2 * len(cells.texts) <= max(len(self.sheet), 8) for cells in others)
        if not few or not ((values >= 0) & (values % 1 == 0)).all():
            return None
        different, _ = ranks(((c.codes, len(c.texts)) for c in others), len(self.sheet))
        return entry if len(different) == len(self.sheet) else None

    @property
    def hidden(self) -> list[str]:
        """The network's nodes that no row says anything of."""
        seen = {name for name, e in self.used.items() if e.rows[~e.blank].any()}
        return [name for name in (self.network.names if self.network else ()) if name not in seen]

    @cached_property
    def problem(self) -> str:
        """Why nothing can be learned yet, if so."""
        for entry in self.entries:
            if entry.problem:
                return entry.complaint
        if self.used and (self.network is None or len(self.hidden) < len(self.network)):
            return ""
        names = in_words([repr(entry.name) for entry in self.entries], most=5)
        if self.network is None:
            return f"{self.sheet.name}: No column can be a node. Choose a use for some of {names}."
        nodes = in_words(list(map(repr, self.network.names)), most=5) or "none"
        return (
            f"{self.sheet.name}: No column has values for a node. The columns are {names}, "
            f"and the nodes are {nodes}."
        )

    def codes(self, name: str) -> Codes:
        """A node's state in each row. An unknown value has a code of its own, below BLANK."""
        entry = self.used[name]
        small: Codes = entry.lookup.astype(np.int8 if len(entry.states) < 127 else np.int16)
        return small.take(entry.cells.codes)

    def cases(self) -> Cases:
        if self.problem:
            raise DataError(self.problem)
        states = {name: entry.states for name, entry in self.used.items()}
        return Cases(
            states, {name: np.maximum(self.codes(name), BLANK) for name in states}, self.weights
        )

    def notices(self) -> list[str]:
        """All that was decided for the user."""
        left_out = [
            f"{e.name} ({self.why_left_out(e)})"
            for e in self.entries
            if not e.node and e is not self.counter and e.choice.use != "skip"
        ]
        binned = [e.name for e in self.used.values() if e.reading.cuts and not e.choice.bins]
        blanks = [
            f"{e.name} ({e.rows[e.blank].sum():,.0f}{_codes(e)})"
            for e in self.used.values()
            if e.rows[e.blank].any()
        ]
        counter = self.counter and self.counter.choice.use == "auto" and self.counter.name
        lines = [
            counter and f"The column {counter} is taken to count the rows.",
            left_out
            and f"Left out {counted(len(left_out), 'column')}: {in_words(left_out, most=20)}.",
            self.network is None and binned and f"Cut {in_words(binned, most=20)} into bins.",
            blanks and f"Values are missing in {in_words(blanks, most=20)}.",
        ]
        own = [notice for entry in self.used.values() for notice in entry.notices]
        for entry in self.entries:
            named = [*entry.choice.values, *entry.choice.drop_rows]
            if absent := [repr(text) for text in named if not entry.has(text)]:
                own.append(f"{entry.name} has no value {in_words(absent, 'or')}.")
        return [*self.sheet.notices, *(str(line) for line in lines if line), *own]

    def why_left_out(self, entry: Entry) -> str:
        if entry.choice.use == "skip":
            return "by choice"
        return "no such node" if self.network else _WHY_LEFT_OUT.get(kind_of(entry), "no values")


def _codes(entry: Entry) -> str:
    texts = sorted(set(entry.texts(entry.blank & (entry.rows > 0))) - {""})
    return f", as {in_words(list(map(repr, texts)), 'or')}" if texts else ""


def _weights(entry: Entry) -> Floats:
    weights = entry.values[entry.cells.codes]
    if (wrong := ~((weights >= 0) & (weights < 1e15))).any():
        row = int(wrong.argmax())
        raise DataError(
            f"{entry.sheet.place(row)}: The row count in {entry.name} is {entry.cells.at(row)!r}. "
            "It must be a number, 0 or more."
        )
    return weights
