from itertools import islice, pairwise

import pytest
from hypothesis import given

from bnviz.graph.trails import junctions, trails
from tests.networks import hidden_markov, networks, square_grid


@given(networks(least=2, most=7))
def test_every_trail_is_found_once_and_the_shortest_first(network):
    def extended(trail):
        if trail[-1] == end:
            return [trail]
        last = trail[-1]
        near = [n for n in parents if n in parents[last] or last in parents[n]]
        return [each for n in near if n not in trail for each in extended((*trail, n))]

    parents, (start, end) = network.parents, network.names[:2]
    found = list(trails(parents, start, end))
    assert sorted(found) == sorted(extended((start,)))
    assert all(len(one) <= len(other) for one, other in pairwise(found))


def test_the_shortest_trails_are_found_across_a_grid_and_along_a_long_chain():
    across = islice(trails(square_grid(30).parents, "0,0", "29,29"), 8)
    assert [len(trail) for trail in across] == [59] * 8
    assert [len(trail) for trail in trails(hidden_markov(3000).parents, "X0", "X2999")] == [3002]


@pytest.mark.parametrize(("observed", "blocks"), [([], True), (["C"], False), (["D"], False)])
def test_a_collider_opens_when_it_or_a_descendant_is_observed(observed, blocks):
    parents = {"A": [], "B": [], "C": ["A", "B"], "D": ["C"]}
    assert junctions(parents, ("A", "C", "B"), observed) == [("C", "collider", blocks)]
