"""Getting at a file's content, and replacing it, for every kind of file."""

import codecs
import gzip
import io
import os
import shutil
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from bnviz.errors import BnvizError, FormatError

FilePath = str | os.PathLike[str]
Failure = type[BnvizError]


def read(path: FilePath, check: Callable[[int], None], most: int, error: Failure) -> bytes:
    """A file's bytes, if `check` passes their number. A pipe has none, and is cut after `most`."""
    try:
        with Path(path).open("rb") as file:
            check(size := os.fstat(file.fileno()).st_size)
            return file.read() if size else file.read(most + 1)
    except OSError as cause:
        raise error(f"Cannot read {path}: {cause.strerror}.") from None


def unpacked(data: bytes, file: str, most: int, error: Failure) -> bytes:
    """Browsers unpack some downloads and keep their names, so the content says if it is gzip."""
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(most + 1)
    except (OSError, EOFError, zlib.error):
        raise error(f"{file}: The gzip file is damaged or cut off.") from None


def as_utf8(data: bytes) -> bytes:
    """From UTF-8, UTF-16 with a byte-order mark, what XML declares, or Windows-1252."""
    if data.isascii():
        return data
    from bs4.dammit import EncodingDetector, UnicodeDammit  # slow to import

    # GeNIe declares Latin-1 whatever it writes, so that declaration says nothing.
    declared = {EncodingDetector.find_declared_encoding(data[:200])} - {None, "iso-8859-1"}
    found = UnicodeDammit(data, user_encodings=["utf-8", *filter(None, declared), "cp1252"])
    if found.original_encoding == "utf-8" and not found.contains_replacement_characters:
        return data.removeprefix(codecs.BOM_UTF8)
    return (found.unicode_markup or "").encode()


def write(path: FilePath, pieces: Iterable[bytes]) -> None:
    """A failure leaves an old file as it was."""
    target = Path(path).resolve()
    draft = target.with_name(f".{uuid4().hex}.tmp")
    try:
        with draft.open("wb") as file:
            file.writelines(pieces)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise FormatError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()
