"""One page of a step's tables: its inputs, their product, and the sums with their arithmetic.

The variables that a step keeps run down the rows, and those that it sums out run across, so each
result is the total of its row. An input shows the cells that the page uses, and `uses` lists
those behind each result.
"""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import distribution, from_log
from bnviz.drawing.player.notation import Notation
from bnviz.errors import TooLarge
from bnviz.inference.planning.plan import Scope, Source, Term
from bnviz.inference.trace import Trace, TraceStep

ROWS = 8
_MOST_INPUTS = 10

Case = dict[str, int]


class _Side(NamedTuple):
    """The rows or the columns of a page: `cases` are those from number `first` on, of `total`."""

    variables: Scope
    cases: list[Case]
    first: int
    total: int
    page: int
    pages: int


def working(
    notation: Notation, number: int, row_page: int = 0, column_page: int = 0, rows_shown: int = ROWS
) -> Json:
    """The tables behind the factor of this number, or the reason why they cannot be computed."""
    factor, trace = notation[number], notation.trace
    shown: Json = {"line": notation.equation(number)}
    if isinstance(factor, Source):
        down = () if factor.is_finding else trace.network[factor.node].parents
        across: Scope = (factor.node,)
        inputs: list[Term] = [factor]
    else:
        down, across, inputs = factor.step.variables, factor.eliminated, factor.inputs
        try:
            trace.table(factor.step)
        except TooLarge as error:
            return shown | {"problem": str(error)}
    rows = _side(trace, down, row_page, rows_shown)
    columns = _side(trace, across, column_page, rows_shown if rows.total <= 4 else rows_shown // 2)
    shown |= {
        "inputs": [
            _input(notation, term, rows, columns, rows_shown) for term in inputs[:_MOST_INPUTS]
        ],
        "moreInputs": max(len(inputs) - _MOST_INPUTS, 0),
        "paging": [_paging(rows), _paging(columns)],
    }
    if isinstance(factor, TraceStep):
        shown["product"] = _product(factor, rows, columns) | {"term": number}
    return shown


def _side(trace: Trace, variables: Scope, page: int, size: int) -> _Side:
    count = trace.plan.cells(variables)
    size += count == size + 1  # no page for a single case
    pages = -(-count // size)
    page = min(page, pages - 1)
    cases = []
    for number in range(page * size, min((page + 1) * size, count)):
        case = {}
        for variable in reversed(variables):
            number, case[variable] = divmod(number, trace.plan.sizes[variable])
        cases.append(case)
    return _Side(variables, cases, page * size, count, page, pages)


def _paging(side: _Side) -> Json:
    words = f"{side.first + 1:,}–{side.first + len(side.cases):,} of {side.total:,}"
    return {"page": side.page, "pages": side.pages, "words": words}


def _log(trace: Trace, term: Term, case: Case) -> float:
    index = 0
    for variable in term.variables:
        index = index * trace.plan.sizes[variable] + case[variable]
    return trace.table(term).log_at(index)


def _heads(trace: Trace, variables: Scope, cases: Sequence[Case]) -> Json:
    states = [[trace.network[v].states[case[v]] for v in variables] for case in cases]
    return {"variables": variables, "states": states}


def _input(notation: Notation, term: Term, rows: _Side, columns: _Side, most: int) -> Json:
    """As people know it, with the last variable across, or more if it would be too tall."""
    trace = notation.trace
    variables = term.variables
    if isinstance(term, Source) and not term.is_finding:
        variables = trace.network[term.node].family
    used = [[tuple((r | c)[v] for v in variables) for c in columns.cases] for r in rows.cases]
    keys = {key for row in used for key in row}
    cut = max(len(variables) - 1, 0)
    while len({key[:cut] for key in keys}) > most + 1:
        cut -= 1
    down, across = sorted({key[:cut] for key in keys}), sorted({key[cut:] for key in keys})

    def case(names: Scope, key: tuple[int, ...]) -> Case:
        return dict(zip(names, key, strict=True))

    def heads(names: Scope, side: list[tuple[int, ...]]) -> Json:
        return _heads(trace, names, [case(names, key) for key in side])

    place = {r + c: at for at, (r, c) in enumerate(product(down, across))}
    return {
        "term": notation.number[term],
        "rows": heads(variables[:cut], down),
        "columns": heads(variables[cut:], across),
        "cells": [
            [from_log(_log(trace, term, case(variables, r + c))) for c in across] for r in down
        ],
        "uses": [sorted({place[key] for key in row}) for row in used],
    }


def _product(step: TraceStep, rows: _Side, columns: _Side) -> Json:
    trace, inputs = step.trace, step.inputs
    logs = [
        [[_log(trace, term, row | column) for term in inputs] for column in columns.cases]
        for row in rows.cases
    ]
    sums = [from_log(_log(trace, step.step, row)) for row in rows.cases]
    arithmetic = [
        _spelled(row, columns, total, step.step.maximises)
        for row, total in zip(logs, sums, strict=True)
    ]
    shown: Json = {
        "rows": _heads(trace, rows.variables, rows.cases),
        "columns": _heads(trace, columns.variables, columns.cases),
        "cells": [[from_log(sum(factors)) for factors in row] for row in logs],
        "sums": sums,
        "arithmetic": arithmetic,
        "maximises": step.step.maximises,
    }
    if step.normalises and (log_total := step.table.log_total()) > -math.inf:
        shares, page = step.table.proportions().ravel(), slice(rows.first, rows.first + len(sums))
        texts, total = distribution(shares, page), from_log(log_total)
        shown |= {"shares": texts, "bars": shares[page].tolist(), "total": total}
        for index, (above, share) in enumerate(zip(sums, texts, strict=True)):
            arithmetic[index] += f", and {above} / {total} = {share}"
    return shown


def _spelled(row: Sequence[Sequence[float]], columns: _Side, total: str, maximises: bool) -> str:
    def multiplied(factors: Sequence[float]) -> str:
        rest = ["…"] if len(factors) > _MOST_INPUTS else []
        return " × ".join([*map(from_log, factors[:_MOST_INPUTS]), *rest]) or "1"

    summands = list(map(multiplied, row))
    if columns.total > len(row):
        summands.append(f"({columns.total - len(row):,} more on other pages)")
    left = f"max({', '.join(summands)})" if maximises else " + ".join(summands)
    return total if left == total else f"{left} = {total}"
