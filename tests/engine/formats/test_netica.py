"""Netica's levels and its strings. The numbers are illustrative."""

import re

import pandas
import pytest

import bnviz
from bnviz import Document, Network, Node, editing
from bnviz.export.saving import to_bytes
from bnviz.formats.files import from_bytes
from tests.networks import AWKWARD_NAMES
from tests.shared_files import shared

LEVELS = [
    ("FALSE", "", "0, 2.5, 10"),
    ("FALSE", "states = (low, high);", "-INFINITY, 0, INFINITY"),
    ("FALSE", "states = (high, low);", "10, 5, 0"),
    ("FALSE", "", "1, 1, 5, 10"),
    ("FALSE", "", "1, 2, 2, 10"),
    ("FALSE", "", "1, 5, 10, 10"),
    ("FALSE", "", "3, 7"),
    ("TRUE", "states = (Malignant, Benign);", "4, 2"),
    ("TRUE", "states = (a, b, c);", "0, 0, 0.30000000000000004"),
    ("TRUE", "", "1, 2, 3"),
]


def with_levels(discrete, states, levels):
    text = f"bnet N {{ node X {{ discrete = {discrete}; {states} levels = ({levels}); }}; }};"
    return from_bytes(text.encode(), "x.dne").document


def levels_in(data):
    """For each node with levels: whether it is discrete, and their numbers."""
    found = {}
    for name, body in re.findall(
        r"\nnode (\w+) \{(.*?)\n\t\};", data.decode("cp1252").replace("\r", ""), re.S
    ):
        if levels := re.search(r"\blevels = \((.*?)\)", body, re.S):
            found[name] = "discrete = TRUE" in body, list(map(float, levels[1].split(",")))
    return found


@pytest.mark.parametrize("through", ["dne", "bnviz.json", "bif", "net", "xdsl", "xmlbif"])
@pytest.mark.parametrize(("discrete", "states", "levels"), LEVELS)
def test_levels_are_saved_as_they_were_read(discrete, states, levels, through):
    document = with_levels(discrete, states, levels)
    again = from_bytes(to_bytes(document, f"x.{through}"), f"x.{through}")
    assert again == (document, [])
    text = to_bytes(again.document, "x.dne").decode()
    assert f"levels = ({levels});" in text
    assert f"discrete = {discrete};" in text


@pytest.mark.parametrize("file", ["049_BreastCancer.dne", "054_Mule_deer_model_6.dnet.txt.dne"])
def test_published_files_with_nodes_not_filled_in_open_and_keep_their_levels(file):
    data = shared(f"census/{file}").read_bytes()
    document, notices = from_bytes(data, file)
    assert "has no table for" in notices[0]
    assert document.network.unfinished
    assert levels_in(to_bytes(document, file)) == levels_in(data) != {}


def test_an_interval_of_one_point_takes_that_number_only():
    network = with_levels("FALSE", "", "1, 1, 5, 10").network
    rows = pandas.DataFrame({"X": [1, 1, 1, 1.5, 4, 5, 7, 9, 10, 10]})
    assert bnviz.fit(network, rows, 0).network["X"].table.tolist() == [0.3, 0.2, 0.5]


def test_levels_follow_their_states_through_edits_and_learning():
    document = with_levels("TRUE", "states = (Malignant, Benign);", "4, 2")
    document, _ = editing.apply(document, editing.RenameState("X", "Benign", "Harmless"))
    network = bnviz.fit(document.network, pandas.DataFrame({"X": [4, 2, 2, 2]}), 0).network
    assert network["X"].table.tolist() == [0.25, 0.75]
    assert b"levels = (4, 2);" in to_bytes(Document(network), "x.dne")


def test_levels_changed_in_netica_win():
    for kind, old, new in [("FALSE", "0, 5, 10", "0, 7, 10"), ("TRUE", "4, 2", "2, 4")]:
        saved = to_bytes(with_levels(kind, "states = (a, b);", old), "x.dne")
        changed = from_bytes(saved.replace(old.encode(), new.encode()), "x.dne").document
        assert changed == with_levels(kind, "states = (a, b);", new)


def test_a_file_for_netica_is_ascii_and_keeps_every_letter():
    text = "Größe ≥ 5 – 年齢 😀\nnext line"
    node = Node("Größe", AWKWARD_NAMES, table=[1] + [0] * 12, label=text, note=text, source=text)
    document = Document(Network([node], name="Ñu", note=text))
    data = to_bytes(document, "x.dne")
    assert data.isascii()
    assert rb'title = "\FF\FE\D1\00u\00";' in data
    assert from_bytes(data, "x.dne") == (document, [])


def test_a_string_that_netica_escaped_is_read_as_typed():
    title = r'"\FF\FE\C1\00r\00b\00' + "\\\n\t\t" + r'o\00l\00"'
    text = f"bnet N {{ node X {{ states = (a); probs = (1); title = {title}; }}; }};"
    assert from_bytes(text.encode(), "x.dne").document.network["X"].label == "Árbol"


def test_a_state_title_changed_in_netica_wins():
    network = Network([Node("P", ["very low", "very high"], table=[0.2, 0.8])])
    data = to_bytes(Document(network), "x.dne").replace(b'"very low"', b'"Tiny"')
    node = from_bytes(data, "x.dne").document.network["P"]
    assert (node.states, node.note) == (("very_low", "very high"), "very_low: Tiny")
