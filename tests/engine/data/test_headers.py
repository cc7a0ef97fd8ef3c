from itertools import cycle, islice, product

import pytest

import bnviz
from tests.engine.data.files import read, workbook, written


def cases(*columns, count=36):
    return list(map(list, islice(cycle(product(*columns)), count)))


def with_ids(rows):
    return [[str(9000 + 7 * at), *row] for at, row in enumerate(rows)]


YES, GRADE = ["Yes", "No"], ["Good", "Poor"]
IMPORT_IDS = [f'{{"ImportId":"QID{n}"}}' for n in range(3)]
TALL = {
    "a plain question": (
        [["ID", "Swim?", "Run?"], ["", "Response", "Response"]],
        with_ids(cases(YES, YES)),
        ["ID", "Swim?", "Run?"],
    ),
    "three respondents": (
        [["Swim?", "Why?"], ["Response", "Open-Ended Response"]],
        [["Yes", "fun"], ["No", "cold"], ["No", "far"]],
        ["Swim?", "Why?"],
    ),
    "a matrix": (
        [["ID", "Rate", "", "", "", ""], ["", "Pool", "Gym", "Park", "Rink", "Track"]],
        with_ids(cases(*[GRADE] * 5, count=64)),
        ["ID", *(f"Rate: {part}" for part in ("Pool", "Gym", "Park", "Rink", "Track"))],
    ),
    "two matrices alike": (
        [["Before", "", "After", ""], ["Mood", "Sleep", "Mood", "Sleep"]],
        cases(*[GRADE] * 4),
        ["Before: Mood", "Before: Sleep", "After: Mood", "After: Sleep"],
    ),
    "pandas' two levels": (
        [["Before", "Before", "After", "After"], ["Mood", "Sleep", "Mood", "Sleep"]],
        cases(*[GRADE] * 4),
        ["Before: Mood", "Before: Sleep", "After: Mood", "After: Sleep"],
    ),
    "tick boxes": (
        [["ID", "You use", "", ""], ["", "Pool", "Gym", "Park"]],
        with_ids(cases(["Pool", ""], ["Gym", ""], ["Park", ""])),
        ["ID", "You use: Pool", "You use: Gym", "You use: Park"],
    ),
    "another language": (
        [["ID", "Schwimmen?", "Laufen?"], ["", "Antwort", "Antwort"]],
        with_ids(cases(YES, YES)),
        ["ID", "Schwimmen?", "Laufen?"],
    ),
    "Qualtrics": (
        [["Finished", "Q1", "Q2"], ["Finished", "Do you swim?", "Do you run?"], IMPORT_IDS],
        cases(["True"], YES, YES, count=4),
        ["Finished", "Q1", "Q2"],
    ),
    "the questions' texts": (
        [["Q1", "Q2"], ["Do you swim?", "Do you run?"]],
        cases(YES, YES),
        ["Q1", "Q2"],
    ),
    "labels and units": (
        [["h", "w"], ["Height", "Weight"], ["cm", "kg"]],
        cases(["160", "170", "180"], ["60", "70"]),
        ["h", "w"],
    ),
}


@pytest.mark.parametrize("kind", TALL)
@pytest.mark.parametrize("save", [written, workbook])
@pytest.mark.parametrize("title", [[], [["Sports survey"], []]], ids=["bare", "titled"])
def test_a_header_of_several_rows_gives_names_and_no_case(kind, save, title):
    head, body, names = TALL[kind]
    rows, told = read(save([*title, *head, *body]))
    assert rows == [names, *body]
    assert f"having {len(head)} rows" in told


def test_the_number_of_header_rows_settles_any_doubt():
    head, body, _ = TALL["the questions' texts"]
    text = written([*head, *body])
    assert read(text, header_rows=1) == ([*head, *body], "")
    assert read(text, header_rows=0) == ([["Column 1", "Column 2"], *head, *body], "")
    assert read(text, header_rows=3) == ([head[0], *body[1:]], "")
    with pytest.raises(bnviz.DataError, match="from 0 to 10, not -1"):
        read(text, header_rows=-1)
    with pytest.raises(bnviz.DataError, match="no rows under the header"):
        read("a,b\n1,2\n", header_rows=5)


@pytest.mark.parametrize(
    "first", [["", "Yes", "Good"], ["1", "Maybe", "Good"], ["1", "", ""], ["1", "Response", "Good"]]
)
def test_an_odd_first_case_stays_a_case(first):
    rows = [["ID", "a", "b"], first, *with_ids(cases([*YES, "Response"], GRADE))]
    assert read(written(rows)) == (rows, "")


@pytest.mark.parametrize(
    ("names", "columns"),
    [
        (["Owner", "Urban", "Insured"], [["Owner", "Tenant"], ["Urban", "Rural"], YES]),
        (["owner", "urban", "insured"], [["owner", "tenant"], ["urban", "rural"], ["0", "1"]]),
        (["Owner", "Urban", "Region"], [["Owner", "Tenant"], ["Urban", "Rural"], ["N", "S", "E"]]),
        (["Owner", "Urban", "Age"], [["Owner", "Tenant"], ["Urban", "Rural"], ["31", "45", "8"]]),
        (["Pool", "Gym", "Happy"], [["Pool", ""], ["Gym", ""], YES]),
    ],
)
def test_names_that_are_values_too_are_still_names(names, columns):
    rows = [names, *cases(*columns)]
    assert read(written(rows))[0] == rows


@pytest.mark.parametrize("first", [["owner", "urban", "north"], ["owner", "urban", "abroad"]])
def test_without_a_header_even_a_rare_first_row_is_a_case(first):
    body = [first, *cases(["owner", "tenant"], ["urban", "rural"], ["north", "south"])]
    rows, told = read(written(body))
    assert rows[1:] == body
    assert "header rows to 1" in told


@pytest.mark.parametrize(
    "text",
    [
        "Cloud Sun\nhigh no\nlow yes\nhigh yes\n",
        "Cloud   Sun\nhigh    no\nlow     yes\nhigh    yes\n",
        "Cloud Sun\r\nhigh no \r\nlow\tyes\r\nhigh yes\r\n",
        "# sky, by day\nCloud Sun\nhigh no\nlow yes\nhigh yes\n",
        '"Cloud" "Sun"\n"high" "no"\n"low" "yes"\n"high" "yes"\n',
    ],
)
def test_two_columns_of_words_may_have_spaces_between_them(text):
    assert read(text)[0] == [["Cloud", "Sun"], ["high", "no"], ["low", "yes"], ["high", "yes"]]


def test_a_decimal_comma_does_not_hide_that_spaces_separate():
    assert read("x ok\n1,5 yes\n2,5 no\n")[0] == [["x", "ok"], ["1,5", "yes"], ["2,5", "no"]]


def test_two_words_that_may_be_one_value_stay_one_and_the_user_is_told():
    text = "Home town\nNew York\nLos Angeles\nNew York\n"
    assert "set that separator" in read(text)[1]
    assert read(text, known=["Home", "Town"])[0][1] == ["New", "York"]


def test_a_first_case_with_the_only_no_is_not_taken_for_the_header():
    body = [["Bern", "no"], *cases(["Bern", "Oslo"], ["yes"])]
    assert read(written(body))[0][1:] == body


def test_a_lone_heading_is_a_title_unless_two_header_rows_are_named():
    body = cases(GRADE, GRADE, GRADE)
    text = written([["Rate", "", ""], ["Pool", "Gym", "Park"], *body])
    assert read(text)[0] == [["Pool", "Gym", "Park"], *body]
    assert read(text, header_rows=2)[0] == [["Rate: Pool", "Rate: Gym", "Rate: Park"], *body]


@pytest.mark.parametrize("count", [4, 6, 40])
@pytest.mark.parametrize("groups", [["Cause", "", "Effect"], ["Cause", "Cause", "Effect"]])
def test_a_row_of_group_names_is_skipped_however_short_the_table(groups, count):
    table = [["Sex", "Mood", "Ill"], *cases(["f", "m"], GRADE, YES, count=count)]
    rows, notices = read(written([groups, *table]))
    assert rows == table
    assert "Skipped 1 row above the table" in notices


@pytest.mark.parametrize("count", [3, 6])
@pytest.mark.parametrize("units", [["", "cm", "kg"], ["(y/n)", "", "[kg]"]])
def test_a_row_of_units_is_no_case_however_short_the_table(units, count):
    names, table = ["Ill", "Height", "Mass"], cases(YES, ["160", "170"], ["60", "70"], count=count)
    assert read(written([names, units, *table]))[0] == [names, *table]


def test_a_unit_does_not_replace_the_name_above_it():
    header = [["Pressure", "", "Mass"], ["upper", "lower", "kg"]]
    rows, _ = read(written([*header, *cases(["120", "140"], ["80", "90"], ["60", "70"])]))
    assert rows[0] == ["Pressure: upper", "Pressure: lower", "Mass"]
