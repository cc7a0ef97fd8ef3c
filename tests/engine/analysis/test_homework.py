from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import bnviz
from bnviz.document.attempt import Attempt
from bnviz.document.homework import check, exercise
from tests import oracles
from tests.networks import networks
from tests.student import ROUNDINGS, Student

WEB, POOR_GRASS = bnviz.example("food-web"), {"H": "poor"}


@st.composite
def exercises(draw):
    document = exercise(draw(st.integers(0, 10**6)))
    return document.network, document.question.targets[0], dict(document.findings)


@st.composite
def questions(draw):
    network = draw(networks(least=2, most=5, zeros=False))
    target = draw(st.sampled_from(network.names))
    findings = oracles.draw_findings(network, draw(st.integers(0, 2)), seed=0)
    return network, target, {name: state for name, state in findings.items() if name != target}


def draw_order(data, network, target):
    return data.draw(st.permutations([name for name in network.names if name != target]))


def marks_for(attempts):
    return check(WEB, ("A",), POOR_GRASS, attempts)


@pytest.fixture
def attempts():
    return Student(WEB, "A", POOR_GRASS, "4 places, comma").solve("HGFEDCB")


@pytest.mark.slow
@settings(max_examples=300)
@given(exercises() | questions(), st.sampled_from(list(ROUNDINGS)), st.booleans(), st.data())
def test_correct_rounded_work_is_never_faulted(question, rounding, calculator, data):
    network, target, findings = question
    order = draw_order(data, network, target)
    if data.draw(st.booleans()):  # the findings are fixed from the start, and get no step
        order = [name for name in order if name not in findings]
    attempts = Student(*question, rounding, calculator).solve(order)
    assume(any(text.strip("0.,%") for text in attempts[-1].numbers))
    marks = check(network, (target,), findings, attempts)
    assert [mark for mark in marks if mark.mistake or not mark.done] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mistake", "name"),
    [
        ("unlisted factor", "left out"),
        ("forgotten factor", "left out"),
        ("spent factor", "used twice"),
        ("squared factor", "used twice"),
        ("keeps the variable", "wrong variable"),
        ("keeps the finding", "evidence ignored"),
        ("summed finding", "evidence ignored"),
        ("swapped rows", "rows swapped"),
        ("no division", "not normalised"),
    ],
)
@settings(max_examples=40)
@given(exercises(), st.data())
def test_a_planted_mistake_is_named_at_its_step_and_only_there(mistake, name, question, data):
    network, target, findings = question
    order = draw_order(data, network, target)
    students = [Student(*question, mistake=mistake, at=at) for at in range(len(order) + 1)]
    mistaken = [
        (each.at, attempts)
        for each in students
        if (attempts := each.solve(order)) and each.mistaken
    ]
    assume(mistaken)
    for at, attempts in mistaken:
        marks = check(network, (target,), findings, attempts)
        assert {number: mark.mistake for number, mark in enumerate(marks) if mark.mistake} == {
            at: name
        }


def test_numbers_may_be_left_out_wholly_or_in_part(attempts):
    bare = [replace(each, numbers=()) for each in attempts[:-1]]
    bare[2] = replace(attempts[2], numbers=("0.86", "", " ", "11/50"))
    assert not any(mark.mistake for mark in marks_for([*bare, attempts[-1]]))


def test_a_message_of_ones_and_its_step_may_be_skipped(attempts):
    pruned = [
        replace(a, messages=tuple(set(a.messages) - {"G"})) for a in attempts if a.node != "G"
    ]
    assert not any(mark.mistake for mark in marks_for(pruned))


@pytest.mark.parametrize(
    ("numbers", "mistake", "cells"),
    [
        (("0.86", "0.64", "0.58", "0.27"), "arithmetic", (3,)),
        (("0.9", "0.6", "0.6", "0.2"), "too rounded", (0, 1, 2, 3)),
        (("0.86", "abc", "0.58", "0.22"), "unreadable", (1,)),
        (("0.86", "0.64"), "unreadable", ()),
        (("0.86", "-0.64", "0.58", "1e999"), "unreadable", (1, 3)),
        (("0.34", "0.56", "0.32", "0.68")[::-1], "arithmetic", (0, 1, 2, 3)),
    ],
)
def test_wrong_numbers_are_pointed_at(attempts, numbers, mistake, cells):
    attempts[2] = replace(attempts[2], numbers=numbers)
    mark = marks_for(attempts)[2]
    assert (mark.mistake, mark.cells) == (mistake, cells)


def test_a_wrong_number_must_be_carried_on_to_be_forgiven(attempts):
    attempts[2] = replace(attempts[2], numbers=("0.86", "0.64", "0.58", "0.72"))
    assert [number for number, mark in enumerate(marks_for(attempts)) if mark.mistake][:2] == [2, 3]


def test_a_mistake_in_the_order_is_named(attempts):
    assert "must not be summed out" in marks_for([Attempt("A", ("A", "D", "F"))])[0].words
    last = Attempt(None, ("A", "B"), ("C",), ("A",))
    assert marks_for([*attempts[:6], last])[-1].words.startswith("B must be summed out first")


def test_an_empty_step_is_not_done_and_not_wrong(attempts):
    mark = marks_for([*attempts[:2], Attempt("F"), *attempts[3:]])[2]
    assert (mark.done, mark.mistake) == (False, None)


def test_a_seed_always_gives_the_same_exercise_and_other_seeds_give_others():
    assert exercise(7).network.parents == {
        "A": (),
        "B": ("A",),
        "C": ("A", "B"),
        "D": ("C",),
        "E": ("C", "D"),
    }
    assert exercise(7).network["E"].table[..., 0].tolist() == [[0.6, 0.3], [0.9, 0.1]]
    tables = {str([node.table.tolist() for node in exercise(seed).network]) for seed in range(200)}
    assert len(tables) == 200


@pytest.mark.parametrize(
    ("numbers", "mistake"),
    [
        (("0.431", "0.569"), None),
        (("0.43", "0.57"), None),
        (("0.44", "0.56"), "arithmetic"),
        (("0.3", "0.7"), "evidence ignored"),
        (("43.1", "56.9"), "unreadable"),
    ],
)
def test_a_final_answer_with_no_steps_is_judged(numbers, mistake):
    [mark] = marks_for([Attempt(variables=("A",), numbers=numbers)])
    assert (mark.mistake, mark.done) == (mistake, True)
