"""Other programs, which must accept what bnviz writes."""

import os
import shutil
import subprocess

import pytest


def run(command, folder):
    if not shutil.which(command[0]):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{command[0]} is not installed")
    done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:] + done.stderr
    return done.stdout


def compile_latex(text, folder):
    (folder / "x.tex").write_text(text, "utf-8")
    options = ["-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape"]
    return run(["pdflatex", *options, "x.tex"], folder)
