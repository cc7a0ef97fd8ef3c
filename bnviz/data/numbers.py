"""Parses numbers with decimal commas, thousands separators and currency signs."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bnviz.errors import DataError
from bnviz.model.rows import Floats
from bnviz.wording import in_full, shorten

SPACES = " \t\r\n\x1a\u00a0\u2009\u202f\u3000\u200b\ufeff"

_SYMBOLS = "^([-+−]?)[$€£¥][ \u00a0]?|[ \u00a0\u202f]?[$€£¥%]$"
_GAPS = " '’\u00a0\u2009\u202f"
_WIDE = list(zip("０１２３４５６７８９．，－", "0123456789.,-", strict=True))
_DIGIT = re.compile(r"\d")
_PLAIN = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
# A mark is a decimal one for sure unless it stands between one to three digits and three more.
_SURE = r"^[-+−]?((\d*M(\d{1,2}|\d{4,})|(0|\d{4,})M\d{3})([eE][-+]?\d+)?|\d{1,3}([O]\d{3})+M\d+)$"
_DOUBTFUL = r"^[-(]?[$€£¥]? ?-?[1-9]\d{0,2}[.,]\d{3} ?[$€£¥%]?\)?$"
_ENOUGH_GROUPS = 20  # numbers with three digits after the mark, which is then no chance


def _without_symbols(texts: pa.Array) -> pa.Array:
    signed = pc.replace_substring_regex(texts, r"^\((.+)\)$", r"-\1")  # as accountants write it
    return pc.replace_substring_regex(signed, _SYMBOLS, r"\1")


def _grouped(mark: str) -> str:
    return rf"^[-+−]?[1-9]\d{{0,2}}([{other_mark(mark)}{_GAPS}]\d{{3}})+([{mark}]\d+)?$"


def any_match(texts: pa.Array, pattern: str) -> bool:
    return bool(pc.any(pc.match_substring_regex(texts, pattern)).as_py())


def _matching(texts: pa.Array, pattern: str) -> pa.Array:
    return texts.filter(pc.match_substring_regex(texts, pattern))


def may_hold(texts: pa.Array) -> bool:
    """Whether any text could be a number. For a few texts, Python is faster than Arrow."""
    return len(texts) > 50 or any(map(_DIGIT.search, texts.to_pylist()))


def decimal_mark(texts: pa.Array) -> str | None:
    """The decimal mark that the texts show beyond doubt, or None if they show none or both."""
    found = []
    for mark, other in (",.", ".,") if may_hold(texts) else ():
        if not len(marked := texts.filter(pc.match_substring(texts, mark))):
            continue
        pattern = _SURE.replace("M", f"[{mark}]").replace("O", other + _GAPS)
        # Most columns tell at once.
        if any(any_match(_without_symbols(part), pattern) for part in (marked[:100], marked)):
            found.append(mark)
    return found[0] if len(found) == 1 else None


def doubtful(texts: pa.Array) -> str | None:
    """An ambiguous value such as 1,234, whose mark may be decimal or for thousands."""
    found = _matching(texts, _DOUBTFUL)
    return str(pc.min(found).as_py()) if len(found) else None


def other_mark(mark: str) -> str:
    return "." if mark == "," else ","


def thousands_mark(texts: pa.Array) -> str | None:
    """The thousands separator, where only the column as a whole shows it.

    Whoever writes 2.560 for a fraction writes 956.000, and not 956.

    >>> [thousands_mark(pa.array(each)) for each in (["956", "2.560"], ["2", "2.560"])]
    ['.', None]
    """
    bare = _without_symbols(texts)
    for mark in ".,":
        if any_match(bare, rf"^-?[1-9]\d{{0,2}}([{mark}]\d{{3}}){{2,}}$"):
            return mark
        marked = _matching(bare, rf"^-?[1-9]\d{{0,2}}[{mark}]\d{{3}}$")
        if len(marked) >= _ENOUGH_GROUPS or any_match(marked, "0$"):
            wholes = _matching(_matching(bare, r"^\d{3,}$"), "[^9]")  # 999 may be a code
            if (parse(wholes, ".") > 2 * np.median(np.abs(parse(marked, mark)))).any():
                return mark
    return None


def counts(texts: pa.Array) -> Floats:
    """Each text's number, or NaN, where a whole number is likelier than a fraction.

    >>> counts(pa.array(["1,000", "25"])).tolist(), counts(pa.array(["1,000", "0,5"])).tolist()
    ([1000.0, 25.0], [1.0, 0.5])
    """
    return parse(texts, decimal_mark(texts) or ("," if "." in (doubtful(texts) or "") else "."))


def parse(texts: pa.Array | Sequence[str], mark: str = ".") -> Floats:
    """Each text's number, or NaN. `mark` is the decimal mark where a text could have either.

    >>> parse(["1.234,5", "2,5", "€3", "1.234", "0.5", "x"], ",").tolist()
    [1234.5, 2.5, 3.0, 1234.0, 0.5, nan]
    """
    texts = texts if isinstance(texts, pa.Array) else pa.array(texts, pa.string())
    values = np.full(len(texts), np.nan)
    if not may_hold(texts):
        return values
    plain = np.asarray(pc.match_substring_regex(texts, _PLAIN if mark == "." else r"^-?\d+$"))
    values[plain] = np.asarray(texts.filter(plain).cast(pa.float64()))
    rest = pc.replace_substring(_without_symbols(texts.filter(~plain)), "−", "-")
    if len(rest):
        for wide, narrow in _WIDE if any_match(rest, "[０-９]") else ():
            rest = pc.replace_substring(rest, wide, narrow)
        bare = pc.replace_substring_regex(rest, f"[{other_mark(mark)}{_GAPS}]", "")
        rest = pc.if_else(pc.match_substring_regex(rest, _grouped(mark)), bare, rest)
        rest = pc.replace_substring(rest, ",", ".")
        readable = pc.if_else(pc.match_substring_regex(rest, _PLAIN), rest, "nan")
        values[~plain] = np.asarray(readable.cast(pa.float64()))
        # A spreadsheet holds 90% as 0.9, so its CSV must give that too.
        shares = np.asarray(pc.ends_with(texts, "%"))
        values[shares] = np.round(values[shares] / 100, 14)
    values[np.isinf(values)] = np.nan
    return values


def label(text: str, value: float) -> str:
    """One spelling for 1, 1.0 and 1,00. A code such as 01, 5% or 5 kg stays as it was typed."""
    is_code = re.search(rf"^0\d|^\d{{16}}|{_SYMBOLS}|[^-+−\d.,eE()．，－{_GAPS}]", text)
    return text if is_code or np.isnan(value) else in_full(value)


def listed(typed: str, mark: str = ".") -> list[float]:
    """Cut points as someone types them, for a column whose decimal mark is `mark`.

    Semicolons, spaces, or commas with a space stand between the numbers. Bare commas do so only
    where there is nothing else, and they cannot be part of one number.

    >>> listed("4,5 5,2"), listed("1.5, 2 3"), listed("1,5; 2,5"), listed("18,65")
    ([4.5, 5.2], [1.5, 2.0, 3.0], [1.5, 2.5], [18.0, 65.0])
    """
    typed = typed.strip(SPACES + "[],;")
    parts = re.split(r"\s*;\s*" if ";" in typed else r"\s*,\s+|\s+,\s*|[ \t\r\n]+", typed)
    if len(parts) == 1:
        parts = _at_commas(typed, mark)
    texts = pa.array([part for part in parts if part], pa.string())
    values: list[float] = parse(texts, decimal_mark(texts) or mark).tolist()
    for part, value in zip(texts.to_pylist(), values, strict=True):
        if np.isnan(value) or re.fullmatch(r"0\d+", part):
            raise DataError(
                f"{shorten(part)!r} is not a number. Write cut points as 18; 65.5; 1000."
            )
    return values


def _at_commas(typed: str, mark: str) -> list[str]:
    """A text with no spaces, as one number or as several with commas between them."""
    parts = typed.split(",")
    if len(parts) == 1:
        return parts
    rising = not (np.diff(parse(parts)) <= 0).any()
    if np.isnan(one := parse([typed], mark)[0]):
        return parts if rising or "." in typed else [typed]
    if mark == "," or any(re.match(r"0\d", part) for part in parts[1:]):
        return [typed]
    if rising and (len(parts[1]) == 2 or len(parts[0]) == len(parts[1]) > 2):
        return parts
    raise DataError(
        f"{shorten(typed)!r} may be one cut point or {len(parts)}. "
        f"Write {in_full(one)}, or {'; '.join(parts)}."
    )


def written(cuts: Sequence[float], mark: str = ".") -> str:
    """Cut points as `listed` reads them back.

    >>> written([4.5, 1000]), written([4.5, 1000], ",")
    ('4.5, 1000', '4,5; 1000')
    """
    texts = [in_full(cut).replace(".", mark) for cut in cuts]
    return ("; " if mark == "," else ", ").join(texts)
