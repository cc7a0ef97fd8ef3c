"""Orders a new node's states: rating scales, ranges, numbers and other texts."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from bnviz.data.values import folded

Scale = Callable[[str], float | None]

# From least to most. A bar stands between names for one step.
_SCALES = [
    "yes|y|true|ja|oui|sí, maybe|perhaps|unsure|not sure, no|n|false|nein|non",
    "definitely not|definitely no, probably not|probably no, possibly|maybe|might or might not|"
    "not sure|unsure, probably|probably yes, definitely|definitely yes",
    "never, almost never|hardly ever|very rarely, rarely|seldom, occasionally, sometimes, "
    "about half the time, often|frequently|regularly, very often|very frequently, "
    "usually|most of the time|mostly, almost always, always|all the time|all of the time",
    "never, less often|rarely, yearly|annually|once a year, a few times a year|quarterly, "
    "less than once a month, monthly|once a month, a few times a month|several times a month|"
    "fortnightly, weekly|once a week, a few times a week|several times a week, "
    "daily|every day|once a day, several times a day, hourly",
    "stimme überhaupt nicht zu|stimme gar nicht zu|trifft gar nicht zu|trifft überhaupt nicht zu, "
    "stimme nicht zu|trifft nicht zu, stimme eher nicht zu|trifft eher nicht zu, "
    "neutral|teils/teils|teils teils|weder noch, stimme eher zu|trifft eher zu, "
    "stimme zu|trifft zu, stimme voll zu|stimme voll und ganz zu|trifft voll zu",
    "pas du tout d'accord, pas d'accord, plutôt pas d'accord, neutre|ni d'accord ni pas d'accord, "
    "plutôt d'accord, d'accord, tout à fait d'accord",
    "totalmente en desacuerdo, muy en desacuerdo, en desacuerdo, "
    "neutral|ni de acuerdo ni en desacuerdo, de acuerdo, muy de acuerdo, totalmente de acuerdo",
    "nie|jamais|nunca, selten|rarement|casi nunca|raramente, manchmal|parfois|a veces, "
    "oft|häufig|souvent|a menudo, immer|toujours|siempre",
    "niedrig|gering|faible|bas|bajo|baja, mittel|moyen|medio|media, hoch|élevé|haut|alto|alta",
    "none|not at all|none at all, very little, a little|little|a little bit|slightly|few|a few, "
    "somewhat|some, moderately|a moderate amount, quite|quite a bit|many, very|much|a lot, "
    "very much|a great deal|most, extremely|completely|all",
    "none|absent, trace|minimal|negligible, very low, low|minor, slight, mild, normal, "
    "medium|moderate|mid|middle|med|intermediate|average, high|major|serious, severe, "
    "very high|very severe, extreme|critical, fatal",
    "terrible|awful, very poor|very bad, poor|bad, below average, fair, "
    "average|ok|okay|neutral|acceptable|satisfactory, above average, good, very good, great, "
    "excellent, outstanding",
    "xxs, xs|extra small|very small|tiny, s|small, m|medium|med, l|large|big, "
    "xl|extra large|very large|huge, xxl",
    "infant|baby, toddler, child|kid, teen|teenager|adolescent|youth, young|young adult, adult, "
    "mid|middle|middle aged, senior|old, elderly|very old",
    "none|no schooling, primary|elementary|primary school, middle school, some high school, "
    "secondary|high school|secondary school, some college|vocational, associate|associate's, "
    "college|university|tertiary|undergraduate|bachelor|bachelors|bachelor's, "
    "master|masters|master's|graduate|postgraduate, phd|doctorate",
    "novice, beginner|basic, intermediate, advanced, expert",
    "underweight, normal|healthy|normal weight, overweight, obese",
    "freezing, cold, cool, mild, warm, hot",
    "first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth",
    "zero|none, one, two, three, four, five, six, seven, eight, nine, ten",
    "i, ii, iii, iv, v, vi, vii, viii, ix, x",
    "morning, noon|midday, afternoon, evening, night",
    "spring, summer, autumn|fall, winter",
    "monday|mon|mo, tuesday|tue|tues|tu, wednesday|wed|weds|we, thursday|thu|thur|thurs|th, "
    "friday|fri|fr, saturday|sat|sa, sunday|sun|su",
    "montag|mo, dienstag|di, mittwoch|mi, donnerstag|do, freitag|fr, samstag|sa, sonntag|so",
    "lundi|lunes, mardi|martes, mercredi|miércoles, jeudi|jueves, vendredi|viernes, "
    "samedi|sábado, dimanche|domingo",
    "january|jan|januar|janvier|enero, february|feb|februar|février|febrero, "
    "march|mar|märz|mars|marzo, april|apr|avril|abril, may|mai|mayo, june|jun|juni|juin|junio, "
    "july|jul|juli|juillet|julio, august|aug|août|agosto, "
    "september|sep|sept|septembre|septiembre, october|oct|oktober|octobre|octubre, "
    "november|nov|novembre|noviembre, december|dec|dezember|décembre|diciembre",
]
_STEPS = [
    {name: float(at) for at, step in enumerate(scale.split(", ")) for name in step.split("|")}
    for scale in _SCALES
]

# A rating is a degree and a quality, as in "somewhat unlikely".
_DEGREES = {
    **{"not at all": -3, "not very": -1.5, "not so": -1.5, "not too": -1.5, "not": -2},
    **{"slightly": 1, "a little": 1, "a bit": 1, "mildly": 1, "somewhat": 2, "tend to": 2},
    **{"partly": 2, "fairly": 2.5, "moderately": 2.5, "rather": 2.5, "mostly": 2.7, "": 3},
    **{"quite": 3.5, "very": 4, "much": 4, "highly": 4, "strongly": 4, "very strongly": 5},
    **{"extremely": 5, "completely": 5, "totally": 5, "fully": 5, "definitely": 5},
}
_DEGREE = "|".join(sorted(filter(None, _DEGREES), key=len, reverse=True))
_RATING = re.compile(rf"(?:({_DEGREE}) )?(\w+)(?: ({_DEGREE}))?")
_NEUTRAL = re.compile(r"neutral|neither\b.*|undecided|indifferent|(about )?the same|same|no change")
_OPPOSITES = {
    **{"bad": "good", "poor": "good", "worse": "better", "less": "more", "lower": "higher"},
    **{"difficult": "easy", "hard": "easy", "oppose": "support", "negative": "positive"},
    **{"low": "high", "weak": "strong", "sad": "happy", "short": "long", "slow": "fast"},
}

_BELOW = r"<=?|≤|under|below|less than|fewer than|up to|younger than"
_ABOVE = r">=?|≥|over|above|more than|older than|at least"
_GROUPED = r"-?[1-9]\d{0,2}(?:[,. ]\d{3})+"
_PLAIN = r"-inf|-?\d+(?:[.,]\d+)?"
_RANGE = re.compile(
    rf"(?:(?P<below>{_BELOW})|(?P<above>{_ABOVE})|between)? ?[(\[]?[$€£¥]? ?"
    rf"(?P<number>{_GROUPED}(?!\d)|{_PLAIN})(?P<k> ?k\b)?(?P<rest>.*)"
)
_OR_LESS = re.compile(r"\b(or|and) (less|under|fewer|younger|below)")


def in_order(labels: Mapping[str, float]) -> list[str]:
    """The labels, each given with its number or NaN, as a reader expects them.

    That is a known scale in its order, numbers and ranges by size, and other texts alphabetically.
    An answer off the scale comes last.

    >>> in_order(dict.fromkeys(["Agree", "Don't know", "Disagree", "Strongly agree"], math.nan))
    ['Disagree', 'Agree', 'Strongly agree', "Don't know"]
    """
    words = {label: " ".join(re.split(r"[\s_\-]+", folded(label))) for label in labels}
    place = _best_scale(list(words.values()))

    def rank(label: str) -> tuple[tuple[float, int], list[str], str]:
        if place and (step := place(words[label])) is not None:
            size = step, 0
        elif place:
            size = math.inf, 0
        else:
            size = _start(folded(label)) if math.isnan(labels[label]) else (labels[label], 0)
        parts = re.split(r"(\d+)", folded(label))
        return size, [part.zfill(20) if part.isdigit() else part for part in parts], label

    return sorted(labels, key=rank)


def _best_scale(words: Sequence[str]) -> Scale | None:
    """The scale that has the most of these words, if it has nearly all."""
    if len(words) > 30 or all(map(str.isdigit, words)):
        return None
    found = [(sum(place(word) is not None for word in words), place) for place in _scales(words)]
    count, place = max(found, key=lambda pair: pair[0])
    off = len(words) - count
    return place if count > 1 and off <= min(3, count - 1) else None


def _scales(words: Sequence[str]) -> Iterator[Scale]:
    yield from (steps.get for steps in _STEPS)
    qualities = {found[2] for word in words if (found := _RATING.fullmatch(word))}
    stems = {re.sub("^(un|dis)", "", quality) for quality in qualities} - qualities
    for quality in [*sorted(stems), *sorted(qualities)]:
        yield partial(_rating, quality)


def _rating(quality: str, word: str) -> float | None:
    if _NEUTRAL.fullmatch(word):
        return 0.0
    if not (found := _RATING.fullmatch(word)):
        return None
    degree, own = float(_DEGREES[found[1] or found[3] or ""]), found[2]
    if own == quality:
        return degree
    opposite = _OPPOSITES.get(own) == quality or own in (p + quality for p in ("un", "dis", "in"))
    return -degree if opposite else None


def _start(text: str) -> tuple[float, int]:
    """Where a range such as "18-24" or "under 18" lies. Any other text lies after all numbers."""
    if not (found := _RANGE.fullmatch(text)):
        return (-math.inf if text in ("none", "never") else math.inf), 0
    digits = found["number"]
    if text[0] in "([":
        digits = digits.partition(",")[0]
    elif re.fullmatch(_GROUPED, digits):
        digits = re.sub(r"[,. ]", "", digits)
    thousands = found["k"] or re.fullmatch(r" ?(-|–|to) ?[$€£¥]?[\d.,]+ ?k", found["rest"])
    number = float(digits.replace(",", ".")) if re.fullmatch(_PLAIN, digits) else math.inf
    side = -1 if found["below"] or _OR_LESS.search(text) else 1 if found["above"] else 0
    return number * (1000 if thousands else 1), side
