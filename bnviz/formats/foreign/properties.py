"""The free-text properties of BIF and XMLBIF."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from bnviz.formats import extras
from bnviz.formats.assembly import Locator
from bnviz.formats.extras import Extras
from bnviz.formats.foreign.names import joined
from bnviz.formats.foreign.parsed_node import ParsedNode
from bnviz.formats.scanner import NUMBER
from bnviz.model.node import Position

_POSITION = re.compile(rf"position\s*+=\s*+\(\s*+({NUMBER})\s*+,\s*+({NUMBER})\s*+\)")
_OBSERVED = re.compile(r"observed\s++=?\s*+(.+)")


@dataclass
class Properties:
    """A block's properties. Those that are not a position, evidence or ours are `remarks`."""

    position: Position | None = None
    observed: str | None = None
    extras: Extras = field(default_factory=lambda: extras.NONE)
    remarks: list[str] = field(default_factory=list)

    def add(self, text: str, place: Locator) -> None:
        text = text.strip()
        text = text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] == '"' else text
        if position := _POSITION.fullmatch(text):
            self.position = float(position[1]), float(position[2])
        elif observed := _OBSERVED.fullmatch(text):
            self.observed = observed[1].strip('"')
        elif code := extras.code_in(text):
            self.extras = extras.from_code(code, place)
        elif text:
            self.remarks.append(text)

    @property
    def note(self) -> str:
        return joined(self.extras.note, *self.remarks)

    def parsed_node(self, id: str, place: Locator, states: Sequence[str]) -> ParsedNode:
        node = ParsedNode(id, place, states, note=self.note, position=self.position)
        node.finding, node.extras = self.observed, self.extras
        return node
