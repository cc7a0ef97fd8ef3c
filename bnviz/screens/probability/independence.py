"""The Independence tab: one claim to check, a list of what the graph asserts, or a quiz."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bnviz.document.document import Document
from bnviz.document.settings import Exploration
from bnviz.drawing.json_data import Json
from bnviz.errors import InvalidQuery
from bnviz.graph import independences
from bnviz.graph.independences import Claim
from bnviz.model.network import Network
from bnviz.screens.probability.checks import claim_in_symbols
from bnviz.screens.probability.trail_walk import TrailWalk
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Graph, Pane, Slide, deck, picture, table, tools, words
from bnviz.wording import counted, in_words

_MODES = {"check": "Check", "list": "List", "quiz": "Quiz"}
_CLAIMS = 100


def controls(document: Document, now: Exploration) -> list[Json]:
    modes = ui.tabs("Mode", _MODES, now.mode, ui.sets("mode"))
    if now.mode == "quiz":
        score = ui.note(f"{sum(now.answers)} right of {len(now.answers)}")
        return [
            modes,
            score,
            ui.button("Start again", "restart_alt", ui.send("NextQuestion", afresh=True)),
        ]
    if now.mode == "list":
        return [modes]
    return [
        modes,
        ui.node("Is", now.node, ui.send("AskApart", role="node")),
        ui.node("independent of", now.other, ui.send("AskApart", role="other")),
        ui.nodes("given", now.observed, ui.send("AskApart", role="observed"), tone="found"),
    ]


def slides(document: Document, now: Exploration) -> Json:
    network = document.network
    if not now.node or not now.other:
        raise InvalidQuery("Independence takes two nodes. Add another in the Editor.")
    if now.mode == "list":
        return deck("list", [_listed(network)], split=38)
    if now.mode == "quiz":
        return _quiz(network, now)
    claim = Claim(now.node, (now.other,), now.observed)
    made = TrailWalk(network, claim, ui.send("AskApart", role="observed"))
    return deck(("check", claim), made.slides(), start=-1)


def quiz_claim(network: Network, now: Exploration) -> Claim:
    number = len(now.answers) - (now.guess is not None)
    return independences.quiz(network.parents, f"{now.seed} {number}")


def _listed(network: Network) -> Slide:
    def pane(title: str, claims: Iterator[Claim], rows: int) -> Pane:
        found = list(islice(claims, _CLAIMS + 1))
        lines = (
            row(
                at,
                claim_in_symbols(*claim),
                event=ui.setting(
                    mode="check", node=claim.node, other=claim.others[0], observed=claim.given
                ),
            )
            for at, claim in enumerate(found[:_CLAIMS])
        )
        blocks = (
            [table(title, [], lines, 1, wrap=max(6, -(-len(found) // 3)) if rows > 9 else 0)]
            if found
            else [words("None: every pair has an arrow.")]
        )
        return Pane(
            title,
            blocks + [words(f"These are the first {_CLAIMS}.", "note")] * (len(found) > _CLAIMS),
            rows,
        )

    right = [
        pane("Each node, given its parents", independences.local(network.parents), 9),
        pane("Each pair with no arrow", independences.pairwise(network.parents), 11),
    ]
    said = (
        "Given its parents, a node is independent (⊥) of its other non-descendants. All the rest "
        "follow from that. Click one to see why it holds."
    )
    return Slide("What the graph asserts", said, [Graph(picture(network, {}))], right)


def _quiz(network: Network, now: Exploration) -> Json:
    claim = quiz_claim(network, now)
    made = TrailWalk(network, claim)
    key = "quiz", now.seed, len(now.answers)
    if now.guess is None:
        given = f"given {in_words(claim.given)}" if claim.given else "with nothing observed"
        answers = tools(
            ui.button("Independent", "", ui.send("Guess", independent=True), primary=True),
            ui.button("Not independent", "", ui.send("Guess", independent=False), primary=True),
        )
        asked = [
            words(f"Does the graph make {made.x} independent of {made.y}, {given}?", "strong"),
            answers,
        ]
        title = f"Question {len(now.answers) + 1}"
        return deck(
            key, [Slide(title, f"{made.symbols}?", [made.graph], [Pane("Your answer", asked)])]
        )

    *steps, last = made.slides()
    right = now.guess != bool(made.active)
    onward = Pane(
        "Your answer",
        [
            tools(
                ui.button("Next question", "arrow_forward", ui.send("NextQuestion"), primary=True),
                ui.note(f"Play shows {counted(len(made.trails), 'trail')} step by step."),
            )
        ],
        3,
    )
    last = replace(
        last, title=f"{'Right' if right else 'No'}: {last.title.lower()}", warning=not right
    )
    slides = [
        replace(s, right=[onward, replace(s.right[0], rows=8), replace(s.right[1], rows=9)])
        for s in (*steps, last)
    ]
    return deck(key, slides, start=-1)
