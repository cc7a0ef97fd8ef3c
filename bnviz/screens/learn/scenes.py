"""The scenes of the Learn page's own views."""

from typing_extensions import TypedDict

from bnviz.drawing.player.pictures import Picture


class WantedItems(TypedDict):
    """Stored items that the browser should return, through the hidden uploader with this `key`."""

    key: str
    digests: list[str]


class LearnScene(TypedDict):
    run: str  # new at each run, since Streamlit does not deliver a scene that repeats the last
    wanted: WantedItems | None


class ReplayMove(TypedDict):
    words: str
    score: float | None


class ReplayScene(TypedDict):
    """A structure search, move by move. `unit` names its score."""

    id: str
    unit: str
    picture: Picture
    moves: list[ReplayMove]
