"""A formula spelled out in some markup language."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bnviz.drawing.player.notation import FactorSymbol, ShownName, SignPart, SumPart

PrintedPart = FactorSymbol | SumPart | SignPart


class Dialect(NamedTuple):
    """`name` sets a user's text, `sign` one of our own, and `lowered` a finished subscript."""

    name: Callable[[str], str]
    sign: Callable[[str], str]
    lowered: Callable[[str], str]

    def spell(self, part: PrintedPart) -> str:
        if "sign" in part:
            return self.sign(part["sign"])
        if "operator" in part:
            return self.sign(part["operator"]) + self.lowered(self._listed(part["over"]))
        text = self.sign(part["symbol"])
        if part["index"]:
            text += self.lowered(self.name(part["index"][0]))
        given = f" {self.sign('|')} {self._listed(part['given'])}" if part["given"] else ""
        return f"{text}({self._listed(part['of'])}{given})" if part["of"] else text

    def _listed(self, names: Sequence[ShownName]) -> str:
        return ", ".join(self.name(text) for text, _ in names)
