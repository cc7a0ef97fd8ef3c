"""From the order that a user asks for to the eliminations that it gives."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import get_args

from bnviz.errors import InvalidQuery, unknown_name
from bnviz.inference.exact.queries import check_distinct
from bnviz.inference.factor_graph import FactorGraph
from bnviz.inference.methods import Order, Rule
from bnviz.inference.planning.orders import Elimination, triangulate
from bnviz.inference.planning.plan import Scope
from bnviz.inference.reduced import ReducedGraph
from bnviz.inference.trace.costs import cheapest_order

AnyOrder = Order | str | Iterable[str] | None

_RULES: dict[str, Rule] = {rule: rule for rule in get_args(Rule)}


def as_order(graph: FactorGraph, order: AnyOrder) -> Order:
    """An Order from the name of a rule or a list of the graph's variables, checked."""
    if isinstance(order, str):
        if order and order not in _RULES:
            raise unknown_name("There is no heuristic", order, _RULES)
        return Order(rule=_RULES[order or "min-fill"])
    if not isinstance(order, Order):
        order = Order(tuple(() if order is None else order))
    check_distinct(graph, order.first, "is in the order")
    return order


def eliminations(
    scopes: Sequence[Scope],
    sizes: Mapping[str, int],
    order: Order,
    keep: Collection[str] = (),
    *,
    at_any_cost: bool = False,
) -> list[Elimination]:
    """Every variable but those in `keep`, in order, with its elimination clique."""
    for name in order.first:
        if name in keep:
            raise InvalidQuery(
                f"{name} is a query variable, so it cannot be eliminated. Leave it out."
            )
    first, heuristic = [name for name in order.first if name in sizes], "min-fill"
    if order.rule == "cheapest":
        first = cheapest_order(scopes, sizes, first, keep)
    elif order.rule == "last-first":
        placed = {*first, *keep}
        first += [variable for variable in reversed(list(sizes)) if variable not in placed]
    else:
        heuristic = order.rule
    return triangulate(scopes, sizes, heuristic, first=first, keep=keep, at_any_cost=at_any_cost)


def order_by_blocks(reduced: ReducedGraph, order: Order) -> list[str]:
    """An order of all the variables that follows `order` as far as the graph's blocks allow."""
    rule = "min-fill" if order.rule == "cheapest" else order.rule
    blocks, chosen = reduced.graph.blocks, list[str]()
    for done in range(len(blocks) + 1):
        later = frozenset[str]().union(*blocks[done:])
        first = dict.fromkeys([*chosen, *(name for name in order.first if name not in later)])
        steps = eliminations(reduced.scopes, reduced.sizes, Order(tuple(first), rule), later)
        chosen = [step.variable for step in steps]
    return chosen
