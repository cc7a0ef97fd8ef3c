"""The decks that the pages would show, without Streamlit."""

from bnviz.analysis.impact import impacts
from bnviz.analysis.racing import race
from bnviz.screens import analyse, approximate, probability
from bnviz.screens.analyse.sensitivity import just_tuned
from bnviz.screens.approximate import race as race_view
from bnviz.screens.approximate import slow_motion
from bnviz.tasks import finish


def probability_deck(workspace):
    now = probability.settled(workspace.document)
    return probability.TABS[now.tab][1].slides(workspace.document, now)


def approximate_deck(workspace):
    document, now = workspace.document, approximate.settled(workspace.document)
    if now.tab == "slow":
        return slow_motion.slides(document, now)
    trials = list(map(now.trial, (now.method, *now.rivals)))
    lanes = finish(race(document.network, document.findings, trials))
    return race_view.slides(lanes, now, workspace.exact_beliefs(), "race")


def analyse_deck(workspace):
    document, now = workspace.document, analyse.settled(workspace.document)
    beliefs, asked = workspace.exact_beliefs(), document.in_effect
    found = finish(impacts(asked.network, now.node, now.state, asked.findings))
    more = {
        "why": (found, beliefs),
        "explanation": (beliefs.marginals,),
        "sensitivity": (just_tuned(workspace),),
        "checks": (workspace.verdicts(),),
    }
    return analyse.TABS[now.tab][1].slides(document, now, *more.get(now.tab, ()))


SLIDES = {"analyse": analyse_deck, "probability": probability_deck, "approximate": approximate_deck}
