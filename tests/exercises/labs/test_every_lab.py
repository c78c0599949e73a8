"""What holds for every step of every lab."""

import numpy as np
import pytest

from never5.exercises import exercise
from never5.exercises.labs import LAB_OF
from tests.exercises.labs.working import assert_correct, verdict, worked

each_step = pytest.mark.parametrize(
    "step", [pytest.param(name, marks=pytest.mark.xdist_group(lab)) for name, lab in LAB_OF.items()]
)


@each_step
def test_the_solution_is_correct(step):
    assert_correct(step, "")


@each_step
def test_nonsense_in_any_place_is_wrong_and_never_an_exception(step):
    names, check = worked(LAB_OF[step])[step]
    objects = eval(f"[{check.partition('.check(')[2][:-1]}]", names)
    kinds = [object(), "?", -7, [[1], [2, 3]], {"z": 1}, np.ones((3, 3)), len]
    for place in range(len(objects)):
        # A check may refit a model before it reaches a later object, so those get one kind each.
        for nonsense in [kinds[(place + len(step)) % len(kinds)]] if place else kinds:
            spoiled = [*objects[:place], nonsense, *objects[place + 1 :]]
            assert exercise(step).check(*spoiled).status == "wrong", (place, nonsense)


@each_step
def test_hints_come_one_at_a_time(step):
    assert exercise(step).hint() != exercise(step).hint()


@pytest.mark.xdist_group("first_table")
def test_a_skipped_step_is_named():
    assert "`model` is still `...`" in verdict("loans_matrix", "model = ...").message


def test_too_few_objects_are_named():
    assert "needs `X, y`" in exercise("loans_columns").check(3).message
