import itertools
import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import bnviz
from bnviz import Factor
from tests import oracles
from tests.networks import networks

AB = Factor(["A", "B"], [["a0", "a1"], ["b0", "b1", "b2"]], [[1, 2, 3], [4, 5, 6]])


def test_a_product_matches_variables_and_states_by_name():
    other = Factor(
        ["C", "B", "A"],
        [["c0", "c1"], ["b2", "b0", "b1"], ["a1", "a0"]],
        np.arange(12).reshape(2, 3, 2),
    )
    product = AB * other
    assert (product.variables, product.states[:2]) == (("A", "B", "C"), AB.states)
    for a, b, c in itertools.product(*product.states):
        assert product[a, b, c] == AB[a, b] * other[c, b, a] == (other * AB)[c, b, a]


def test_a_number_scales_a_factor_from_either_side():
    assert 2 * AB == AB * 2 == np.float64(2) * AB == Factor(AB.variables, AB.states, AB.values * 2)
    with pytest.raises(TypeError):
        AB * None


def test_sums_restrictions_and_normalising_give_the_numbers_worked_out_by_hand():
    assert AB.sum_out("B") == Factor(["A"], [["a0", "a1"]], [6, 15])
    assert AB.sum_out("B", "A")[()] == 21
    assert AB.marginal("B", "A").values.tolist() == [[1, 4], [2, 5], [3, 6]]
    assert AB.restrict({"B": "b1"}) == Factor(["A"], [["a0", "a1"]], [2, 5])
    assert AB.restrict({"B": "b2", "A": "a0"})[()] == 3
    assert AB.normalise()["a1", "b0"] == 4 / 21
    assert AB.given("A")["a1", "b0"] == 4 / 15


@given(networks(), st.data())
def test_variable_elimination_by_hand_gives_the_enumerated_posterior(network, data):
    target, *others = data.draw(st.permutations(network.names))
    seen = {name: data.draw(st.sampled_from(network[name].states)) for name in others[:2]}
    assume(oracles.joint(network, seen).any())
    pool = [Factor.from_node(network, name) for name in network.names]
    pool = [f.restrict({name: seen[name] for name in f.variables if name in seen}) for f in pool]
    for name in others[2:]:
        product = math.prod(f for f in pool if name in f.variables)
        pool = [f for f in pool if name not in f.variables] + [product.sum_out(name)]
    expected = oracles.posterior(network, [target], seen)
    assert math.prod(pool).normalise().values == pytest.approx(expected)


def test_a_factor_keeps_its_own_copy_of_the_values():
    factor = Factor(["A"], [["x", "y"]], values := np.array([1.0, 2.0]))
    values[0] = 9
    assert factor["x"] == 1


@pytest.mark.parametrize(
    ("attempt", "said"),
    [
        (lambda: Factor("AB", [["x"], ["x"]], [[1]]), "as a list"),
        (lambda: Factor(["A", "A"], [["x"], ["x"]], [[1]]), "'A' twice"),
        (lambda: Factor(["A"], ["x", "y"], [1, 2]), "one list of states"),
        (lambda: Factor(["A"], [["x", "x"]], [1, 2]), "'x' twice"),
        (lambda: Factor(["A"], [[]], []), "at least one state"),
        (lambda: Factor(["A"], [["x", "y"]], [1, 2, 3]), r"shape \(3,\)"),
        (lambda: Factor(["A"], [["x", "y"]], [1, "two"]), "numbers only"),
        (lambda: Factor(["A"], [["x", "y"]], [1, -2]), "holds -2"),
        (lambda: Factor(["A"], [["x", "y"]], [1, math.nan]), "holds nan"),
        (lambda: AB * 1e300 * 1e300, "holds inf"),
        (lambda: (AB * 2e307).sum_out("B"), "too large for a float"),
        (lambda: AB * Factor(["A"], [["a0", "other"]], [1, 2]), "A has the states a0 and a1"),
        (lambda: AB.sum_out("C"), "no variable 'C'"),
        (lambda: AB.marginal("A", "A"), "'A' twice"),
        (lambda: AB.restrict({"C": "c"}), "no variable 'C'"),
        (lambda: AB.restrict({"A": "b0"}), "A has no state 'b0'"),
        (lambda: AB.restrict("A"), "{variable: state}"),
        (lambda: (0 * AB).normalise(), "all its numbers are 0"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(attempt, said):
    with pytest.raises(bnviz.BnvizError, match=said):
        attempt()


def test_a_product_too_large_for_memory_is_refused():
    one, other = (
        Factor([f"{p}{i}" for i in range(18)], [["x", "y"]] * 18, np.ones([2] * 18)) for p in "AB"
    )
    with pytest.raises(bnviz.TooLarge):
        one * other
