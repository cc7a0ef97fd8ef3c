"""Named sets of findings, compared in one table and one chart."""

from collections.abc import Mapping

from bnviz.document.document import Document
from bnviz.document.settings import Inquiry
from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import distribution, from_log
from bnviz.errors import ImpossibleEvidence
from bnviz.inference.exact.queries import log_probability, query
from bnviz.model.evidence import Finding, describe
from bnviz.model.intervention import in_effect
from bnviz.model.network import Network
from bnviz.model.rows import Floats
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Pane, Slide, deck, table, tools, words
from bnviz.wording import in_words, shorten

_CHARTED = 12  # states


def controls(document: Document, now: Inquiry) -> list[Json]:
    return [
        ui.nodes("Compare", now.nodes, ui.toggles("nodes")),
        ui.text(
            "Save these findings as",
            "",
            ui.send("SaveScenario", "name"),
            hint="A name, then Enter",
            cleared=True,
        ),
    ]


def slides(document: Document, now: Inquiry) -> Json:
    network = document.network
    cases: list[tuple[str, Mapping[str, Finding]]] = [
        (each.name, each.findings) for each in document.scenarios
    ]
    if all(findings != document.findings for _, findings in cases):
        cases.append(("Now (not saved)", document.findings))
    results = [_beliefs(network, findings, now.nodes) for _, findings in cases]

    said = (
        in_words([describe(*each) for each in findings.items()], most=6) or "none"
        for _, findings in cases
    )
    rows = [
        row("findings", "Findings", *said, mark="wordy"),
        row("evidence", "P(evidence)", *(chance for chance, _ in results)),
    ]
    bars = []
    for name in now.nodes:
        for at, state in enumerate(network[name].states):
            texts = [distribution(found[name])[at] if found else "–" for _, found in results]
            shares = [float(found[name][at]) if found else 0.0 for _, found in results]
            rows.append(row((name, at), describe(name, state), *texts))
            if at == 0 or len(network[name].states) > 2:
                lines = (
                    row(case, shorten(case, 24), text, bar=share)
                    for (case, _), text, share in zip(cases, texts, shares, strict=True)
                )
                bars.append(
                    table(
                        describe(name, state),
                        [f"P({describe(name, state)})", ""],
                        lines,
                        1,
                        chart=True,
                    )
                )

    buttons = [
        control
        for each in document.scenarios
        for control in (
            ui.button(
                f"Use {each.name}",
                "",
                ui.send("UseScenario", name=each.name),
                pressed=each.findings == document.findings,
            ),
            ui.button(
                f"Remove {each.name}",
                "delete",
                ui.send("RemoveScenario", name=each.name),
                bare=True,
            ),
        )
    ]
    hint = words(
        "Set some findings, save them under a name, and do the same for another case.", "note"
    )
    left = [
        Pane(
            "Table",
            [
                table("Scenarios", ["", *(name for name, _ in cases)], rows, 1),
                tools(*buttons) if buttons else hint,
            ],
        )
    ]
    meaning = (
        "A scenario is a set of findings with a name. It is saved with the network, and follows "
        "its edits."
    )
    return deck(
        "scenarios", [Slide("Scenarios", meaning, left, [Pane("Chart", bars[:_CHARTED])])], split=64
    )


def _beliefs(
    network: Network, findings: Mapping[str, Finding], names: tuple[str, ...]
) -> tuple[str, dict[str, Floats]]:
    network, given = in_effect(network, findings)
    try:
        chance = from_log(log_probability(network, given))
    except ImpossibleEvidence:
        return "0: impossible", {}
    return chance, {name: query(network, name, given=given).values for name in names}
