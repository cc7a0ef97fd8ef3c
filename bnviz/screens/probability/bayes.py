"""Bayes' rule for one node, with the numbers and an area picture."""

import numpy as np

from bnviz.document.document import Document
from bnviz.document.settings import Exploration
from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import distribution, from_log
from bnviz.errors import InvalidQuery
from bnviz.inference.approximate.packed import log
from bnviz.inference.exact.queries import log_probability, query
from bnviz.model.evidence import describe
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Pane, Slide, deck, table, words
from bnviz.wording import in_words

_SPELT_OUT = 4  # states


def slides(document: Document, now: Exploration) -> Json:
    network, node = document.network, document.network[now.node or ""]
    given = {name: finding for name, finding in document.findings.items() if name != node.name}
    if not given:
        raise InvalidQuery(f"Add a finding, and Bayes' rule will show what it says of {node.name}.")
    prior, posterior = (query(network, node.name, given=each).values for each in ({}, given))
    evidence = log_probability(network, given)
    joint = log(posterior) + evidence
    likelihood = joint - np.where(prior > 0, log(prior), 0)

    columns = {
        "Prior": distribution(prior),
        "Likelihood": [from_log(x) if p else "–" for x, p in zip(likelihood, prior, strict=True)],
        "Product": list(map(from_log, joint)),
        "Posterior": distribution(posterior),
    }
    cases = [describe(node.name, state) for state in node.states]
    lines = [
        [
            words(
                f"P(e) = {' + '.join(columns['Product'][:12])}{' + …' * bool(cases[12:])} = "
                f"{from_log(evidence)}",
                "strong",
            )
        ],
        [
            words(f"P({case} | e) = {p} × {weight} / {from_log(evidence)} = {share}", "strong")
            for case, p, weight, _, share in zip(
                cases[:_SPELT_OUT], *columns.values(), strict=False
            )
        ],
    ]
    e = in_words([describe(*finding) for finding in given.items()], most=4)
    rule = words(f"posterior = prior × likelihood / evidence, where e is {e}", "note")
    # Likelihoods that would be too flat to see, or are not probabilities, are drawn to scale.
    scale = 0.0 if -3 < likelihood.max() <= 0 else float(likelihood.max())
    area = {"kind": "area", "states": node.states, "widths": prior.tolist(), "top": from_log(scale)}
    area |= {"heights": np.exp(likelihood - scale).tolist(), "shares": posterior.tolist()}
    area |= {"texts": list(columns.values())}

    def slide(stage: int, title: str, said: str) -> Slide:
        head = list(columns)[: stage + 1]
        rows = (
            row(state, state, *(columns[each][at] for each in head))
            for at, state in enumerate(node.states)
        )
        blocks = [rule, table("Bayes' rule", [node.name, *head], rows, 1)]
        blocks += [block for each in lines[: max(stage - 1, 0)] for block in each]
        return Slide(
            title, said, [Pane("Areas", [area | {"stage": stage}])], [Pane("Working", blocks)]
        )

    made = [
        slide(
            0,
            "Prior",
            f"The square is all that can happen. Each state of {node.name} has a strip as wide as "
            "its probability.",
        ),
        slide(1, "Likelihood", f"In each strip, shade the share in which {e}."),
        slide(
            2,
            "Evidence",
            "A shaded area is prior times likelihood. Together they are the probability of the "
            "evidence.",
        ),
        slide(
            3,
            "Posterior",
            "Only the shaded part is left. Each state's share of it is its new probability.",
        ),
    ]
    return deck(("bayes", node.name), made, split=46)
