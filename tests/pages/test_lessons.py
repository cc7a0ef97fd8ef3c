"""The shipped lessons. The numbers that a caption quotes must be those on the screen."""

import re

import pytest

import bnviz
from bnviz.formats.examples import lessons
from pages._ui.workspace import Workspace
from tests.engine.views.test_views import overlapping


def on_screen(workspace, stop):
    """Every number that the stop shows, as the screen rounds it."""
    document = workspace.document
    if stop.page == "editor":
        both = (bnviz.marginals(document.network, given) for given in ({}, stop.findings))
        shares = [100 * p for each in both for belief in each.values() for p in belief.values]
        return {f"{share:.1f}%" for share in shares}
    if stop.page == "learn":
        assert workspace.lab.settled == stop.study
        assert not workspace.lab.profile.problem
        return set()
    show = workspace.playback.show(document, workspace.question)
    assert stop.step in [cue["moment"] for cue in show.script["cues"]]
    scripts = [show.script, *filter(None, [show.script.get("rival")])]
    shown = [show.tables(show.pages_from(stop.step)), [each["cost"]["totals"] for each in scripts]]
    return set(re.findall(r"\d+(?:\.\d+)?", str(shown)))


def test_there_are_eight_lessons_on_inference_and_four_on_learning():
    pages = [document.lesson.stops[-1].page for document in lessons().values()]
    assert pages == ["step-through"] * 8 + ["learn"] * 4


@pytest.mark.parametrize("name", lessons())
def test_every_stop_exists_and_its_caption_agrees_with_the_screen(name):
    document, workspace = lessons()[name], Workspace()
    assert all([document.lesson.title, document.lesson.summary, document.network.source])
    assert not overlapping(document.network)
    workspace.open(document)
    for at, stop in enumerate(document.lesson.stops):
        workspace.visit(at)
        quoted = re.findall(
            r"\d+\.\d+%?|\d+(?= multiplications a[gn]|\.? multiplications[.;])", stop.caption
        )
        assert set(quoted) <= on_screen(workspace, stop), stop.caption


def test_the_pedigree_gives_the_risk_that_a_counsellor_works_out():
    document = lessons()["07-pedigree"]
    risk = bnviz.query(document.network, "C", given=document.lesson.stops[-1].findings)["aa"]
    father_carries = 2 * 0.05 / (1 + 0.05)
    assert risk == pytest.approx(2 / 3 * father_carries / 4)
