import pytest

import bnviz
from bnviz.editing import Remove, SetCount
from bnviz.screens.analyse.explanation import ExplanationTab
from bnviz.screens.editor.scene import editor_scene
from bnviz.screens.session.workspace import Workspace


@pytest.mark.parametrize(
    ("prior", "remark"),
    [
        # The best pair is (no, yes) at 0.4, although A=yes has 0.6.
        (0.6, "For A, ★ is not on the longest bar."),
        (0.3, "Each ★ is also on its node's longest bar."),
    ],
)
def test_the_stars_say_where_the_explanation_differs_from_the_marginals(prior, remark):
    a = bnviz.Node("A", ["yes", "no"], table=[prior, 1 - prior])
    b = bnviz.Node("B", ["yes", "no"], ["A"], [[0.5, 0.5], [1, 0]])
    workspace = Workspace()
    workspace.open(bnviz.Document(bnviz.Network([a, b])))
    ExplanationTab.change(workspace, rank=0)
    scene = editor_scene(workspace)
    assert dict(scene["stars"]) == {"A": "no", "B": "yes"}
    assert scene["explanation"].endswith(remark)


def test_a_plate_stays_selected_when_the_selected_copy_is_cut_off():
    workspace = Workspace()
    workspace.open(bnviz.Document(bnviz.example("hmm")))
    workspace.select(["Rain 2", "Umbrella 5"])
    workspace.edit(SetCount("Day", 3))
    assert editor_scene(workspace)["selected"] == ["Rain 2", "Umbrella 3"]
    workspace.edit(Remove(["Umbrella 3"]))
    assert editor_scene(workspace)["selected"] == ["Rain 2"]
