"""A table copied from a README or a chat, in a code fence or with Markdown's bars."""

import re

_OPENING = 4096  # bytes that show whether there is any Markdown
_FENCE = re.compile(rb"^```\w*[ \t]*(?=\r?$)", re.MULTILINE)
_RULE = re.compile(rb"^(?=[^\n]*\|)[ |:]*--[-| :]*+(?=\r?$)", re.MULTILINE)


def as_delimited(data: bytes) -> bytes:
    """The same lines without the fence, and with tabs for the bars of a Markdown table."""
    opening = data[:_OPENING].partition(b'"')[0]  # a quoted cell may hold Markdown of its own
    if _FENCE.search(opening):
        data = _FENCE.sub(b"", data)
    if not _RULE.search(opening):
        return data
    lines = (line.strip() for line in _RULE.sub(b"", data).splitlines())
    bare = b"\n".join(line.removeprefix(b"|").removesuffix(b"|") for line in lines)
    return re.sub(rb"(?<!\\)\|", b"\t", bare).replace(b"\\|", b"|").replace(b"**", b"")
