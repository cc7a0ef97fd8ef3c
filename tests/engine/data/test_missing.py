import pandas as pd
import pytest

import bnviz
from tests.engine.data.profiles import column, network_of, of_text, profile, read, tally, told

INCOMES = list(range(900, 9000, 270))
AGES = list(range(18, 90, 2))
SCALE = [1, 2, 3, 4, 5] * 4


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (INCOMES, [-999] * 5),
        (INCOMES, [-9999]),
        (INCOMES, [999999] * 2),
        (AGES, [999]),
        (AGES, [-1] * 3),
        ([at / 3 - 5 for at in range(40)], [-999.9] * 3),
        (SCALE, [-99] * 3),
        (SCALE, [-9, -9, -8, -7]),
        (SCALE, [98, 99, 99]),
        (SCALE, [-99, 99, -1]),
        ([0, 1] * 8, [-9] * 2),
        (AGES, ["-"] * 70),
        (AGES, [".", "*", "--", "n.a."]),
        (SCALE, ["—"] * 30),
        (["yes", "no"] * 5, ["*"] * 4),
    ],
)
def test_a_code_for_missing_changes_no_state_and_is_reported(values, codes):
    found = profile([*values, *codes])
    assert column(found, "X") == [*read(values), *[None] * len(codes)]
    assert f"missing in X ({len(codes)}, as " in told(found)


@pytest.mark.parametrize(
    "values",
    [
        list(range(-9, 10)) * 2,
        list(range(-120, 120, 3)),
        [*AGES, 99, 99],
        [*INCOMES, 999, 9999],
        [-1, 0, 1] * 5,
        [-1, 1] * 5,
        [199, 299, 999] * 5,
        [19, 29, 99] * 5,
        ["+", "-"] * 5,
        ["*", "**", "***"] * 5,
    ],
)
def test_a_value_that_only_looks_like_a_code_stays(values):
    assert None not in read(values)


def test_a_code_can_be_kept_as_a_number():
    assert read([*SCALE, -99], unmapped=[-99])[-1] == "-99"


def test_a_star_is_missing_for_a_network_unless_it_is_a_state():
    assert read(["a", "*"], ["a", "b"]) == ["a", None]
    assert read(["a", "*"], ["a", "*"]) == ["a", "*"]


def test_numbers_that_are_mostly_a_word_are_binned_beside_it():
    states = profile([*AGES, *["none"] * 90]).used["X"].states
    assert (len(states), states[-1]) == (5, "none")


@pytest.mark.filterwarnings("ignore::bnviz.BnvizWarning")
@pytest.mark.parametrize("seen", [[], [-999] * 4])
def test_a_code_in_a_new_file_is_no_evidence(seen):
    rich = ["yes" if income > 4000 else "no" for income in INCOMES] + ["no"] * len(seen)
    network = bnviz.learn_structure(pd.DataFrame({"In": INCOMES + seen, "Rich": rich})).network
    scores = bnviz.predict(network, pd.DataFrame({"In": [-999, 1000]}), "Rich")["yes"]
    assert scores[0] == pytest.approx(bnviz.marginals(network)["Rich"]["yes"])
    assert scores[1] < 0.2


@pytest.mark.parametrize(
    "others",
    [
        ["EU", "AS"],
        ["EU"],
        ["EMEA", "APAC", "LATAM"],
        ["ZA", "BW", "DE", "US"],
        ["K", "CL", "MG"],
        ["eu", "as"],
    ],
)
def test_na_is_a_value_among_its_like(others):
    na = "NA" if others[0].isupper() else "na"
    found = profile([na, *others] * 4)
    assert tally(found, "X")[na] == 4
    assert "not as missing" in told(found)
    assert read([na, *others] * 4, missing=[na])[0] is None


@pytest.mark.parametrize(
    "others",
    [
        ["NY", "TX"],
        ["AA", "AG", "GG"],
        ["M", "F"],
        ["YES", "NO"],
        ["SA", "A", "D", "SD"],
        ["1", "2"],
    ],
)
def test_na_is_missing_among_other_codes(others):
    assert read(["NA", *others] * 4)[0] is None


def test_na_is_no_country_in_a_file_that_writes_it_for_missing():
    found = of_text("Land,Part,Age\n" + "DE,EU,NA\nNA,NA,3\nJP,AS,4\n" * 4)
    assert column(found, "Land")[:3] == ["DE", None, "JP"]
    assert column(found, "Part")[:3] == ["EU", "NA", "AS"]
    assert column(of_text("X\nNA\nEU\n", network_of(X=["EU", "NA"])), "X") == ["NA", "EU"]


def test_a_negative_code_among_words_is_missing():
    assert read(["red", "blue", "-999", "red", "-99"] * 3)[:5] == ["red", "blue", None, "red", None]
    assert read(["red", "-999"] * 3, unmapped=[-999])[1] == "-999"
    assert read(["red", "-999"], ["red", "-999"]) == ["red", "-999"]
