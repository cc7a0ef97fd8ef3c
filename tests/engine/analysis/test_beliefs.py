import pytest

import bnviz
from bnviz import Document, editing
from bnviz.document.beliefs import BeliefTracker
from tests.networks import square_grid

ASIA = bnviz.example("asia")
GOOD = {"Smoker": "no", "Lung cancer": "yes"}


def test_a_clash_keeps_the_last_good_beliefs():
    tracker = BeliefTracker()
    good = tracker.beliefs(Document(ASIA, GOOD | {"Either": "yes"}))
    bad = tracker.beliefs(Document(ASIA, GOOD | {"Either": "no"}))
    assert bad.clash == ("Lung cancer", "Either")
    assert (bad.marginals, bad.findings) == (good.marginals, good.findings)
    assert not tracker.beliefs(Document(ASIA, GOOD)).problem


def test_a_document_that_opens_with_a_clash_shows_the_beliefs_from_before_it():
    beliefs = BeliefTracker().beliefs(Document(ASIA, GOOD | {"Either": "no", "X-ray": "normal"}))
    assert beliefs.findings == GOOD
    assert beliefs.marginals == bnviz.JunctionTree(ASIA).marginals(GOOD)


def test_beliefs_follow_a_table_and_outlast_a_move():
    tracker, document = BeliefTracker(), Document(ASIA)
    first = tracker.beliefs(document)
    document = editing.apply(document, editing.Move({"Smoker": (1, 1)})).document
    assert tracker.beliefs(document) is first
    document = editing.apply(
        document, editing.TypeCells("Smoker", [(0, "yes", "1"), (0, "no", "0")])
    ).document
    assert tracker.beliefs(document).marginals["Smoker"]["yes"] == 1


@pytest.mark.slow
def test_a_network_too_large_has_no_beliefs_and_says_why():
    beliefs = BeliefTracker().beliefs(Document(square_grid(30)))
    assert not beliefs.marginals
    assert "MB" in beliefs.problem
