"""Cross-validation. Each fold bins, searches and estimates on its own training rows."""

from collections.abc import Generator, Iterator
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from bnviz.data.cases import Cases, ranks
from bnviz.data.column import Column, Entry
from bnviz.data.profile import Profile
from bnviz.data.sheet import Sheet
from bnviz.data.values import BLANK
from bnviz.errors import DataError, counted, unknown_name
from bnviz.learning import settings
from bnviz.learning.metrics import Validation
from bnviz.learning.pipeline import Recipe, learning
from bnviz.learning.prediction import posteriors
from bnviz.model.network import Network
from bnviz.model.rows import Floats


def validating(
    recipe: Recipe, whole: Profile, target: str, folds: int
) -> Generator[None, None, Validation]:
    """Rows with no value for the target are trained on, and not tested."""
    settings.check_seed(recipe.seed)
    settings.check_number("The number of folds", folds, 2, 100, whole=True)
    cases, sheet = whole.cases(), whole.sheet
    if target not in whole.used:
        raise unknown_name("The data have no node", target, whole.used)
    states, truth = cases.states[target], cases.codes[target]
    if (known := cases.times[truth >= 0].sum()) < 2 * folds:
        raise DataError(
            f"{target} has a value in {known:,.0f} rows, and {folds} folds need {2 * folds}."
        )
    recipe = replace(recipe, columns=_fixed(whole, target), bootstrap=0)
    parts, unknown, impossible = [], 0, 0
    for held_out in _folds(whole, cases, target, folds, recipe.seed):
        rest = cases.times - held_out
        train = recipe.profile(sheet.take(rest > 0), rest[rest > 0])
        network = (yield from learning(recipe, train)).network
        rows = np.flatnonzero((held_out > 0) & (truth >= 0))
        if not len(rows):
            continue
        test, strange = _read(network, sheet.take(rows), train, target)
        learned = yield from posteriors(network, test, target)
        usual = np.bincount(truth[truth >= 0], rest[truth >= 0], len(states))
        usual = usual / usual.sum()
        shares = np.zeros((len(rows), len(states)))
        shares[:, list(map(states.index, network[target].states))] = learned
        shares[never := ~shares.any(axis=1)] = usual
        unknown, impossible = unknown + strange, impossible + int(never.sum())
        parts.append((truth[rows], held_out[rows], shares, np.broadcast_to(usual, shares.shape)))
    notices = []
    if unknown:
        notices.append(
            f"A value met only in the test rows counted as missing, {counted(unknown, 'time')}."
        )
    if impossible:
        notices.append(f"Gave the baseline to {counted(impossible, 'row')} that seemed impossible.")
    truths, weights, shares, baseline = map(np.concatenate, zip(*parts, strict=True))
    return Validation(target, states, truths, weights, shares, baseline, notices)


def _fixed(whole: Profile, target: str) -> dict[str, Column]:
    """What the whole file decides: which columns are used, and what the target's states are."""
    columns = dict(whole.columns)
    for entry in whole.entries:
        if not entry.node:
            columns[entry.name] = Column("skip")
        elif whole.network is None:
            cuts = entry.reading.cuts
            own = cuts if entry.node == target and cuts else entry.choice.bins
            columns[entry.name] = replace(entry.choice, use="bins" if cuts else "states", bins=own)
            if not cuts:
                spellings = _spellings(entry) | dict(entry.choice.values)
                columns[entry.name] = replace(columns[entry.name], values=spellings)
        else:
            columns[entry.name] = replace(entry.choice, values=entry.reading.values)
    return columns


def _spellings(entry: Entry) -> dict[str, str]:
    """So that a fold which sees only "Yes" still calls it "yes"."""
    known = entry.lookup >= 0
    return {
        t: entry.states[at] for t, at in zip(entry.texts(known), entry.lookup[known], strict=True)
    }


def _folds(whole: Profile, cases: Cases, target: str, folds: int, seed: int) -> Iterator[Floats]:
    """Each fold's share of each row's weight, dealt in turn within each state of the target.

    The rows are first sorted by what they hold, so their order in the file does not matter.
    """
    used = [whole.used[name].cells for name in sorted(whole.used)]
    sorted_codes = (
        (
            np.asarray(pc.rank(cells.texts, tiebreaker="dense")).astype(np.int64)[cells.codes],
            len(cells.texts) + 1,
        )
        for cells in used
    )
    rank = ranks(sorted_codes, len(cases))[1]
    order = np.lexsort([cases.times, rank])[np.random.default_rng(seed).permutation(len(cases))]
    order = order[np.argsort(cases.codes[target][order], kind="stable")]
    units = np.ceil(cases.times[order])
    ends = np.cumsum(units)
    for fold in range(folds):
        dealt = (ends + fold) // folds - (ends - units + fold) // folds
        share = np.zeros(len(cases))
        share[order] = cases.times[order] * (dealt / np.maximum(units, 1))
        yield share


def _read(network: Network, sheet: Sheet, train: Profile, target: str) -> tuple[Cases, int]:
    """The test rows as the fold's network reads a new file, and how many values it did not know."""
    columns = {e.name: Column(node=e.node) if e.node else Column("skip") for e in train.entries}
    profile = Profile(sheet, network, columns, weights=np.ones(len(sheet)))
    codes = {name: profile.codes(name) for name in profile.used}
    strange = sum(int((column < BLANK).sum()) for name, column in codes.items() if name != target)
    states = {name: network[name].states for name in codes}
    return Cases(
        states, {name: np.maximum(column, BLANK) for name, column in codes.items()}
    ), strange
