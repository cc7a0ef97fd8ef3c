"""Every feature for discrete networks refuses another kind of node, and names it."""

import pytest

import bnviz
from bnviz.analysis.dependence import joint_of
from bnviz.analysis.sensitivity import Tuning
from bnviz.document.homework import check
from bnviz.export.saving import to_bytes
from bnviz.model import discrete
from bnviz.model.logic import LogicRule
from tests.engine.editing.test_lasting_rules import ruled

DOCUMENT = ruled("or")
NETWORK = DOCUMENT.network


@pytest.fixture(autouse=True)
def _rules_are_not_discrete(monkeypatch):
    """Every present kind of definition is discrete, so a rule stands in for one that is not."""
    monkeypatch.setattr(discrete, "_is_discrete_chance", lambda d: not isinstance(d, LogicRule))


@pytest.mark.parametrize(
    ("feature", "use"),
    [
        ("Sensitivity", lambda: bnviz.sensitivity(NETWORK, "C", "yes")),
        ("Sensitivity", lambda: Tuning(NETWORK, "C", "yes", {})),
        ("A joint table", lambda: joint_of(NETWORK, ["A"])),
        ("Homework", lambda: check(NETWORK, ("C",), {}, [])),
        ("pgmpy", lambda: bnviz.to_pgmpy(NETWORK)),
        ("BIF", lambda: to_bytes(DOCUMENT, "x.bif")),
        ("UAI", lambda: to_bytes(DOCUMENT, "x.uai")),
    ],
)
def test_a_discrete_feature_names_the_node_that_it_cannot_take(feature, use):
    with pytest.raises(bnviz.InvalidQuery) as error:
        use()
    assert str(error.value) == f"{feature} needs discrete chance nodes; C is a logic rule."


def test_the_native_file_takes_every_kind():
    assert b'"rule"' in to_bytes(DOCUMENT, "x.json")
