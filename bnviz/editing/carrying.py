"""The question and the pages' settings are no edits, so undo and redo carry them along."""

from dataclasses import fields, replace
from typing import TypeVar

from bnviz.model.document import Document
from bnviz.model.question import Question
from bnviz.model.settings import Exploration, Inquiry, Race
from bnviz.model.spelling import Spelling

Choices = TypeVar("Choices", Question, Exploration, Race, Inquiry)


def carried(was: Document, restored: Document) -> Document:
    """Each choice stays, unless the step takes away what it names or brings back what it lost."""

    def merged(now: Choices, then: Choices) -> Choices:
        kept, faded = now.respelt(Spelling(restored.network)), then.respelt(Spelling(was.network))
        back = {
            name: getattr(then, name)
            for name in (each.name for each in fields(now))
            if getattr(kept, name) != getattr(now, name)
            or getattr(faded, name) == getattr(now, name)
        }
        return replace(kept, **back).respelt(Spelling(restored.network))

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
