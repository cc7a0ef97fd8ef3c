import numpy as np
import pandas as pd
import pytest

import bnviz
from bnviz import Column, Network, Node
from bnviz.data.frames import from_frame
from bnviz.data.profile import Profile
from bnviz.data.sources import from_bytes
from tests.engine.data.profiles import profile, read
from tests.shared_files import shared


def test_none_is_a_state_and_a_known_scale_keeps_its_order():
    assert profile(["Severe", "None", "Mild"]).used["X"].states == ("None", "Mild", "Severe")


def test_the_usual_codes_are_missing_and_reported_unless_they_are_states():
    codes = ["", "?", "NA", "N/A", "NaN", "null"]
    assert read(["a", *codes]) == ["a", *[None] * 6]
    assert (
        "missing in X (6, as '?', 'N/A', 'NA', 'NaN' or 'null')"
        in profile(["a", *codes]).notices()[0]
    )
    assert read(["NA", "?"], ["EU", "NA"]) == ["NA", None]
    assert read(["NA", "EU"], values={"NA": "NA"}) == ["NA", "EU"]
    assert read(["1", "-999.0", "x"], missing=[-999, "x"]) == ["1", None, None]


@pytest.mark.parametrize(
    ("values", "states", "expected"),
    [
        ([1, 2, None], None, ["1", "2", None]),
        (["1", "1.0", "1,00", "2"], None, ["1", "1", "1", "2"]),
        ([1.0, 0.0], ["1", "0"], ["1", "0"]),
        (["TRUE", "True", "true", "false"], None, ["true"] * 3 + ["false"]),
        ([True, False], ["TRUE", "FALSE"], ["TRUE", "FALSE"]),
        ([" yes", "Yes", "no"], None, ["yes", "yes", "no"]),
        ([" yes", "Yes", "NO"], ["Yes", "No"], ["Yes", "Yes", "No"]),
        (["01", "1", "1.0"], ["01", "1"], ["01", "1", "1"]),
        (["01", "1"], None, ["01", "1"]),
        (["AA", "Aa", "aa"], ["aa", "Aa", "AA"], ["AA", "Aa", "aa"]),
        (["AA", "Aa", "aa"], None, ["AA", "Aa", "aa"]),
        (["cafe\u0301", "café"], None, ["café", "café"]),
    ],
)
def test_spellings_of_one_state_are_one_state_and_no_others_are(values, states, expected):
    assert read(values, states) == expected


def test_a_merge_of_letter_cases_is_offered_and_not_made():
    values = ["male", "male", "Male", "female"] * 3
    entry = profile(values).used["X"]
    assert "'Male' and 'male' are separate" in entry.notices[0]
    assert set(read(values, values=entry.offer.values)) == {"male", "female"}


def test_a_state_that_never_occurs_is_kept_in_its_place():
    assert profile(["c"], ["b", "c", "a"]).cases().count(["X"]).tolist() == [0, 1, 0]


def test_a_value_that_is_no_state_is_named_with_its_column_row_and_count():
    network = Network([Node("X", ["AA", "Aa", "aa"], table=[0.25, 0.5, 0.25])])
    dataset = from_bytes(b"Title\nX,Y\nAA,1\n\naA,2\naA,1\n", "g.csv")
    with pytest.raises(bnviz.DataError, match=r"g\.csv, row 5: The column X has 'aA' in 2 rows"):
        Profile(dataset, network).cases()
    assert read(["aA"], ["AA", "Aa", "aa"], values={"aA": "Aa"}) == ["Aa"]


def test_codes_are_matched_by_position_only_when_asked():
    network, dataset = (
        bnviz.load(shared("corpus/bif/asia.bif")),
        bnviz.read_data(shared("corpus/data/asia.csv")),
    )
    with pytest.raises(bnviz.DataError, match=r"0 = f1 and 1 = f2.*--match-by-position"):
        Profile(dataset, network).cases()
    assert Profile(dataset, network, by_position=True).cases().count(["smoking"]).tolist() == [
        5028,
        4972,
    ]
    assert read([1, 3], list("abc"), by_position=True) == ["a", "c"]
    with pytest.raises(bnviz.DataError):
        read([1, 2], list("abc"), by_position=True)


def test_columns_are_matched_by_name_and_a_near_miss_is_suggested_before_a_node_is_hidden():
    lawn = bnviz.example("sprinkler")
    frame = pd.DataFrame({"wet_grass": ["yes"], "extra": [1], "RAIN": ["no"], "Sprinklr": ["no"]})
    with pytest.raises(
        bnviz.DataError, match=r"No column is named 'Sprinkler'. Did you mean 'Sprinklr'"
    ):
        Profile(from_frame(frame), lawn).cases()
    found = Profile(from_frame(frame), lawn, {"Sprinklr": Column(node="Sprinkler")})
    assert (set(found.used), found.hidden) == ({"Wet grass", "Rain", "Sprinkler"}, ["Cloudy"])
    assert found.notices() == ["Left out 1 column: extra (no such node)."]


def test_ids_names_and_tickets_are_left_out_and_measurements_are_binned():
    found = Profile(bnviz.read_data(shared("corpus/data/titanic.csv")))
    assert [e.name for e in found.entries if not e.node] == [
        "PassengerId",
        "Name",
        "Ticket",
        "Cabin",
    ]
    assert found.notices()[1] == "Cut Age and Fare into bins."
    assert len(bnviz.read_data(shared("corpus/data/processed.cleveland.data"))) == 303


@pytest.mark.parametrize(
    "spell", ["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%y %H:%M", "%d %b %Y", "%B %d, %Y"]
)
def test_dates_are_left_out_however_they_are_spelled(spell):
    assert not profile(list(pd.date_range("2024-01-01", periods=9).strftime(spell)) * 5).used


@pytest.mark.parametrize(
    ("choice", "states", "counts"),
    [
        ({"bins": 2}, ("under 100", "100 or more"), [10, 10]),
        ({"bins": 2, "widths": True}, ("under 180", "180 or more"), [14, 6]),
        ({"bins": [100, 9]}, ("under 9", "9 to under 100", "100 or more"), [3, 7, 10]),
    ],
)
def test_bins_have_readable_names_in_numeric_order(choice, states, counts):
    cases = profile(np.arange(20) ** 2, **choice).cases()
    assert (cases.states["X"], cases.count(["X"]).tolist()) == (states, counts)


def test_a_few_texts_among_numbers_keep_states_of_their_own():
    assert read([*np.arange(40) / 7, "<5", "<5"])[-1] == "<5"


def test_numbers_are_cut_into_the_states_of_a_network():
    assert read([3, 18, 70], ["young", "adult", "old"], bins=[18, 65]) == ["young", "adult", "old"]
    with pytest.raises(bnviz.DataError, match="need 2 cut points"):
        read([3], ["young", "adult", "old"], bins=[18])


def test_a_table_with_a_column_of_counts_is_taken_for_one():
    frame = pd.DataFrame({"A": list("xxyy"), "B": list("uvuv"), "Freq": [5, 0, 2, 1]})
    found = Profile(from_frame(frame))
    assert found.cases().count(["A", "B"]).tolist() == [[5, 0], [2, 1]]
    assert found.notices() == ["The column Freq is read as row counts."]
    assert "Freq" in Profile(from_frame(pd.concat([frame] * 3))).used
    with pytest.raises(bnviz.DataError, match="row 2: The row count in W is '-1'"):
        Profile(from_frame(frame.assign(W=[1, -1, 1, 1])), None, {"W": Column("counts")})


def test_a_number_that_looks_like_a_code_for_missing_is_pointed_out():
    assert profile([1, 2, 3, 4, 5, 9] * 5).used["X"].offer.missing == ("9",)
    assert not profile([*range(1, 1200, 7), 999]).used["X"].offer


def test_postcodes_are_no_measurements():
    assert not profile([f"{code:05}" for code in range(1037, 90000, 999)] * 2).used


def test_rows_can_be_left_out_by_a_value_and_a_value_that_is_not_there_is_reported():
    found = profile(list("aabbz"), drop_rows="z", values={"A": "b"})
    assert (found.cases().states["X"], found.cases().count(["X"]).tolist()) == (("a", "b"), [2, 2])
    assert found.notices() == ["X has no value 'A'."]
