"""A learned table with the counts behind it, on the Learn page and in the editor."""

from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.screens.learn.counts import count_listing, legend
from pages._host import table_grid, text
from pages._host.learn import widgets

_CELLS = 1_200


def show(
    network: Network,
    name: str,
    reserve: int,
    before: Node | None = None,
    cell: tuple[str, int] | None = None,
) -> None:
    rows = table_grid.page(network[name], _CELLS, range(network[name].unfilled.size))
    text.say(legend(network, name), tone="quiet")
    widgets.table(
        count_listing(network, name, rows, before), reserve, "cell" if cell else None, cell
    )
