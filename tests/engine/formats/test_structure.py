import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bnviz


@pytest.mark.parametrize(
    "text",
    [
        "A -> B\r\nA -> C\n\nB -> C\nD",
        "\ufeffA → B, C; C <- B  # a remark\nD",
        '"A" --> B -> C\nA->C\nD\n',
        "[A][B|A][C|A:B][D]",
        '"[D] [A] [B|A] [C|A:B]"',
        'dag {\nbb="0,0,1,1"\nA [exposure,pos="0,0"]\nD\nA -> { B C }\nC <- B [pos="1,1"]\n}',
        '[1] "[A][B|A][C|A:B][D]"\n',
        'model2network("[A][B|A][C|A:B][D]")',
        "g <- dagitty('dag {\nA -> B -> C\nA -> C\nD }')",
        "digraph G { node [shape=box]; A -> B -> C; A -> C; D }",
        "dag{ A -> B -> C ; A -> C D }",
    ],
)
def test_each_notation_gives_the_same_graph(text):
    network = bnviz.from_text(text)
    assert {node.name: set(node.parents) for node in network} == {
        "A": set(),
        "B": {"A"},
        "C": {"A", "B"},
        "D": set(),
    }
    assert all(node.unfilled.all() for node in network)


def test_names_may_have_spaces_and_hyphens():
    assert bnviz.from_text("X-ray result -> Größe 2").names == ("X-ray result", "Größe 2")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A -> B\nB -> A", "cycle"),
        ("dag { A -> B\nA <-> C }", "no single direction"),
        ("A\nB ->", "no node after"),
        ("[A]\n[B|A", "Expected"),
        ("dag {\nA -> B", "brace"),
        ("model:\n [A][B|A]\nnodes: 2", "Paste only the graph"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, cause):
    with pytest.raises(bnviz.FormatError, match=f"line 2: .*{cause}"):
        bnviz.from_text(text)


@pytest.mark.slow
@settings(max_examples=1500)
@given(st.lists(st.sampled_from(["dag {", "->", "<-", "--", '[pos="1,2"]', *'AB{}[]|:;,"# \n'])))
def test_any_text_gives_a_network_or_an_error_with_the_line(pieces):
    outcome = "line 0"
    try:
        bnviz.from_text("".join(pieces))
    except bnviz.BnvizError as error:
        outcome = str(error)
    assert re.search(r"line \d+", outcome)
