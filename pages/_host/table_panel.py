"""The inspector's Table tab: the grid, or one of the quicker ways to fill a table."""

from collections.abc import Sequence

from bnviz.drawing.grid import remarks_in_words, status
from bnviz.drawing.json_data import Json
from bnviz.model.node import Node
from bnviz.screens.editor import rule_form as rules
from bnviz.screens.editor import table_forms as forms
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.widgets import controls as ui
from pages._host import component, table_grid, text

_FORM_CELLS = 1_500


def show(workspace: Workspace, node: Node) -> None:
    document, network = workspace.document, workspace.document.network
    view = workspace.table_view.of(network, node)
    noisy, outcomes = view.kind == "noisy", view.kind == "outcomes"
    kinds = {
        "numbers": "Numbers",
        "shaded": "Numbers, shaded",
        "outcomes": "Deterministic",
        "noisy": "Noisy-OR" if len(node.states) < 3 else "Noisy-MAX",
    }
    first = [ui.menu("Kind of table", kinds, view.kind, ui.send("ShowTable", "shown"))]
    first += [rules.menu(node)] * (outcomes and bool(node.parents))
    more = []
    if not noisy:
        first.append(
            ui.button(
                "Rows",
                "filter_list",
                ui.send("ShowTable", tools=not view.tools),
                pressed=view.tools,
            )
        )
        first += [ui.button("Show all rows", "", ui.send("Filter"))] * bool(view.given)
        first += [forms.move_menu(node)] * (view.tools and len(node.parents) > 1)
        more = [forms.filters(network, node, view.given)] * (view.tools or bool(view.given))
        more += forms.row_tools(network, node, view.given, outcomes=outcomes) * view.tools
    component.show_controls("table", first, *more)

    rows: Sequence[int] = range(node.unfilled.size)
    rows = network.rows_where(node.name, view.given) if view.given else rows
    if view.filling:
        text.say(rules.words(network, node, view.filling, view.absent))
        component.show_controls(
            "rule", *rules.form(network, node, view.filling, view.absent), grid=True
        )
        component.show_controls("close", [rules.close(network, node, view.absent)])
    elif noisy:
        form = forms.gate_form(network, node, view.wanted, view.absent)
        _show_form(form, {"kind": "PasteInGate", "node": node.name})
        text.say(forms.gate_words(node), tone="quiet")
    elif outcomes:
        _show_form(forms.outcome_form(network, node, table_grid.stretch(node, _FORM_CELLS, rows)))
    elif view.kind == "shaded":
        table_grid.buttons(workspace, node)
        shown = table_grid.stretch(node, _FORM_CELLS, rows)
        paste = table_grid.paste_event(node, view.given, rows, shown)
        _show_form(forms.shaded_form(document, node, shown, view.wanted), paste)
        text.say(status(document, node.name), tone="quiet")
    else:
        in_view = 10 - len(more) - 2 * (len(node.parents) > 3) * bool(more)
        table_grid.show(workspace, node, view.given, rows, in_view)
    text.say(*remarks_in_words(node), tone="quiet")


def _show_form(rows: forms.Form, paste: Json | None = None) -> None:
    """`paste` is the event that takes a pasted block."""
    component.show("controls", {"rows": rows, "grid": True, "paste": paste}, key="controls-form")
