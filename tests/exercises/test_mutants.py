"""A function exercise's cases are varied enough to refuse its solution with one small fault."""

import numpy as np
import pytest

from never5.exercises import exercise
from never5.exercises.checking.functions import WriteFunction
from tests.exercises.mutants import mutants
from tests.exercises.test_exercises import names_of

# Mutants that are right on every input that the question allows, each with the reason.
EQUIVALENT = {
    # A factor that all the weights share cancels.
    "precision_from_a_sample": ["weights = 2 / chances", "weights = 0.5 / chances"],
    "auc": ["elif positive >= negative:"],  # the branch above has taken every win
    "brier": ["return np.mean((y_true - chances) ** 2)"],  # a square has no sign
    "threshold_per_case": ["return chances > 5 / (5 + amounts)"],  # a tie costs the same either way
}


def define(source):
    defined = {}
    exec(source, {"np": np}, defined)
    (function,) = defined.values()
    return function


def survivors(question):
    found = mutants(question.solution_code(), question._cases, question._expected)
    assert len(found) >= 4
    # Stopping at the first wrong case is far quicker than naming every mutant's mistake.
    passed = {
        change: each for change, text in found.items() if question._is_right(each := define(text))
    }
    return {change for change, each in passed.items() if question.check(each).status == "correct"}


@pytest.mark.parametrize("name", names_of(WriteFunction))
def test_every_mutant_is_refused(name):
    assert survivors(exercise(name)) == set(EQUIVALENT.get(name, [])), "add a case that refuses it"


@pytest.mark.parametrize(
    ("name", "weak_cases", "change"),
    [
        (
            "macro_recall",
            [(np.array([[8, 2], [1, 6]]),)],
            "recalls = matrix.max(axis=1) / matrix.sum(axis=1)",
        ),
        ("predict_at", [(np.array([0.25, 0.5, 0.75]), 0.5)], "scores = np.round(scores, 2)"),
    ],
)
def test_a_mutant_survives_weak_cases(name, weak_cases, change):
    weak = WriteFunction(
        name,
        solution="\n" + exercise(name).solution_code(),
        cases=lambda: weak_cases,
        mistakes=[],
        hints=[],
        explanation="",
    )
    assert change in survivors(weak)
