"""Estimates closing in on the exact answer: a chart, and how far to trust each method."""

import numpy as np

from bnviz.analysis.racing import MethodRun
from bnviz.document.beliefs import Beliefs
from bnviz.document.settings import Race
from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import decimal, rough, trust
from bnviz.inference.approximate import Estimate
from bnviz.inference.methods import METHOD_NAMES
from bnviz.model.evidence import describe
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Pane, Slide, deck, table
from bnviz.wording import counted

_IN_ROUNDS = "loopy", "mean-field"


def slides(lanes: list[MethodRun], now: Race, exact: Beliefs, key: object) -> Json:
    node, state = now.node or "", now.state or ""
    target = f"P({describe(node, state)}{' | findings' * bool(exact.findings or exact.too_large)})"
    truth = exact.marginals[node][state] if exact.marginals else None
    units = {"rounds" if lane.trial.method in _IN_ROUNDS else "samples" for lane in lanes}
    unit = " or ".join(sorted(units, reverse=True))
    chart: Json = {
        "kind": "chart",
        "label": target,
        "across": unit.capitalize(),
        "exact": truth,
        "series": [
            {
                "name": METHOD_NAMES[lane.trial.method],
                "style": list(METHOD_NAMES).index(lane.trial.method),
                "points": [
                    [each.done, *point]
                    for each in lane.history
                    if (point := _point(each, node, state))
                ],
            }
            for lane in lanes
        ],
    }
    most = max((each.done for lane in lanes for each in lane.history), default=1)
    marks = [m for power in range(9) for m in (10**power, 3 * 10**power) if m < most]
    least = min((each.done for lane in lanes for each in lane.history if each.done), default=1)
    stages = [*(mark for mark in marks if mark >= least), max(most, 1)]
    chart["stages"] = stages

    def slide(work: int) -> Slide:
        head = [
            "Method",
            "Estimate",
            "95% interval",
            *["Worst error of all"] * (truth is not None),
            "Checks",
            "Verdict",
        ]
        rows = [_row(lane, work, node, state, exact) for lane in lanes]
        said = (
            "The exact answer is too costly, so only the methods' own checks say how far to "
            "trust them."
        )
        if truth is not None:
            said = f"The exact {target} is {decimal(truth)}."
        if any(each.worth is not None for lane in lanes for each in lane.history):
            said += " A band is a 95% interval: four times the samples make it half as wide."
        height = min(3 + 2 * len(lanes), 9)
        panes = [
            Pane("Chart", [chart], 20 - height),
            Pane("How far to trust it", [table("Trust", head, rows, 9)], height),
        ]
        return Slide(
            f"After {work if unit == 'rounds' else min(work, now.samples):,} {unit}", said, panes
        )

    return deck(key, map(slide, stages), start=-1)


def _point(estimate: Estimate, node: str, state: str) -> list[float]:
    if estimate.shares is None:
        return []
    at = estimate.packed.span(node).start + estimate.packed.graph[node].index(state)
    return [float(each[at]) for each in (estimate.shares, *(estimate.bounds or ()))]


def _row(lane: MethodRun, work: int, node: str, state: str, exact: Beliefs) -> Json:
    name, estimate = METHOD_NAMES[lane.trial.method], lane.at(work)
    blank = ["–"] * (3 + bool(exact.marginals))
    if estimate is None or estimate.shares is None:
        why = lane.problem or (estimate.reason if estimate else "No estimate yet.")
        return row(name, name, *blank, why, mark="doubtful")
    share, *ends = _point(estimate, node, state)
    cells = [rough(share), " to ".join(decimal(end, 3) for end in ends) or "none"]
    if exact.marginals:
        truth = np.concatenate([exact.marginals[each].values for each in estimate.packed.names])
        worst = np.abs(estimate.shares - truth).max()
        cells.append(decimal(worst, 2) if worst > 1e-9 else "none")
    checks = trust(estimate)
    if errors := estimate.standard_errors:
        checks = f"standard error {decimal(errors[node][state], 2)}, {checks}"
    else:
        checks = f"{counted(estimate.done, 'round')}, {checks}"
    if estimate.elbos and exact.marginals:
        checks += f" ≤ log P(evidence) {exact.log_probability:.4f}"
    verdict = f"Settled. {estimate.caveat}" if estimate.caveat else "✓ Converged."
    verdict = f"⚠ {estimate.reason}" if estimate.reason else verdict
    return row(name, name, *cells, checks, verdict, mark="doubtful" * bool(estimate.reason))
