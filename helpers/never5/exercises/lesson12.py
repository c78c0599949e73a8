"""Exercises of lesson 12: calibration."""

import numpy as np

from never5.exercises import cases
from never5.exercises.functions import WriteFunction
from never5.exercises.questions import Calculate, SelectAll


def _forecasts() -> cases.Cases:
    yield np.array([True, False]), np.array([0.9, 0.6])
    yield np.array([True, False, True, False]), np.array([1.0, 0.0, 0.0, 1.0])
    yield np.array([True, False, False]), np.array([1 / 3, 1 / 7, 2 / 3])
    generator = np.random.default_rng(0)
    for (y_true,) in cases.labels():
        yield y_true, generator.integers(1, 100, len(y_true)) / 100


EXERCISES = [
    WriteFunction(
        "brier",
        solution="""
            def brier(y_true, chances):
                return np.mean((chances - y_true) ** 2)
        """,
        cases=_forecasts,
        mistakes=[
            (
                lambda y, p: np.mean(abs(p - y)),
                "Square the gaps. Without that, it would pay to exaggerate to 0 or 1.",
            ),
            (lambda y, p: np.sum((p - y) ** 2), "That is the total. Take the mean."),
            (
                lambda y, p: np.mean(p - y) ** 2,
                "You squared the mean, so gaps in opposite directions cancel. Square each first.",
            ),
            (lambda y, p: np.mean((p - y) ** 2) ** 0.5, "The Brier score takes no square root."),
            (
                lambda y, p: np.mean((p >= 0.5) != y),
                "You cut the probabilities into yes and no, which gives the error rate.",
            ),
            (lambda y, p: -np.mean(np.log(np.where(y, p, 1 - p))), "That is log loss."),
        ],
        hints=[
            "In arithmetic, `True` counts as 1 and `False` as 0.",
            "`chances - y_true` gives the gaps. Square them with `** 2`, and take the mean.",
        ],
        explanation="For forecasts of only 0 and 1, it is simply the error rate.",
    ),
    SelectAll(
        "after_rescaling",
        right={
            "b": "One of them measures how far each number is from what happened.",
            "c": "Does a case that scored a little over the threshold still clear it?",
            "e": "One of them has the probabilities themselves along an axis.",
        },
        wrong={
            "a": "Squaring numbers from 0 to 1 keeps their order, so each pair keeps its winner.",
            "d": "It goes down the list from the highest score, and the list is in the same order.",
        },
        spelled_out={
            "auc": "a",
            "roc auc": "a",
            "brier score": "b",
            "brier": "b",
            "recall": "c",
            "average precision": "d",
            "reliability diagram": "e",
        },
        hints=[
            "Does squaring ever put a lower probability above a higher one?",
            "Sort the five into those that use only the order, and those that use the values.",
        ],
        explanation="The order is the same, but the values are not, so a fixed threshold now cuts "
        "the list in another place.",
    ),
    Calculate(
        "threshold_from_costs",
        solution="5 / (5 + 195)",
        tolerance=0.0002,
        mistakes=[
            (195 / 200, "The costs are swapped. When misses are dear, the threshold is low."),
            (5 / 195, "Close, but that is the odds. Divide by the sum of the two costs."),
            (0.5, "A half is right only when the two errors cost the same."),
            (1 / 11, "That is the lesson's threshold, for the lesson's costs."),
        ],
        hints=[
            "Blocking an honest payment is the false alarm.",
            "Find the p at which 195 × p equals 5 × (1 − p).",
        ],
        explanation="So the bank should block many payments that are very probably honest.",
    ),
]
