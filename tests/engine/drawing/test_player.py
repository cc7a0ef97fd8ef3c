import json
import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bnviz
from bnviz import Network
from bnviz.drawing.player.calculation import calculation
from bnviz.drawing.player.elimination_frames import elimination_frames
from bnviz.drawing.player.notation import TraceNotation
from bnviz.drawing.player.tree_frames import tree_frames
from bnviz.inference.trace import trace_most_probable
from tests import oracles
from tests.networks import binary, hidden_markov, naive_bayes, networks, some_names
from tests.readings import spelled

WEB = bnviz.example("food-web")


@st.composite
def traces(draw):
    network = draw(networks())
    targets = draw(some_names(network, most=2))
    given = oracles.draw_findings(network, draw(st.integers(0, 3)), seed=0)
    order = [name for name in draw(st.permutations(network.names)) if name not in targets]
    question = {"given": given, "order": order}
    if draw(st.booleans()):
        return bnviz.trace_elimination(network, *targets, prune=draw(st.booleans()), **question)
    cliques = draw(st.sampled_from(["maximal", "elimination"]))
    return bnviz.trace_junction_tree(network, *targets, cliques=cliques, **question)


def frames_of(trace):
    notation = TraceNotation(trace)
    if hasattr(trace, "tree"):
        return tree_frames(trace, notation), notation
    return elimination_frames(trace, notation, pruning=bool(trace.pruned)), notation


def pages(notation, term):
    count = calculation(notation, term)["paging"][0]["pages"]
    return [calculation(notation, term, page) for page in range(count)]


@given(traces())
def test_the_last_frame_shows_what_query_gives(trace):
    sequence, notation = frames_of(trace)
    products = [page["product"] for page in pages(notation, sequence["frames"][-1]["term"])]
    answer = bnviz.query(trace.network, *products[0]["rows"]["variables"], given=trace.given)
    assert set(answer.variables) == set(trace.targets)
    assert [bar for each in products for bar in each["bars"]] == pytest.approx(
        answer.values.ravel()
    )
    shares = [float(text) for each in products for text in each["probabilities"]]
    assert shares == pytest.approx(answer.values.ravel(), rel=1e-3)


@given(traces())
def test_stepping_back_restores_each_earlier_frame(trace):
    sequence, notation = frames_of(trace)

    def shown(frame):
        terms = [term for term in (frame["term"], *frame["tables"]) if term is not None]
        return json.dumps([frame, [calculation(notation, term) for term in terms]], allow_nan=False)

    forward = list(map(shown, sequence["frames"]))
    assert list(map(shown, reversed(sequence["frames"]))) == forward[::-1]
    assert frames_of(trace)[0] == sequence


@settings(max_examples=40)
@given(traces())
def test_the_arithmetic_shown_adds_up_to_the_steps_unscaled_result(trace):
    notation = TraceNotation(trace)
    for step in trace.steps[:-1]:
        shown = pages(notation, notation.number[step.step])
        lines = [line for page in shown for line in page["product"]["arithmetic"]]
        for line, value in zip(lines, step.result.values.ravel(), strict=True):
            left, right = line.split(" = ")[0], line.split(" = ")[-1]
            assert float(right) == pytest.approx(value, rel=1e-3)
            if "other pages" not in left:
                terms = [math.prod(map(float, term.split(" × "))) for term in left.split(" + ")]
                assert sum(terms) == pytest.approx(value, rel=5e-3)


def test_the_derivation_moves_each_sum_inward_and_keeps_its_earlier_lines():
    trace = bnviz.trace_elimination(bnviz.example("chain"), "E", order=list("ABCD"))
    sequence, _ = frames_of(trace)
    frame = next(frame for frame in sequence["frames"] if frame["moment"] == 2)
    lines = [*sequence["lines"][slice(*frame["lines"])], frame["extra"]]
    assert [spelled(line, sequence["symbols"]) for line in lines] == [
        "P(e) = Σ_d,c,b,a p(a) p(b|a) p(c|b) p(d|c) p(e|d)",
        "= Σ_d,c,b p(c|b) p(d|c) p(e|d) [ Σ_a p(a) p(b|a) ]",
        "= Σ_d,c p(d|c) p(e|d) [ Σ_b p(c|b) m_a(b) ]",
        "= Σ_d,c p(d|c) p(e|d) m_b(c)",
    ]


def test_pruning_gives_a_reason_for_each_table():
    trace = bnviz.trace_elimination(bnviz.example("chain"), "C", given={"B": "active"}, prune=True)
    sequence, _ = frames_of(trace)
    assert [spelled(fact, sequence["symbols"]) for fact in sequence["frames"][1]["facts"]][:3] == [
        "A is d-separated from C, so p(a) is only a constant factor.",
        "B is observed. It stays in other factors, but p(b|a) is only a constant factor.",
        "D is barren (neither it nor any descendant is queried or observed), so p(d|c) sums to 1.",
    ]
    assert "probability of the evidence" not in sequence["frames"][-1]["words"]


def test_the_tree_is_built_in_the_lectures_stages():
    sequence, _ = frames_of(bnviz.trace_junction_tree(WEB, "A", order=list("HGFEDCB")))
    setup = {
        frame["moment"]: frame for frame in sequence["frames"] if isinstance(frame["moment"], str)
    }
    assert list(setup) == ["triangulate", "cliques", "tree", "merge", "separators", "tables"]
    assert [spelled(fact, sequence["symbols"]) for fact in setup["merge"]["facts"]] == [
        "A,C,D is a subset of A,C,D,E",
        "A,B is a subset of A,B,C",
        "A is a subset of A,B,C",
    ]


@given(traces().filter(lambda trace: hasattr(trace, "tree")))
def test_each_table_goes_to_one_clique_that_has_its_variables(trace):
    sequence, notation = frames_of(trace)
    boxes = sequence["pictures"][-1]["boxes"]
    assert sorted(term for box in boxes for term in box["holds"]) == list(range(len(trace.tables)))
    assert all(set(notation[t].variables) <= set(b["variables"]) for b in boxes for t in b["holds"])


def test_a_big_table_comes_in_pages_that_cover_it():
    network = Network([binary(f"R{i}", 0.3) for i in range(9)])
    notation = TraceNotation(bnviz.trace_elimination(network, *network.names))
    shown = pages(notation, len(notation.symbols) - 1)
    assert shown[-1]["paging"][0]["words"] == "505–512 of 512"
    assert len({tuple(row) for page in shown for row in page["product"]["rows"]["states"]}) == 512


def test_numbers_too_small_for_a_float_are_still_shown_unscaled():
    given = {f"X{t}": ["yes", "no"][t % 2] for t in range(1000)}
    trace = bnviz.trace_junction_tree(hidden_markov(1000), "Z0", given=given, cliques="chain")
    sequence, notation = frames_of(trace)
    total = calculation(notation, sequence["frames"][-1]["term"])["product"]["total"]
    mantissa, exponent = map(float, total.split("e"))
    assert exponent < -330
    expected = bnviz.log_probability(trace.network, given) / math.log(10)
    assert math.log10(mantissa) + exponent == pytest.approx(expected, abs=1e-3)


def test_a_sequence_grows_only_in_proportion_to_its_steps():
    small, large = (
        len(json.dumps(frames_of(bnviz.trace_elimination(hidden_markov(length), "Z0"))[0]))
        for length in (200, 800)
    )
    assert large < 4.5 * small


def test_a_step_too_costly_to_run_says_so_in_place_of_its_numbers():
    trace = bnviz.trace_elimination(naive_bayes(60), "X0", order=["Class"], at_any_cost=True)
    sequence, notation = frames_of(trace)
    assert not sequence["cost"]["affordable"]
    assert sequence["cost"]["steps"][0][2] == "2.3e+18"
    assert re.search(
        "needs at least .* MB", calculation(notation, sequence["frames"][3]["term"])["problem"]
    )


def frame_at(sequence, moment):
    return next(frame for frame in sequence["frames"] if frame["moment"] == moment)


def test_the_width_of_an_order_is_its_largest_clique_less_one():
    # The lecture's largest elimination clique is {A, C, D, E}.
    sequence, _ = frames_of(bnviz.trace_junction_tree(WEB, "A", order=list("HGFEDCB")))
    assert "has width 3:" in frame_at(sequence, "cliques")["words"]


def test_a_step_names_the_fill_in_edges_that_it_adds():
    # When they go, F has the neighbours A and E; E has A, C and D; and C has A and B.
    sequence, _ = frames_of(bnviz.trace_elimination(WEB, "A", order=list("HGFEDCB")))
    added = {
        frame["title"]: sorted(map(sorted, re.findall(r"(\w)–(\w)", frame["words"])))
        for frame in sequence["frames"]
        if "Fill-in" in frame["words"]
    }
    assert added == {
        "Sum out F": [["A", "E"]],
        "Sum out E": [["A", "C"]],
        "Sum out C": [["A", "B"]],
    }


def test_the_first_message_of_an_edge_leaves_from_its_first_end():
    sequence, _ = frames_of(bnviz.trace_junction_tree(WEB, "A"))
    for edge in sequence["pictures"][-1]["edges"]:
        a, b = (end + 1 for end in edge["ends"])
        subscripts = [sequence["symbols"][term]["index"][0] for term in edge["messages"]]
        assert subscripts == [f"{a}→{b}", f"{b}→{a}"]


def test_the_cells_marked_for_a_result_are_those_in_its_arithmetic():
    sequence, notation = frames_of(bnviz.trace_elimination(WEB, "A", order=list("HGFEDCB")))
    page = calculation(notation, frame_at(sequence, 3)["term"])
    for row, arithmetic in enumerate(page["product"]["arithmetic"]):
        summands = [each.split(" × ") for each in arithmetic.split(" = ")[0].split(" + ")]
        for at, table in enumerate(page["inputs"]):
            cells = [cell for line in table["cells"] for cell in line]
            assert {cells[used] for used in table["uses"][row]} == {each[at] for each in summands}


def test_max_product_writes_max_and_ends_with_the_posterior_of_the_best_state():
    given = {"H": "poor"}
    sequence, _ = frames_of(trace_most_probable(WEB, "A", given=given))
    assert re.search(r"= max_a Σ_", spelled(sequence["lines"][0], sequence["symbols"]))
    said = re.search(r"probability ([\d.]+) given", sequence["frames"][-1]["words"])
    assert float(said[1]) == pytest.approx(max(oracles.posterior(WEB, ["A"], given)), abs=1e-3)
