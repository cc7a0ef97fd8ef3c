"""Documents to and from bytes and paths. A file's name says its format."""

import gzip
import io
import os
import shutil
import warnings
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol
from uuid import uuid4

from bs4 import UnicodeDammit

from bnviz import limits
from bnviz.errors import BnvizWarning, FormatError, counted, in_words, shorten
from bnviz.formats import bif, native
from bnviz.formats.assembly import Opened, located
from bnviz.model.document import Document
from bnviz.model.lesson import Lesson
from bnviz.model.network import Network

FilePath = str | os.PathLike[str]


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
    _warn(notices + unused_drafts(document))
    return document.network


def load_document(path: FilePath) -> Document:
    """The network in a file together with the work in hand: findings, a lesson, and the rest."""
    document, notices = _open(path)
    _warn(notices)
    return document


def save(work: Network | Document, path: FilePath) -> None:
    """Write the format that the path's ending names. A failure leaves an old file as it was."""
    if not isinstance(work, Network | Document):
        raise FormatError(f"Only a Network or a Document can be saved, not {shorten(repr(work))}.")
    document = work if isinstance(work, Document) else Document(work)
    data = to_bytes(document, Path(path).name)
    _warn(left_out(document, format_of(Path(path).name)))
    target = Path(path).resolve()
    draft = target.with_name(f".{uuid4().hex}.tmp")
    try:
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise FormatError(f"Cannot write {path}: {error.strerror}.") from None


def read_bytes(path: FilePath) -> bytes:
    """A file's bytes, unless they are past the limit."""
    try:
        with Path(path).open("rb") as file, located(str, Path(path).name):
            limits.check_file(os.fstat(file.fileno()).st_size)
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise FormatError(f"Cannot read {path}: {error.strerror}.") from None


def from_bytes(data: bytes, file: str, *, mend: bool = False) -> Opened:
    """Read a file's content. With `mend`, rows that are no distributions open as drafts."""
    reader = format_of(file).read
    # Browsers unpack some downloads and keep their names, so the content decides.
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.FILE_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise FormatError(f"{file}: The gzip file is damaged or cut off.") from None
    with located(str, file):
        limits.check_file(len(data))
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup if data else ""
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


def _warn(notices: list[str]) -> None:
    for notice in notices:
        warnings.warn(notice, BnvizWarning, stacklevel=3)
