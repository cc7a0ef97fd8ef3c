"""The inspector's Table tab: the grid, or one of the quicker ways to fill a table."""

from collections.abc import Sequence

from bnviz.model.node import Node
from bnviz.views import controls as ui
from bnviz.views import table_forms as forms
from bnviz.views.grid import remarks_in_words, status
from pages._ui import component, table_grid, text
from pages._ui.workspace import Workspace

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
    first += [forms.rule_menu(node)] * (outcomes and bool(node.parents))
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
    if noisy:
        component.show_controls("form", *forms.gate_form(network, node, view.wanted), grid=True)
        text.say(forms.gate_words(node), tone="quiet")
    elif outcomes:
        rows = table_grid.stretch(node, _FORM_CELLS, rows)
        component.show_controls("form", *forms.outcome_form(network, node, rows), grid=True)
    elif view.kind == "shaded":
        table_grid.buttons(workspace, node)
        rows = table_grid.stretch(node, _FORM_CELLS, rows)
        component.show_controls(
            "form", *forms.shaded_form(document, node, rows, view.wanted), grid=True
        )
        text.say(status(document, node.name), tone="quiet")
    else:
        table_grid.show(
            workspace, node, rows, in_view=10 - len(more) - 2 * (len(node.parents) > 3) * bool(more)
        )
    text.say(*remarks_in_words(node), tone="quiet")
