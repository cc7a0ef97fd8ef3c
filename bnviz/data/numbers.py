"""Numbers in a column, with decimal commas, thousands marks, currency signs and all."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bnviz.errors import DataError, shorten
from bnviz.model.rows import Floats

SPACES = " \t\r\n\x1a\u00a0\u2009\u202f\u3000\u200b\ufeff"

_DRESS = "^([-+−]?)[$€£¥][ \u00a0]?|[ \u00a0\u202f]?[$€£¥%]$"
_GAPS = " '’\u00a0\u2009\u202f"
_WIDE = list(zip("０１２３４５６７８９．，－", "0123456789.,-", strict=True))
_DIGIT = re.compile(r"\d")
_PLAIN = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
# A mark is a decimal one for sure unless it stands between one to three digits and three more.
_SURE = r"^[-+−]?((\d*M(\d{1,2}|\d{4,})|(0|\d{4,})M\d{3})([eE][-+]?\d+)?|\d{1,3}([O]\d{3})+M\d+)$"


def _undressed(texts: pa.Array) -> pa.Array:
    signed = pc.replace_substring_regex(texts, r"^\((.+)\)$", r"-\1")  # as accountants write it
    return pc.replace_substring_regex(signed, _DRESS, r"\1")


def _grouped(mark: str) -> str:
    other = "." if mark == "," else ","
    return rf"^[-+−]?[1-9]\d{{0,2}}([{other}{_GAPS}]\d{{3}})+([{mark}]\d+)?$"


def _some(flags: pa.Array) -> bool:
    return bool(pc.any(flags).as_py())


def may_hold(texts: pa.Array) -> bool:
    """Whether any text could be a number. Of a few, Python tells sooner than Arrow."""
    return len(texts) > 50 or any(map(_DIGIT.search, texts.to_pylist()))


def decimal_mark(texts: pa.Array) -> str | None:
    """The mark that some value can only have as a decimal one, unless others have the other."""
    found = []
    for mark, other in (",.", ".,") if may_hold(texts) else ():
        if not len(marked := texts.filter(pc.match_substring(texts, mark))):
            continue
        pattern = _SURE.replace("M", f"[{mark}]").replace("O", other + _GAPS)
        # Most columns tell at once.
        for part in (marked[:100], marked):
            if _some(pc.match_substring_regex(_undressed(part), pattern)):
                found.append(mark)
                break
    return found[0] if len(found) == 1 else None


def doubtful(texts: pa.Array) -> str | None:
    """A value such as 1,234 or 1.234, which is a thousand to some and one to others."""
    pattern = r"^[-(]?[$€£¥]? ?-?[1-9]\d{0,2}[.,]\d{3} ?[$€£¥%]?\)?$"
    found = texts.filter(pc.match_substring_regex(texts, pattern))
    return str(pc.min(found).as_py()) if len(found) else None


def has_small_wholes(texts: pa.Array) -> bool:
    return _some(pc.match_substring_regex(texts, r"^-?[1-9]\d{0,2}$"))


def parse(texts: pa.Array, mark: str) -> Floats:
    """Each text's number, or NaN. `mark` is the decimal mark where a text could have either.

    >>> parse(pa.array(["1.234,5", "2,5", "€3", "1.234", "0.5", "x"]), ",").tolist()
    [1234.5, 2.5, 3.0, 1234.0, 0.5, nan]
    """
    values = np.full(len(texts), np.nan)
    if not may_hold(texts):
        return values
    plain = np.asarray(pc.match_substring_regex(texts, _PLAIN if mark == "." else r"^-?\d+$"))
    values[plain] = np.asarray(texts.filter(plain).cast(pa.float64()))
    rest = pc.replace_substring(_undressed(texts.filter(~plain)), "−", "-")
    if len(rest):
        for wide, narrow in _WIDE if _some(pc.match_substring_regex(rest, "[０-９]")) else ():
            rest = pc.replace_substring(rest, wide, narrow)
        bare = pc.replace_substring_regex(rest, f"[{'.' if mark == ',' else ','}{_GAPS}]", "")
        rest = pc.if_else(pc.match_substring_regex(rest, _grouped(mark)), bare, rest)
        rest = pc.replace_substring(rest, ",", ".")
        readable = pc.if_else(pc.match_substring_regex(rest, _PLAIN), rest, "nan")
        values[~plain] = np.asarray(readable.cast(pa.float64()))
        # A spreadsheet holds 90% as 0.9, so its CSV must give that too.
        shares = np.asarray(pc.ends_with(texts, "%"))
        values[shares] = np.round(values[shares] / 100, 14)
    values[np.isinf(values)] = np.nan
    return values


def spelled(value: float) -> str:
    """
    >>> spelled(3.0), spelled(0.1 + 0.2), spelled(-0.0)
    ('3', '0.3', '0')
    """
    return f"{value + 0.0:.15g}"


def label(text: str, value: float) -> str:
    """One spelling for 1, 1.0 and 1,00. A code such as 01, or 5%, stays as it was typed."""
    is_code = re.match(r"0\d|\d{16}", text) or re.search(_DRESS, text)
    return text if is_code or np.isnan(value) else spelled(value)


def listed(typed: str) -> list[float]:
    """Numbers as someone types a list of them.

    >>> listed("18,65"), listed("1.5, 2 3"), listed("1,5; 2,5")
    ([18.0, 65.0], [1.5, 2.0, 3.0], [1.5, 2.5])
    """
    with_commas = ";" in typed
    parts = [part for part in re.split(r"[;\s]" if with_commas else r"[,\s]", typed) if part]
    values: list[float] = parse(
        pa.array([p.replace(",", ".") for p in parts], pa.string()), "."
    ).tolist()
    for part, value in zip(parts, values, strict=True):
        if np.isnan(value) or re.fullmatch(r"0\d+", part):
            raise DataError(f"{shorten(part)!r} is no number. Write cut points as 18, 65.5, 1000.")
    return values
