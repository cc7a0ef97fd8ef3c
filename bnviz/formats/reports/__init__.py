"""Reports as LaTeX, Markdown or a web page. In each, users' names stay text."""

from bnviz.formats.reports.latex import to_latex
from bnviz.formats.reports.markup import to_html, to_markdown

__all__ = ["to_html", "to_latex", "to_markdown"]
