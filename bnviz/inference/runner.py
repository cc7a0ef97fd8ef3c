"""The one runner: it executes any plan, and remembers each step's last result."""

from collections.abc import Iterable, Mapping
from itertools import filterfalse

from bnviz import memory_quota
from bnviz.inference.kernel import Kernel, Potential, watch_range
from bnviz.inference.plan import Plan, Source, Step, Term


class Runner:
    """A step whose inputs are the very tables it saw last time is not computed again."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._claimed = False
        self._kernels: dict[Step, Kernel] = {}
        self._memo: dict[Step, tuple[list[object], Potential]] = {}

    def start(self, sources: Mapping[Source, Potential]) -> "Run":
        """A run on these tables. A source left out, such as an absent finding, is all ones."""
        if not self._claimed:
            memory_quota.reserve(self, 8 * self.plan.afforded_cells)
            self._claimed = True
        return Run(self, sources)

    def execute(self, steps: Iterable[Step], known: dict[Term, Potential]) -> list[Step]:
        """Put each step's result in `known`, and return the steps that were memo hits."""
        reused = []
        with watch_range():
            for step in steps:
                tables = list(map(known.get, step.inputs))
                if step.divisor is not None:
                    tables.append(known[step.divisor])
                seen = [table and table.identity for table in tables]
                remembered = self._memo.get(step)
                if remembered is not None and remembered[0] == seen:
                    reused.append(step)
                else:
                    if step not in self._kernels:
                        self._kernels[step] = Kernel(step, self.plan.sizes)
                    remembered = self._memo[step] = seen, self._kernels[step].run(tables)
                known[step] = remembered[1]
        return reused


class Run:
    """The results of a plan for one set of findings, each computed when first asked for."""

    def __init__(self, runner: Runner, sources: Mapping[Source, Potential]) -> None:
        self.reused: set[Step] = set()
        self._runner = runner
        self._known: dict[Term, Potential] = dict(sources.items())

    def __getitem__(self, step: Step) -> Potential:
        if step not in self._known:
            self._execute(self._missing(step))
        return self._known[step]

    def table(self, term: Term) -> Potential:
        return self[term] if isinstance(term, Step) else self._known[term]

    def finish(self) -> None:
        """Compute every step."""
        self._execute(filterfalse(self._known.__contains__, self._runner.plan.steps))

    def _execute(self, steps: Iterable[Step]) -> None:
        self.reused.update(self._runner.execute(steps, self._known))

    def _missing(self, goal: Step) -> Iterable[Step]:
        """The steps that `goal` waits for, inputs first. No recursion: chains can be long."""
        stack = [goal]
        while stack:
            step = stack[-1]
            terms = (*step.inputs, step.divisor)
            if waiting := [t for t in terms if isinstance(t, Step) and t not in self._known]:
                stack += waiting
            elif stack.pop() not in self._known:
                yield step
