"""The Bayesian Interchange Format, in its JavaBayes and bnlearn dialects.

The full reader and the writer need pydantic, which is slow to import, so they load when called.
"""

from bnviz.document.document import Document
from bnviz.formats.assembly import Opened
from bnviz.formats.bif import plain


def read(text: str, file: str, *, allow_drafts: bool = False) -> Opened:
    if opened := plain.read(text):
        return opened
    from bnviz.formats.bif import reader

    return reader.read(text, file, allow_drafts=allow_drafts)


def write(document: Document) -> str:
    from bnviz.formats.bif import writer

    return writer.write(document)
