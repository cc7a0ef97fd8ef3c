"""Edits to the findings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bnviz.editing.edit import Change, Edit


@dataclass(frozen=True)
class ToggleFinding(Edit):
    """Observe a state, or withdraw the finding if that state is observed already."""

    node: str
    state: str

    def make(self, change: Change) -> None:
        if change.findings.pop(self.node, None) != self.state:
            change.findings[self.node] = self.state


@dataclass(frozen=True)
class SetFindings(Edit):
    findings: Mapping[str, str]

    def make(self, change: Change) -> None:
        change.findings = dict(self.findings)


@dataclass(frozen=True)
class Withdraw(Edit):
    """Withdraw the findings on these nodes, or all findings."""

    nodes: Sequence[str] | None = None

    def make(self, change: Change) -> None:
        for name in change.before.findings if self.nodes is None else self.nodes:
            change.findings.pop(name, None)
