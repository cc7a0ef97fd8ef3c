"""Evidence as the chips and the cards show it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from bnviz.model.evidence import Do, Finding, RuledOut


class EvidenceChip(TypedDict):
    """The evidence on one node: a `state`, the states ruled `out`, or a likelihood's `weights`."""

    node: str
    kind: Literal["seen", "done", "soft"]
    words: str
    state: NotRequired[str]
    out: NotRequired[Sequence[str]]
    weights: NotRequired[list[tuple[str, float]]]


def shown(evidence: Mapping[str, Finding]) -> list[EvidenceChip]:
    return [_chip(node, finding) for node, finding in evidence.items()]


def _chip(node: str, finding: Finding) -> EvidenceChip:
    if isinstance(finding, str):
        return {"node": node, "kind": "seen", "words": f"{node} = {finding}", "state": finding}
    if isinstance(finding, Do):
        words = f"do({node} = {finding.do})"
        return {"node": node, "kind": "done", "words": words, "state": finding.do}
    if isinstance(finding, RuledOut):
        words = f"{node} ≠ {' or '.join(finding.ruled_out)}"
        return {"node": node, "kind": "soft", "words": words, "out": finding.ruled_out}
    words = f"{node} ~ {' : '.join(f'{weight:.3g}' for weight in finding.values())}"
    return {"node": node, "kind": "soft", "words": words, "weights": list(finding.items())}
