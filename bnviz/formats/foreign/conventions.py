"""What a format allows in names, and what it has a place for."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from bnviz.formats.identifiers import identifiers


@dataclass(frozen=True)
class Conventions:
    """`names` and `states` match what is legal. What the format does not hold goes in the property.

    `levels` says which runs of numbers it takes for a node's intervals or for its states' values.
    On a `page`, positions are whole and positive, with y pointing down or up.
    """

    names: re.Pattern[str]
    states: re.Pattern[str]
    keywords: Collection[str] = ()
    holds_texts: bool = True
    holds_colours: bool = False
    holds_gates: bool = False
    levels: Literal["none", "rising", "any"] = "none"
    page: Literal["down", "up"] | None = "down"
    parents_first: bool = True

    def node_ids(self, names: Sequence[str]) -> list[str]:
        return identifiers(names, self.names, self.keywords)

    def state_ids(self, states: Sequence[str]) -> list[str]:
        return identifiers(states, self.states, self.keywords)
