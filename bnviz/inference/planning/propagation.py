"""Plans for message passing on a clique tree: Shafer-Shenoy, and two for all marginals."""

from collections.abc import Callable, Sequence

from bnviz.inference.planning.clique_tree import CliqueTree
from bnviz.inference.planning.plan import Plan, Source, Step, Term
from bnviz.potentials.sums import SMALL

READABLE = 512  # the most cells of a belief over several variables

Messages = dict[tuple[int, int], Step]


def plan_shafer_shenoy(
    plan: Plan, tree: CliqueTree, potentials: Sequence[Sequence[Source]], root: int
) -> Messages:
    """Every message by (sender, receiver): inward to the root, then outward.

    A message is the sender's potential times all messages into it but the receiver's, summed
    down to their separator.
    """
    outward = tree.edges_from(root)
    inward = [(child, parent) for parent, child in reversed(outward)]
    messages: Messages = {}
    for i, j in inward + outward:
        incoming = [messages[k, i] for k in tree.neighbours[i] if k != j]
        messages[i, j] = plan.step(
            [*potentials[i], *incoming], over=tree.cliques[i], keep=tree.separator(i, j)
        )
    return messages


def plan_beliefs(
    plan: Plan,
    tree: CliqueTree,
    potentials: Sequence[Sequence[Source]],
    at_root: Callable[[Step], Step] = lambda belief: belief,
) -> dict[int, list[Step]]:
    """Each clique's belief, followed by some of its marginals. `at_root` may rescale them all.

    The inward messages are Shafer-Shenoy's. The outward ones are Hugin's, which are cheaper: the
    sender's belief is summed down to the separator, and divided by the inward message. A barren
    clique sends nothing inward.
    """
    root = tree.home(())
    edges = [(*edge, tree.separator(*edge)) for edge in tree.edges_from(root)]
    received: list[list[Term]] = [[] for _ in tree.cliques]

    def collect(clique: int) -> Step:
        tables: list[Term] = [source for source in potentials[clique] if not source.is_evidence]
        evidence = [source for source in potentials[clique] if source.is_evidence]
        if len(tables) > 1 and (evidence or plan.cells(tree.cliques[clique]) > SMALL):
            tables = [plan.step(tables)]  # its own step, so that new evidence does not repeat it
        return plan.step([*tables, *evidence, *received[clique]], over=tree.cliques[clique])

    collected: dict[int, Sequence[Term]] = {}
    inward: dict[int, Step] = {}
    for parent, child, separator in reversed(edges):
        if not received[child] and _is_barren(potentials[child], tree.cliques[child] - separator):
            collected[child] = potentials[child]
            continue
        collected[child] = [collect(child)]
        inward[child] = plan.step(collected[child], keep=separator)
        received[parent].append(inward[child])

    # A smaller sum is quicker to sum further.
    beliefs = {root: [at_root(collect(root))]}
    for parent, child, separator in edges:
        shared = _smallest(plan, [b for b in beliefs[parent] if separator.issubset(b.variables)])
        if len(shared.variables) > len(separator) and plan.cells(shared.variables) > SMALL:
            shared = plan.step([shared], keep=separator)
            beliefs[parent].append(shared)
        outward = plan.step([shared], keep=separator, divisor=inward.get(child))
        beliefs[child] = [plan.step([*collected[child], outward])]
        if len(shared.variables) == len(separator):
            beliefs[child].append(shared)
    return beliefs


def plan_fast_marginals(
    plan: Plan, tree: CliqueTree, potentials: Sequence[Sequence[Source]]
) -> list[Step]:
    """Small beliefs that cover every variable between them. Each sums to Z · P(evidence)."""
    beliefs = plan_beliefs(plan, tree, potentials)
    holders: list[Step] = []
    held: set[str] = set()
    every = (belief for sums in beliefs.values() for belief in sums)
    for belief in sorted(every, key=lambda belief: plan.cells(belief.variables)):
        if new := [variable for variable in belief.variables if variable not in held]:
            held.update(new)
            if plan.cells(belief.variables) <= READABLE:
                holders.append(belief)
            else:
                holders += _readable(plan, belief, new)
    return holders or beliefs[tree.home(())]


def _readable(plan: Plan, belief: Step, variables: Sequence[str]) -> list[Step]:
    """Marginals of a belief over halves of its variables, until each has at most READABLE cells."""
    if len(variables) < len(belief.variables):
        belief = plan.step([belief], keep=variables)
    if len(variables) == 1 or plan.cells(variables) <= READABLE:
        return [belief]
    half = len(variables) // 2
    return _readable(plan, belief, variables[:half]) + _readable(plan, belief, variables[half:])


def plan_lean_marginals(
    plan: Plan, tree: CliqueTree, potentials: Sequence[Sequence[Source]]
) -> list[Step]:
    """The same as `plan_fast_marginals`, slower but keeping no table larger than a message."""
    messages = plan_shafer_shenoy(plan, tree, potentials, tree.home(()))
    holders: list[list[Term]] = [[message, messages[j, i]] for (i, j), message in messages.items()]
    holders += [
        [*potentials[i], *(messages[k, i] for k in neighbours)]
        for i, neighbours in enumerate(tree.neighbours)
    ]
    scopes = [{variable for term in terms for variable in term.variables} for terms in holders]
    smallest_first = sorted(range(len(holders)), key=lambda index: plan.cells(scopes[index]))
    marginals: dict[str, Step] = {}
    for index in smallest_first:
        for variable in plan.arrange(v for v in scopes[index] if v not in marginals):
            marginals[variable] = plan.step(holders[index], keep=[variable])
    return list(marginals.values()) or [plan.step(holders[0])]


def _is_barren(potential: Sequence[Source], eliminated: frozenset[str]) -> bool:
    """Whether these are just the conditionals of the eliminated variables, which sum to 1."""
    return len(potential) == len(eliminated) and all(s.child in eliminated for s in potential)


def _smallest(plan: Plan, beliefs: Sequence[Step]) -> Step:
    if len(beliefs) == 1:
        return beliefs[0]
    return min(beliefs, key=lambda belief: plan.cells(belief.variables))
