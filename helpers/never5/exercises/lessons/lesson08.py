"""Lesson 08: more than two classes."""

import numpy as np
from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Choose
from never5.exercises.problems.question import AS_A_SHARE, SHARE, Question, between, block

EXERCISES = [
    WriteFunction(
        "normalise_rows",
        solution="""
            def normalise_rows(matrix):
                matrix = np.asarray(matrix)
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
                matrix = np.asarray(matrix)
                if (matrix.sum(axis=1) == 0).any():
                    raise ValueError("A class with no real cases has no recall.")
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


def _three_classes(rng: RandomState) -> tuple[list[list[int]], str]:
    matrix = rng.randint(1, 10, size=(3, 3))
    np.fill_diagonal(matrix, [between(rng, 60, 95), between(rng, 8, 30), between(rng, 2, 12)])
    order = rng.permutation(3)
    matrix = matrix[order][:, order]
    lead = "A model sorts birds into three species. In its confusion matrix, rows are the truth:"
    return matrix.tolist(), lead + block([matrix])


def macro_recall(rng: RandomState) -> Question:
    rows, text = _three_classes(rng)
    right = np.diag(rows)
    return Question(
        f"{text}What is its macro recall? {AS_A_SHARE}",
        "({}) / 3".format(" + ".join(f"{row[n]} / {sum(row)}" for n, row in enumerate(rows))),
        [
            (
                float(right.sum() / np.sum(rows)),
                "That is accuracy, in which the large class has most of the say.",
            ),
            (
                float(np.mean(right / np.sum(rows, axis=0))),
                "That is macro precision: you divided by the columns.",
            ),
        ],
        hint="Work out a recall from each row, and take their plain average.",
        why="The macro average gives each class one vote, however small it is.",
        tolerance=SHARE,
    )


def class_precision(rng: RandomState) -> Question:
    (rows, text), n = _three_classes(rng), between(rng, 0, 2)
    return Question(
        f"{text}What is its precision for the {('first', 'second', 'third')[n]} species? "
        f"{AS_A_SHARE}",
        "{} / ({})".format(rows[n][n], " + ".join(str(row[n]) for row in rows)),
        [
            (rows[n][n] / sum(rows[n]), "That is its recall: you divided by the row."),
            (rows[n][n] / sum(map(sum, rows)), "You divided by every bird. Use one column."),
        ],
        hint="Which cells hold the birds that the model called by that name?",
        why="A class's column gives its precision, and its row gives its recall.",
        tolerance=SHARE,
    )


REVIEW = [macro_recall, class_precision]
