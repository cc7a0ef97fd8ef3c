"""The scene of the Lessons page."""

from bnviz.document.document import Document
from bnviz.drawing import cards
from bnviz.drawing.json_data import Json
from bnviz.formats.examples import courses
from bnviz.formats.examples import lessons as shipped_lessons
from bnviz.screens.session.workspace import Workspace
from bnviz.wording import counted


def lessons(workspace: Workspace) -> Json:
    lesson = workspace.document.lesson
    return {
        "id": workspace.stored.id,
        "courses": [
            {
                "title": title,
                "covers": [{"name": name} | _cover(shipped_lessons()[name]) for name in names],
            }
            for title, names in courses().items()
        ],
        "network": workspace.document.network.name or "Untitled",
        "title": lesson.title,
        "summary": lesson.summary,
        "stops": [{"caption": s.caption} for s in lesson.stops],
        "canUndo": workspace.history.can_undo,
    }


def _cover(document: Document) -> Json:
    lesson = document.lesson
    return {
        "title": lesson.title,
        "summary": lesson.summary,
        "size": counted(len(lesson.stops), "stop"),
        "places": [node.position for node in document.network],
        "arrows": [
            list(map(document.network.names.index, a)) for a in cards.arrows(document.network)
        ],
    }
