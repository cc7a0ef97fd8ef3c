"""Probabilities as people type them."""

import math
import re

_DECIMAL = r"(?:\d++[.,]?+\d*+|[.,]\d++)(?:[eE][-+]?\d++)?"
_PROBABILITY = re.compile(rf"\+?({_DECIMAL})(?:\s*+/\s*+({_DECIMAL}))?\s*+(%?)")
# In a row of counts "2,500" is 2500 to some and 2.5 to others. As a probability, "1,000" is 1.
_AMBIGUOUS = re.compile(r"(?!1,000)[1-9]\d{0,2},\d{3}")


def parse(text: str) -> float:
    """The number that a cell's text means: 0 for a blank, and NaN if it cannot be read.

    >>> [parse(text) for text in ("0.25", "25%", "1/4", "0,25", "", "-1")]
    [0.25, 0.25, 0.25, 0.25, 0.0, nan]
    """
    text = text.strip()
    if not text:
        return 0.0
    match = _PROBABILITY.fullmatch(text)
    if not match or _AMBIGUOUS.fullmatch(text):
        return math.nan
    above, below = (float(part.replace(",", ".")) for part in (match[1], match[2] or "1"))
    value = above / below / (100 if match[3] else 1) if below else math.nan
    return value if value < 1e300 else math.nan


def parse_weight(text: str) -> float:
    """Like `parse`, for a number that may be a count. Then "1,000" is ambiguous too."""
    return math.nan if text.strip() == "1,000" else parse(text)


def split(text: str) -> list[str]:
    """The numbers in a line. A comma between two digits is a decimal mark, unless points are used.

    >>> split("0,2 0,8"), split("0.2,0.8"), split("20 %; 1 / 4")
    (['0,2', '0,8'], ['0.2', '0.8'], ['20%', '1/4'])
    """
    text = re.sub(r" (?=[%/])|(?<=/) ", "", " ".join(text.split()))
    commas_part = "." in text or ("%" in text.rstrip("% ") and " " not in text) or "/" in text
    return [part for part in re.split(r"[ ;,]" if commas_part else r"[ ;]|, ", text) if part]


def last_place(text: str) -> float:
    """The place value of the last digit of a number that `parse` can read, or 0 for a fraction.

    >>> [last_place(text) for text in ("0.25", "25.5%", "2e-3", "1/4")]
    [0.01, 0.001, 0.001, 0.0]
    """
    match = _PROBABILITY.fullmatch(text.strip())
    if not match or match[2]:
        return 0.0
    digits, _, exponent = match[1].lower().replace(",", ".").partition("e")
    decimals = len(digits.partition(".")[2]) + 2 * len(match[3])
    return math.pow(10, min(float(exponent or 0) - decimals, 300))
