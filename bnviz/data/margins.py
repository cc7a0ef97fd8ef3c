"""The margins of a table of counts: the rows that only add up other rows."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bnviz.data.cases import ranks
from bnviz.data.dataset import Cells, Integers
from bnviz.data.values import MISSING
from bnviz.model.rows import Flags, Floats

_SUM = (
    r"(grand |sub[- ]?)?total[est]?|totaal|sums?|suma|somme|\S*summe|(ins)?gesamt(ergebnis)?|Σ|∑"
    r"|i alt|razem|ogółem|celkem|összesen|yhteensä|toplam|итого|всего|合计|总计|合計|합계"
)
# These are names of states as well, so only the numbers can show that they label a margin.
_SUM_OR_STATE = (
    r".+ (sub[- ]?)?total[es]?|totals? .+|gesamt\S*|all|all .+|alle|overall|both|both .+|combined"
    r"|margin(al)?s?|ensemble|todos|tous"
)
_LABEL = r"(?i)^[(\[_*]*({})[)\]_*:]*$"
_TOTAL, _MARGIN = _LABEL.format(_SUM), _LABEL.format(f"{_SUM}|{_SUM_OR_STATE}")
_SUBTOTAL = r"(?i)^(.+?) (sub[- ]?)?total$"
_MOST_PATTERNS = 1024  # of columns that are summed over
_MOST = 0.6  # of the labelled rows must add up: one in two may do so by chance
_ROUNDING = 0.005  # by which a sum of numbers with fractions may be off


def is_total(text: str) -> bool:
    """Whether a label is a word for a sum, and nothing else.

    >>> [is_total(text) for text in ("Grand Total", "Summe:", "All", "Total loss")]
    [True, True, False, False]
    """
    return bool(re.match(_TOTAL, text.strip()[:200]))


def labelled_rows(labels: Sequence[Cells]) -> Flags:
    """The rows that have the label of a margin, whatever their numbers are."""
    return np.asarray(np.any([_named_total(column) for column in labels], axis=0))


def margin_rows(labels: Sequence[Cells], counts: Floats) -> Flags:
    """The rows that are labelled as margins, and hold the sums of the rows that they cover.

    So `Total` stays a state in a column of damage. A margin may be labelled by blanks alone, as
    SQL's ROLLUP does it.
    """
    totals = [_named_total(column) for column in labels]
    blanks = [each.by_row(pc.is_in(each.texts, pa.array(list(MISSING)))) for each in labels]
    marks, least = (totals, _MOST) if np.any(totals) else (blanks, 1.0)
    summed = [at for at, rows in enumerate(marks) if rows.any() and _has_parts(labels[at], rows)]
    while summed:
        margins: Flags = np.any([marks[at] for at in summed], axis=0)
        over = [marks[at] if at in summed else np.zeros_like(margins) for at in range(len(labels))]
        # A blank beside "Total" is a missing value to R, and means "any" to a spreadsheet.
        wider = [
            (rows & ~_is_subtotal(column)) | (blank & margins)
            for column, rows, blank in zip(labels, over, blanks, strict=True)
        ]
        right = _add_up(labels, counts, margins, over) | _add_up(labels, counts, margins, wider)
        worst = min(summed, key=lambda at: right[marks[at]].mean())
        if right[marks[worst]].mean() >= least:
            return margins
        summed.remove(worst)
    return np.zeros(len(counts), dtype=np.bool_)


def _named_total(column: Cells) -> Flags:
    return column.by_row(pc.match_substring_regex(column.texts, _MARGIN))


def _is_subtotal(column: Cells) -> Flags:
    """The rows labelled as a pivot table labels the sum for one value: "yes Total"."""
    stems = pc.replace_substring_regex(column.texts, _SUBTOTAL, r"\1")
    return column.by_row(pc.and_(pc.not_equal(stems, column.texts), pc.is_in(stems, column.texts)))


def _has_parts(column: Cells, totals: Flags) -> bool:
    """A label with only one other beside it is no sum, even where their counts are equal."""
    return len(np.unique(column.codes[~totals])) > 1


def _add_up(
    labels: Sequence[Cells], counts: Floats, margins: Flags, over: Sequence[Flags]
) -> Flags:
    """The margins that equal the sum of their parts. `over` flags the labels that mean "any"."""
    right = np.zeros(len(counts), dtype=np.bool_)
    parts = np.where(margins, 0.0, np.nan_to_num(counts))
    rounding = _ROUNDING if (parts % 1).any() else 0
    keys = [_groups(column) for column in labels]
    first, patterns = ranks(((rows.view(np.int8), 2) for rows in over), len(counts))
    for row in first[margins[first]][:_MOST_PATTERNS]:
        kept = [key for key, rows in zip(keys, over, strict=True) if not rows[row]]
        groups = ranks(((key, int(key.max()) + 1) for key in kept), len(counts))[1]
        alike = patterns == patterns[row]
        sums = np.bincount(groups, parts)[groups[alike]]
        right[alike] = np.isclose(sums, counts[alike], rtol=rounding)
    return right


def _groups(column: Cells) -> Integers:
    """A number for each row's label, which "yes Total" shares with "yes"."""
    stems = pc.replace_substring_regex(column.texts, _SUBTOTAL, r"\1")
    return column.by_row(pc.rank(stems, tiebreaker="dense").cast(pa.int64()))
