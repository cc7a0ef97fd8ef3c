"""A report as Markdown, or as a web page to print."""

import re
from collections.abc import Callable, Iterable
from html import escape

from bnviz.export.reports.blocks import Blank, Heading, ReportBlock, ReportFormula, ReportTable
from bnviz.export.reports.dialect import Dialect

_STYLE = """
body { max-width: 46em; margin: 2em auto; padding: 0 1em; font: 11pt/1.4 Georgia, serif; }
svg { max-width: 100%; height: auto; }
h1 { font-size: 1.5em; }
h2 { margin: 1.1em 0 0.3em; font-size: 1.1em; break-after: avoid; }
p { margin: 0.4em 0; overflow-wrap: anywhere; }
table { display: inline-table; margin: 0.4em 1.5em 0.4em 0; border-spacing: 0; vertical-align: top;
  break-inside: avoid; }
th, td { padding: 0.1em 0.5em; text-align: left; }
th { border-bottom: 1px solid; }
.formula { padding-left: 2em; text-indent: -2em; }
.blank { border-bottom: 1px dotted; break-inside: avoid; }
"""


def _spelled(formula: ReportFormula, text: Callable[[str], str]) -> str:
    dialect = Dialect(text, text, lambda index: f"<sub>{index}</sub>")
    return " ".join(map(dialect.spell, formula.parts))


def to_markdown(blocks: Iterable[ReportBlock]) -> str:
    """Formulas are plain text with subscripts, since no two Markdown viewers escape maths alike."""
    return "\n\n".join(map(_markdown, blocks)) + "\n"


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_{}\[\]<>#|~$&!:@]", lambda mark: f"\\{mark[0]}", " ".join(text.split()))
    return text.replace("www.", r"www\.")


def _markdown(block: ReportBlock) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_escaped(text)}"
        case ReportFormula():
            return _spelled(block, _escaped)
        case ReportTable(head, rows):
            cells = [_markdown(c) if isinstance(c, ReportFormula) else _escaped(c) for c in head]
            lines = [cells, ["---"] * len(head), *(map(_escaped, row) for row in rows)]
            return "\n".join(f"| {' | '.join(line)} |" for line in lines)
        case Blank(label):
            return _escaped(label)
    # A paragraph that starts like a list or a rule must not become one.
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", _escaped(block))


def to_html(blocks: Iterable[ReportBlock], svg: str = "") -> str:
    """A picture goes under the first block."""
    blocks = list(blocks)
    title = next((block.text for block in blocks if isinstance(block, Heading)), "")
    head = f'<meta charset="utf-8">\n<title>{escape(title)}</title>\n<style>{_STYLE}</style>'
    first, *rest = map(_html, blocks)
    return "\n".join(['<!doctype html>\n<html lang="en">', head, first + svg, *rest, "</html>\n"])


def _html(block: ReportBlock) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{escape(text)}</h{level}>"
        case ReportFormula():
            return f'<p class="formula">{_spelled(block, escape)}</p>'
        case ReportTable(head, rows):
            cells = [
                _spelled(c, escape) if isinstance(c, ReportFormula) else escape(c) for c in head
            ]
            lines = ["".join(f"<th>{each}</th>" for each in cells)]
            lines += ["".join(f"<td>{escape(each)}</td>" for each in row) for row in rows]
            return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"
        case Blank(label, count):
            return f'<p class="blank" style="height: {1.8 * count:g}em">{escape(label)}</p>'
    return f"<p>{escape(block)}</p>"
