import gzip
import os
import tracemalloc
from contextlib import suppress

import pytest

import bnviz
from bnviz import file_io
from bnviz.data.sources import from_bytes


def decoded(data, encoding=None):
    text, notices = file_io.to_utf8(data, "x.csv", bnviz.DataError, encoding)
    return text.decode(), " ".join(notices)


def peak_megabytes(job):
    tracemalloc.start()
    try:
        with suppress(bnviz.BnvizError):
            job()
        return tracemalloc.get_traced_memory()[1] / 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("word", ["Größe", "año", "£", "€5", "naïve", "don’t"])
@pytest.mark.parametrize(
    ("encoding", "named"),
    [("cp1252", "windows-1252"), ("utf-16", "utf-16"), ("utf-8", None), ("utf-8-sig", None)],
)
def test_any_encoding_but_utf8_is_named_with_a_word_to_judge_it_by(word, encoding, named):
    text, told = decoded(f"a,b\n{word},1\n".encode(encoding))
    assert text == f"a,b\n{word},1\n"
    if named:
        assert f"read as {named}" in told
        assert f"Line 2 then has {word!r}" in told
    else:
        assert not told


def test_a_garbled_file_says_how_it_was_read_and_is_right_once_the_encoding_is_named():
    data = "town,ill\nŁódź,no\nKraków,yes\n".encode("cp1250")
    assert "windows-1252" in from_bytes(data, "x.csv").notices[0]
    sheet = from_bytes(data, "x.csv", encoding="cp1250")
    assert (sheet.columns[0].at(0), sheet.notices) == ("Łódź", [])


def test_one_stray_byte_in_utf8_is_told_of_and_can_be_found():
    data = "town\nZürich\nBern\n".encode() + "Zürich\n".encode("cp1252")
    assert "'ZÃ¼rich'" in decoded(data)[1]
    with pytest.raises(bnviz.DataError, match="line 4: This is not utf-8"):
        decoded(data, "utf-8")


@pytest.mark.parametrize("name", ["klingon", "hex", "a\0b"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(bnviz.DataError, match="no encoding"):
        decoded(b"a", name)


@pytest.mark.parametrize(
    ("read", "file", "data"),
    [
        (bnviz.read_data, "x.csv", b""),
        (bnviz.read_data, "x.csv.gz", gzip.compress(b"a,b\n1,2\n")),
        (bnviz.load, "x.bif", b""),
        (bnviz.load, "x.bif.gz", gzip.compress(b"network x {}")),
    ],
    ids=["empty data", "packed data", "empty network", "packed network"],
)
def test_a_small_file_takes_little_memory(read, file, data, tmp_path):
    (tmp_path / file).write_bytes(data)
    assert peak_megabytes(lambda: read(tmp_path / file)) < 30


def test_a_file_that_unpacks_past_the_limit_is_refused_without_being_held():
    data = gzip.compress(b"a,b\n" * 2**23, 1)
    assert peak_megabytes(lambda: from_bytes(data, "x.csv.gz", most=30 * 2**20)) < 5


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_writing_does_not_replace_a_pipe_with_a_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "out.csv")
    with pytest.raises(bnviz.FormatError, match="a device or a pipe"):
        file_io.write(pipe, [b"a"])
    assert pipe.is_fifo()
