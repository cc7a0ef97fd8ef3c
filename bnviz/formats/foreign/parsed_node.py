"""One node as another tool's file declares it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from bnviz.formats import extras
from bnviz.formats.extras import Extras
from bnviz.model.gates import NoisyMax
from bnviz.model.node import Position
from bnviz.model.rows import Floats

# Says where something stands in the file. Counting lines takes time, so it is done for errors only.
Place = Callable[[], str]


@dataclass
class ParsedNode:
    """`fill` is given the sizes of the node's family, and returns its numbers in row order.

    Without it the node has no table. A row of NaN is one that the author left undefined. `edges`
    bound the states of a binned number, or `values` has a number for each state. `aliases` are
    further texts that data may have for the states. `retitled` are the states whose title is not
    one that bnviz wrote. `rescaled` counts the rounded rows of a noisy gate.
    """

    id: str
    place: Place
    states: Sequence[str]
    parents: Sequence[str] = ()
    fill: Callable[[list[int]], Floats] | None = None
    table_place: Place | None = None
    row_place: Callable[[int], str] | None = None
    label: str = ""
    note: str = ""
    position: Position | None = None
    colour: str | None = None
    gate: NoisyMax | None = None
    finding: str | None = None
    edges: Sequence[float] = ()
    values: Sequence[float] = ()
    aliases: Sequence[str] = ()
    retitled: Collection[str] = ()
    rescaled: int = 0
    holds_counts: bool = False
    extras: Extras = field(default_factory=lambda: extras.NONE)

    @property
    def has_details(self) -> bool:
        """Whether there is more to it than names, texts, a position and a table."""
        numbered = self.edges or self.values or any(self.aliases)
        return bool(numbered or self.colour or self.gate or self.extras is not extras.NONE)
