"""Exercises in variable elimination, and the checker for a student's answer."""

from bnviz.document.homework.checker import check, plain_findings
from bnviz.document.homework.exercise import exercise
from bnviz.document.homework.marks import Mark, summary

__all__ = ["Mark", "check", "exercise", "plain_findings", "summary"]
