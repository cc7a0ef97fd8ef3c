"""The first moves of a method, one slide each."""

from dataclasses import replace

from bnviz.model.document import Document
from bnviz.model.settings import Race
from bnviz.views import controls as ui
from bnviz.views.approximate.slow_motion import gibbs, loopy, mean_field, sampling
from bnviz.views.approximate.slow_motion.film import Film
from bnviz.views.deck import Pane, deck, tools
from bnviz.views.scene import Json

_FILMS = {"gibbs": gibbs.chain, "loopy": loopy.messages, "mean-field": mean_field.updates}


def slides(document: Document, now: Race) -> Json:
    shown = list(_FILMS.get(now.method, sampling.samples)(Film(document, now)))
    onward = tools(ui.button("Full speed", "fast_forward", ui.setting(tab="fast"), primary=True))
    last = replace(
        shown[-1], title="And so on", words="The run goes on like this, far faster.", warning=False
    )
    shown.append(replace(last, right=[Pane("This step", [onward], 10), *last.right[1:]]))
    return deck(("slow", now.method, now.seed, document.findings), shown, split=48)
