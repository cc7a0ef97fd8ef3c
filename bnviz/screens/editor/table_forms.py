"""A node's table as forms of controls: a noisy gate's numbers, outcomes to pick, shaded cells."""

from collections.abc import Mapping, Sequence

from bnviz.document.document import Document
from bnviz.drawing.grid import grid
from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import cell
from bnviz.model.logic import as_input
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.model.parameter import Parameter
from bnviz.screens.widgets import controls as ui
from bnviz.wording import counted, shorten

Form = list[list[Json]]


def gate_form(
    network: Network, node: Node, wanted: Parameter | None, absent: Mapping[str, str]
) -> Form:
    """A new parent has no boxes until its off state is known, by its name or from `absent`."""
    assert node.gate
    gate, states = node.gate, node.states[:-1]
    unfilled = gate.unfilled(node.unfilled)
    form = [[*map(ui.heading, ["With only", *(f"P({state})" for state in states), "Off when"])]]
    for parent, state in gate.rows_in_use():
        label, off = "Leak: other causes", ui.note("")
        if parent < len(node.parents):
            cause = network[node.parents[parent]]
            label = f"{cause.name} = {cause.states[state]}"
            rows = [row for row in gate.rows_in_use() if row[0] == parent]
            unknown = unfilled.issuperset(rows) and not as_input(cause.name, cause.states, absent)
            chosen = None if unknown else cause.states[gate.off[parent]]
            if (parent, state) == rows[0]:
                off = absent_menu(f"{cause.name} is off when", node, cause, chosen)
            if unknown:
                blanks = [ui.note("") for _ in states]
                form += [[ui.note(cause.name), *blanks, off]] if (parent, state) == rows[0] else []
                continue
        boxes = (
            ui.text(
                f"{label}: {own}",
                "" if (parent, state) in unfilled else cell(gate.row(parent, state)[at]),
                ui.send("TypeCell", "text", node=node.name, row=(parent, state), state=own),
                bare=True,
                wanted=wanted == (node.name, (parent, state, at), True),
            )
            for at, own in enumerate(states)
        )
        form.append([ui.note(label), *boxes, off])
    return form


def gate_words(node: Node) -> str:
    assert node.gate
    count = len(node.gate.rows_in_use()) * (len(node.states) - 1)
    empty = " ○ An empty box counts as 0." * bool(node.unfilled.any())
    worst = " The worst outcome of any cause wins." * (len(node.states) > 2)
    return (
        f"Each number is the chance that this cause alone would do it, and the rest of a row is "
        f"{node.states[-1]}.{worst} {counted(count, 'number')} make all "
        f"{counted(node.unfilled.size, 'row')}.{empty}"
    )


def outcome_form(network: Network, node: Node, rows: Sequence[int]) -> Form:
    form = [[*map(ui.heading, node.family)]]
    table = node.table.reshape(-1, len(node.states))
    for row in rows:
        given = dict(zip(node.parents, network.row_states(node.name, row), strict=True))
        state = node.states[table[row].argmax()] if table[row].max() == 1 else None
        states = ({} if state else {None: "not certain"}) | ui.options(node.states)
        pick = ui.send("PickOutcome", "state", node=node.name, given=given)
        form.append(
            [
                *map(ui.note, given.values()),
                ui.menu(f"Outcome for {', '.join(given.values())}", states, state, pick),
            ]
        )
    return form


def absent_menu(label: str, node: Node, of: Node, chosen: str | None) -> Json:
    """The choice of the state that counts as "no", for a parent or for the node itself."""
    states = ({} if chosen else {None: "Choose…"}) | ui.options(of.states)
    choose = ui.send("ChooseAbsent", "state", node=node.name, of=of.name)
    return ui.menu(label, states, chosen, choose, aside=bool(chosen and node.gate))


def shaded_form(
    document: Document, node: Node, rows: Sequence[int], wanted: Parameter | None
) -> Form:
    shown, table = grid(document, node.name, rows), node.table.reshape(-1, len(node.states))
    marked = (
        wanted
        and not wanted.in_gate
        and (document.network.row_number(node.name, wanted.cell[:-1]), wanted.cell[-1])
    )
    form = [[*map(ui.heading, [*node.parents, *node.states, "Sum"])]]
    for at, row in enumerate(rows):
        given = [column[at] for column in shown.given]
        boxes = (
            ui.text(
                ", ".join([*given, state]),
                shown.cells[at][column] or "",
                ui.send("TypeCell", "text", node=node.name, row=row, state=state),
                bare=True,
                shade=float(table[row, column]) * bool(shown.cells[at][column]),
                wanted=marked == (row, column),
            )
            for column, state in enumerate(node.states)
        )
        form.append([*map(ui.note, given), *boxes, ui.note(shown.sums[at])])
    return form


def filters(network: Network, node: Node, given: Mapping[str, str]) -> list[Json]:
    def menu(parent: str) -> Json:
        name = shorten(parent, 20)
        states = {None: f"{name}: any"} | {
            state: f"{name} = {state}" for state in network[parent].states
        }
        return ui.menu(
            f"Rows by {parent}",
            states,
            given.get(parent),
            ui.send("Filter", "state", parent=parent),
        )

    return list(map(menu, node.parents))


def row_tools(network: Network, node: Node, given: Mapping[str, str], *, outcomes: bool) -> Form:
    count = len(network.rows_where(node.name, given))
    these = "this row" if count == 1 else f"these {count:,} rows"
    hint = f"A number for each of {shorten(', '.join(node.states), 24)}, then Enter"
    fill = ui.text(
        f"Fill {these}", "", ui.send("FillShown", "text", node=node.name), hint=hint, cleared=True
    )
    if outcomes:
        fill = ui.menu(
            "Outcome of these rows",
            {None: f"Set {these} to…", **ui.options(node.states)},
            None,
            ui.send("PickForShown", "state", node=node.name),
        )
    remark = next((each for each in node.remarks if dict(each.given) == given), None)
    notes = [
        ui.text(
            label,
            getattr(remark, field, ""),
            ui.send("RemarkOnShown", field, node=node.name),
            hint=f"on {these}",
        )
        for label, field in (("Note", "text"), ("Source", "source"))
    ]
    return [[fill], notes]


def move_menu(node: Node) -> Json:
    parents = {None: "Move a parent left…", **ui.options(node.parents[1:])}
    return ui.menu(
        "Move a parent left", parents, None, ui.send("MoveParent", "parent", node=node.name)
    )
