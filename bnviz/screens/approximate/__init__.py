"""The Approximate page: a method in slow motion, and methods raced at full speed."""

from dataclasses import replace

from bnviz import limits
from bnviz.document.answering import worth_asking
from bnviz.document.document import Document
from bnviz.document.settings import Race
from bnviz.drawing.json_data import Json
from bnviz.inference.methods import METHOD_NAMES
from bnviz.model.unfilled import unfilled_warning
from bnviz.screens.widgets import controls as ui

TABS = {"slow": "Slow motion", "fast": "Full speed"}
# The textbook's five methods, whose buttons fit in one row.
_RIVALS = {method: name for method, name in METHOD_NAMES.items() if method != "blocked-gibbs"}
_CHAINED = {"gibbs", "blocked-gibbs"}
_SAMPLERS = {"rejection", "likelihood-weighting", *_CHAINED}


def settled(document: Document) -> Race:
    now = document.settings.approximate
    node = now.node or next(iter(worth_asking(document)), None)
    state = now.state if now.node and now.state else node and document.network[node].states[0]
    rivals = tuple(each for each in _RIVALS if each in now.rivals and each != now.method)
    return replace(now, node=node, state=state, rivals=rivals)


def warning(document: Document, now: Race) -> str:
    """A sentence if the belief on show rests on rows never filled in."""
    asked = document.in_effect
    return unfilled_warning(asked.network, [now.node], asked.findings) if now.node else ""


def question(document: Document, now: Race) -> list[Json]:
    states = document.network[now.node].states if now.node else ()
    return [
        ui.node("Ask", now.node, ui.sets("node", state=None)),
        ui.menu("State", ui.options(states), now.state, ui.sets("state", node=now.node)),
        ui.findings(document),
    ]


def controls(now: Race) -> list[Json]:
    fast = now.tab == "fast"
    methods = {now.method, *(now.rivals if fast else ())}
    shown = [ui.menu("Method", METHOD_NAMES, now.method, ui.sets("method"))]
    if fast:
        shown += [ui.note("against")] + [
            ui.button(
                name, "", ui.valued(ui.toggles("rivals"), method), pressed=method in now.rivals
            )
            for method, name in _RIVALS.items()
            if method != now.method
        ]
    if fast and methods & _SAMPLERS:
        shown.append(
            ui.number("Samples", now.samples, ui.sets("samples"), min=1, max=limits.SAMPLES)
        )
    if fast and methods & _CHAINED:
        shown.append(ui.number("Chains", now.chains, ui.sets("chains"), min=2, max=limits.CHAINS))
    if "loopy" in methods:
        dampings = {None: "Damping: as needed"} | {
            d: f"Damping {d:g}" for d in sorted({0, 0.3, 0.5, 0.7, 0.9, now.damping or 0})
        }
        shown.append(ui.menu("Damping", dampings, now.damping, ui.sets("damping")))
    if methods != {"loopy"}:
        shown.append(ui.number("Seed", now.seed, ui.sets("seed"), min=0, max=10**9))
    return shown
