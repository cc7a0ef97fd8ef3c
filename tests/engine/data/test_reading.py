import csv
import gzip
import io
import unicodedata
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bnviz
from bnviz import limits
from bnviz.data import delimited
from bnviz.data.frames import from_frame, to_frame
from bnviz.data.profile import Profile
from bnviz.data.sources import from_bytes
from tests.engine.data.files import workbook, written

HEAD = ["Größe", "año", "price", "smoker", "note"]
RANDOM = np.random.default_rng(0)
BODY = [
    [
        str(RANDOM.choice(["klein", "groß"])),
        str(RANDOM.integers(1, 4)),
        f"{RANDOM.uniform(500, 3000):.2f}",
        str(RANDOM.choice(["yes", "no", ""])),
        str(RANDOM.choice(["£5", "a, b", 'say "no"', "c; d"])),
    ]
    for _ in range(60)
]


def prices(spell):
    return [HEAD, *([*row[:2], spell(float(row[2])), *row[3:]] for row in BODY)]


def understood(data, **options):
    cases = Profile(
        from_bytes(data if isinstance(data, bytes) else data.encode(), "x.csv", **options)
    ).cases()
    return dict(cases.states), {name: codes.tolist() for name, codes in cases.codes.items()}


CLEAN = written([HEAD, *BODY])
TYPED = [[row[0], int(row[1]), float(row[2]), row[3] or None, row[4]] for row in BODY]
GERMAN = str.maketrans(",.", ".,")
FORMS = {
    "semicolons": written([HEAD, *BODY], ";"),
    "tabs": written([HEAD, *BODY], "\t"),
    "bars": written([HEAD, *BODY], "|"),
    "spaces": written([HEAD, *BODY], " ", quoting=csv.QUOTE_ALL).replace('" "', '"   "'),
    "sep line": "sep=;\n" + written([HEAD, *BODY], ";"),
    "windows": written([HEAD, *BODY], end="\r\n").encode("cp1252"),
    "old mac": written([HEAD, *BODY], end="\r"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "excel's unicode text": written([HEAD, *BODY], "\t", "\r\n").encode("utf-16"),
    "gzip": gzip.compress(CLEAN.encode()),
    "all quoted": written([HEAD, *BODY], quoting=csv.QUOTE_ALL),
    "padded": written([[f" {cell} " for cell in row] for row in (HEAD, *BODY)]),
    "decimal commas": written(prices(lambda x: f"{x:.2f}".translate(GERMAN)), ";"),
    "quoted decimal commas": written(prices(lambda x: f"{x:.2f}".translate(GERMAN))),
    "thousands": written(prices(lambda x: f"${x:,.2f}")),
    "german thousands": written(prices(lambda x: f"{x:,.2f} €".translate(GERMAN)), ";"),
    "title": "Survey, spring 2024\nExported by the office\n\n" + CLEAN,
    "padded title": "Survey;;;;\n;;;;\n" + written([HEAD, *BODY], ";"),
    "comments": "# one, two, three, four, five\n# made by hand\n" + CLEAN,
    "units": written([HEAD, ["", "years", "pounds", "", ""], *BODY]),
    "empty rows": written([[], HEAD, [], *BODY[:9], [""] * 5, *BODY[9:], [], []]),
    "empty columns": written([["", *row, "", ""] for row in (HEAD, *BODY)]),
    "trailing separator": written([HEAD, *([*row, ""] for row in BODY)]),
    "index column": written([["", *HEAD], *([at, *row] for at, row in enumerate(BODY))]),
    "R's row names": written([HEAD, *([f"r{at}", *row] for at, row in enumerate(BODY))]),
    "header again": written([HEAD, *BODY[:30], HEAD, *BODY[30:]]),
    "footer": CLEAN + "Total,120,99999,,\n\nSource: our own survey\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "Markdown": "".join(f"| {' | '.join(row)} |\n" for row in (HEAD, ["---"] * 5, *BODY)),
    "accents as macOS writes them": unicodedata.normalize("NFD", CLEAN),
    "workbook": workbook([HEAD, *TYPED]),
    "workbook with a cover": workbook(
        [["Read me"]], [["A title"], [], [None, *HEAD], *([None, *row] for row in TYPED)]
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_gives_what_the_clean_one_gives(form):
    assert understood(FORMS[form]) == understood(CLEAN)


def test_the_clean_file_is_understood():
    states, codes = understood(CLEAN)
    assert (list(states), states["Größe"], states["smoker"]) == (
        HEAD,
        ("groß", "klein"),
        ("yes", "no"),
    )
    assert np.bincount(codes["price"]).tolist() == [15] * 4
    assert codes["smoker"] == [{"yes": 0, "no": 1, "": -1}[row[3]] for row in BODY]


@pytest.mark.parametrize(
    "form", ["title", "units", "header again", "footer", "workbook with a cover"]
)
def test_no_row_with_text_in_it_is_skipped_without_a_word(form):
    data = FORMS[form]
    assert from_bytes(data if isinstance(data, bytes) else data.encode(), "x").notices


def test_without_a_header_the_first_row_stays_data():
    assert list(understood(written(BODY))[1].values()) == list(understood(CLEAN)[1].values())
    assert len(from_bytes(b"1,,,\n" + b"1,2,3,4\n2,1,4,3\n" * 5, "x")) == 11


@pytest.mark.parametrize("word", ["Größe", "año", "£", "€5"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_a_short_file_is_read_as_typed(word, encoding):
    assert from_bytes(f"a,b\n{word},1\n".encode(encoding), "x").columns[0].at(0) == word


def test_the_user_can_name_the_encoding_the_separator_and_the_header():
    data = "Łódź:1\nKraków:2\n".encode("cp1250")
    dataset = from_bytes(data, "x", encoding="cp1250", separator=":", header=False)
    assert to_frame(dataset, slice(None)).values.tolist() == [["Łódź", "1"], ["Kraków", "2"]]


def test_a_row_that_lacks_cells_is_kept_and_reported():
    dataset = from_bytes((CLEAN + "klein,2").encode(), "x")
    assert (len(dataset), dataset.columns[4].at(60)) == (61, "")
    assert "first in row 62" in dataset.notices[0]
    assert "cut off" in dataset.notices[0]


def test_a_number_that_could_be_a_thousand_or_one_is_never_read_without_a_word():
    profile = Profile(
        from_bytes(written([["a", "b"], *([f"1,{i}00", i % 2] for i in range(9))]).encode(), "x")
    )
    assert "In a, 1,000 is read as 1000." in profile.notices()


def far_cell():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "a", "b"
    book.save(file)
    return file.getvalue()


def other_zip():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("x.csv", CLEAN)
    return file.getvalue()


BROKEN = {
    "row 1: The file is empty": b" \n\n",
    "no rows under the header": b"a,b\n",
    "row 4: This row has 6 cells": written([HEAD, *BODY[:2], [*BODY[2], "x"], *BODY[3:]]).encode(),
    "row 2: This row has 3 cells": b"who,pay\nAnn,1,200\nBo,2,300\n",
    "row 3: A quote opens": b'a,b\n1,2\n1,"x\n2,3\n',
    "row 30002: A quote opens": b"a,b\n" + b"1,2\n" * 30_000 + b'1,"x\n2,3\n',
    "line 1: This is not a text file": b"%PDF\0\1\2",
    "gzip file is damaged": gzip.compress(CLEAN.encode())[:-20],
    "workbook is damaged": FORMS["workbook"][:-200],
    "holds no Excel workbook": other_zip(),
    "can span at most": far_cell(),
    "30,000 columns": b",".join(b"c%d" % i for i in range(30_000)) + b"\n" + b"1," * 29_999 + b"1",
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_file_that_cannot_be_read_names_the_cause_and_the_place(cause):
    with pytest.raises(bnviz.BnvizError, match=f"x.csv.*{cause}"):
        from_bytes(BROKEN[cause], "x.csv")


def test_a_file_past_the_limit_is_refused_packed_or_not(tmp_path):
    with pytest.raises(bnviz.TooLarge, match="at most 1 MB"):
        from_bytes(gzip.compress(b"a,b\n" * 10**6), "x.csv.gz", most=2**20)
    with (tmp_path / "x.csv").open("wb") as file:
        file.truncate(limits.DATA_BYTES + 1)
    with pytest.raises(bnviz.TooLarge, match=r"x\.csv: .*2,000 MB"):
        bnviz.read_data(tmp_path / "x.csv")


@pytest.mark.slow
@settings(max_examples=40)
@given(
    st.lists(
        st.lists(st.text('ab ,;"\n', max_size=3), min_size=3, max_size=3) | st.just([]),
        min_size=1,
        max_size=6,
    ),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
)
def test_the_quick_reader_and_the_plain_one_agree(rows, separator, end):
    data = written(
        [["Title"], list("xyz"), *[["1" * 60, "2", "3"]] * 800, *rows], separator, end
    ).encode()

    def read():
        dataset = from_bytes(data, "x", separator=separator, header=True)
        return to_frame(dataset, slice(None)), dataset.notices

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(delimited, "_read_with_arrow", lambda *_: [])
        plain = read()
    pd.testing.assert_frame_equal(read()[0], plain[0])
    assert read()[1] == plain[1]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Home city\nNew York\nLos Angeles\nNew York\n", {"Home city": "New York"}),
        ("Weight kg\n12,5\n7\n3,25\n", {"Weight kg": "12,5"}),
        ("a b\n1 x\n2 y\n", {"a": "1", "b": "x"}),
        (
            "sunny,hot\nrain,mild\nrain,cool\novercast,hot\n",
            {"Column 1": "sunny", "Column 2": "hot"},
        ),
        ("smoker,ill\n" + "smoker,yes\nnon-smoker,no\n" * 20, {"smoker": "smoker", "ill": "yes"}),
        ("a,b\n,kg\n" + "".join(f"x,{n}\n" for n in range(9)), {"a": "x", "b": "0"}),
    ],
)
def test_a_small_or_narrow_file_keeps_its_columns_and_its_first_row(text, columns):
    assert {cells.name: cells.at(0) for cells in from_bytes(text.encode(), "x").columns} == columns


def test_subtotals_and_averages_are_no_cases():
    sums = ["Subtotal", "", "9", "", ""], ["Average", "", "9", "", ""], ["Total", "", "9", "", ""]
    assert understood(written([HEAD, *BODY[:7], sums[0], *BODY[7:], *sums[1:]])) == understood(
        CLEAN
    )


def test_a_cell_merged_over_rows_is_a_value_of_each():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for place, value in {
        "B3": "a",
        "C3": "b",
        "B4": "x",
        "B6": "y",
        "C4": 1,
        "C5": 2,
        "C6": 1,
    }.items():
        book.active[place] = value
    book.active.merge_cells("B4:B5")
    book.save(file)
    frame = to_frame(from_bytes(file.getvalue(), "x"), slice(None))
    assert frame["a"].to_dict() == {4: "x", 5: "x", 6: "y"}


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["345", "2.400"], [345, 2400]),
        (["1.234", "2.400"], [1.234, 2.4]),
        (["($83.22)", "-$4.25", "$-1"], [-83.22, -4.25, -1]),
        (["14.1%", "7 %"], [0.141, 0.07]),
    ],
)
def test_numbers_are_read_as_they_were_meant(texts, values):
    dataset = from_bytes(written([["a", "b"], *([text, "x"] for text in texts)], ";").encode(), "x")
    entry = Profile(dataset).entries[0]
    assert entry.values[entry.cells.codes].tolist() == values


@pytest.mark.filterwarnings("ignore::bnviz.BnvizWarning")
def test_a_new_file_is_read_with_the_decimal_mark_of_the_first():
    rows = [[f"{200.5 * n:,.2f}".translate(GERMAN), "yes" if n > 9 else "no"] for n in range(20)]
    dataset = from_bytes(written([["Amount", "Big"], *rows], ";").encode(), "x")
    network = bnviz.learn_structure(dataset).network
    for data, big in [
        (from_bytes(b"Id;Amount\na;3.500\n", "x", header=True), 1),
        (pd.DataFrame({"Amount": [3.501]}), 0),
    ]:
        assert round(bnviz.predict(network, data, "Big")["yes"][0]) == big


def test_columns_of_one_name_are_numbered_and_keep_their_own_values():
    rows = [["Other", "Other (2)", "b", "Other"], ["p", "q", "r", "s"], ["t", "u", "v", "w"]]
    frame = pd.DataFrame(rows[1:], columns=rows[0])
    for dataset in from_bytes(written(rows).encode(), "x"), from_frame(frame):
        first = {cells.name: cells.at(0) for cells in dataset.columns}
        assert first == {"Other (1)": "p", "Other (2)": "q", "b": "r", "Other (3)": "s"}
        assert dataset.repeated == {"Other": ["Other (1)", "Other (3)"]}
        assert "were numbered" in dataset.notices[0]


def test_numbers_are_told_from_text_that_looks_like_them():
    rows = [["a", "b"], [1.234, "1.234"], [2.5, "4.512"]]
    for dataset in from_bytes(workbook(rows), "x"), from_frame(pd.DataFrame(rows[1:])):
        assert [cells.numeric for cells in dataset.columns] == [True, False]
        assert dataset.decimal_mark is None


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_read_only_when_it_is_named(state):
    data = workbook([["x", "y"]] + [["p", "q"]] * 90, [["a", "b"], [1, 2]], states=[state])
    dataset = from_bytes(data, "x")
    assert [cells.name for cells in dataset.columns] == ["a", "b"]
    assert dataset.notices == ["Read the sheet 'S1', and not 'S0' (hidden)."]
    assert len(from_bytes(data, "x", sheet="S0")) == 90


def test_a_far_remark_does_not_make_a_sheet_the_largest():
    cover = [["Read me"], *[[]] * 50, [*[None] * 20, "v2"]]
    assert from_bytes(workbook(cover, [["a", "b"], [1, 2]]), "x").columns[0].name == "a"


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_quoted_line_break_across_arrows_block_stays_in_its_cell(end):
    row, note = ["a" * 1000, "b"], f"one{end}two,three"
    size = len(written([row], end=end))
    count, gap = divmod(2**22 - len(f'c,"one{end}') - 2, size)
    rows = [*[row] * count, ["c" * (1 + gap), note], *[row] * 5]
    dataset = from_bytes(written([["x", "y"], *rows], end=end).encode(), "x")
    assert (len(dataset), dataset.columns[1].at(count)) == (len(rows), note)


@pytest.mark.parametrize(
    "text", ["grade,ok\nGood,yes\nPoor,no\nAverage,yes\n", "damage,n\nNone,9\nSome,4\nTotal,2\n"]
)
def test_a_last_row_that_only_sounds_like_a_summary_is_a_case(text):
    assert len(from_bytes(text.encode(), "x", header=True)) == 3


def test_markdown_in_a_quoted_cell_is_only_text():
    note = "```\na | b\n--|--\n```"
    assert from_bytes(written([["x", "y"], [note, "1"]]).encode(), "x").columns[0].at(0) == note


@pytest.mark.parametrize("times", [4, 5000])
def test_among_tick_boxes_alone_a_row_without_a_tick_is_a_case_and_an_empty_line_is_not(times):
    dataset = from_bytes(b"Pool,Gym\n" + b"x,\n,x\nx,x\n,\n" * times + b"\n", "x")
    assert len(dataset) == 4 * times
