"""Recognises yes/no answers: in state names, in the codes 0 and 1, and in tick boxes."""

import re
from collections.abc import Sequence

from bnviz.data.dataset import Cells
from bnviz.data.values import MISSING, folded, plain_name
from bnviz.model.logic import ABSENT

YES, NO = "yes", "no"
ANSWERS = frozenset({YES, NO, "y", "n", "true", "false"})

_YES = re.compile(
    r"yes|y|true|t|present|positive|pos|\+|on|high|abnormal|detected|success|passed|pass"
    r"|ja|oui|si|sí|sì|sim|tak|ano|wahr|vrai|да|是"
)
_NO = re.compile(
    "|".join(ABSENT)
    + r"|n|f|neg|-|low|without[ _-].+|[~¬].+|nein|non|não|nie|nee|ne|falsch|faux|нет|否"
)
_TICKS = {"1", "x", "*", "✓", "✔", "✔️", "☑", "☒", "✅", "checked", "ticked", "selected"}
_NEGATIONS = "no", "not", "non", "un", "in"
_FEWEST_ROWS = 8
_OFTEN = 0.3


def is_yes(text: str) -> bool:
    return bool(_YES.fullmatch(folded(text)))


def is_no(text: str) -> bool:
    return bool(_NO.fullmatch(folded(text)))


def no_and_yes(states: Sequence[str]) -> tuple[str, str] | None:
    """Two states in the order (no, yes), or None if their names do not say which is which.

    >>> no_and_yes(["True", "False"]), no_and_yes(["smoker", "nonsmoker"]), no_and_yes(["M", "F"])
    (('False', 'True'), ('nonsmoker', 'smoker'), None)
    """
    if len(states) != 2:
        return None
    for no, yes in (states, states[::-1]):
        denies = is_no(no) and (len(no) > 1 or no == "-" or is_yes(yes))
        negated = plain_name(no) in [prefix + plain_name(yes) for prefix in _NEGATIONS]
        affirms = is_yes(yes) and len(yes) > 1 and not is_yes(no)
        if negated or affirms or (denies and not is_no(yes)):
            return no, yes
    return None


def tick_boxes(columns: Sequence[Cells]) -> dict[str, dict[str, str]]:
    """The columns that have one text or an empty cell, each with its mapping to yes and no.

    A text that is no known tick counts only where several such columns are often empty.
    """
    lone = {cells: texts for cells in columns if (texts := _lone_text(cells))}
    sparse = [cells for cells in lone if cells.holding("").mean() >= _OFTEN]
    return {
        cells.name: {**dict.fromkeys(texts, YES), "": NO}
        for cells, texts in lone.items()
        if _is_tick(texts[0], cells.name) or (len(sparse) > 1 and cells in sparse)
    }


def _lone_text(cells: Cells) -> list[str]:
    """The spellings of a column's only text, if its other cells are empty."""
    if cells.ordered or len(cells.texts) > 10 or len(cells.codes) < _FEWEST_ROWS:
        return []
    if "" not in cells.texts.to_pylist():
        return []
    found = set(cells.texts.filter(cells.tally() > 0).to_pylist())
    texts = sorted(found - {""})
    if "" not in found or len(set(map(folded, texts))) != 1:
        return []
    return [] if texts[0] in MISSING or is_no(texts[0]) else texts


def _is_tick(text: str, column: str) -> bool:
    """Whether the text is a mark, a word for yes, or the option that the column is named for."""
    named = len(text) > 1 and plain_name(text) in plain_name(column)
    ticked = folded(text).removesuffix(".0") in _TICKS
    return named or ticked or folded(text) in (YES, "y", "true", "on", "ja", "oui")
