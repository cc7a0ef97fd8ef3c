"""The frames of variable elimination."""

from collections.abc import Iterator
from itertools import product

from bnviz import limits
from bnviz.drawing.numbers import distribution
from bnviz.drawing.player import derivation
from bnviz.drawing.player.construction import WHOLE_PRODUCT
from bnviz.drawing.player.costs import cost_texts, cost_view
from bnviz.drawing.player.frames import (
    Frame,
    FrameSequence,
    NextNode,
    frame,
    last_caption,
    named,
    sentence,
)
from bnviz.drawing.player.graph_picture import graph_picture
from bnviz.drawing.player.notation import FormulaLine, TraceNotation
from bnviz.drawing.player.pictures import Picture
from bnviz.drawing.player.traceback import traceback_frames
from bnviz.graph.hidden_markov import time_slices
from bnviz.inference.trace import EliminationTrace, MaxTrace, TraceStep, trace_elimination
from bnviz.inference.trace.costs import Cost, candidates
from bnviz.model.evidence import describe
from bnviz.wording import counted, in_words

_TABLES_SHOWN = 12
_QUICK = 1_000_000  # cells
_CASES_SHOWN = 3


def elimination_frames(
    trace: EliminationTrace, notation: TraceNotation, *, pruning: bool
) -> FrameSequence:
    setup = list(_setup(trace, notation, pruning))
    eliminations = list(enumerate(trace.steps[:-1], len(setup)))
    last_seen: dict[str, float] = {step.eliminated[0]: time for time, step in eliminations}
    last_seen |= {name: 0.5 for name in trace.pruned if name not in trace.plan.sizes}
    picture = graph_picture(
        trace,
        married=len(setup) - 2,
        undirected=len(setup) - 1,
        joins=[(time, step.step.variables) for time, step in eliminations],
        last_seen=last_seen,
    )
    rewritings = list(derivation.rewritings(trace, notation))
    answer = notation.equation(notation.number[trace.steps[-1].step])
    lines = [derivation.opening(trace, notation, WHOLE_PRODUCT), *(r.gathered for r in rewritings)]
    lines += [rewriting.replaced for rewriting in rewritings[-1:]]
    extras = [*(rewriting.replaced for rewriting in rewritings), answer]
    traceback = list(traceback_frames(trace, notation)) if isinstance(trace, MaxTrace) else []
    cost = cost_view(trace, *_cheapest(trace))
    cost["steps"] += [cost_texts(Cost())] * len(traceback)
    cost["sizes"] += [0] * len(traceback)
    return {
        "frames": [*setup, *_steps(trace, notation, picture, extras), *traceback],
        "symbols": notation.symbols,
        "pictures": [picture],
        "lines": lines,
        "cost": cost,
    }


def answer_in_words(trace: EliminationTrace) -> str:
    """The first probabilities of the answer as text, or "" if they are costly to compute."""
    if trace.cost.largest > _QUICK:
        return ""
    answer = trace.answer
    cases = (", ".join(map(describe, answer.variables, case)) for case in product(*answer.states))
    texts = distribution(answer.values, slice(_CASES_SHOWN + 1))
    parts = [f"{case}: {text}" for text, case in zip(texts, cases, strict=False)]
    return "; ".join(parts[:_CASES_SHOWN] + ["…"] * len(parts[_CASES_SHOWN:]))


def next_nodes(trace: EliminationTrace, done: int) -> list[NextNode]:
    """The nodes that could be eliminated after `done` steps, cheapest first."""
    found = candidates(trace.scopes_after(done), trace.plan.sizes, trace.targets)
    return [
        {
            "node": each.variable,
            "scope": trace.plan.arrange(each.scope),
            "fill": each.fill,
            "cost": cost_texts(each.cost),
        }
        for each in sorted(found, key=lambda each: (each.cost.largest, each.cost.operations))
    ]


def _setup(trace: EliminationTrace, notation: TraceNotation, pruning: bool) -> Iterator[Frame]:
    """The frames before the first step: the question, pruning and moralisation."""
    sources = [source for source in trace.plan.sources if not source.is_evidence]
    tables = [notation.number[source] for source in sources[:_TABLES_SHOWN]]
    yield frame("question", "The question", _method_in_words(trace)) | {"tables": tables}
    if pruning:
        yield _pruning(trace, notation)
    facts = [
        sentence(notation.number[source], "joins", named(trace.network[source.name].parents))
        for source in sources
        if len(source.variables) > 2
    ] or [sentence("No node has two parents, so there is nothing to join.")]
    words = "Moralise the graph. A node's parents all appear in its table, so join them with edges."
    yield frame("marry", "Marry the parents", words, facts)
    words = (
        "This is the moral graph. Two nodes are neighbours if and only if a factor contains both."
    )
    yield frame("undirect", "Drop the directions", words) | {"tables": tables}


def _method_in_words(trace: EliminationTrace) -> str:
    if not isinstance(trace, MaxTrace):
        indicators = " Each observation adds an indicator δ: 1 for the observed state, else 0."
        return (
            "The joint distribution is the product of the nodes' conditional probability tables "
            f"(CPTs).{indicators if trace.given else ''} Sum out each variable not in the query."
        )
    if time_slices(trace.network.parents):
        return (
            "The Viterbi algorithm: keep the most probable path into each state, instead of the "
            "sum over all paths. Then trace back."
        )
    return (
        "To find the most probable assignment, replace each sum over a query variable with a "
        "maximum. Then trace back."
    )


def _pruning(trace: EliminationTrace, notation: TraceNotation) -> Frame:
    targets = in_words(trace.targets)

    def reason(name: str) -> FormulaLine:
        cause, effect = f"is d-separated from {targets}, so", "is only a constant factor."
        if trace.pruned[name] == "barren":
            cause = "is barren (neither it nor any descendant is queried or observed), so"
            effect = "sums to 1."
        elif name in trace.plan.sizes:
            cause = "is observed. It stays in other factors, but"
        return sentence(named([name]), cause, notation.table(name), effect)

    if not trace.pruned:
        facts = [sentence(f"Every table can change the answer for {targets}.")]
        return frame("prune", "Nothing to prune", "All the nodes are relevant.", facts)
    title = f"Prune {counted(len(trace.pruned), 'table')}"
    words = "These tables cannot change the answer, so they are removed from the product."
    return frame("prune", title, words, list(map(reason, trace.pruned)))


def _steps(
    trace: EliminationTrace, notation: TraceNotation, picture: Picture, extras: list[FormulaLine]
) -> Iterator[Frame]:
    names = trace.network.names
    number = {name: index for index, name in enumerate(names)}
    used_by = {term: step for step in trace.steps for term in step.inputs}
    fills: dict[int, list[str]] = {}
    for edge in picture["edges"]:
        if edge["kind"] == "fill":
            fills.setdefault(edge["since"], []).append("–".join(names[i] for i in edge["ends"]))

    def box(step: TraceStep) -> int:
        ends = trace.targets if trace.steps[-1].normalises else trace.order[-1:]
        return number[(step.eliminated or ends)[0]]

    for moment, (step, extra) in enumerate(zip(trace.steps, extras, strict=True), 1):
        if step.normalises:
            known = notation.divisor() is not None
            caption = last_caption(step, "Multiply the remaining factors.", is_evidence=known)
        elif step.eliminated:
            caption = _elimination_caption(step, fills.get(picture["undirected"] + moment, []))
        else:
            joint = " together with the evidence" if trace.given else ""
            words = f"This is the probability of the best assignment{joint}."
            caption = "The maximum", f"{words} To find that assignment, go back through the steps."
        yield frame(moment, *caption) | {
            "lines": (0, moment + 1),
            "extra": extra,
            "at": box(step) if step.eliminated or step.normalises else None,
            "to": box(used_by[step.step]) if step.step in used_by else None,
            "scope": [number[name] for name in step.scope],
            "term": notation.number[step.step],
            "label": "".join(step.eliminated),
        }


def _elimination_caption(step: TraceStep, fill: list[str]) -> tuple[str, str]:
    [name], count = step.eliminated, step.factors
    start = f"Take the one factor that contains {name}"
    if count > 1:
        start = f"Multiply the {count:,} factors that contain {name}"
    edges = f" Fill-in edge{'s' if fill[1:] else ''}: {in_words(fill, most=4)}." if fill else ""
    if step.step.maximises:
        return f"Maximise over {name}", f"{start}, and keep the maximum over its states.{edges}"
    if isinstance(step.trace.given.get(name), str):
        title = f"Fix {describe(name, step.trace.given[name])}"
        return title, f"{start}, and keep only the entries that agree with the evidence.{edges}"
    return f"Sum out {name}", f"{start}, and sum over its states.{edges}"


def _cheapest(trace: EliminationTrace) -> list[tuple[str, Cost]]:
    if len(trace.order) > limits.CHEAPEST or isinstance(trace, MaxTrace):
        return []
    best = trace_elimination(
        trace.network,
        *trace.targets,
        given=trace.given,
        order="cheapest",
        prune=bool(trace.pruned),
        at_any_cost=True,
    )
    return [("Cheapest order", best.cost)]
