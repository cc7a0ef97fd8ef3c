from itertools import product

import numpy as np
import pandas as pd
import pytest

import bnviz
from bnviz import Column
from bnviz.data.frames import from_frame
from bnviz.data.profile import Profile
from tests.engine.data.profiles import network_of, of_text, tally, told

PLANTS = "red,tall,30\nred,short,12\nblue,tall,7\nblue,short,51\n"
CUBE = pd.DataFrame(product("ab", "cde", "fg"), columns=list("XYZ")).assign(Freq=range(3, 15))


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("", range(1, 13)),
        ("Unnamed: 0", range(12)),
        ("X1", range(1, 13)),
        ("id", range(500, 560, 5)),
        ("cell", [f"r{at}" for at in range(12)]),
    ],
)
def test_the_row_numbers_of_a_table_of_counts_are_no_variable(name, labels):
    found = Profile(from_frame(pd.concat([pd.Series(labels, name=name), CUBE], axis=1)))
    assert list(found.used) == list("XYZ")
    assert tally(found, "X") == {"a": 33, "b": 69}


def test_the_only_variable_of_a_table_of_counts_stays_though_no_value_repeats():
    found = of_text("Eyes,Count\n" + "".join(f"{eyes},{10 * eyes}\n" for eyes in range(1, 7)))
    assert tally(found, "Eyes") == {str(eyes): 10 * eyes for eyes in range(1, 7)}


def test_numcases_always_counts_the_rows():
    rows = "".join(f"{at}\t{[9.5, 0.5][at % 2]}\t{'ab'[at % 2]}\n" for at in range(40))
    for network in (None, network_of(X=["a", "b"])):
        found = of_text("IDnum\tNumCases\tX\n" + rows, network, file="x.cas")
        assert (list(found.used), tally(found, "X")) == (["X"], {"a": 190, "b": 10})


@pytest.mark.parametrize("name", ["Count", "freq", "N", "Count of plants", "count(*)"])
@pytest.mark.parametrize(("more", "red"), [("red,tall,4\n", 46), (2 * PLANTS, 126)])
def test_the_counts_of_repeated_combinations_add_up(name, more, red):
    assert tally(of_text(f"Colour,Height,{name}\n{PLANTS}{more}"), "Colour")["red"] == red


def test_a_count_that_was_measured_on_each_case_is_a_node_and_the_other_reading_is_offered():
    found = of_text("Spray,count\n" + "".join(f"{'AB'[at % 2]},{at % 17}\n" for at in range(60)))
    assert sum(tally(found, "count").values()) == 60
    assert found.used["count"].offer == Column("counts")
    assert "--counts" in told(found)


@pytest.mark.parametrize(
    ("separator", "thousand"), [(";", "1,000"), (";", "1.000"), ("\t", "1.000")]
)
def test_a_count_of_a_thousand_is_not_one(separator, thousand):
    text = f"Colour,Height,Count\n{PLANTS}".replace(",", separator).replace("30", thousand)
    assert tally(of_text(text), "Colour")["red"] == 1012


def test_percentages_beside_the_counts_are_no_variable():
    frame = CUBE.assign(Percent=(100 * CUBE.Freq / CUBE.Freq.sum()).round(1))
    assert list(Profile(from_frame(frame)).used) == list("XYZ")


def test_a_count_that_is_lacking_is_an_error_with_its_row():
    with pytest.raises(bnviz.DataError, match="row 3: The row count in Freq is ''"):
        Profile(from_frame(CUBE.assign(Freq=CUBE.Freq.mask(CUBE.Freq == 5))))


@pytest.mark.parametrize("label", ["Total", "Sum", "All", "(all)", "Gesamt", "Razem", None])
def test_every_margin_is_skipped_wherever_it_stands(label):
    table = CUBE
    for name in "XYZ":
        rest = [other for other in "XYZ" if other != name]
        sums = table.groupby(rest, as_index=False, dropna=False).Freq.sum()
        table = pd.concat([table, sums.assign(**{name: label})])
    found = Profile(from_frame(table.sample(frac=1, random_state=0)))
    assert found.cases().count(list("XYZ")).ravel().tolist() == CUBE.Freq.tolist()
    assert "Skipped 24 rows of totals" in told(found)


@pytest.mark.parametrize(
    "margins",
    [
        "red Total,,42\nblue Total,,58\nGrand Total,,100\n",
        "red,Total,42\nblue,Total,58\nTotal,,100\n",
        "Total,,100\nred,Subtotal,42\nblue,Subtotal,58\n",
        "Total,tall,37\nTotal,short,63\nTotal,Total,100\n",
    ],
)
def test_the_totals_of_a_spreadsheet_are_skipped(margins):
    for rows in (PLANTS + margins, margins + PLANTS):
        found = of_text(f"Colour,Height,Count\n{rows}")
        assert tally(found, "Colour") == {"blue": 58, "red": 42}
        assert tally(found, "Height") == {"short": 63, "tall": 37}


def test_a_total_that_adds_nothing_up_is_a_state():
    rows = "a,Total,4\na,Partial,9\na,None,30\nb,Total,1\nb,Partial,2\nb,None,50\n"
    found = of_text(f"Car,Damage,Count\n{rows}")
    assert tally(found, "Damage") == {"None": 80, "Partial": 11, "Total": 5}
    assert "not the sum" in told(found)


def test_rows_with_a_missing_label_count_and_are_part_of_the_total():
    rows = f"{PLANTS}red,NA,3\nblue,NA,2\n"
    for text in (rows, rows + "red,Sum,45\nblue,Sum,60\n"):
        assert tally(of_text(f"Colour,Height,Count\n{text}"), "Colour") == {"blue": 60, "red": 45}


@pytest.mark.parametrize(
    ("name", "use", "weights"),
    [
        ("w8", "weights", [100, 300]),
        ("x", "counts", [100.5, 301.5]),
        ("weight", "counts", [100, 300]),
    ],
)
def test_survey_weights_give_the_shares_but_not_the_sample_size(name, use, weights):
    frame = pd.DataFrame({"A": list("ab") * 50, name: weights * 50})
    found = Profile(from_frame(frame), None, {name: Column(use)})
    assert found.survey_weights
    assert tally(found, "A") == pytest.approx({"a": 20, "b": 60})  # 200² / (50 + 450) is 80


def test_a_cross_tabulation_holds_cases_whatever_its_column_is_named():
    frame = CUBE.assign(weight=CUBE.Freq * 10.5).drop(columns="Freq")
    found = Profile(from_frame(frame), None, {"weight": Column("counts")})
    assert not found.survey_weights
    assert np.array_equal(found.weights, frame.weight)


@pytest.mark.parametrize(("name", "codes"), [("N", [0, 1]), ("Frequency", [1, 2, 3, 4, 5])])
@pytest.mark.parametrize("others", ["ABCDEF", "ABCDEFGHIJKLMOPQRST"])
def test_coded_answers_under_the_name_of_a_count_are_a_variable(name, codes, others):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({other: random.integers(2, size=80) for other in others})
    found = Profile(from_frame(frame.assign(**{name: random.choice(codes, 80)})))
    assert sum(tally(found, name).values()) == 80


def test_a_column_taken_for_counts_can_be_made_a_variable():
    text = f"Colour,Height,Count\n{PLANTS}red,tall,4\n"
    found = of_text(text, None, {"Count": of_text(text).counter.offer})
    assert sum(tally(found, "Count").values()) == 5


@pytest.mark.parametrize(
    "name", ["Number of cases", "No. of patients", "n_obs", "cnt", "Häufigkeit", "Effectif"]
)
def test_counts_are_known_by_other_names(name):
    assert tally(of_text(f"Colour,Height,{name}\n{PLANTS}"), "Colour") == {"blue": 58, "red": 42}


@pytest.mark.parametrize("network", [None, network_of(Colour=["red", "blue"])])
def test_numbers_of_any_name_beside_a_cross_tabulation_are_offered_as_counts(network):
    text = f"Colour,Height,Plants\n{PLANTS}"
    found = of_text(text, network)
    assert "Plants may count the rows" in told(found)
    chosen = of_text(text, network, {"Plants": found.entries[-1].offer})
    assert tally(chosen, "Colour")["red"] == 42


@pytest.mark.parametrize(
    "counted",
    [
        lambda rows: rows.value_counts().to_frame(),
        lambda rows: rows.groupby(list("XYZ")).size().reset_index(),
    ],
)
def test_the_counts_that_pandas_makes_give_the_cases_back(counted):
    rows = CUBE.loc[CUBE.index.repeat(CUBE.Freq), list("XYZ")]
    cases = Profile(from_frame(counted(rows))).cases()
    assert cases.count(list("XYZ")).ravel().tolist() == CUBE.Freq.tolist()


def test_the_numbers_of_only_four_rows_are_no_variable():
    rows = "".join(f"{at},{row}\n" for at, row in enumerate(PLANTS.split(), 1))
    assert list(of_text(f"Obs,Colour,Height,Count\n{rows}").used) == ["Colour", "Height"]


@pytest.mark.parametrize(
    "rows",
    [
        "red,tall,30\n,short,12\nblue,tall,7\n,short,51\n",
        "red,tall,30\n,short,12\nred Total,,42\nblue,tall,7\n,short,51\nblue Total,,58\n"
        "Grand Total,,100\n",
    ],
)
def test_a_pivot_table_writes_each_outer_label_once(rows):
    found = of_text(f"Colour,Height,Count of id\n{rows}")
    assert tally(found, "Colour") == {"blue": 58, "red": 42}
    assert tally(found, "Height") == {"short": 63, "tall": 37}
    assert "repeats the label above" in told(found)


def test_a_pivot_table_may_have_three_levels():
    outline = CUBE.assign(
        X=CUBE.X.mask(CUBE.duplicated("X")), Y=CUBE.Y.mask(CUBE.duplicated(["X", "Y"]))
    )
    cases = of_text(outline.to_csv(index=False)).cases()
    assert cases.count(list("XYZ")).ravel().tolist() == CUBE.Freq.tolist()


def test_a_table_of_small_counts_may_have_a_zero_and_a_repeated_row():
    found = of_text("A,B,Count\na,x,4\na,y,0\nb,x,3\nb,y,2\na,x,2\n")
    assert tally(found, "A") == {"a": 6, "b": 5}
