import gzip
import json
from dataclasses import replace

import numpy as np
import pyagrum
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pgmpy.readwrite import BIFReader

import bnviz
from bnviz.export.saving import to_bytes
from bnviz.formats.bif import plain, reader
from bnviz.formats.files import from_bytes
from tests.networks import AWKWARD_NAMES, binary, networks
from tests.shared_files import NETWORKS, benchmark_network, shared

TEXT = """network lawn {
}
variable Rain {
  type discrete [ 2 ] { yes, no };
}
variable Wet {
  type discrete [ 3 ] { soaked, damp, dry };
}
probability ( Rain ) {
  table 0.2, 0.8;
}
probability ( Wet | Rain ) {
  (no) 0.1, 0.2, 0.7;
  (yes) 0.6, 0.3, 0.1;
}
"""


def read(text, **options):
    return from_bytes(text.encode(), "lawn.bif", **options)


def test_rows_are_matched_by_their_labels():
    assert read(TEXT).document.network["Wet"].table.tolist() == [[0.6, 0.3, 0.1], [0.1, 0.2, 0.7]]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(no) 0.1, 0.2, 0.7;", "default .1 2e-1 +0.70;"),
        ("(no) 0.1, 0.2, 0.7;\n  (yes) 0.6, 0.3, 0.1;", "table 0.6 0.1 0.3 0.2 0.1 0.7;"),
        ("( Wet | Rain )", '("Wet" "Rain")'),
        ("0.2, 0.7;", "/* 9; } */ 0.2, // 3; )\n 0.7;"),
        ("{ yes, no };", '{"yes" "no"};'),
        ("variable", "VARIABLE"),
        ("\n}\n", "\n};\n\n"),
    ],
)
def test_other_spellings_give_the_same_network(old, new):
    assert read(TEXT.replace(old, new)) == read(TEXT)


@given(networks())
def test_the_fast_path_reads_a_plain_file_as_the_full_reader_does(network):
    text = to_bytes(bnviz.Document(network), "x.bif").decode()
    assert plain.read(text) == reader.read(text, "x.bif") == (bnviz.Document(network), [])


@given(st.data())
def test_the_fast_path_gives_up_on_a_damaged_file_or_agrees_with_the_full_reader(data):
    text = TEXT
    pieces = st.sampled_from(
        ["", *' \n,;(){}|/"019.e-_', "yes", "no", "Rain", "//", "table", "00001"]
    )
    for _ in range(data.draw(st.integers(1, 2))):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(pieces) + text[at + data.draw(st.integers(0, 3)) :]
    if opened := plain.read(text):
        assert opened == reader.read(text, "x.bif")


def test_properties_become_notes_and_findings():
    more = 'no }; property "a; b" http://x.example/it\'s ; property "observed no";'
    document = read(TEXT.replace("no };", more)).document
    assert document.network["Rain"].note == '"a; b" http://x.example/it\'s'
    assert document.findings == {"Rain": "no"}


@pytest.mark.parametrize(
    "state", ["<5", ">=7.5", "Asy/Patch", "table", "property", "very wet", "[0-5]", "a|b", "1"]
)
def test_states_as_other_tools_write_them(state):
    network = read(TEXT.replace("yes", state)).document.network
    assert network["Rain"].states == (state, "no")
    assert network["Wet"].table[0, 0] == 0.6


@pytest.mark.parametrize("name", ["Größe", "año", "£", "€5"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_change_nothing(name, encoding, ending):
    text = "// note\n" + TEXT.replace("Wet", name)
    opened = from_bytes(text.replace("\n", ending).encode(encoding), "LAWN.BIF")
    assert opened.document.network.names == ("Rain", name)


def test_a_rounded_row_opens_rescaled_and_says_so(tmp_path):
    (tmp_path / "lawn.bif").write_text(TEXT.replace("0.1, 0.2, 0.7", "0.33, 0.33, 0.33"))
    with pytest.warns(bnviz.BnvizWarning, match=r"line 13: P\(Wet \| Rain=no\) sums to 0.99"):
        network = bnviz.load(tmp_path / "lawn.bif")
    assert network["Wet"].table[1] == pytest.approx([1 / 3] * 3, rel=1e-15)
    assert read(TEXT.replace("0.1, 0.2, 0.7", "0.33333, 0.33333, 0.33333")).notices == []


def test_the_app_opens_a_row_that_is_far_off_as_a_draft():
    document, [notice] = read(TEXT.replace("0.7", "0.9"), allow_drafts=True)
    assert document.drafts == {"Wet": {1: ("0.1", "0.2", "0.9")}}
    assert document.network["Wet"].unfilled.tolist() == [False, True]
    assert "line 13" in notice


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("0.7", "0.9", 13, r"P\(Wet \| Rain=no\) sums to 1.2. Each row must sum to 1"),
        ("0.1, 0.2", "-0.1, 0.4", 13, "holds -0.1"),
        ("0.3", "\nnan", 15, "'nan' is not a number"),
        ("0.3", "0.3.1", 14, "'0.3.1' is not a number"),
        ("0.3, ", "", 14, "needs 3 numbers here, but there are 2"),
        ("0.2, 0.8", "0,2, 0,8", 10, "needs 2 numbers here, but there are 4"),
        ("(no)", "(noo)", 13, "Rain has no state 'noo'. Did you mean 'no'"),
        ("(no)", "(no, no)", 13, "names 2 states"),
        ("(no)", "(yes)", 14, "given twice"),
        ("(no) 0.1, 0.2, 0.7;", "", 12, r"P\(Wet \| Rain=no\) is missing"),
        ("0.7;", "0.7", 14, "Expected ';'"),
        ("| Rain", "| Rian", 12, "Did you mean 'Rain'"),
        ("| Rain", "| Rain, Rain", 12, "twice"),
        ("[ 3 ]", "[ 4 ]", 7, "declares 4 states but lists 3"),
        ("damp", "dry", 7, "'dry' twice"),
        ("discrete [ 3 ]", "continuous", 7, "discrete variables only"),
        ("variable Wet", "variable Rain", 6, "declared twice"),
        ("( Rain ) {\n  table", "( Rain | Wet ) {\n  default", 14, "cycle"),
        ("0.3, 0.1;\n}\n", "0.3", 14, "cut off"),
        ("variable Wet", "/* variable Wet", 6, "comment is never closed"),
        ("lawn {", "lawn { property bnviz = xAAAA;", 1, "damaged"),
        (TEXT, "html", 1, "Expected a BIF 'network' block"),
        (TEXT, "", 1, "empty"),
    ],
)
def test_a_broken_file_gets_the_cause_and_the_line(old, new, line, cause):
    with pytest.raises(bnviz.FormatError, match=f"^lawn.bif, line {line}: .*{cause}"):
        read(TEXT.replace(old, new))


def test_a_small_file_that_declares_a_huge_table_is_refused():
    names = [f"P{i}" for i in range(50)]
    text = "".join(f"variable {n} {{ type discrete [2] {{a, b}}; }}\n" for n in ["C", *names])
    with pytest.raises(bnviz.TooLarge, match=r"line 52: .*at most 5,000,000"):
        read(text + f"probability (C | {', '.join(names)}) {{ default 0.5, 0.5; }}")


@pytest.mark.parametrize("name", ["WaterSprinkler", "alarm", "asia", "dog-problem"])
def test_real_files_give_their_known_priors(name):
    expected = json.loads(shared("corpus/PRIORS.json").read_text())[f"bif/{name}.bif"]
    found = bnviz.marginals(bnviz.load(shared(f"corpus/bif/{name}.bif")))
    assert found.keys() == expected.keys()
    for node, prior in expected.items():
        np.testing.assert_allclose(found[node].values, prior, atol=1e-9)


def check_pyagrum_reads(path, network):
    peer = pyagrum.loadBN(str(path))
    assert peer.size() == len(network)
    for index, node in enumerate(network):
        table = peer.cpt(index)
        family = [network.names[peer.idFromName(name)] for name in reversed(table.names)]
        ours = node.table.transpose([node.family.index(name) for name in family])
        np.testing.assert_allclose(table.toarray(), ours, atol=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("name", NETWORKS)
def test_benchmark_networks_read_as_pyagrum_reads_them_and_survive_saving(name, tmp_path):
    network = bnviz.load(benchmark_network(name))
    bnviz.save(network, tmp_path / "ours.bif")
    assert bnviz.load(tmp_path / "ours.bif") == network
    original = tmp_path / "original.bif"
    original.write_bytes(gzip.decompress(benchmark_network(name).read_bytes()))
    # pyAgrum cannot read the states of child, such as "<5", until we have written them.
    check_pyagrum_reads(tmp_path / "ours.bif" if name == "child" else original, network)


@pytest.mark.slow
def test_the_peers_read_what_we_write_with_awkward_names(tmp_path):
    root = bnviz.Node("Root", AWKWARD_NAMES, table=np.full(13, 1 / 13), position=(-1.5, 2e-7))
    children = [binary(name, np.linspace(1e-9, 0.9, 13), ["Root"]) for name in AWKWARD_NAMES]
    network = replace(bnviz.Network([root, *children]), name="my net", note="variable x { };")
    bnviz.save(network, tmp_path / "ours.bif")
    check_pyagrum_reads(tmp_path / "ours.bif", network)
    model = BIFReader(str(tmp_path / "ours.bif")).get_model()
    assert len(model.edges) == 13
    np.testing.assert_allclose(model.get_cpds("Blood_pressure").values, children[0].table.T)
