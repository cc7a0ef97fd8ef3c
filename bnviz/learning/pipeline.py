"""Learns a network from a dataset: for a program, a command, or one fold of cross-validation."""

from dataclasses import dataclass, field, replace

from bnviz.data.dataset import Dataset
from bnviz.data.profile import Columns, Profile
from bnviz.learning.options import Fitting, Search
from bnviz.learning.structure.search import GraphSearch
from bnviz.learning.tables import Fit, Learned
from bnviz.model.network import Network
from bnviz.model.rows import Floats
from bnviz.tasks import Task, subtask


@dataclass(frozen=True)
class LearningJob:
    """Everything that learning needs besides data. With no `network`, the graph is learned."""

    network: Network | None
    columns: Columns = field(default_factory=dict)
    fitting: Fitting = field(default_factory=Fitting)
    search: Search = field(default_factory=Search)
    seed: int = 0
    by_position: bool = False
    bootstrap: int = 0

    def profile(self, dataset: Dataset, weights: Floats | None = None) -> Profile:
        return Profile(
            dataset,
            self.network,
            self.columns,
            by_position=self.by_position,
            weights=weights,
            learn_states=True,
        )


def learning(job: LearningJob, profile: Profile) -> Task[Learned]:
    """Learn the graph, unless the job has one, and then the tables."""
    if profile.network is not None:
        return (yield from _fitting(profile.network, job, profile))
    search = GraphSearch(profile, job.search, job.seed)
    record = yield from subtask(search.run())
    learned = yield from _fitting(search.network(record.best, record.unforced), job, profile)
    resampled = (yield from subtask(search.resample(job.bootstrap))) if job.bootstrap else None
    arrows = [(parent, node.name) for node in learned.network for parent in node.parents]
    return replace(
        learned,
        notices=[*learned.notices, *record.notices],
        strengths={a: search.strength(resampled, *a)[0] for a in arrows} if resampled else {},
    )


def _fitting(network: Network, job: LearningJob, profile: Profile) -> Task[Learned]:
    fit = Fit(network, profile, job.fitting, job.seed)
    learned = fit.result((yield from subtask(fit.run())))
    return replace(learned, notices=[*profile.notices(), *learned.notices])
