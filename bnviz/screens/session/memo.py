"""A cache of one visitor's results, kept from one Streamlit run to the next."""

from collections.abc import Callable
from typing import TypeVar, cast

from bnviz.errors import BnvizError
from bnviz.screens.session.job import Job

Made = TypeVar("Made")


class Memo:
    def __init__(self) -> None:
        self._made: dict[str, tuple[object, object]] = {}

    def keep(self, role: str, key: object, make: Callable[[], Made]) -> Made:
        """The cached result for `role`, recomputed when `key` changes. Errors are cached too."""
        if role not in self._made or self._made[role][0] != key:
            self.forget(role)
            try:
                self._made[role] = key, make()
            except BnvizError as error:
                self._made[role] = key, error
        if isinstance(made := self._made[role][1], BnvizError):
            raise made.with_traceback(None)
        return cast(Made, made)

    def job(self, role: str, key: object, make: Callable[[], Made], if_stopped: str) -> Job[Made]:
        """As `keep`, for a result that may take long: the cached job that computes it."""
        return self.keep(role, key, lambda: Job.calling(make, if_stopped))

    def forget(self, role: str) -> None:
        self._made.pop(role, None)

    def forget_all(self) -> None:
        self._made = {}
