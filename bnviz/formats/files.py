"""Documents to and from bytes and paths. A file's name says its format."""

import gzip
import re
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from bnviz import content, limits
from bnviz.content import FilePath
from bnviz.errors import FormatError, counted, in_words, shorten, warn
from bnviz.formats.assembly import Opened, located
from bnviz.model.document import Document
from bnviz.model.lesson import Lesson
from bnviz.model.network import Network

if TYPE_CHECKING:
    from bnviz.formats.exports import Export


class Codec(Protocol):
    """What the module of a format offers."""

    def read(self, text: str, file: str, *, mend: bool) -> Opened: ...

    def write(self, document: Document) -> str: ...


class Format(NamedTuple):
    """`other_endings` are also read and written as this format."""

    name: str
    extension: str
    module: str
    holds_findings: bool = False
    other_endings: tuple[str, ...] = ()

    @property
    def codec(self) -> Codec:
        """Importing every format would take longer than a small query does."""
        return cast(Codec, import_module(f"bnviz.formats.{self.module}"))


# Only the last suffix counts, because a browser names a second copy "x.bnviz (1).json".
NATIVE = Format("bnviz", ".bnviz.json", "native", True, (".json",))
BIF = Format("BIF", ".bif", "bif")
XDSL = Format("GeNIe", ".xdsl", "foreign.xdsl", holds_findings=True)
XMLBIF = Format("XMLBIF", ".xmlbif", "foreign.xmlbif", other_endings=(".xml", ".bifxml", ".xml03"))
UAI = Format("UAI", ".uai", "foreign.uai")
FORMATS = (
    NATIVE,
    BIF,
    XDSL,
    Format("Hugin", ".net", "foreign.hugin", other_endings=(".hugin", ".oobn")),
    Format("Netica", ".dne", "foreign.netica", True, (".dnet",)),
    XMLBIF,
    UAI,
)
_BINARY = {".neta": "Netica as .dne", ".hkb": "Hugin as .net", ".dsl": "GeNIe as .xdsl"}
# GeNIe declares Latin-1 whatever it writes, so that declaration says nothing.
_XML_ENCODING = re.compile(
    rb"""\s*+<\?xml[^>]{0,100}?encoding\s*=\s*["'](?!utf|iso-8859-1["'])([-\w]+)""", re.IGNORECASE
)
_OUR_MARK = re.compile(r'(?:id|app)="bnviz"|\bbnviz = ')


def load(path: FilePath, *, encoding: str | None = None) -> Network:
    """The network in a file of any known format, which may be gzipped."""
    document, notices = _open(path, encoding)
    warn(notices + unused_drafts(document))
    return document.network


def load_document(path: FilePath, *, encoding: str | None = None) -> Document:
    """The network in a file together with the work in hand: findings, a lesson, and the rest."""
    document, notices = _open(path, encoding)
    warn(notices)
    return document


def save(work: Network | Document, path: FilePath, *, beliefs: bool = True) -> None:
    """Write the format, picture or report that the path's ending names.

    A failure leaves an old file as it was. `beliefs` is for pictures and reports.
    """
    if not isinstance(work, Network | Document):
        raise FormatError(f"Only a Network or a Document can be saved, not {shorten(repr(work))}.")
    document = work if isinstance(work, Document) else Document(work)
    data = to_bytes(document, Path(path).name, beliefs=beliefs)
    if notices := left_out(document, target_of(Path(path).name)):
        warn([" ".join(notices)])
    content.write(path, [data])


def read_bytes(path: FilePath) -> bytes:
    """A file's bytes, unless they are past the limit."""
    with located(str, Path(path).name):
        return content.read(path, limits.check_file, limits.FILE_BYTES, FormatError)


def from_bytes(
    data: bytes, file: str, *, mend: bool = False, encoding: str | None = None
) -> Opened:
    """Read a file's content. With `mend`, rows that are no distributions open as drafts."""
    kind = format_of(file)
    text, decoding = _text(data, file, encoding)
    if not text or text.isspace():
        raise FormatError(f"{file}, line 1: The file is empty.")
    if kind is BIF and text.lstrip().startswith("<"):
        kind = XMLBIF  # Weka gives it this ending too
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    document, notices = kind.codec.read(text, file, mend=mend)
    return Opened(document, decoding + notices)


def drawn_by_bnviz(data: bytes, file: str) -> bool:
    """Whether a file's positions were chosen for bnviz's cards, and not for small ovals."""
    return format_of(file) is NATIVE or bool(_OUR_MARK.search(_text(data, file, "latin-1")[0]))


def _text(data: bytes, file: str, encoding: str | None) -> tuple[str, list[str]]:
    def check(size: int) -> None:
        with located(str, file):
            limits.check_file(size)

    data = content.unpacked(data, file, limits.FILE_BYTES, FormatError, check)
    if not encoding and not data.isascii() and (declared := _XML_ENCODING.match(data)):
        encoding = declared[1].decode()
    utf8, notices = content.to_utf8(data, file, FormatError, encoding)
    return utf8.decode(), notices


def to_bytes(document: Document, file: str, *, beliefs: bool = True) -> bytes:
    target = target_of(file)
    if isinstance(target, Format):
        data = target.codec.write(document).encode()
        with located(str, file):
            limits.check_file(len(data))
    else:
        written = target.write(document, beliefs)
        data = written.encode() if isinstance(written, str) else written
    return gzip.compress(data, mtime=0) if file.lower().endswith(".gz") else data


def format_of(file: str, others: Sequence["Export"] = ()) -> Format:
    """`others` are named too, if the ending is unknown."""
    name = file.lower().removesuffix(".gz")
    for known in FORMATS:
        if name.endswith((known.extension, *known.other_endings)):
            return known
    if advice := _BINARY.get(Path(name).suffix):
        raise FormatError(f"{file}: bnviz cannot read this kind of file. Save it in {advice}.")
    endings = [*(known.extension for known in FORMATS), *(each.extension for each in others)]
    raise FormatError(
        f"{file}: bnviz does not know this kind of file. "
        f"The name must end in {in_words(endings, 'or', most=20)}, which .gz may follow."
    )


def target_of(file: str) -> "Format | Export":
    from bnviz.formats.exports import EXPORTS

    name = file.lower().removesuffix(".gz")
    return next((each for each in EXPORTS if name.endswith(each.extension)), None) or format_of(
        file, EXPORTS
    )


def left_out(document: Document, target: "Format | Export") -> list[str]:
    """What the user must be told about saving in this format."""
    if not isinstance(target, Format):
        return unused_drafts(document)
    counts = {
        "finding": sum(
            not (target.holds_findings and isinstance(f, str)) for f in document.findings.values()
        ),
        "scenario": len(document.scenarios),
        "expectation": len(document.expectations),
        "draft row": _draft_rows(document),
        "lesson": int(document.lesson != Lesson()),
        "homework step": len(document.homework),
        "undecided direction": len(document.network.undecided) if target is UAI else 0,
    }
    notices = []
    if target is not NATIVE and (lost := [counted(n, noun) for noun, n in counts.items() if n]):
        notices.append(
            f"{target.name} has no place for {in_words(lost)}. Use {NATIVE.extension} to keep all."
        )
    if target is not NATIVE and (learned := list(document.network.tallies)):
        notices.append(
            f"The counts behind {in_words(learned)} are left out, since they can disclose the "
            f"data. Use {NATIVE.extension} to keep them."
        )
    if target is not NATIVE and (unfinished := [node.name for node in document.network.unfinished]):
        notices.append(
            f"Some rows of {in_words(unfinished)} are not filled in. Other tools will take the "
            "numbers that stand there for real ones."
        )
    if target is XDSL and (gated := [n.name for n in document.network if n.gate and n.parents]):
        notices.append(
            f"pyAgrum and pgmpy do not read GeNIe's noisy gates, and will open this file without "
            f"{in_words(gated)}. Give them a .bif file."
        )
    if target is UAI:
        notices.append(
            "UAI has no names, notes or positions. Nodes and states are numbered from 0, in "
            "their order."
        )
    if target is XDSL and (lone := [n.name for n in document.network if len(n.states) < 2]):
        notices.append(f"GeNIe opens this only once {in_words(lone)} has a second state.")
    return notices


def before_sharing(document: Document, target: "Format | Export") -> list[str]:
    """What is worth knowing before a file goes to someone else, though nothing is left out."""
    network, notices = document.network, []
    if target is NATIVE and network.tallies:
        notices.append(
            "It holds the counts behind the learned tables, which can disclose the data."
        )
    if target in (XDSL, UAI) and any(node.parents[1:] for node in network):
        notices.append("pyAgrum reads this format's rows in the wrong order. Give it a .bif file.")
    return notices


def unused_drafts(document: Document) -> list[str]:
    if not document.drafts:
        return []
    return [
        f"The document has {counted(_draft_rows(document), 'draft row')} in "
        f"{in_words(list(document.drafts))}. The last valid numbers are used instead."
    ]


def _draft_rows(document: Document) -> int:
    return sum(map(len, document.drafts.values()))


def _open(path: FilePath, encoding: str | None) -> Opened:
    return from_bytes(read_bytes(path), Path(path).name, encoding=encoding)
