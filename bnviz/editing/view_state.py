"""The question and the pages' settings are no edits, so undo and redo carry them along."""

from dataclasses import fields, replace
from typing import TypeVar

from bnviz.document.document import Document
from bnviz.document.name_map import NameMap
from bnviz.document.question import Question
from bnviz.document.settings import Exploration, Inquiry, Race

Choices = TypeVar("Choices", Question, Exploration, Race, Inquiry)


def keep_view_state(was: Document, restored: Document) -> Document:
    """Each choice stays, unless the step takes away what it names or brings back what it lost."""

    def merged(now: Choices, then: Choices) -> Choices:
        kept, faded = now.remapped(NameMap(restored.network)), then.remapped(NameMap(was.network))
        back = {
            name: getattr(then, name)
            for name in (each.name for each in fields(now))
            if getattr(kept, name) != getattr(now, name)
            or getattr(faded, name) == getattr(now, name)
        }
        return replace(kept, **back).remapped(NameMap(restored.network))

    now, then = was.settings, restored.settings
    question = merged(was.question, restored.question)
    settings = replace(
        now,
        probability=merged(now.probability, then.probability),
        approximate=merged(now.approximate, then.approximate),
        analyse=merged(now.analyse, then.analyse),
    )
    if (question, settings) == (restored.question, then):
        return restored
    return replace(restored, question=question, settings=settings)
