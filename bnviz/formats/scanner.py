"""Words, quoted strings and C-style comments, read one at a time with their place in the file."""

import re
from itertools import islice

from bnviz.errors import FormatError
from bnviz.wording import shorten

COMMENT = r"//[^\n]*+|/\*(?:[^*]++|\*(?!/))*+\*/"
NUMBER = r"[-+]?(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
_QUOTED = r'"[^"\n]*+"'
_WORD = r'(?:[^\s,;(){}\[\]|"/]++|/(?![/*]))++'
_GAP = rf"(?:\s++|{COMMENT})*+"

_TOKEN = re.compile(rf"{_GAP}({_QUOTED}|{_WORD}|.|\Z)", re.DOTALL)
_LIST = re.compile(rf'(?:[^;(){{}}"/]++|{_QUOTED}|{COMMENT}|/(?!\*))*+')
_STATES = re.compile(rf'(?:[^;{{}}"/]++|{_QUOTED}|{COMMENT}|/(?!\*))*+')
_NUMBERS = rf"(?:{_GAP}{NUMBER}{_GAP},?)++{_GAP}[;(]"
_BRACKETED = re.compile(rf'(?:[^;){{}}"/]++|{_QUOTED}|{COMMENT}|/(?!\*)|\)(?!{_NUMBERS}))*+')
_ITEM = re.compile(rf'{COMMENT}|"([^"\n]*+)"|((?:[^\s,"/]++|/(?![/*]))++)')
_IS_NAME = re.compile(rf"{_QUOTED}|{_WORD}")
_FREE_TEXT = re.compile(r'(?:[^;"]++|"[^"]*+")*+')


class Scanner:
    """A cursor in a text whose lines end in a line feed. `start` is where the last token began."""

    def __init__(self, text: str, file: str) -> None:
        self.text = text
        self.file = file
        self.start = 0
        self._end = 0

    def place(self, offset: int | None = None) -> str:
        line = self.text.count("\n", 0, self.start if offset is None else offset) + 1
        return f"{self.file}, line {line}"

    def error(self, message: str, offset: int | None = None) -> FormatError:
        return FormatError(f"{self.place(offset)}: {message}")

    def unexpected(self, wanted: str) -> FormatError:
        """The error for a last token that is not the one wanted."""
        found = self.text[self.start : self._end]
        if not found:
            ending = len(self.text.rstrip())
            return self.error(f"The file ends where {wanted} should come. Is it cut off?", ending)
        if self.text.startswith(("/*", '"'), self.start) and len(found) == 1:
            return self.error(f"A {'comment' if found == '/' else 'quote'} is never closed.")
        return self.error(f"Expected {wanted}, but found {shorten(found, 40)!r}.")

    def token(self) -> str:
        """The next word, quoted string or mark, or "" at the end."""
        match = _TOKEN.match(self.text, self._end)
        assert match is not None
        self.start, self._end = match.span(1)
        return match[1]

    def accept(self, mark: str) -> bool:
        """Pass the next token only if it is this one."""
        before = self.start, self._end
        if self.token().lower() == mark:
            return True
        self.start, self._end = before
        return False

    def expect(self, mark: str) -> None:
        if self.token().lower() != mark:
            raise self.unexpected(repr(mark))

    def name(self, what: str) -> str:
        if not _IS_NAME.fullmatch(token := self.token()):
            raise self.unexpected(what)
        return token.strip('"')

    def listing(self, closer: str) -> str:
        """The text of a list up to its closing mark, which is passed."""
        return self._run(_LIST, closer)

    def states(self) -> str:
        """A list up to its closing brace. Its items may hold round brackets."""
        return self._run(_STATES, "}")

    def row_labels(self, bracketed: bool) -> str:
        """A list up to its closing bracket: if `bracketed`, the one that only numbers follow."""
        return self._run(_BRACKETED if bracketed else _LIST, ")")

    def free_text(self) -> str:
        """Anything up to a semicolon outside quotes."""
        return self._run(_FREE_TEXT, ";")

    def _run(self, pattern: re.Pattern[str], closer: str) -> str:
        match = pattern.match(self.text, self._end)
        assert match is not None
        self._end = match.end()
        if self.text.startswith(closer, self._end):
            self._end += 1
        else:
            self.expect(closer)
        return match[0]


def items(listing: str, most: int) -> list[str]:
    """The words and quoted strings of a list, whether commas or spaces part them.

    It stops after one more than `most`, which is enough to show that there are too many.

    >>> items('low, "very high" /* rare */ [5-12]', most=3)
    ['low', 'very high', '[5-12]']
    """
    if '"' not in listing and "/" not in listing:
        return listing.replace(",", " ").split(None, most + 1)[: most + 1]
    found = (match[match.lastindex] for match in _ITEM.finditer(listing) if match.lastindex)
    return list(islice(found, most + 1))
