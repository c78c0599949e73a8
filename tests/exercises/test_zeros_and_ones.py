"""What a learner copies from an exercise is safe on 0/1 labels and on pandas columns."""

import re

import numpy as np
import pandas as pd
import pytest

from never5.exercises import exercise
from never5.exercises.checking.functions import WriteFunction, with_zeros_and_ones
from never5.exercises.checking.values import agree
from tests.exercises.test_exercises import NAMES, names_of
from tests.promises.test_stored import SOLUTIONS

WARNING = "labels often come as 0 and 1"


def as_columns(case):
    """As after a shuffled split, a row's label is not its position."""
    return [
        pd.Series(each, index=np.arange(len(each))[::-1] + 7) if np.ndim(each) == 1 else each
        for each in with_zeros_and_ones(case)
    ]


@pytest.mark.parametrize("convert", [with_zeros_and_ones, as_columns])
@pytest.mark.parametrize("name", names_of(WriteFunction))
def test_each_solution_gives_the_same_result(name, convert):
    question = exercise(name)
    for case, right in zip(question._cases, question._expected, strict=True):
        assert agree(question._reference(*convert(case)), right), case


@pytest.mark.parametrize("name", NAMES)
def test_no_hint_or_solution_uses_labels_as_a_mask(name):
    question = exercise(name)
    text = "\n".join([question.solution(), *(question.hint() for _ in range(9))])
    assert not re.search(r"~y_|\w\[y_\w+\]", text)


@pytest.mark.parametrize("name", ["four_counts", "auc", "baseline_cost"])
def test_an_answer_that_needs_true_and_false_is_correct_with_a_warning(name):
    defined = {}
    exec(SOLUTIONS["release_1"][name], {"np": np}, defined)
    verdict = exercise(name).check(*defined.values())
    assert verdict.status == "correct"
    assert WARNING in verdict.message


@pytest.mark.parametrize("name", names_of(WriteFunction))
def test_a_safe_answer_gets_only_the_explanation(name):
    question = exercise(name)
    assert question.check(question._reference).message == question._explanation
