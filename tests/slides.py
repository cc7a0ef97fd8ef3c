"""The decks that the pages would show, without Streamlit."""

from bnviz.analysis.racing import race
from bnviz.views import approximate, probability
from bnviz.views.approximate import race as race_view
from bnviz.views.approximate import slow_motion


def probability_deck(workspace):
    now = probability.settled(workspace.document)
    return probability.TABS[now.tab][1].slides(workspace.document, now)


def approximate_deck(workspace):
    document, now = workspace.document, approximate.settled(workspace.document)
    if now.tab == "slow":
        return slow_motion.slides(document, now)
    *_, lanes = race(
        document.network, document.findings, list(map(now.trial, (now.method, *now.rivals)))
    )
    return race_view.slides(lanes, now, workspace.exact_beliefs(), "race")


SLIDES = {"probability": probability_deck, "approximate": approximate_deck}
