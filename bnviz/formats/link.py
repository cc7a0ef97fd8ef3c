"""A document as text that fits in a URL: the native file, gzipped, in URL-safe base 64."""

import base64
import binascii
import gzip
import zlib
from urllib.parse import unquote

from bnviz import limits
from bnviz.document.document import Document
from bnviz.errors import FormatError
from bnviz.formats import native
from bnviz.formats.assembly import Opened

_DAMAGED = (
    "This link is cut off or damaged, so nothing was opened. "
    "Copy all of it again, or ask for the .bnviz.json file."
)


def write(document: Document) -> str:
    data = native.write(document).encode()
    limits.check_link(len(data))
    text = base64.urlsafe_b64encode(gzip.compress(data, mtime=0)).decode().rstrip("=")
    limits.check_link_length(len(text))
    return text


def read(text: str) -> Opened:
    # Mail and chat programs break long lines, and may take in the full stop after a link.
    text = "".join(unquote(text).split()).rstrip(".,;:!?)>=")
    unpacker = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    try:
        packed = base64.b64decode(text + "=" * (-len(text) % 4), b"-_", validate=True)
        data = unpacker.decompress(packed, limits.LINK_BYTES + 1)
    except (binascii.Error, ValueError, zlib.error):
        raise FormatError(_DAMAGED) from None
    limits.check_link(len(data))
    if not unpacker.eof:
        raise FormatError(_DAMAGED)
    return native.read(data.decode(errors="replace"), "The link", allow_drafts=True)
