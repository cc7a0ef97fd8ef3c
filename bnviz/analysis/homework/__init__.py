"""Exercises in variable elimination, and the checker for a student's answer."""

from bnviz.analysis.homework.checker import check, plain_findings
from bnviz.analysis.homework.exercise import exercise
from bnviz.analysis.homework.marks import Mark, summary

__all__ = ["Mark", "check", "exercise", "plain_findings", "summary"]
