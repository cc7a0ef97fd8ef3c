import pytest

from tests.engine.data.files import read, workbook, written

NAMES = ["soil", "crop", "yield"]
BODY = [[["clay", "sand"][n % 2], ["oats", "rye", "corn"][n % 3], str(n)] for n in range(30)]
SECOND = {
    "as wide": [["farm", "owner", "size"], ["North", "Ann", "4"], ["South", "Bo", "5"]],
    "narrower": [["code", "meaning"], ["c", "heavy"], ["s", "light"]],
    "wider": [["farm", "owner", "size", "year"], ["North", "Ann", "4", "1990"]],
    "titled": [["Farms"], [], ["farm", "owner", "size"], ["North", "Ann", "4"]],
    "a summary": [["soil", "mean yield"], ["clay", "14"], ["sand", "15"]],
    "years across": [["farm", "2020", "2021", "2022"], ["North", "1", "2", "3"]],
    "no header": [["least", "0"], ["greatest", "29"]],
    "columns in another order": [["crop", "soil", "yield"], ["rye", "clay", "3"]],
}


@pytest.mark.parametrize("kind", SECOND)
@pytest.mark.parametrize("save", [written, workbook])
def test_a_second_table_is_left_out_and_the_user_is_told(kind, save):
    rows, told = read(save([NAMES, *BODY, [], *SECOND[kind]]))
    assert rows == [NAMES, *BODY]
    assert f"rows 1 to 31, and left out rows 33 to {32 + len(SECOND[kind])}" in told


def test_a_second_table_is_found_at_the_end_of_a_large_file():
    rows, told = read(written([NAMES, *BODY * 200, ["", "", ""], *SECOND["as wide"]]))
    assert (len(rows), "left out rows 6003 to 6005" in told) == (6001, True)


def test_a_small_table_above_the_data_is_not_taken_for_them():
    rows, told = read(written([*SECOND["as wide"], [], NAMES, *BODY]))
    assert (rows, "left out rows 1 to 3" in told) == ([NAMES, *BODY], True)


@pytest.mark.parametrize(
    "more",
    [
        [["loam", "peas", "7"], ["loam", "peas", "8"]],
        [["loam", "peas", "7"], ["peat", "kale", "8"]],
        [["loam", "rye", "none"], ["clay", "rye", "8"]],
        [["loam", "", ""], ["clay", "rye", ""]],
    ],
)
def test_cases_below_an_empty_row_are_still_cases(more):
    assert read(written([NAMES, *BODY, [], *more])) == ([NAMES, *BODY, *more], "")


def test_a_table_that_goes_on_under_the_same_header_is_one_table():
    rows, told = read(written([NAMES, *BODY, [], ["Page 2"], NAMES, *BODY]))
    assert (rows, "'Page 2'" in told) == ([NAMES, *BODY, *BODY], True)


def test_a_blank_in_a_single_column_begins_no_table():
    rows, _ = read("answer\nyes\nno\nyes\n\nmaybe\nno\n")
    assert len(rows) == 6


def test_groups_of_cases_with_names_of_their_own_are_one_table():
    groups = [[[f"{town} {n}", town] for n in range(size)] for town, size in [("A", 9), ("B", 1)]]
    rest = [["C 0", "C"], ["C 1", "C"]]
    rows, told = read(written([["who", "town"], *groups[0], [], *groups[1], [], *rest]))
    assert (len(rows), told) == (13, "")
