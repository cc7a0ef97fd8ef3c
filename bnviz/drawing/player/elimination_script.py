"""The frames of variable elimination."""

from collections.abc import Iterator
from itertools import product

from bnviz import limits
from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import distribution
from bnviz.drawing.player import derivation
from bnviz.drawing.player.costs import cost_view, figures
from bnviz.drawing.player.frames import Frame, ending, named, said, some
from bnviz.drawing.player.graph_picture import graph_picture
from bnviz.drawing.player.notation import Line, Notation
from bnviz.drawing.player.traceback import traceback_cues
from bnviz.graph.hidden_markov import time_slices
from bnviz.inference.trace import EliminationTrace, MaxTrace, TraceStep, trace_elimination
from bnviz.inference.trace.costs import Cost, candidates
from bnviz.model.evidence import describe
from bnviz.wording import counted, in_words

_WHOLE_PRODUCT = 200  # factors
_TABLES_SHOWN = 12
_QUICK = 1_000_000  # cells
_CASES_SAID = 3


def elimination_script(trace: EliminationTrace, notation: Notation, *, pruning: bool) -> Json:
    setup = list(_setup(trace, notation, pruning))
    frames = {step: frame for frame, step in enumerate(trace.steps, len(setup))}
    last_seen: dict[str, float] = {s.eliminated[0]: frames[s] for s in trace.steps[:-1]}
    last_seen |= {name: 0.5 for name in trace.pruned if name not in trace.part.sizes}
    picture = graph_picture(
        trace,
        married=len(setup) - 2,
        undirected=len(setup) - 1,
        joins=[(frames[step], step.step.variables) for step in trace.steps[:-1]],
        last_seen=last_seen,
    )
    rewritings = list(derivation.rewritings(trace, notation))
    answer = notation.equation(notation.number[trace.steps[-1].step])
    lines = [derivation.opening(trace, notation, _WHOLE_PRODUCT), *(r.gathered for r in rewritings)]
    lines += [rewriting.replaced for rewriting in rewritings[-1:]]
    extras = [*(rewriting.replaced for rewriting in rewritings), answer]
    back = list(traceback_cues(trace, notation)) if isinstance(trace, MaxTrace) else []
    cost = cost_view(trace, *_best(trace))
    cost["steps"] += [figures(Cost())] * len(back)
    cost["sizes"] += [0] * len(back)
    return {
        "symbols": notation.symbols,
        "pictures": [picture],
        "lines": lines,
        "cues": [vars(cue) for cue in (*setup, *_steps(trace, notation, picture, extras), *back)],
        "cost": cost,
    }


def answer_in_words(trace: EliminationTrace) -> str:
    """For a frame that has no room for tables. A costly answer is left uncomputed."""
    if trace.cost.largest > _QUICK:
        return ""
    answer = trace.answer
    cases = (", ".join(map(describe, answer.variables, case)) for case in product(*answer.states))
    texts = distribution(answer.values, slice(_CASES_SAID + 1))
    parts = [f"{case}: {text}" for text, case in zip(texts, cases, strict=False)]
    return "; ".join(parts[:_CASES_SAID] + ["…"] * len(parts[_CASES_SAID:]))


def next_choices(trace: EliminationTrace, done: int) -> list[Json]:
    """Each node that could go once `done` steps are taken, cheapest first, with what it takes."""
    scopes = trace.scopes_after(done)
    found = candidates(scopes, trace.part.sizes, trace.targets)
    return [
        {
            "node": each.variable,
            "scope": trace.plan.arrange(each.scope),
            "fill": each.fill,
            "cost": figures(each.cost),
        }
        for each in sorted(found, key=lambda each: (each.cost.largest, each.cost.operations))
    ]


def _setup(trace: EliminationTrace, notation: Notation, pruning: bool) -> Iterator[Frame]:
    sources = trace.plan.sources
    tables = [notation.number[source] for source in sources if not source.is_finding]
    words = "The joint is the product of one table for each node."
    if trace.given:
        words += " Each finding adds a factor δ: 1 for the state observed, 0 for the others."
    if not isinstance(trace, MaxTrace):
        words += " Sum out all that is not asked about."
    elif time_slices(trace.network.parents):
        words = (
            "Keep the best way into each state, not the sum of all ways, then trace it back: the "
            "Viterbi algorithm."
        )
    else:
        words = (
            "To find the most probable case, put a max in place of each sum over the nodes asked "
            "about, then trace back."
        )
    yield Frame("question", "The question", words, tables=tables[:_TABLES_SHOWN])
    if pruning:
        yield _pruning(trace, notation)
    couples = [
        said(notation.number[source], "joins", named(trace.network[source.node].parents))
        for source in sources
        if not source.is_finding and len(source.variables) > 2
    ]
    words = "A node's parents meet in its table, so join them with an edge."
    facts = some(couples) or [said("No node has two parents, so there is nothing to join.")]
    yield Frame("marry", "Marry the parents", words, facts=facts)
    words = "This is the moral graph. Two nodes are neighbours just when some factor has both."
    yield Frame("undirect", "Drop the directions", words, tables=tables[:_TABLES_SHOWN])


def _pruning(trace: EliminationTrace, notation: Notation) -> Frame:
    asked = in_words(trace.targets)

    def why(name: str) -> Line:
        table = notation.table(name)
        if trace.pruned[name] == "barren":
            return said(
                named([name]),
                "has nothing observed or asked at or below it, so",
                table,
                "sums to 1.",
            )
        if name in trace.part.sizes:
            return said(
                named([name]), "is observed and stays, but", table, "only scales the answer."
            )
        return said(named([name]), f"is cut off from {asked}, so", table, "only scales the answer.")

    if not trace.pruned:
        facts = [said(f"Every table can change the answer for {asked}.")]
        return Frame("prune", "Nothing to prune", "All the nodes are relevant.", facts=facts)
    words = "These cannot change the answer, so the product leaves them out."
    title = f"Prune {counted(len(trace.pruned), 'table')}"
    return Frame("prune", title, words, facts=some(list(map(why, trace.pruned))))


def _steps(
    trace: EliminationTrace, notation: Notation, picture: Json, extras: list[Line]
) -> Iterator[Frame]:
    names = trace.network.names
    number = {name: index for index, name in enumerate(names)}
    used_by = {term: step for step in trace.steps for term in step.inputs}
    fills: dict[int, list[str]] = {}
    for link in picture["links"]:
        if link["kind"] == "fill":
            fills.setdefault(link["since"], []).append("–".join(names[i] for i in link["ends"]))

    def box(step: TraceStep) -> int:
        ends = trace.targets if trace.steps[-1].normalises else trace.order[-1:]
        return number[(step.eliminated or ends)[0]]

    for index, step in enumerate(trace.steps):
        if step.normalises:
            known = notation.divisor() is not None
            title, words = ending(step, "Multiply the factors that are left.", is_evidence=known)
        elif not step.eliminated:
            title = "The best value"
            words = (
                "This is the probability of the best "
                f"case{', with the findings' * bool(trace.given)}. To find that case, go back "
                "through the steps."
            )
        else:
            title, words = _summing(step, fills.get(picture["undirected"] + 1 + index, []))
        yield Frame(
            index + 1,
            title,
            words,
            lines=(0, index + 2),
            extra=extras[index],
            at=box(step) if step.eliminated or step.normalises else None,
            to=box(used_by[step.step]) if step.step in used_by else None,
            scope=[number[name] for name in step.scope],
            term=notation.number[step.step],
            label="".join(step.eliminated),
        )


def _summing(step: TraceStep, fill: list[str]) -> tuple[str, str]:
    [name], count = step.eliminated, step.factors
    gather = f"Multiply the {count:,} factors" if count > 1 else "Take the one factor"
    gather += f" that mention{'' if count > 1 else 's'} {name}"
    joined = f" New edge{'s' if fill[1:] else ''}: {in_words(fill, most=4)}." if fill else ""
    if step.step.maximises:
        return (
            f"Maximise over {name}",
            f"{gather}, and keep the greatest product over its states.{joined}",
        )
    if isinstance(step.trace.given.get(name), str):
        title = f"Fix {describe(name, step.trace.given[name])}"
        return title, f"{gather}, and keep only what agrees with the finding.{joined}"
    return f"Sum out {name}", f"{gather}, and add up over its states.{joined}"


def _best(trace: EliminationTrace) -> list[tuple[str, Cost]]:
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
