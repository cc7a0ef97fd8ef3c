"""The grammar that Hugin and Netica share: `head { key = value; head { … } }`."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import count, islice

from bnviz import limits
from bnviz.errors import FormatError
from bnviz.formats.foreign import numerals
from bnviz.formats.scanner import Scanner
from bnviz.model.rows import Floats
from bnviz.tasks import Progress, report
from bnviz.wording import shorten

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_ESCAPE = re.compile(r"\\(\n[ \t]*+|.)", re.DOTALL)
_UTF_16 = r"\FF\FE"  # how Netica starts a string that is not ASCII
_ESCAPED_BYTE = re.compile(rf"\\([0-9A-F]{{2}})|{_ESCAPE.pattern}", re.DOTALL)
_EMPTY = re.compile(r"[(,]\s*+(?=,)|,\s*+(?=\))")
_STRING_OR_EMPTY = re.compile(rf"({_STRING})|{_EMPTY.pattern}", re.DOTALL)
_MARKS = str.maketrans("(),", "   ")


class Grammar:
    """The patterns for one dialect. `comment` matches a comment, which starts with `letter`."""

    def __init__(self, letter: str, comment: str) -> None:
        lone = rf"{letter}(?!\*)"
        whole = rf"{_STRING}|{comment}|{lone}"
        # In a head, brackets may hold `=` and `;`, as the bindings of a Hugin instance do.
        self.head = re.compile(
            rf'(?:[^{{}};=("{letter}]++|\([^(){{}}"{letter}]*+\)|\(|{whole})*+', re.DOTALL
        )
        self.value = re.compile(rf'(?:[^{{}};"{letter}]++|{whole})*+', re.DOTALL)
        self.comment = re.compile(rf"({_STRING})|{comment}", re.DOTALL)
        self.item = re.compile(rf'{_STRING}|[^\s(),"]++', re.DOTALL)

    def bare(self, text: str) -> str:
        return self.comment.sub(lambda found: found[1] or " ", text)


@dataclass(slots=True)
class BraceValue:
    """The text after a key, which is taken apart only if someone asks."""

    scanner: Scanner
    grammar: Grammar
    start: int
    end: int

    def place(self) -> str:
        return self.scanner.place(self.start)

    @property
    def text(self) -> str:
        return self.grammar.bare(self.scanner.text[self.start : self.end])

    @property
    def empty(self) -> bool:
        return not self.text.strip("() \t\n")

    def items(self, most: int = limits.CELLS) -> list[str]:
        """Its words and strings, ignoring brackets. It stops after `most` + 1 of them.

        A place left empty between commas is an empty string, so that the others keep their places.
        """
        text = self.text
        if _EMPTY.search(text):
            text = _STRING_OR_EMPTY.sub(lambda found: found[1] or f'{found[0]}""', text)
        if '"' not in text:
            found = numerals.words(text.translate(_MARKS), self.place)[: most + 1]
        else:
            found = [match[0] for match in islice(self.grammar.item.finditer(text), most + 1)]
        if "=" in text and any("=" in item for item in found if item[0] != '"'):
            raise FormatError(f"{self.place()}: A semicolon is missing after this value.")
        return [_string(item[1:-1]) if item[0] == '"' else item for item in found]

    def numbers(self, most: int = limits.CELLS) -> Floats:
        return numerals.numbers(self.items(most), self.place)


def _string(text: str) -> str:
    if not text.startswith(_UTF_16):
        return _ESCAPE.sub(lambda escape: _unescaped(escape[1]), text)
    octets = _ESCAPED_BYTE.sub(lambda e: chr(int(e[1], 16)) if e[1] else _unescaped(e[2]), text)
    return octets.encode("latin-1", "replace").decode("utf-16", "replace")


def _unescaped(after: str) -> str:
    known = {"\n": "", "n": "\n", "t": "\t", "r": "", '"': '"', "\\": "\\"}
    return known.get(after[0], f"\\{after}")


def in_ascii(text: str) -> str:
    r"""A string as Netica writes it: as UTF-16 with escaped bytes, unless it is ASCII.

    >>> print(in_ascii("Ñu"))
    \FF\FE\D1\00u\00
    """
    if text.isascii():
        return text
    octets = text.encode("utf-16-le").decode("latin-1")
    return _UTF_16 + re.sub(r"[^A-Za-z0-9 ]", lambda byte: f"\\{ord(byte[0]):02X}", octets)


@dataclass(slots=True)
class BraceBlock:
    """One `head { … }`. In `head`, each of `(`, `|` and `)` counts as a word."""

    head: list[str]
    scanner: Scanner
    start: int
    values: dict[str, BraceValue] = field(default_factory=dict)
    children: list["BraceBlock"] = field(default_factory=list)

    def place(self) -> str:
        return self.scanner.place(self.start)

    @property
    def kind(self) -> str:
        return self.head[0].lower() if self.head else ""

    def other_keys(self, known: Collection[str]) -> Iterator[str]:
        """The keys that are not `known`. A known key that is given twice is an error."""
        for key in (each for each in self.values if each not in known):
            if key.removesuffix(" again") in known:
                raise FormatError(f"{self.values[key].place()}: This block has {key}.")
            yield key

    def items(self, key: str) -> list[str]:
        return self.values[key].items(limits.STATES + 1) if key in self.values else []

    def text(self, key: str) -> str:
        return "".join(self.items(key)).strip()

    def numbers(self, key: str) -> list[float]:
        return self.values[key].numbers(limits.STATES + 1).tolist() if key in self.values else []


def parse(text: str, file: str, grammar: Grammar) -> BraceBlock:
    """The whole file as one block. Keys are in lower case."""
    scanner, counter = Scanner(text, file), count(1)
    stack, at = [BraceBlock([], scanner, 0)], 0
    while True:
        words, start, at = _head(text, at, grammar)
        mark = text[at : at + 1]
        limits.check_markup(lambda: scanner.place(start), len(stack), next(counter))  # noqa: B023
        if mark == "{":
            stack.append(BraceBlock(words, scanner, start))
            stack[-2].children.append(stack[-1])
        elif mark == "=" and len(words) == 1:
            value = BraceValue(
                scanner, grammar, at + 1, at := _end_of_value(scanner, at + 1, grammar)
            )
            if stack[-1].values.setdefault(words[0].lower(), value) is not value:
                stack[-1].values[f"{words[0].lower()} again"] = value
        elif words or mark not in ("", ";", "}") or (mark == "}" and not stack[1:]):
            raise _unexpected(scanner, start if words else at, at, " ".join(words) or mark)
        elif mark == "}":
            stack.pop()
            report(Progress(f"Reading {file}", at, len(text)))
        elif not mark:
            if stack[1:]:
                raise scanner.error(
                    "This block is never closed. Is the file cut off?", stack[-1].start
                )
            return stack[0]
        at += 1


def _head(text: str, at: int, grammar: Grammar) -> tuple[list[str], int, int]:
    """The words up to the next mark, where the last line of them starts, and where they end."""
    found = grammar.head.match(text, at)
    assert found
    bare = re.sub(r"[(|)]", r" \g<0> ", grammar.bare(found[0]).replace(",", " "))
    words = bare.split(None, 2 * limits.AXES)
    return words, at + max(found[0].rfind(words[0]), 0) if words else found.end(), found.end()


def _end_of_value(scanner: Scanner, start: int, grammar: Grammar) -> int:
    """The semicolon that ends it. A value such as a font has braces of its own."""
    text, at, depth = scanner.text, start, 0
    while found := grammar.value.match(text, at):
        mark = text[(at := found.end()) : at + 1]
        if mark == ";" and not depth:
            return at
        depth += (mark == "{") - (mark == "}")
        if depth < 0:
            raise scanner.error("A semicolon is missing after this value.", start)
        if mark not in ("{", "}", ";"):
            break
        at += 1
    raise _unexpected(scanner, start, at, "")


def _unexpected(scanner: Scanner, start: int, end: int, words: str) -> FormatError:
    mark = scanner.text[end : end + 1]
    if mark in ('"', "/"):
        return scanner.error(f"A {'comment' if mark == '/' else 'quote'} is never closed.", end)
    if not mark and not words:
        return scanner.error("This value never ends. Is the file cut off?", start)
    return scanner.error(f"Expected a block or a key, but found {shorten(words, 40)!r}.", start)


def assignments(**texts: str) -> list[str]:
    """`key = "text";` for each text that is not empty. They hold no quote or backslash."""
    return [f'{key} = "' + text.replace("\n", "\\n") + '";' for key, text in texts.items() if text]
