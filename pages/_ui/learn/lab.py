"""One visitor's data, their choices about it, and what has been worked out from them."""

from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bnviz import allowance, limits
from bnviz.data.column import Column
from bnviz.data.frames import from_frame
from bnviz.data.profile import Profile
from bnviz.data.sheet import Sheet
from bnviz.errors import BnvizError
from bnviz.learning.api import known_names
from bnviz.learning.em import Progress
from bnviz.learning.metrics import Validation
from bnviz.learning.pipeline import Recipe
from bnviz.learning.structure.moves import Record
from bnviz.learning.structure.search import GraphSearch, Resampled
from bnviz.learning.synthetic import sample
from bnviz.learning.tables import Fit
from bnviz.learning.validation import validating
from bnviz.model.network import Network
from bnviz.model.study import Draw, Fitting, Search, Study
from pages._ui.job import Job
from pages._ui.learn.choices import Choices
from pages._ui.learn.upload import Upload
from pages._ui.memo import Memo

RESAMPLES = 40
FOLDS = 5
_CELL_BYTES = 30


class Lab(Memo):
    """`chosen` holds the row, and the column, last clicked in each of the page's tables.

    `awaited` holds the choices for a file that a reload or a restart has lost.
    """

    def __init__(
        self, open_network: Callable[[], Network], running: list[Job[Any]], kept: Choices | None
    ) -> None:
        super().__init__()
        self._open_network = open_network
        self._base = self.origin = open_network()
        self.applied: Network | None = None
        self.study = Study()
        self.upload: Upload | None = None
        self.columns: dict[str, Column] = {}
        self.by_position = False
        self.to_score: Upload | None = None
        self.score_options: dict[str, Any] = {}
        self.chosen: dict[str, tuple[str, int]] = {}
        self.aside: tuple[Upload, Study, dict[str, Column], bool] | None = None
        self.loads = 0
        self.running = running
        self.awaited = kept if kept and kept.file else None
        if kept and not kept.file:
            self.study, self.columns, self.by_position = kept.study, kept.columns, kept.by_position

    @property
    def choices(self) -> Choices:
        file, options = (self.upload.name, self.upload.options) if self.upload else (None, {})
        return self.awaited or Choices(
            self.study, dict(self.columns), self.by_position, file, options
        )

    @property
    def base(self) -> Network:
        """The open network, or what it was before the result was applied to it."""
        network = self._open_network()
        if self.applied is None or not network.same_distribution(self.applied):
            self._base, self.applied = network, None
        return self._base

    def set(self, **changes: Any) -> None:
        self.study = replace(self.study, **changes)

    def load(self, name: str, data: bytes) -> None:
        """Its tables are to be learned if the file seems made for the open network."""
        kept, known = self.awaited, known_names(self.base)
        self._start(Study(goal="graph"))
        self.upload, self.aside = Upload(name, data, known), None
        if kept and kept.file == name:
            self.upload = Upload(name, data, known, kept.options)
            self.study, self.columns, self.by_position = kept.study, kept.columns, kept.by_position
            return
        with suppress(BnvizError):
            profile = Profile(self.upload.sheet, self.base)
            matched = sum(bool(entry.node or entry.problem) for entry in profile.entries)
            if 2 * matched > len(self.base) > 0:
                self.set(goal="tables")

    def _set_aside(self) -> None:
        if self.upload:
            self.aside = self.upload, self.study, self.columns, self.by_position

    def take_up(self) -> None:
        """Return to the file that a sample took the place of."""
        if aside := self.aside:
            self._start(Study())
            self.upload, study, self.columns, self.by_position = aside
            self.study, self.aside = replace(study, tab="data"), None

    def draw(self, draw: Draw) -> None:
        self._set_aside()
        self._start(Study(draw, self.study.goal if self.study.draw else "tables"))

    def restore(self, study: Study) -> None:
        """Go to a lesson's stop. One recorded on a file uses whichever file is loaded."""
        if study.draw and (study.draw != self.study.draw or self.origin != self.base):
            self._set_aside()
            self.origin, self.upload, self.columns, self.by_position = self.base, None, {}, False
        self.study, self.chosen, self.awaited = study, {}, None

    def _start(self, study: Study) -> None:
        self.study, self.upload, self.applied, self.awaited = study, None, None, None
        self.origin, self.loads = self.base, self.loads + 1
        self.columns, self.by_position, self.chosen, self._made = {}, False, {}, {}

    @property
    def has_data(self) -> bool:
        return bool(self.upload or self.study.draw)

    @property
    def sheet(self) -> Sheet:
        if self.upload:
            return self.upload.sheet
        draw, origin = self.study.draw or Draw(), self.origin

        def drawn() -> Sheet:
            limits.check_sample(5 * draw.rows * len(origin))  # a server is shared
            hidden = [name for name in draw.hidden if name in origin]
            allowance.claim(draw, _CELL_BYTES * draw.rows * len(origin))
            return from_frame(
                sample(origin, draw.rows, draw.seed, blanks=draw.blanks, hidden=hidden),
                "The sample",
            )

        return self.keep("sheet", (origin, draw), drawn)

    @property
    def profile(self) -> Profile:
        network = self.base if self.study.goal == "tables" else None
        columns = {
            name: choice if network is None or choice.node in (None, *network.names) else Column()
            for name, choice in self.columns.items()
            if any(cells.name == name for cells in self.sheet.columns)
        }
        sheet, by_position = self.sheet, self.by_position
        key = sheet, network, columns, by_position
        return self.keep(
            "profile", key, lambda: Profile(sheet, network, columns, by_position=by_position)
        )

    @property
    def settled(self) -> Study:
        """The study without the names that these data or this network lack."""
        profile = self.profile
        names = profile.network.names if profile.network else profile.used
        return self.study.renamed(lambda name: name if name in names else None)

    @property
    def recipe(self) -> Recipe:
        study, profile = self.settled, self.profile
        if profile.network is not None:
            return Recipe(
                profile.network,
                profile.columns,
                study.fitting,
                Search(),
                study.seed,
                self.by_position,
            )
        return Recipe(
            None,
            profile.columns,
            Fitting(study.fitting.prior),
            study.search,
            study.seed,
            bootstrap=RESAMPLES,
        )

    def search(self) -> tuple[GraphSearch, Job[Record]]:
        key = self.profile, self.recipe.search, self.study.seed
        return self.keep(
            "search", key, lambda: (search := GraphSearch(*key), Job(search, self.running))
        )

    def resampling(self, search: GraphSearch) -> Job[Resampled]:
        return self.keep(
            "resampling", search, lambda: Job(search.resample(RESAMPLES), self.running)
        )

    def fit(self, network: Network) -> tuple[Fit, Job[Progress]]:
        key = network, self.profile, self.recipe.fitting, self.study.seed
        return self.keep("fit", key, lambda: (fit := Fit(*key), Job(fit, self.running)))

    def validation(self, target: str) -> Job[Validation]:
        key = self.recipe, self.profile, target, FOLDS

        def work() -> Generator[Validation | None]:
            yield (yield from validating(*key))

        return self.keep("validation", key, lambda: Job(work(), self.running))
