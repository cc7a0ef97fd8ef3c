"""The form that shows which states count in a rule or a new gate, and asks for the unclear ones."""

from collections.abc import Mapping
from typing import Literal

from bnviz.drawing.json_data import Json
from bnviz.model.logic import Input, Logic, as_input
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.screens.editor.table_forms import Form, absent_menu
from bnviz.screens.widgets import controls as ui
from bnviz.wording import in_words

Filling = Logic | Literal["gate"]

_RULES = {
    None: "Fill by a rule…",
    "or": "Or: any parent",
    "and": "And: every parent",
    "max": "Max: the highest parent",
    "min": "Min: the lowest parent",
}


def menu(node: Node) -> Json:
    return ui.menu("Fill by a rule", _RULES, None, ui.send("ChooseRule", "rule", node=node.name))


def form(network: Network, node: Node, filling: Filling, absent: Mapping[str, str]) -> Form:
    ranked = filling in ("max", "min")
    low, rest = ("Lowest state", "Then, rising") if ranked else ("Counts as no", "Counts as yes")
    rows = [[*map(ui.heading, ["Node", low, rest])]]
    for name, found in _inputs(network, node, absent).items():
        choice = absent_menu(f"{low} in {name}", node, network[name], found and found.absent)
        rows.append([ui.note(name), choice, ui.note(", ".join(_present(found)) if found else "")])
    return rows


def words(network: Network, node: Node, filling: Filling, absent: Mapping[str, str]) -> str:
    """The question that is still open, or else the rule in the nodes' own states."""
    inputs = _inputs(network, node, absent)
    if unclear := [name for name, found in inputs.items() if not found]:
        role = "is the lowest" if filling in ("max", "min") else "counts as no"
        return f"The names do not say which state {role} in {in_words(unclear, most=4)}. Choose it."
    *parents, child = filter(None, inputs.values())
    if filling in ("max", "min"):
        end = "highest" if filling == "max" else "lowest"
        return f"{node.name} takes the {end} level among its parents."
    causes = [f"{parent.name} is {' or '.join(_present(parent))}" for parent in parents]
    effect = (_present(child) or [child.absent])[-1]
    return f"{node.name} is {effect} when {in_words(causes, filling, most=4)}."


def close(network: Network, node: Node, absent: Mapping[str, str]) -> Json:
    label = "Show the table" if all(_inputs(network, node, absent).values()) else "Cancel"
    return ui.button(label, "", ui.send("ChooseRule", node=node.name))


def _inputs(network: Network, node: Node, absent: Mapping[str, str]) -> dict[str, Input | None]:
    return {name: as_input(name, network[name].states, absent) for name in node.family}


def _present(found: Input) -> list[str]:
    """The states but the absent one, away from it."""
    states = found.states[::-1] if found.absent == found.states[-1] else found.states
    return [state for state in states if state != found.absent]
