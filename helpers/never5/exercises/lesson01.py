"""Exercises of lesson 01: the target, its prevalence, and held-out data."""

import numpy as np

from never5.exercises import cases
from never5.exercises.functions import WriteFunction
from never5.exercises.questions import Choose


def _labels_and_a_digit() -> cases.Cases:
    yield np.array([5, 3, 7, 3]), 3
    yield np.array([0, 0]), 0
    yield np.array([9]), 8
    generator = np.random.default_rng(0)
    for size in (4, 30, 100):
        for digit in range(10):
            yield generator.integers(0, 10, size), digit


EXERCISES = [
    WriteFunction(
        "make_target",
        solution="""
            def make_target(labels, digit):
                return labels == digit
        """,
        cases=_labels_and_a_digit,
        mistakes=[
            (lambda labels, digit: labels == 5, "That always looks for fives. Use `digit`."),
            (lambda labels, digit: labels != digit, "That marks every other digit as positive."),
            (
                lambda labels, digit: np.zeros(len(labels)),
                "Every answer is False. Did you compare the numbers with a string, such as `'5'`?",
            ),
            (
                lambda labels, digit: labels[labels == digit],
                "That picks out the matching labels. A target has True or False for every image.",
            ),
            (
                lambda labels, digit: np.sum(labels == digit),
                "That counts the matches. A target has True or False for every image.",
            ),
        ],
        hints=[
            "Comparing an array with one number compares each of its elements with that number.",
            "The lesson wrote `y_train == 5`. Which two parts of that should vary?",
        ],
        explanation="One comparison turns a ten-way question into a yes-or-no one, for any digit.",
    ),
    WriteFunction(
        "prevalence",
        solution="""
            def prevalence(y_true):
                return y_true.mean()
        """,
        cases=cases.labels,
        mistakes=[
            (lambda y: y.sum(), "That is the number of positives. Divide by the number of cases."),
            (lambda y: 1 - y.mean(), "That is the share of negatives."),
            (
                lambda y: y.sum() / (y == 0).sum(),
                "Those are the odds: you divided by the negatives. Divide by all the cases.",
            ),
        ],
        hints=[
            "In arithmetic, True counts as 1 and False as 0.",
            "`y_true.sum()` counts the positives, and `len(y_true)` counts everything.",
        ],
        explanation="The mean of True and False values is the share that are True.",
    ),
    Choose(
        "fair_test",
        right="c",
        wrong={
            "a": "The model learned from those photos. It could score well by memorising them.",
            "b": "A random pick from the training photos is still training data.",
            "d": "Each try leaks a little about the held-out photos into your choice, so the best "
            "of the fifty is partly the luckiest.",
        },
        hints=[
            "The app will meet photos that had no influence on it. Which estimate imitates that?",
            "Photos can influence a model in two ways: it learns from them, or you choose by them.",
        ],
        explanation="Only photos that shaped neither the model nor your choice of it can stand in "
        "for the photos that users will take.",
    ),
]
