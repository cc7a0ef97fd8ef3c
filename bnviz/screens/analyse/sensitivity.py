"""The tornado chart of the numbers that matter most, and the changes that would give a belief."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bnviz.analysis.sensitivity import Span, TornadoBar, Tuning
from bnviz.document.document import Document
from bnviz.document.settings import Inquiry
from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import decimal
from bnviz.model.bounds import is_past
from bnviz.model.evidence import describe
from bnviz.model.network import Network
from bnviz.model.parameter import Parameter
from bnviz.model.rows import Floats, row_name
from bnviz.screens.analyse import target
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Pane, Slide, deck, table, tools, words

_BARS, _CHANGES = 10, 8


def _relative(share: float) -> Span:
    def span(values: Floats) -> tuple[Floats, Floats]:
        step = share * np.minimum(values, 1 - values)
        return values - step, values + step

    return span


_SPREADS: dict[str, tuple[str, Span]] = {
    "tenth": ("Each number off by a tenth", _relative(0.1)),
    "half": ("Each number off by half", _relative(0.5)),
    "0.1": (
        "Each number off by 0.1",
        lambda values: ((values - 0.1).clip(0), (values + 0.1).clip(max=1)),
    ),
    "any": ("Each number anywhere from 0 to 1", lambda values: (0 * values, 0 * values + 1)),
}


def controls(document: Document, now: Inquiry) -> list[Json]:
    spreads = {key: name for key, (name, _) in _SPREADS.items()}
    goal = target.in_box(now.goal)
    if goal and now.side:
        goal = f"{'>' if now.side == 'above' else '<'} {goal}"
    return [
        *target.controls(document, now),
        ui.menu("Spread", spreads, now.spread, ui.sets("spread")),
        ui.text("This should be", goal, ui.send("TypeChance", name="goal"), hint="0.3", short=True),
    ]


def slides(document: Document, now: Inquiry, tuned: str) -> Json:
    network = document.network
    tuning = Tuning(network, *target.asked(now), document.findings)
    swings = tuning.swings(_SPREADS[now.spread][1], _BARS)
    chart = [words(f"No number in the tables moves {target.name(now)} here.", "note")]
    if swings:
        key = (
            "Blue: the number is lower. Orange, striped: it is higher. Click a row to go to its "
            "cell."
        )
        chart = [_tornado(network, swings, tuning.belief), words(key, "note")]
    said = (
        "These numbers matter most to it. Each is varied alone, and the rest of its row makes "
        "way in proportion."
    )
    panes = (
        [Pane("Tornado", chart)],
        [Pane("To make it so", _remedies(network, tuning, now, tuned))] * (now.goal is not None),
    )
    return deck(
        "sensitivity",
        [Slide(f"{target.name(now)} = {decimal(tuning.belief)}", said, *panes)],
        split=60,
    )


def in_words(network: Network, parameter: Parameter) -> str:
    """
    >>> import bnviz
    >>> in_words(bnviz.example("sprinkler"), Parameter("Rain", (1, 0)))
    'P(Rain=yes | Cloudy=no)'
    """
    node, (*given, own) = network[parameter.node], parameter.cell
    outcome = describe(node.name, node.states[own])
    if not parameter.in_gate:
        states = [
            network[parent].states[at] for parent, at in zip(node.parents, given, strict=True)
        ]
        said = row_name(outcome, node.parents, states)
    elif given[0] == len(node.parents):
        said = f"the chance that the leak gives {outcome}"
    else:
        cause = network[node.parents[given[0]]]
        said = (
            f"the chance that {describe(cause.name, cause.states[given[1]])} alone gives {outcome}"
        )
    return said + ", in every copy," * any(
        node.name in names and names[1:] for names in network.ties
    )


def change_in_words(
    network: Network, parameter: Parameter, value: float, *, in_full: bool = False
) -> list[str]:
    was = parameter.row(network[parameter.node])[parameter.cell[-1]]
    new = decimal(value, 15 if in_full else 4)
    return [f"Set {in_words(network, parameter)}", f"to {new}, from {decimal(was)}."]


def _tornado(network: Network, swings: Sequence[TornadoBar], belief: float) -> Json:
    reach = max(abs(each - belief) for swing in swings for each in swing.beliefs) or 1

    def line(at: int, swing: TornadoBar) -> Json:
        low, high = (decimal(each, 3) for each in swing.values)
        now = decimal(
            swing.parameter.row(network[swing.parameter.node])[swing.parameter.cell[-1]], 3
        )
        moved = max(abs(each - belief) for each in swing.beliefs) or 1
        digits = int(np.clip(2 - np.log10(moved / max(belief, moved)), 3, 9))
        ends = " or ".join(decimal(each, digits) for each in swing.beliefs)
        sentence = [
            f"If {in_words(network, swing.parameter)}",
            f"were {low} or {high} instead of {now}, the belief would be {ends}.",
        ]
        lower, higher = (0.5 + (each - belief) / reach / 2 for each in swing.beliefs)
        return row(
            at,
            sentence,
            "",
            span=(lower, 0.5, higher),
            event=ui.send("GoToCell", parameter=swing.parameter),
        )

    return table(
        "Tornado",
        ["The number", f"The belief, around {decimal(belief)}"],
        map(line, range(len(swings)), swings),
        2,
        tornado=True,
    )


def _remedies(network: Network, tuning: Tuning, now: Inquiry, tuned: str) -> list[Json]:
    goal, side = now.goal or 0, now.side
    if isinstance(goal, str):
        return [words(str(target.refusal(goal)), "problem")]
    wanted = f"{side} {target.in_box(goal)}" if side else decimal(goal)
    if is_past(tuning.belief, side, goal) if side else abs(goal - tuning.belief) < 1e-9:
        undo = [words(tuned), tools(ui.button("Undo", "undo", ui.send("Undo")))] if tuned else []
        return [words(f"✓ {target.name(now)} is {wanted}.", "strong"), *undo]
    changes = tuning.changes_past(side, goal, _CHANGES) if side else tuning.changes(goal, _CHANGES)
    rows = [
        row(
            at,
            change_in_words(network, parameter, value, in_full=bool(side)),
            event=ui.send("Tune", parameter=parameter, value=value),
        )
        for at, (parameter, value) in enumerate(changes)
    ]
    if not rows:
        return [words(f"No change to a single number makes it {wanted}. Try a nearer value.")]
    return [
        table("Changes", [f"Any one of these makes it {wanted}. Click to apply."], rows, 1),
        words("The smallest change is first. Other beliefs will move too.", "note"),
    ]


@dataclass
class LastChange:
    """The last change made from this tab: the document before it, and the change in words."""

    before: Document | None = None
    in_words: str = ""


def just_tuned(workspace: Workspace) -> str:
    """The step to undo in words, if it is a change made from this tab."""
    tuning = workspace.document_state(LastChange)
    return tuning.in_words if tuning.before is workspace.history.previous else ""
