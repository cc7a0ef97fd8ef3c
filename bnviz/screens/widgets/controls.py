"""Menus, buttons and the like, as data. Each sends its `event`, with its value under `field`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bnviz.document.document import Document
from bnviz.drawing.json_data import Json
from bnviz.screens.widgets.evidence import shown as shown_findings


def send(kind: str, field: str = "value", **fields: object) -> Json:
    return {"event": {"kind": kind, **fields}, "field": field}


def sets(name: str, **also: object) -> Json:
    """Give a setting of the page the control's value."""
    return send("Set", name=name, also=also)


def setting(**changes: object) -> Json:
    return send("Set", also=changes)


def toggles(name: str, **also: object) -> Json:
    """Put the control's value in a list among the page's settings, or take it out."""
    return send("Toggle", name=name, also=also)


def valued(action: Json, value: object) -> Json:
    """The action with its value decided."""
    return action | {"event": action["event"] | {action["field"]: value}}


def options(names: Iterable[str]) -> dict[str | None, str]:
    return {name: name for name in names}


def tabs(label: str, options: Mapping[Any, str], chosen: object, action: Json) -> Json:
    return menu(label, options, chosen, action) | {"kind": "tabs"}


def menu(
    label: str, options: Mapping[Any, str], chosen: object, action: Json, **looks: object
) -> Json:
    """It may be `disabled`, `short`, or left `aside` by the Tab key."""
    at = list(options).index(chosen) if chosen in options else -1
    return {
        "kind": "menu",
        "label": label,
        "options": list(options.items()),
        "at": at,
        **action,
        **looks,
    }


def button(label: str, icon: str, action: Json, **looks: object) -> Json:
    """It may be `pressed`, `primary`, `disabled` or `bare`, or have a `tip` or a `tone`."""
    return {"kind": "button", "label": label, "icon": icon, **action, **looks}


def number(label: str, value: float | None, action: Json, **bounds: float) -> Json:
    return {"kind": "number", "label": label, "value": value, "bounds": bounds, **action}


def text(label: str, value: str, action: Json, **looks: object) -> Json:
    """It may have a `hint` or a `shade`, or be `bare`, `short`, `wanted` or `cleared` once sent."""
    return {"kind": "text", "label": label, "value": value, **action, **looks}


def node(label: str, chosen: str | None, action: Json) -> Json:
    return {"kind": "node", "label": label, "chosen": [chosen] if chosen else [], **action}


def nodes(label: str, chosen: Sequence[str], action: Json, **looks: object) -> Json:
    """The action toggles. With `earlier`, another action, the nodes can be put in order."""
    return {"kind": "nodes", "label": label, "chosen": chosen, **action, **looks}


def findings(document: Document, clash: Iterable[str] = ()) -> Json:
    shown = shown_findings(document.findings)
    return {"kind": "findings", "label": "Findings:", "findings": shown, "clash": list(clash)}


def dialog(label: str, icon: str, words: str, value: str, submit: str, action: Json) -> Json:
    """A button that opens a box for several lines."""
    return button(label, icon, action) | {
        "kind": "dialog",
        "words": words,
        "value": value,
        "submit": submit,
    }


def note(words: str) -> Json:
    return {"kind": "note", "label": words}


def heading(words: str) -> Json:
    return note(words) | {"tone": "column"}
