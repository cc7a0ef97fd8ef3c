"""An arrow whose direction the data leave open stays open until the user chooses it."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given

import bnviz
from bnviz import Document, Network, UndecidedArrow
from bnviz import editing as e
from bnviz.export.saving import to_bytes
from bnviz.formats import files
from bnviz.graph.equivalence import undecided
from bnviz.model.evidence import Do
from tests import oracles
from tests.networks import binary, networks

CHAIN = Network(
    [binary("A", 0.3), binary("B", [0.9, 0.2], ["A"]), binary("C", [0.6, 0.1], ["B"])],
    undecided=[("A", "B"), ("B", "C")],
)


@pytest.mark.parametrize("name", "ABC")
def test_do_asks_for_the_direction_first(name):
    with pytest.raises(UndecidedArrow, match="Choose the direction first"):
        bnviz.do(CHAIN, {name: "yes"})
    with pytest.raises(UndecidedArrow):
        e.apply(Document(CHAIN), e.ToggleFinding(name, "yes", "do"))
    with pytest.raises(UndecidedArrow):
        Document(CHAIN, {name: Do("yes")})


def test_do_needs_only_the_arrows_of_its_own_node():
    network = e.apply(Document(CHAIN), e.DirectArrow("B", "A")).document.network
    assert network.undecided == (("B", "C"),)
    assert bnviz.query(bnviz.do(network, {"A": "yes"}), "B")["yes"] == pytest.approx(0.41)


def test_reversing_an_undecided_arrow_turns_those_that_must_follow_and_adds_none():
    document, notices = e.apply(Document(CHAIN), e.ReverseArrow("B", "C"))
    assert dict(document.network.parents) == {"A": ("B",), "B": ("C",), "C": ()}
    assert document.network.undecided == ()
    assert notices == ["Choosing C → B also decides B → A."]


@given(networks(least=2, zeros=False))
def test_any_direction_keeps_the_joint_and_the_equivalence_class(network):
    network = replace(network, undecided=undecided(network.parents))
    for parent, child in network.undecided:
        new = e.apply(Document(network), e.DirectArrow(child, parent)).document.network
        assert child in new[parent].parents
        assert oracles.colliders(new.parents) == oracles.colliders(network.parents)
        assert sum(map(len, new.parents.values())) == sum(map(len, network.parents.values()))
        assert set(new.undecided) == undecided(new.parents, [(child, parent)])
        assert oracles.joint(new) == pytest.approx(oracles.joint(network))


def test_it_stays_undecided_through_renaming_pasting_and_saving():
    document = e.apply(Document(CHAIN), e.RenameNode("A", "Z")).document
    document = e.apply(document, e.Paste(document, ["B", "C"])).document
    pairs = {("Z", "B"), ("B", "C"), ("Z", "B 2"), ("B 2", "C 2")}
    assert set(document.network.undecided) == pairs
    opened = files.from_bytes(to_bytes(document, ".bnviz.json"), "x.bnviz.json").document
    assert set(opened.network.undecided) == pairs


def test_a_learned_graph_withdraws_an_intervention_that_it_leaves_open():
    before = Document(replace(CHAIN, undecided=()), {"B": Do("yes")})
    document, notices = e.apply(before, e.UseLearned(CHAIN))
    assert not document.findings
    assert "do(B=yes)" in notices[0]


def test_pictures_draw_it_without_a_head():
    def heads(network):
        picture = ElementTree.fromstring(to_bytes(Document(network), ".svg"))
        return sum(each.get("d", "").endswith("Z") for each in picture)

    assert (heads(CHAIN), heads(replace(CHAIN, undecided=[("A", "B")]))) == (0, 1)
    assert to_bytes(Document(CHAIN), ".dot").count(b"dir=none") == 2
    assert rb"\fill[" not in to_bytes(Document(CHAIN), ".tikz")


@pytest.mark.parametrize("ending", [".svg", ".dot", ".tikz"])
def test_pictures_tell_doing_from_seeing(ending):
    lawn = bnviz.example("sprinkler")
    done, seen = (to_bytes(Document(lawn, {"Rain": f}), ending) for f in (Do("yes"), "yes"))
    for sign in (b"do(Rain)", b"dash"):
        assert sign in done
        assert sign not in seen
