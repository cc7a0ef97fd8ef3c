"""An XML parser that keeps line numbers. Entities are refused, never expanded or fetched."""

import re
from dataclasses import dataclass, field
from xml.parsers import expat

from bnviz import limits
from bnviz.errors import FormatError
from bnviz.formats.foreign import numerals
from bnviz.model.rows import Floats
from bnviz.tasks import Progress, report

# The text is decoded already, and JavaBayes writes a declaration that no parser accepts.
_DECLARATION = re.compile(r"\A\s*+<\?xml\b[^>]*+>", re.IGNORECASE)


@dataclass(slots=True)
class Element:
    """An XML element. Its tag and attribute names are in lower case, without a namespace."""

    tag: str
    attributes: dict[str, str]
    file: str
    line: int
    children: list["Element"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    def place(self) -> str:
        return f"{self.file}, line {self.line}"

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    def all(self, *tags: str) -> list["Element"]:
        return [child for child in self.children if child.tag in tags]

    def other_tags(self, *known: str) -> list[str]:
        return [child.tag for child in self.children if child.tag not in known]

    def one(self, *tags: str) -> "Element":
        """The only such child, or an empty stand-in."""
        first, *others = self.all(*tags) or [Element("", {}, self.file, self.line)]
        if others:
            raise FormatError(f"{others[0].place()}: <{self.tag}> has a second <{others[0].tag}>.")
        return first

    def words(self) -> list[str]:
        return numerals.words(self.text, self.place)

    def numbers(self) -> Floats:
        return numerals.numbers(self.words(), self.place)


def parse(text: str, file: str) -> Element:
    parser, stack, count = expat.ParserCreate("utf-8"), [Element("", {}, file, 1)], 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal count
        named = {key.lower(): value for key, value in attributes.items()}
        element = Element(tag.lower().rpartition(":")[2], named, file, parser.CurrentLineNumber)
        stack[-1].children.append(element)
        stack.append(element)
        limits.check_markup(element.place, len(stack), count := count + 1)
        if not count % 16:
            report(Progress(f"Reading {file}", parser.CurrentByteIndex, len(text)))

    def refuse(name: str, *_: object) -> None:
        raise FormatError(
            f"{file}, line {parser.CurrentLineNumber}: The file has the XML entity {name[:40]!r}. "
            "bnviz never expands entities. Write its text out."
        )

    parser.buffer_text = True
    parser.specified_attributes = True  # a DTD could otherwise give every element a huge default
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = lambda piece: stack[-1].pieces.append(piece)
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse
    try:
        parser.Parse(_DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text, 1), True)
    except expat.ExpatError as error:
        cut = " Is it cut off?" if error.lineno > text.rstrip().count("\n") and stack[1:] else ""
        cause = expat.ErrorString(error.code)
        raise FormatError(
            f"{file}, line {error.lineno}: This is not valid XML: {cause}.{cut}"
        ) from None
    return stack[0].children[0]
