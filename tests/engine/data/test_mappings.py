from dataclasses import replace

import pytest

import bnviz
from bnviz import Column, Reading
from bnviz.data.mappings import mappings, read_as
from tests.engine.data.profiles import column, network_of, of_text, profile, read, told


@pytest.mark.parametrize(
    ("no", "yes"),
    [
        ("no", "yes"),
        ("False", "True"),
        ("F", "T"),
        ("absent", "present"),
        ("negative", "positive"),
        ("non-smoker", "smoker"),
        ("normal", "abnormal"),
        ("low", "high"),
        ("nein", "ja"),
    ],
)
def test_0_is_never_advised_or_taken_to_mean_yes(no, yes):
    for states in ([yes, no], [no, yes]):
        assert f"0 = {no} and 1 = {yes}" in profile([0, 1], states).problem
        assert read([0, 1], states, by_position=True) == [no, yes]
        assert read([1, 1], states, by_position=True) == [yes, yes]
    assert f"0 = {no}" in told(profile([0, 1], [yes, no], by_position=True))


def test_codes_for_three_states_are_not_offered_with_0_for_yes():
    assert not profile([0, 1, 2], ["yes", "no", "maybe"]).entries[0].offer


def test_other_codes_still_count_the_states():
    assert read([1, 2], ["yes", "no"], by_position=True) == ["yes", "no"]
    assert read([0, 1], ["M", "F"], by_position=True) == ["M", "F"]


def test_true_and_false_are_offered_as_yes_and_no():
    assert read([False, True], ["yes", "no"], by_position=True) == ["no", "yes"]


def test_netica_names_states_by_position():
    network = network_of(X=["yes", "no", "maybe"])
    found = of_text("IDnum X\n1 #2\n2 #1\n3 yes\n4 *\n", network, file="x.cas")
    assert column(found, "X") == ["maybe", "no", "yes", None]
    with pytest.raises(bnviz.DataError, match="'#3'"):
        of_text("IDnum X\n1 #0\n2 #3\n", network, file="x.cas").cases()


def test_a_file_with_cases_in_its_name_is_not_taken_for_a_netica_file():
    network = network_of(X=["first", "second", "third"])
    assert "'#1'" in of_text("X,Y\n#1,a\n#2,a\n", network, file="ward.cases.csv").problem


def listed(found):
    return [words for words, _ in mappings(found.entries[0])]


def test_every_mapping_is_listed_and_can_be_undone_alone():
    reading = Reading("X", {"old": "a"}, ("gone",))
    network = replace(network_of(X=["a", "b"]), readings={"X": reading})
    text = "X,Y\nold,1\ngone,1\nnew,1\nlost,1\n*,1\nbad,1\n"
    choice = Column(values={"new": "b"}, missing=["lost"], drop_rows=["bad"])
    found = of_text(text, network, {"X": choice})
    assert listed(found) == [
        "'old' is read as 'a' (saved with the network)",
        "'new' is read as 'b' (your choice)",
        "'gone' is read as missing (saved with the network)",
        "'lost' is read as missing (your choice)",
        "'*' is read as missing (as the data suggest)",
        "'bad' leaves its rows out (your choice)",
    ]
    for words, without in mappings(found.entries[0]):
        undone = of_text(text, network, {"X": without})
        assert listed(undone) == [each for each in listed(found) if each != words]
        assert f"has {words.split()[0]} in 1 row" in undone.problem
    changed = of_text(text, network, {"X": read_as(found.entries[0], "old", "b")})
    assert column(changed, "X")[0] == "b"


def test_a_match_by_position_can_be_undone_and_made_again():
    def matched(choice):
        return of_text("X\n0\n1\n", network_of(X=["a", "b"]), {"X": choice}, by_position=True)

    found = matched(Column())
    both = ["'0' is read as 'a' (matched as a code)", "'1' is read as 'b' (matched as a code)"]
    assert listed(found) == both
    undone = matched(dict(mappings(found.entries[0]))[both[0]])
    assert listed(undone) == both[1:]
    assert listed(matched(undone.entries[0].offer)) == both


def test_a_node_does_not_pick_one_of_two_columns_with_its_name():
    text, network = "X,Y,X\n" + "a,a,b\n" * 3, network_of(X=["a", "b"], Y=["a", "b"])
    assert "'X (1)' and 'X (2)' are both named 'X'" in of_text(text, network).problem
    assert column(of_text(text, network, {"X (2)": Column(node="X")}), "X") == ["b"] * 3
