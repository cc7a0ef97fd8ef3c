"""Data that resemble a messy form, and must be read as they stand."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

from bnviz.data.frames import from_frame
from bnviz.data.profile import Profile
from tests.engine.data.files import read
from tests.engine.data.profiles import of_text, profile, tally


@pytest.mark.parametrize(("others", "rows", "least"), [("ABC", 40, 0), ("ABCDEF", 200, 1)])
def test_a_small_count_of_something_in_each_case_is_a_variable(others, rows, least):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({other: random.choice(list("abc"), rows) for other in others})
    found = Profile(from_frame(frame.assign(Count=random.integers(least, 6, rows))))
    assert sum(tally(found, "Count").values()) == rows


def test_the_first_of_some_numbered_columns_counts_nothing():
    frame = pd.DataFrame([a ^ b, a, b] for a, b in product((0, 1), repeat=2))
    assert tally(Profile(from_frame(frame)), "0") == {"0": 2, "1": 2}


def test_a_state_named_all_stays_though_one_of_its_counts_is_a_sum_by_chance():
    rows = "None,yes,10\nSome,yes,20\nAll,yes,30\nNone,no,12\nSome,no,9\nAll,no,4\n"
    assert tally(of_text(f"Doses,Well,n\n{rows}"), "Doses") == {"None": 22, "Some": 29, "All": 34}


@pytest.mark.parametrize("letters", ["B", "M", "AB", "BKM", "km"])
def test_a_number_with_a_letter_is_a_name(letters):
    seats = [f"{number}{letter}" for number in range(1, 15) for letter in letters]
    assert tally(profile(seats * 3), "X") == dict.fromkeys(seats, 3)


@pytest.mark.parametrize("form", ["{}K", "{}g", "${}M", "{}.5M"])
def test_a_number_with_a_multiplier_or_a_unit_is_still_binned(form):
    assert profile([form.format(n) for n in range(1, 21)] * 3).used["X"].reading.cuts


@pytest.mark.parametrize("others", [["ns"], ["+", "-", "/"]])
def test_a_star_is_a_value_beside_other_signs(others):
    assert tally(profile(["*", *others] * 5), "X")["*"] == 5


def test_a_first_case_beyond_the_range_of_measurement_is_no_row_of_units():
    rows, _ = read("Dose,Age\n<1,>89\n" + "".join(f"{n % 4 + 1},{20 + n}\n" for n in range(30)))
    assert rows[1] == ["<1", ">89"]


def test_blank_labels_stay_missing_where_repeating_them_gives_no_table():
    rows = "red,tall,30\nred,short,12\n,short,3\n,short,2\nblue,tall,7\nblue,short,51\n"
    assert read(f"Colour,Height,Count\n{rows}")[0][3] == ["", "short", "3"]


def test_the_only_patient_with_a_response_may_be_the_first():
    rows, _ = read("Outcome,Age\nResponse,50\n" + "No response,61\nNo response,47\n" * 3)
    assert rows[1] == ["Response", "50"]


def test_a_count_with_gaps_in_rows_that_repeat_is_a_variable():
    rows = "a,x,2\na,y,3\nb,x,1\nb,y,\nb,y,2\na,x,1\n"
    assert tally(of_text(f"A,B,Count\n{rows}"), "Count") == {"1": 2, "2": 2, "3": 1}


def test_a_few_cases_that_happen_to_differ_are_no_table_of_totals():
    rows = "no,44,10\nno,35,20\nyes,63,30\nyes,51,30\nno,22,30\nno,38,20\n"
    assert tally(of_text(f"Member,Age,Total\n{rows}"), "Member") == {"yes": 2, "no": 4}
