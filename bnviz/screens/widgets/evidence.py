"""A document's findings as the chips and the cards show them."""

from collections.abc import Mapping
from typing import Any

from bnviz.model.evidence import Do, Finding, RuledOut


def shown(findings: Mapping[str, Finding]) -> list[dict[str, Any]]:
    """`state` is the one that holds, `out` those that cannot, and `weights` a likelihood."""
    return [{"node": name, **_looks(name, finding)} for name, finding in findings.items()]


def _looks(name: str, finding: Finding) -> dict[str, Any]:
    if isinstance(finding, str):
        return {"kind": "seen", "words": f"{name} = {finding}", "state": finding}
    if isinstance(finding, Do):
        return {"kind": "done", "words": f"do({name} = {finding.do})", "state": finding.do}
    if isinstance(finding, RuledOut):
        return {
            "kind": "soft",
            "words": f"{name} ≠ {' or '.join(finding.ruled_out)}",
            "out": finding.ruled_out,
        }
    ratio = " : ".join(f"{weight:.3g}" for weight in finding.values())
    return {"kind": "soft", "words": f"{name} ~ {ratio}", "weights": list(finding.items())}
