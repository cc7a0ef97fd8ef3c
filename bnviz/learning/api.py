"""The public functions that learn from data."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any, TypeVar

import pandas as pd

from bnviz.data.dataset import Dataset
from bnviz.data.profile import Columns
from bnviz.data.sources import Data, as_sheet
from bnviz.errors import InvalidQuery, unknown_name, warn
from bnviz.learning.metrics import Validation
from bnviz.learning.options import Fitting, Search
from bnviz.learning.pipeline import LearningJob, learning
from bnviz.learning.prediction import profile_for, score
from bnviz.learning.tables import Learned
from bnviz.learning.validation import validating
from bnviz.model.network import Network
from bnviz.tasks import finish
from bnviz.wording import shorten

Settings = TypeVar("Settings", Fitting, Search)


def fit(
    network: Network,
    data: Data,
    prior: float | None = None,
    seed: int = 0,
    *,
    columns: Columns | None = None,
    match_by_position: bool = False,
    **options: Any,
) -> Learned:
    """Learn the network's tables. The `options` are `prior_from`, `locked` and `restarts`.

    `prior` is the prior's equivalent sample size. By default one is chosen for each table.
    """
    recipe = _recipe(_checked(network), prior, seed, columns, match_by_position, options)
    learned = finish(learning(recipe, recipe.profile(sheet_for(network, data))))
    warn(learned.notices)
    return learned


def learn_structure(
    data: Data,
    seed: int = 0,
    *,
    prior: float | None = None,
    columns: Columns | None = None,
    bootstrap: int = 0,
    **options: Any,
) -> Learned:
    """Learn a graph and its tables. The `options` are the fields of `Search`, such as `method`."""
    recipe = replace(_recipe(None, prior, seed, columns, False, options), bootstrap=bootstrap)
    learned = finish(learning(recipe, recipe.profile(as_sheet(data))))
    warn(learned.notices)
    return learned


def cross_validate(
    data: Data,
    target: str,
    *,
    network: Network | None = None,
    folds: int = 5,
    prior: float | None = None,
    seed: int = 0,
    columns: Columns | None = None,
    match_by_position: bool = False,
    **options: Any,
) -> Validation:
    """Test `fit` on this network or, with none, `learn_structure`. The `options` are theirs."""
    if network is None:
        options = {"class_node": target, **options}
    else:
        _checked(network)
    recipe = _recipe(network, prior, seed, columns, match_by_position, options)
    profile = recipe.profile(sheet_for(network, data))
    validation = finish(validating(recipe, profile, target, folds))
    warn([*profile.notices(), *validation.notices])
    return validation


def predict(
    network: Network,
    data: Data,
    target: str,
    *,
    columns: Columns | None = None,
    match_by_position: bool = False,
) -> pd.DataFrame:
    """The target's posterior for each row. It is NaN for an impossible row or an unknown value."""
    sheet = sheet_for(_checked(network), data)
    scores = score(network, profile_for(network, sheet, target, columns, match_by_position), target)
    warn(scores.notices())
    index = data.index if isinstance(data, pd.DataFrame) else None
    return pd.DataFrame(scores.shares, index, pd.Index(scores.states, name=target))


def sheet_for(network: Network | None, data: Data) -> Dataset:
    return as_sheet(data, known_names(network))


def known_names(network: Network | None) -> list[str]:
    """The names that a file for this network is likely to have in its header."""
    return [*network.names, *(r.column for r in network.readings.values())] if network else []


def _checked(network: object) -> Network:
    if not isinstance(network, Network):
        raise InvalidQuery(f"This needs a Network, not {shorten(repr(network))}.")
    return network


def _recipe(
    network: Network | None,
    prior: float | None,
    seed: int,
    columns: Columns | None,
    by_position: bool,
    options: Mapping[str, Any],
) -> LearningJob:
    if network is None:
        return LearningJob(None, columns or {}, Fitting(prior), _settings(Search, options), seed)
    fitting = _settings(Fitting, {"prior": prior, **options})
    return LearningJob(network, columns or {}, fitting, seed=seed, by_position=by_position)


def _settings(kind: type[Settings], options: Mapping[str, Any]) -> Settings:
    known = [each.name for each in fields(kind)]
    for name in options.keys() - known:
        raise unknown_name("There is no option", name, known)
    given = dict(options)
    if "locked" in given:
        given["locked"] = _names(given["locked"])
    for name in given.keys() & {"required", "forbidden", "tiers"}:
        given[name] = tuple(map(_names, given[name]))
        if name != "tiers" and any(len(arrow) != 2 for arrow in given[name]):
            raise InvalidQuery(f"Give the {name} arrows as a list of (parent, child) pairs.")
    return kind(**given)


def _names(names: str | Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)
