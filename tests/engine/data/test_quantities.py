import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

import bnviz
from bnviz.cli import main
from bnviz.data import numbers
from bnviz.data.profile import Profile
from bnviz.data.sources import from_bytes
from tests.engine.data.profiles import column, of_text, profile, read, told

AMOUNTS = np.arange(20) * 3.5 + 12


def numbers_in(entry):
    return entry.values[entry.cells.codes].tolist()


@pytest.mark.parametrize(
    ("form", "factor"),
    [
        *((form, 1) for form in ("{} kg", "{}cm", "{} m", "{} °C", "{} mg/dL", "{} m²", "{} K")),
        *((form, 1) for form in ("USD {}", "{} EUR", "R$ {}", "{} years", "{} km/h")),
        *((form, 1e6) for form in ("${}M", "£{}m", "{} million", "{}M €", "{} Mio. €")),
        ("{}k", 1e3),
        ("-${}B", -1e9),
    ],
)
@pytest.mark.parametrize("mark", ".,")
def test_a_number_with_a_unit_is_a_number(form, factor, mark):
    entry = profile([form.format(str(each).replace(".", mark)) for each in AMOUNTS]).used["X"]
    assert numbers_in(entry) == pytest.approx(AMOUNTS * factor)
    assert len(entry.reading.bins) == 4


def test_multipliers_may_differ_from_row_to_row():
    entry = profile(["$950", "$1.1K", "$56.7M", "$2B", "$8.2M", "$1,200"]).used["X"]
    assert numbers_in(entry) == [950, 1100, 56_700_000, 2e9, 8_200_000, 1200]


def test_numbers_in_different_units_are_never_put_on_one_scale():
    found = profile([f"{each} {unit}" for each in AMOUNTS for unit in ("kg", "lb")])
    assert not found.used
    assert "different units: kg and lb" in told(found)
    assert "units: $ and €" in told(profile([f"{sign}{each}" for each in AMOUNTS for sign in "$€"]))
    assert read([*(f"{each} kg" for each in AMOUNTS), "150 lb"])[-1] == "150 lb"


@pytest.mark.parametrize(
    "states", [("0.25 mg", "0.5 mg", "10 mg"), ("1st", "2nd", "3rd"), ("1a", "1b", "2a", "2b")]
)
def test_a_few_texts_with_numbers_in_them_are_states(states):
    assert profile(list(reversed(states)) * 5).used["X"].states == states


@pytest.mark.filterwarnings("ignore::bnviz.BnvizWarning")
def test_a_new_file_must_have_the_unit_of_the_first(tmp_path):
    heavy = np.where(AMOUNTS > 45, "yes", "no")
    frame = pd.DataFrame({"Mass": [f"{each} kg" for each in AMOUNTS], "Heavy": heavy})
    bnviz.save(bnviz.learn_structure(frame).network, file := tmp_path / "x.bnviz.json")
    new = pd.DataFrame({"Mass": ["70 kg", "13kg", "70", "70 lb"]})
    scores = bnviz.predict(bnviz.load(file), new, "Heavy")["yes"].round().tolist()
    assert scores == pytest.approx([1, 0, 1, np.nan], nan_ok=True)


def workbook(**columns):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [list(columns), *zip(*columns.values(), strict=True)]:
        book.active.append(row)
    book.save(file)
    return Profile(from_bytes(file.getvalue(), "x.xlsx"))


@pytest.mark.parametrize(
    ("cells", "beside", "values"),
    [
        (["956", "4.512", "2.560"], ["a", "b", "a"], [956, 4512, 2560]),
        (["3.111", "4.512", "2.561"], ["71,3", "8,5", "9"], [3111, 4512, 2561]),
        (["1.234.567", "4.512", "2.561"], ["a", "b", "a"], [1234567, 4512, 2561]),
        ([956, 4.512, 2.561], ["71,3", "8,5", "9"], [956, 4.512, 2.561]),
    ],
)
def test_a_point_groups_thousands_only_in_the_text_cells_of_a_workbook(cells, beside, values):
    assert numbers_in(workbook(X=cells, Y=beside).entries[0]) == values


@pytest.mark.parametrize("separator", ",\t")
def test_a_column_can_show_by_itself_that_its_points_group_thousands(separator):
    def first(*texts, **choice):
        text = "X,Y\n" + "".join(f"{text},a\n" for text in texts)
        columns = {"X": bnviz.Column(**choice)}
        return numbers_in(of_text(text.replace(",", separator), None, columns).entries[0])

    assert first("956", "4.512", "2.560") == [956, 4512, 2560]
    assert first("956", "4.512", "2.560", decimal=".") == [956, 4.512, 2.56]
    assert first("2", "4.512", "2.560") == [2, 4.512, 2.56]
    assert first("999", "4.512", "2.560") == [999, 4.512, 2.56]


def test_a_point_in_doubt_is_reported_with_the_setting_that_settles_it():
    found = workbook(X=["3.111", "4.512", "2.561"], Y=list("aba"))
    assert "If it is 2561, set the decimal mark" in told(found)
    assert found.entries[0].offer.decimal == ","


@pytest.mark.parametrize(
    ("typed", "mark", "cuts"),
    [
        *(("4,5 5,2", mark, [4.5, 5.2]) for mark in ".,"),
        *((typed, ".", [4.5, 5.2]) for typed in ("4,5; 5,2", "4,5, 5,2", "4.5,5.2", "[4.5, 5.2]")),
        ("4,5 6", ".", [4.5, 6]),
        ("-0,5 0,5", ".", [-0.5, 0.5]),
        ("4,5", ",", [4.5]),
        ("18,65", ".", [18, 65]),
        ("1,2,3", ".", [1, 2, 3]),
        ("1,000", ".", [1000]),
        ("1,000 2,500", ".", [1000, 2500]),
        ("1,000, 2,500.5", ".", [1000, 2500.5]),
        ("1.000 2.500", ",", [1000, 2500]),
        ("0.5 2.125", ",", [0.5, 2.125]),
        ("1 000; 2 500", ".", [1000, 2500]),
        ("", ".", []),
    ],
)
def test_cut_points_are_read_as_they_were_typed(typed, mark, cuts):
    assert numbers.listed(typed, mark) == cuts
    assert numbers.listed(numbers.written(cuts, mark), mark) == cuts


@pytest.mark.parametrize("typed", ["4,5", "5,2", "1,500", "4,5,5,2", "1 000", "2 x"])
def test_cut_points_in_doubt_are_refused(typed):
    with pytest.raises(bnviz.DataError, match="Write"):
        numbers.listed(typed)


def test_the_command_takes_cut_points_with_decimal_commas(tmp_path):
    data, out = tmp_path / "x.csv", tmp_path / "x.bnviz.json"
    data.write_text("pH;Ok\n" + "".join(f"{at // 5},{at % 10};yes\n" for at in range(15, 35)))
    assert main(["learn", str(data), "--cuts", "pH", "4,5 5,2", "-o", str(out)]) == 0
    network = bnviz.load(out)
    assert network.readings["pH"].cuts == (4.5, 5.2)
    assert column(of_text("pH;Ok\n4,7;yes\n", network), "pH") == ["4.5 to under 5.2"]
