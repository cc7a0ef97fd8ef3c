"""Reports as LaTeX, Markdown or a web page. In each, users' names stay text."""

from bnviz.export.reports.latex import to_latex
from bnviz.export.reports.markup import to_html, to_markdown

__all__ = ["to_html", "to_latex", "to_markdown"]
