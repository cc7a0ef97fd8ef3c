"""Bayes' rule for one node, as numbers and as areas."""

import numpy as np

from bnviz.document.document import Document
from bnviz.drawing.numbers import distribution, from_log
from bnviz.errors import InvalidQuery
from bnviz.inference.approximate.packed import log
from bnviz.inference.exact.queries import log_probability, query
from bnviz.model.evidence import describe
from bnviz.screens.widgets.blocks import AreaBlock, table, words
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Pane, Slide, Slideshow, slideshow
from bnviz.wording import in_words

_DIVISIONS = 4
_SUMMANDS = 12


def slides(document: Document, hypothesis: str) -> Slideshow:
    network, node = document.network, document.network[hypothesis]
    given = {name: each for name, each in document.findings.items() if name != hypothesis}
    if not given:
        raise InvalidQuery(
            f"Add evidence, and Bayes' rule will give the posterior of {hypothesis}."
        )
    prior, posterior = (query(network, hypothesis, given=each).values for each in ({}, given))
    evidence = log_probability(network, given)
    joint = log(posterior) + evidence
    likelihood = joint - np.where(prior > 0, log(prior), 0)

    columns = {
        "Prior": distribution(prior),
        "Likelihood": [from_log(x) if p else "–" for x, p in zip(likelihood, prior, strict=True)],
        "Product": list(map(from_log, joint)),
        "Posterior": distribution(posterior),
    }
    total, terms = from_log(evidence), columns["Product"]
    terms = [*terms[:_SUMMANDS], "…"] if terms[_SUMMANDS:] else terms
    summed = words(f"P(e) = {' + '.join(terms)} = {total}", "strong")
    divisions = [
        words(
            f"P({describe(hypothesis, state)} | e) = {p} × {weight} / {total} = {result}", "strong"
        )
        for state, p, weight, _, result in zip(
            node.states[:_DIVISIONS], *columns.values(), strict=False
        )
    ]
    e = in_words([describe(*each) for each in given.items()], most=4)
    rule = words(f"posterior = prior × likelihood / P(e), where the evidence e is {e}", "note")
    # Likelihoods that would be too flat to see, or are not probabilities, are drawn to scale.
    scale = 0.0 if -3 < likelihood.max() <= 0 else float(likelihood.max())
    stages = {
        "Prior": (
            f"The square is the sample space. Each state of {hypothesis} has a strip as wide as "
            "its prior probability."
        ),
        "Likelihood": f"In each strip, shade the fraction in which {e}. That is the likelihood.",
        "Evidence": (
            "Each shaded area is prior × likelihood. Their sum is P(e), the probability of the "
            "evidence."
        ),
        "Posterior": "Only the shaded area remains. Each state's fraction of it is its posterior.",
    }

    def slide(stage: int, title: str) -> Slide:
        head = list(columns)[: stage + 1]
        rows = (
            row(state, state, *(columns[each][at] for each in head))
            for at, state in enumerate(node.states)
        )
        working = [[], [], [summed], [summed, *divisions]][stage]
        blocks = [rule, table("Bayes' rule", [hypothesis, *head], rows, 1), *working]
        area = AreaBlock(
            kind="area",
            states=node.states,
            widths=prior.tolist(),
            heights=np.exp(likelihood - scale).tolist(),
            posteriors=posterior.tolist(),
            texts=list(columns.values()),
            top=from_log(scale),
            stage=stage,
        )
        return Slide(title, stages[title], [Pane("Areas", [area])], [Pane("Calculation", blocks)])

    return slideshow(("bayes", hypothesis), [slide(*each) for each in enumerate(stages)], split=46)
