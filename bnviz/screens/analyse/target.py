"""The one belief that most tabs are about."""

from bnviz.document.document import Document
from bnviz.document.settings import Inquiry
from bnviz.drawing.json_data import Json
from bnviz.errors import InvalidEdit
from bnviz.model.evidence import describe
from bnviz.screens.widgets import controls as ui
from bnviz.wording import shorten


def asked(now: Inquiry) -> tuple[str, str]:
    return now.node or "", now.state or ""


def name(now: Inquiry) -> str:
    return f"P({describe(*asked(now))})"


def controls(document: Document, now: Inquiry, label: str = "Belief in") -> list[Json]:
    states = document.network[now.node].states if now.node else ()
    return [
        ui.node(label, now.node, ui.sets("node", state=None, goal=None)),
        ui.menu("State", ui.options(states), now.state, ui.sets("state", node=now.node, goal=None)),
    ]


def in_box(chance: float | str | None) -> str:
    return "" if chance is None else chance if isinstance(chance, str) else f"{chance:.15g}"


def refusal(typed: str) -> InvalidEdit:
    what = f"{shorten(typed, 24)!r} is not a probability" if typed.strip() else "The box is empty"
    return InvalidEdit(f"{what}. Type 0.3 or 30%.")


def choose() -> Json:
    return ui.sets("node", state=None, goal=None)
