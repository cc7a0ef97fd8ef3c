"""The verdict on a whole answer claims only what was checked."""

from dataclasses import replace

import pytest

from bnviz import example
from bnviz.document.attempt import Attempt, visible_steps
from bnviz.document.homework import check, exercise, summary
from tests import oracles
from tests.student import Student

EXERCISE = exercise(7)
SOLVED = Student(EXERCISE.network, "B", {"E": "yes"}, "4 places, comma").solve("EDCA")
ANSWER = Attempt(variables=("B",), numbers=SOLVED[-1].numbers)
NO_NUMBERS = [replace(step, numbers=()) for step in SOLVED]


def marks(attempts):
    return check(EXERCISE.network, ("B",), {"E": "yes"}, attempts)


@pytest.mark.parametrize(
    ("attempts", "verdict"),
    [
        (SOLVED, "Every step is right."),
        ([replace(step, tables=(), messages=()) for step in SOLVED], "Every step is right."),
        (
            [ANSWER],
            "The final answer is right. No step eliminates A, C or D, so that part was not "
            "checked.",
        ),
        (
            [*SOLVED[:2], ANSWER],
            "The final answer is right. No step eliminates A or C, so that part was not checked.",
        ),
        ([*map(Attempt, "EDCA"), ANSWER], "The final answer is right. Now fill in step 1."),
        (
            [*NO_NUMBERS[:2], *SOLVED[2:]],
            "The final answer is right. Numbers are missing in steps 1 and 2.",
        ),
        (
            NO_NUMBERS,
            "No mistake so far. Numbers are missing in steps 1, 2, 3 and 4 and the last step.",
        ),
        (
            [*SOLVED[:-1], replace(SOLVED[-1], numbers=(ANSWER.numbers[0], ""))],
            "No mistake so far. Numbers are missing in the last step.",
        ),
        ([Attempt(variables=("B",))], "There is nothing to check yet. Now fill in the last step."),
        ([replace(ANSWER, numbers=("0.99", "0.01"))], "The first mistake is in the last step."),
    ],
)
def test_the_verdict_says_what_was_not_checked(attempts, verdict):
    assert summary(marks(attempts)) == verdict


def test_numbers_too_costly_to_check_are_not_called_right(monkeypatch):
    monkeypatch.setattr("bnviz.limits.HOMEWORK_CELLS", 2)
    assert summary(marks(SOLVED)).startswith("No mistake so far. The numbers of steps 1, 2")


def test_numbers_alone_cannot_sum_out_the_node_asked_about():
    steps = Student(EXERCISE.network, "A", {"E": "yes"}).solve("BEDC")
    assert marks([replace(steps[0], tables=()), ANSWER])[0].mistake == "order"


def test_a_step_set_aside_is_not_marked_and_nor_is_its_message():
    wrong = Attempt("A", numbers=("7",), aside=True)
    assert marks([wrong, *SOLVED]) == marks(SOLVED)
    steps = [Attempt("D", messages=("A",)), wrong]
    assert visible_steps(steps) == [Attempt("D")]


def test_an_answer_that_needs_no_steps_is_not_praised_for_them():
    answer = Attempt(variables=("Smoker",), numbers=("0.5", "0.5"))
    marks = check(example("asia"), ("Smoker",), {}, [answer])
    assert summary(marks) == "The final answer is right."


def test_an_answer_that_rounding_has_spoilt_is_not_called_right():
    network = example("burglary")
    burglary, *hidden, john, mary = network.names
    calls = {name: network[name].states[0] for name in (john, mary)}
    exact = oracles.posterior(network, [burglary], calls)[0]
    for rounding, verdict in [
        ("2 places", "rounding has made the answer inaccurate"),
        ("3 digits", "Every step is"),
    ]:
        steps = Student(network, burglary, calls, rounding).solve(hidden)
        assert (abs(float(steps[-1].numbers[0]) - exact) > 0.05) == (rounding == "2 places")
        assert verdict in summary(check(network, (burglary,), calls, steps))
