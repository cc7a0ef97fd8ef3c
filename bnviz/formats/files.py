"""Documents to and from bytes and paths. A file's name says its format."""

import gzip
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol

from bnviz import content, limits
from bnviz.content import FilePath
from bnviz.errors import FormatError, counted, in_words, shorten, warn
from bnviz.formats import bif, native
from bnviz.formats.assembly import Opened, located
from bnviz.model.document import Document
from bnviz.model.lesson import Lesson
from bnviz.model.network import Network


class Reader(Protocol):
    def __call__(self, text: str, file: str, *, mend: bool) -> Opened: ...


class Format(NamedTuple):
    name: str
    extension: str
    read: Reader
    write: Callable[[Document], str]
    holds_work: bool


NATIVE = Format("bnviz", ".bnviz.json", native.read, native.write, holds_work=True)
FORMATS = (NATIVE, Format("BIF", ".bif", bif.read, bif.write, holds_work=False))


def load(path: FilePath) -> Network:
    """The network in a `.bnviz.json` or `.bif` file, which may be gzipped."""
    document, notices = _open(path)
    warn(notices + unused_drafts(document))
    return document.network


def load_document(path: FilePath) -> Document:
    """The network in a file together with the work in hand: findings, a lesson, and the rest."""
    document, notices = _open(path)
    warn(notices)
    return document


def save(work: Network | Document, path: FilePath) -> None:
    """Write the format that the path's ending names. A failure leaves an old file as it was."""
    if not isinstance(work, Network | Document):
        raise FormatError(f"Only a Network or a Document can be saved, not {shorten(repr(work))}.")
    document = work if isinstance(work, Document) else Document(work)
    data = to_bytes(document, Path(path).name)
    warn(left_out(document, format_of(Path(path).name)))
    content.write(path, [data])


def read_bytes(path: FilePath) -> bytes:
    """A file's bytes, unless they are past the limit."""
    with located(str, Path(path).name):
        return content.read(path, limits.check_file, limits.FILE_BYTES, FormatError)


def from_bytes(data: bytes, file: str, *, mend: bool = False) -> Opened:
    """Read a file's content. With `mend`, rows that are no distributions open as drafts."""
    reader = format_of(file).read
    data = content.unpacked(data, file, limits.FILE_BYTES, FormatError)
    with located(str, file):
        limits.check_file(len(data))
    text = content.as_utf8(data).decode()
    if not text or text.isspace():
        raise FormatError(f"{file}, line 1: The file is empty.")
    return reader(text.replace("\r\n", "\n").replace("\r", "\n"), file, mend=mend)


def to_bytes(document: Document, file: str) -> bytes:
    data = format_of(file).write(document).encode()
    with located(str, file):
        limits.check_file(len(data))
    return gzip.compress(data, mtime=0) if file.lower().endswith(".gz") else data


def format_of(file: str) -> Format:
    # Only the last suffix counts, because a browser names a second copy "x.bnviz (1).json".
    name = file.lower().removesuffix(".gz")
    for known in FORMATS:
        if name.endswith(known.extension[known.extension.rindex(".") :]):
            return known
    endings = in_words([known.extension for known in FORMATS], "or")
    raise FormatError(
        f"{file}: bnviz does not know this kind of file. "
        f"The name must end in {endings}, which .gz may follow."
    )


def left_out(document: Document, target: Format) -> list[str]:
    """What the user must be told about saving in this format."""
    counts = {
        "finding": len(document.findings),
        "draft row": _draft_rows(document),
        "lesson": int(document.lesson != Lesson()),
        "homework step": len(document.homework),
    }
    lost = [counted(count, noun) for noun, count in counts.items() if count]
    if target.holds_work or not lost:
        return []
    return [f"{target.name} has no place for {in_words(lost)}. Use {NATIVE.extension} to keep all."]


def unused_drafts(document: Document) -> list[str]:
    if not document.drafts:
        return []
    return [
        f"The file has {counted(_draft_rows(document), 'draft row')} in "
        f"{in_words(list(document.drafts))}. The last valid numbers are used instead."
    ]


def _draft_rows(document: Document) -> int:
    return sum(map(len, document.drafts.values()))


def _open(path: FilePath) -> Opened:
    return from_bytes(read_bytes(path), Path(path).name)
