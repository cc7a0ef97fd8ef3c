"""Edits to a document's lesson and homework."""

from dataclasses import replace

from bnviz.document.attempt import Attempt
from bnviz.document.lesson import Stop
from bnviz.editing.edit import DocumentBuilder, Edit, given_texts
from bnviz.errors import InvalidEdit


class DescribeLesson(Edit):
    """Set the lesson's title or summary. None leaves one as it is."""

    title: str | None = None
    summary: str | None = None

    def make(self, change: DocumentBuilder) -> None:
        change.lesson = replace(change.lesson, **given_texts(**vars(self)))


class AddStop(Edit):
    """Insert a stop at this index, counted from 0."""

    stop: Stop
    at: int

    def make(self, change: DocumentBuilder) -> None:
        stops = list(change.lesson.stops)
        stops.insert(self.at, self.stop)
        _store(change, stops)


class CaptionStop(Edit):
    at: int
    caption: str

    def make(self, change: DocumentBuilder) -> None:
        stops = _stops(change, self.at)
        stops[self.at] = replace(stops[self.at], caption=self.caption)
        _store(change, stops)


class MoveStop(Edit):
    at: int
    to: int

    def make(self, change: DocumentBuilder) -> None:
        stops = _stops(change, self.at, self.to)
        stops.insert(self.to, stops.pop(self.at))
        _store(change, stops)


class RemoveStop(Edit):
    at: int

    def make(self, change: DocumentBuilder) -> None:
        stops = _stops(change, self.at)
        del stops[self.at]
        _store(change, stops)


class WriteHomework(Edit):
    attempts: tuple[Attempt, ...]

    def make(self, change: DocumentBuilder) -> None:
        change.homework = self.attempts


def _stops(change: DocumentBuilder, *places: int) -> list[Stop]:
    for at in places:
        if not 0 <= at < len(change.lesson.stops):
            raise InvalidEdit(f"The lesson has no stop {at + 1}.")
    return list(change.lesson.stops)


def _store(change: DocumentBuilder, stops: list[Stop]) -> None:
    change.lesson = replace(change.lesson, stops=tuple(stops))
