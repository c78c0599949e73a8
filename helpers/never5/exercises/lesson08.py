"""Exercises of lesson 08: more than two classes."""

import numpy as np

from never5.exercises import cases
from never5.exercises.functions import WriteFunction
from never5.exercises.questions import Choose

EXERCISES = [
    WriteFunction(
        "normalise_rows",
        solution="""
            def normalise_rows(matrix):
                return matrix / matrix.sum(axis=1, keepdims=True)
        """,
        cases=cases.matrices,
        mistakes=[
            (
                lambda m: m / m.sum(axis=1),
                "You have the row sums, but NumPy laid them along the columns. Add "
                "`keepdims=True`.",
            ),
            (
                lambda m: m / m.sum(axis=0),
                "That makes each column add up to 1, and puts precision on the diagonal.",
            ),
            (
                lambda m: m // m.sum(axis=1, keepdims=True),
                "An array of whole numbers drops the fractions. Start with `matrix.astype(float)`.",
            ),
            (lambda m: m / m.sum(), "You divided by the grand total. Each row needs its own."),
            (
                lambda m: m / m.max(axis=1, keepdims=True),
                "You divided by each row's largest count. Divide by its sum.",
            ),
        ],
        hints=[
            "`matrix.sum(axis=1)` gives one total for each row.",
            "With `keepdims=True` those totals stand in a column, each beside its own row.",
        ],
        explanation="Each row now says where one class ends up, with its recall on the diagonal.",
    ),
    WriteFunction(
        "macro_recall",
        solution="""
            def macro_recall(matrix):
                recalls = matrix.diagonal() / matrix.sum(axis=1)
                return recalls.mean()
        """,
        cases=cases.matrices,
        mistakes=[
            (
                lambda m: np.trace(m) / m.sum(),
                "That is accuracy, which is also the micro and the weighted recall. In the macro "
                "average, every class has one vote.",
            ),
            (
                lambda m: np.mean(m.diagonal() / m.sum(axis=0)),
                "That is macro precision: you divided by the columns. The truth is in the rows.",
            ),
            (
                lambda m: np.mean(m.diagonal() / m.sum(axis=1, keepdims=True)),
                "The diagonal is a flat array, so the row sums must be too. Leave out `keepdims`.",
            ),
            (
                lambda m: np.mean(m.max(axis=1) / m.sum(axis=1)),
                "You took each row's largest count. For a class that is mostly missed, that is an "
                "error. The right answers are on the diagonal.",
            ),
            (
                lambda m: m.diagonal() / m.sum(axis=1),
                "Those are the classes' recalls. Now take their mean.",
            ),
        ],
        hints=[
            "Work out one recall for each class first. `matrix.diagonal()` holds each one's TP.",
            "Divide the diagonal by the row sums, and take the plain mean.",
        ],
        explanation="A rare class counts as much as a common one. This is also called balanced "
        "accuracy.",
    ),
    Choose(
        "which_average",
        right="a",
        wrong={
            "b": "Micro gives each photo one vote, so the sparrows decide it. It equals accuracy.",
            "c": "Weighted means weighted by size, so the rarest species count the least.",
            "d": "A model that says sparrow every time already has 95% accuracy.",
        },
        spelled_out={
            "macro recall": "a",
            "macro": "a",
            "macro average": "a",
            "micro recall": "b",
            "micro": "b",
            "micro average": "b",
            "weighted recall": "c",
            "weighted": "c",
            "weighted average": "c",
            "accuracy": "d",
        },
        hints=[
            "Try each measure on a model that says sparrow every time.",
            "You want each species to have the same say, however few photos it has.",
        ],
        explanation="Always saying sparrow gets a macro recall of 1 in 20, and 95% on the other "
        "three. One species can still hide in an average, so report the lowest recall too.",
    ),
]
