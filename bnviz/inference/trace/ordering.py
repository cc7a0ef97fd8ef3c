"""An order as people ask for it, turned into the eliminations that it leads to."""

from collections.abc import Iterable, Sequence
from typing import get_args

from bnviz.errors import InvalidQuery, unknown_name
from bnviz.inference.exact.queries import check_distinct
from bnviz.inference.factor_graph import FactorGraph
from bnviz.inference.methods import Order, Rule
from bnviz.inference.planning.orders import Elimination, triangulate
from bnviz.inference.planning.plan import Scope
from bnviz.inference.trace.costs import cheapest_order

AnyOrder = Order | str | Iterable[str] | None

_RULES: dict[str, Rule] = {rule: rule for rule in get_args(Rule)}


def as_order(order: AnyOrder) -> Order:
    if isinstance(order, Order):
        return order
    if not isinstance(order, str):
        return Order(tuple(() if order is None else order))
    if order and order not in _RULES:
        raise unknown_name("There is no heuristic", order, _RULES)
    return Order(rule=_RULES[order or "min-fill"])


def eliminations(
    part: FactorGraph, scopes: Sequence[Scope], order: Order, keep: Scope, *, at_any_cost: bool
) -> list[Elimination]:
    """Every variable of the part but those in `keep`, in order, with its elimination clique."""
    check_distinct(part.network, order.first, "stands in the order")
    for name in order.first:
        if name in keep:
            raise InvalidQuery(f"{name} is asked for, so it cannot be eliminated. Leave it out.")
    first, heuristic = list(part.variables(order.first)), "min-fill"
    if order.rule == "cheapest":
        first = cheapest_order(scopes, part.sizes, first, keep)
    elif order.rule == "last-first":
        placed = {*first, *keep}
        first += [variable for variable in reversed(list(part.sizes)) if variable not in placed]
    else:
        heuristic = order.rule
    return triangulate(
        scopes, part.sizes, heuristic, first=first, keep=keep, at_any_cost=at_any_cost
    )
