"""The first moves of a method, one slide each."""

from dataclasses import replace

from bnviz.document.document import Document
from bnviz.document.settings import Race
from bnviz.drawing.json_data import Json
from bnviz.screens.approximate.slow_motion import gibbs, loopy, mean_field, sampling
from bnviz.screens.approximate.slow_motion.walkthrough import Walkthrough
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets.slideshow import Graph, Pane, Slide, deck, picture, tools

_FILMS = {"gibbs": gibbs.chain, "loopy": loopy.messages, "mean-field": mean_field.updates}
_BLOCKED = (
    "Redraw a whole block of nodes at once, by variable elimination, so that zeros in the tables "
    "cannot trap the chain. In a small network the block is every node."
)


def slides(document: Document, now: Race) -> Json:
    onward = tools(ui.button("Full speed", "fast_forward", ui.setting(tab="fast"), primary=True))
    if now.method == "blocked-gibbs":  # a move redraws so much that there are no steps to watch
        graph = Graph(picture(document.network, document.findings))
        idea = Slide("The idea", _BLOCKED, [graph], [Pane("This step", [onward])])
        return deck(("slow", now.method), [idea], split=48)
    shown = list(_FILMS.get(now.method, sampling.samples)(Walkthrough(document, now)))
    last = replace(
        shown[-1], title="And so on", words="The run goes on like this, far faster.", warning=False
    )
    shown.append(replace(last, right=[Pane("This step", [onward], 10), *last.right[1:]]))
    return deck(("slow", now.method, now.seed, document.findings), shown, split=48)
