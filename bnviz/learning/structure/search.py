"""Structure learning by any method, with its bootstrap and the resulting network."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from bnviz import limits, memory_quota
from bnviz.data.cases import Cases
from bnviz.data.profile import Profile
from bnviz.graph.equivalence import undecided
from bnviz.learning import settings
from bnviz.learning.folds import Bootstrap
from bnviz.learning.options import Arrows, Search
from bnviz.learning.structure.climbing import climb
from bnviz.learning.structure.constraints import Graph, constraints_for
from bnviz.learning.structure.imputation import Imputation
from bnviz.learning.structure.moves import Pair, SearchRecord
from bnviz.learning.structure.pc import pc
from bnviz.learning.structure.scores import FamilyScores
from bnviz.learning.structure.trees import learn_tree
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.model.rows import Floats
from bnviz.tasks import Progress, Task, subtask

_IMPUTATIONS = 4
_ROW_BYTES = 48  # for a row's weights and its cell in the table being counted


@dataclass(frozen=True, eq=False)
class Resampled:
    """The bootstrap so far: how many `times` each arrow was found in `count` resamples."""

    times: Floats
    count: int


class GraphSearch:
    """Structure learning on one data set. The `best` of a run's record is the graph to keep."""

    def __init__(self, profile: Profile, search: Search, seed: int) -> None:
        settings.check_search(search, seed)
        self.profile, self.search, self._seed = profile, search, seed
        cases = profile.cases()
        self.rules = constraints_for(cases.states, search)
        codes = sum(column.nbytes for column in cases.codes.values())
        memory_quota.reserve(self, 2 * codes + _ROW_BYTES * len(cases))
        self._cases, self._groups = cases.distinct()

    def run(self) -> Task[SearchRecord]:
        return self._run(self._cases, np.random.default_rng(self._seed))

    def _run(self, cases: Cases, random: np.random.Generator) -> Task[SearchRecord]:
        record = SearchRecord(np.zeros_like(self.rules.required), self.rules.required.copy())
        progress = Progress("Searching for the graph", best=record)
        yield from subtask(self._search(cases, random, record), progress)
        return record

    def _search(
        self, cases: Cases, random: np.random.Generator, record: SearchRecord
    ) -> Task[None]:
        rules, search = self.rules, self.search
        if search.method == "pc":
            yield from pc(cases, rules, search.alpha, record)
        elif search.method != "hill-climbing":
            yield from learn_tree(cases, rules, search, record)
        else:
            seen = np.array([cases.count([name]).sum() for name in rules.names]) / cases.times.sum()
            if cases.with_blanks:
                imputation = Imputation(cases, random)
                cases = imputation.cases
                for _ in range(_IMPUTATIONS - 1):
                    yield from climb(FamilyScores(cases, rules, search, seen), record, 0)
                    yield from imputation.redraw(rules.parents(record.best))
            yield from climb(FamilyScores(cases, rules, search, seen), record, search.restarts)

    def resample(self, count: int) -> Task[Resampled]:
        """The bootstrap: the same search on observations drawn with replacement."""
        settings.check_number("The number of resamples", count, 0, 10_000, whole=True)
        cases, found = self._cases, Resampled(np.zeros(self.rules.required.shape), 0)
        bootstrap = Bootstrap(self.profile, self.profile.cases(), self._groups)
        for number in range(1, count + 1):
            random = np.random.default_rng([self._seed, number])
            drawn = bootstrap.draw(random)
            progress = Progress(f"Bootstrap: resample {number} of {count}", number - 1, count)
            search = self._run(replace(cases, weights=drawn).take(drawn > 0), random)
            record = yield from subtask(search, progress)
            found = Resampled(found.times + record.best, number)
            yield progress._replace(best=found)
        return found

    def strength(self, resampled: Resampled, parent: str, child: str) -> tuple[float, float]:
        """Bootstrap support: the fraction that join the two, and of those with this arrow."""
        a, b = self.rules.index(parent), self.rules.index(child)
        joined = resampled.times[a, b] + resampled.times[b, a]
        return float(joined / resampled.count), float(resampled.times[a, b] / (joined or 1))

    def undecided(self, graph: Graph, unforced: Iterable[Pair] = ()) -> Arrows:
        """The arrows that neither the data nor the constraints direct."""
        names = self.rules.names
        fixed = [(names[a], names[b]) for a, b in np.argwhere(graph & ~self.rules.allowed.T)]
        found = undecided(self.rules.parents(graph), fixed)
        return tuple(sorted(found | {(names[a], names[b]) for a, b in unforced if graph[a, b]}))

    def network(self, graph: Graph, unforced: Iterable[Pair] = ()) -> Network:
        """A network with this graph and unfilled tables, in the order of the columns."""
        parents, used = self.rules.parents(graph), self.profile.used
        shapes = {name: self._cases.shape([*parents[name], name]) for name in used}
        limits.check_cells(int(sum(np.prod(shape, dtype=float) for shape in shapes.values())))
        tables = {name: np.full(shape, 1 / shape[-1]) for name, shape in shapes.items()}
        nodes = [Node(n, used[n].states, parents[n], tables[n], unfilled=True) for n in used]
        weights = self.profile.cases().times if self.profile.survey_weights else None
        rows = self._cases.times.sum() if weights is None else np.count_nonzero(weights)
        source = f"The graph and the tables were learned from {rows:,.0f} rows."
        return Network(nodes, source=source, undecided=self.undecided(graph, unforced))
