import math

import pytest

import bnviz
from bnviz.analysis.impact import impacts
from bnviz.tasks import finish
from tests import oracles

LAWN = bnviz.example("sprinkler")


def test_surprise_compares_an_observations_prior_with_its_posterior_given_the_others():
    seen = {"Sprinkler": "yes", "Rain": "yes"}
    sprinkler, _ = finish(impacts(LAWN, "Cloudy", "yes", seen))
    prior, posterior = (oracles.posterior(LAWN, ["Sprinkler"], e)[0] for e in ({}, {"Rain": "yes"}))
    assert sprinkler.surprise == pytest.approx(math.log(prior / posterior))


@pytest.mark.parametrize(
    ("others", "through"), [({}, {"Cloudy"}), ({"Wet grass": "yes"}, {"Cloudy", "Wet grass"})]
)
def test_a_trail_through_a_collider_is_listed_only_once_that_is_observed(others, through):
    impact = finish(impacts(LAWN, "Rain", "yes", {"Sprinkler": "yes", **others}))[0]
    assert sorted(impact.trails) == [("Sprinkler", node, "Rain") for node in sorted(through)]
