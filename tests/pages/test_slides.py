"""Every deck, for any network: it is plain data, or the page says what is wrong."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bnviz
from bnviz.document.settings import Exploration, Inquiry, Race, Settings
from bnviz.inference.methods import METHOD_NAMES
from bnviz.model.evidence import Do, RuledOut
from bnviz.screens import analyse
from bnviz.screens.probability.explorer import Explored
from bnviz.screens.session.workspace import Workspace
from tests import oracles
from tests.networks import AWKWARD_NAMES, networks, square_grid
from tests.slides import SLIDES

SHOWN = [
    *(Exploration(operation=each) for each in ("event", "marginal", "conditional", "bayes")),
    *(Exploration(tab) for tab in ("chain", "relatives", "storage")),
    *(Exploration("independence", mode=mode) for mode in ("check", "list", "quiz")),
    Exploration("independence", mode="quiz", guess=True, answers=(True,)),
    *(Inquiry(tab, goal=0.3) for tab in analyse.TABS),
    *(Race(method, 300, tab=tab) for method in METHOD_NAMES for tab in ("slow", "fast")),
]


def deck_of(network, findings, shown):
    page, workspace = (
        {Exploration: "probability", Race: "approximate", Inquiry: "analyse"}[type(shown)],
        Workspace(),
    )
    workspace.open(bnviz.Document(network, findings, settings=Settings(**{page: shown})))
    return SLIDES[page](workspace)


@pytest.mark.parametrize("shown", SHOWN, ids=range(len(SHOWN)))
@settings(max_examples=15)
@given(networks(names=st.sampled_from(AWKWARD_NAMES)), st.integers(0, 3))
def test_every_deck_is_plain_data(shown, network, count):
    found = oracles.draw_findings(network, count, 0)
    if isinstance(shown, Inquiry):
        kinds = [Do, lambda state: RuledOut((state,)), lambda state: {state: 0.5}]
        found |= {name: kind(found[name]) for name, kind in zip(found, kinds, strict=False)}
    with suppress(bnviz.InvalidQuery, bnviz.ImpossibleEvidence):  # which the page says
        deck = deck_of(network, found, shown)
        assert json.loads(json.dumps(deck, allow_nan=False))["slides"]


@pytest.mark.parametrize("graph", ["moral", "triangulated", "tree"])
@settings(max_examples=15)
@given(networks())
def test_the_explorer_can_tell_of_every_box(graph, network):
    explored = Explored(network, graph)
    assert all(all(explored.about(at)) for at in [None, *range(len(explored.picture["boxes"]))])


def test_a_joint_table_too_big_to_show_says_its_size():
    grid = square_grid(5)
    with pytest.raises(bnviz.TooLarge, match=r"has 33,554,432 rows.*Choose fewer nodes"):
        deck_of(grid, {}, Exploration(nodes=grid.names))
