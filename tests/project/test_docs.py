import doctest
import re
import shlex
import zipfile
from pathlib import Path

import pytest

import bnviz
from bnviz.cli import main
from bnviz.formats.files import from_bytes

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
EARLIER_MANUALS = sorted(ROOT.glob("tests/releases/*/manual/*.md"))


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def pages_with(language):
    """Today's pages, and those of earlier releases, whose programs must run unchanged."""
    pages = [page for page in PAGES + EARLIER_MANUALS if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


@pages_with("pycon")
def test_the_python_examples_give_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted
    assert not outcome.failed


@pages_with("console")
def test_the_commands_print_what_they_show(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    if page in EARLIER_MANUALS:
        with zipfile.ZipFile(page.parents[1] / "samples.zip") as samples:
            samples.extractall(tmp_path)
    else:
        (tmp_path / "sample_networks").symlink_to(ROOT / "sample_networks")
    for session in blocks(page, "console"):
        for exchange in session.split("$ bnviz ")[1:]:
            command, _, shown = exchange.partition("\n")
            main(shlex.split(command))
            assert "".join(capsys.readouterr()) == shown


@pages_with("json")
def test_the_files_shown_open(page):
    for text in blocks(page, "json"):
        assert len(from_bytes(text.encode(), "shown.bnviz.json").document.network) > 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_link_is_dead(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_public_name_is_documented():
    text = (ROOT / "docs/python.md").read_text("utf-8")
    assert [name for name in bnviz.__all__ if f"`{name}" not in text] == []


def test_every_path_that_the_architecture_page_names_exists():
    text = (ROOT / "docs/architecture.md").read_text("utf-8")
    paths = set(re.findall(r"`(\w[\w/-]*(?:/|\.py|\.js))`", text)) - {"corpus/", "bnviz/_app/"}
    missing = [p for p in paths if not ((ROOT / p).exists() or (ROOT / "bnviz" / p).exists())]
    assert len(paths) > 50
    assert missing == []
