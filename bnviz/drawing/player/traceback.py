"""The frames that end max-product: the best value, and the way back to the states behind it."""

from collections.abc import Iterator

from bnviz.drawing.numbers import from_log
from bnviz.drawing.player.frames import Frame, named, said, some
from bnviz.drawing.player.notation import Line, Notation
from bnviz.inference.trace import MaxTrace
from bnviz.model.evidence import describe
from bnviz.wording import in_words


def traceback_cues(trace: MaxTrace, notation: Notation) -> Iterator[Frame]:
    network, count = trace.network, len(trace.steps)
    number = {name: index for index, name in enumerate(network.names)}
    chosen: dict[str, str] = {}
    for moment, (step, logs, best) in enumerate(trace.choices, count + 1):
        [name], term = step.eliminated, notation.number[step]
        states = network[name].states
        known = in_words([describe(each, chosen[each]) for each in step.variables])
        chosen[name] = states[best]
        facts: list[Line] = [
            said("The products behind", term, f"for {known}:" if known else "are:")
        ]
        facts += (
            said(named([name]), f"= {state}: {from_log(log)}{' ← the greatest' * (at == best)}")
            for at, (state, log) in enumerate(zip(states, logs, strict=True))
        )
        words = (
            f"{f'With {known}, the' if known else 'The'} maximum over {name} came from "
            f"{states[best]}."
        )
        if len(chosen) == len(trace.choices):
            case = in_words([describe(each, chosen[each]) for each in trace.targets], most=40)
            chance = from_log(
                min(trace.steps[-1].table.log_total() - (trace.log_probability or 0), 0)
            )
            facts.append(said(f"The most probable case is {case}."))
            words += (
                " The case is complete, with probability "
                f"{chance}{' given the findings' * bool(trace.given)}."
            )
        yield Frame(
            moment,
            f"Trace back: {name}",
            words,
            lines=(0, count + 1),
            extra=notation.equation(term),
            at=number[name],
            scope=[number[each] for each in step.scope],
            facts=some(facts),
            label=name,
            settles=states[best],
        )
