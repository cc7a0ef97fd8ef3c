"""The first moves of a method, one slide each."""

from dataclasses import replace

from bnviz.model.document import Document
from bnviz.model.settings import Race
from bnviz.views import controls as ui
from bnviz.views.approximate.slow_motion import gibbs, loopy, mean_field, sampling
from bnviz.views.approximate.slow_motion.film import Film
from bnviz.views.deck import Graph, Pane, Slide, deck, picture, tools
from bnviz.views.scene import Json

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
    shown = list(_FILMS.get(now.method, sampling.samples)(Film(document, now)))
    last = replace(
        shown[-1], title="And so on", words="The run goes on like this, far faster.", warning=False
    )
    shown.append(replace(last, right=[Pane("This step", [onward], 10), *last.right[1:]]))
    return deck(("slow", now.method, now.seed, document.findings), shown, split=48)
