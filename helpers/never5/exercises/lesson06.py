"""Exercises of lesson 06: the F1 score."""

import itertools

from never5.exercises import cases
from never5.exercises.functions import WriteFunction
from never5.exercises.questions import Calculate


def _precisions_and_recalls() -> cases.Cases:
    # No zeros: the two usual ways to write a harmonic mean break down on different ones.
    return itertools.product((0.5, 0.1, 1.0, 0.01, 0.25, 0.837, 2 / 3), repeat=2)


EXERCISES = [
    WriteFunction(
        "f1",
        solution="""
            def f1(precision, recall):
                return 2 * precision * recall / (precision + recall)
        """,
        cases=_precisions_and_recalls,
        mistakes=[
            (
                lambda p, r: (p + r) / 2,
                "That is the arithmetic mean, which lets a high value hide a low one.",
            ),
            (lambda p, r: (p * r) ** 0.5, "That is the geometric mean. F1 is the harmonic one."),
            (
                lambda p, r: p * r / (p + r),
                "That is half of F1: the 2 is missing. Two equal values should have that mean.",
            ),
            (
                lambda p, r: (1 / p + 1 / r) / 2,
                "You averaged the reciprocals. The last step is to take the reciprocal again.",
            ),
            (
                lambda p, r: 2 * p * r / p + r,
                "Python divides before it adds. Put brackets round `precision + recall`.",
            ),
            (lambda p, r: min(p, r), "F1 leans towards the smaller value, but it uses both."),
        ],
        hints=[
            "Turn both upside down, average them, and turn the result upside down again.",
            "That is `2 / (1 / precision + 1 / recall)`.",
        ],
        explanation="F1 is never below the smaller of the two, and never above twice the smaller.",
    ),
    WriteFunction(
        "f1_from_counts",
        solution="""
            def f1_from_counts(tn, fp, fn, tp):
                return 2 * tp / (2 * tp + fp + fn)
        """,
        cases=lambda: cases.counts_with("tp", "fp", "fn"),
        mistakes=[
            (
                lambda tn, fp, fn, tp: tp / (tp + fp + fn),
                "That comes to TP / (TP + FP + FN), which gives the errors twice their due. In F1, "
                "TP is doubled, and FP and FN are not.",
            ),
            (
                lambda tn, fp, fn, tp: 2 * tp / (tp + fp + fn),
                "If you double TP above the line, double it below the line too.",
            ),
            (
                lambda tn, fp, fn, tp: (tn + tp) / (tn + fp + fn + tp),
                "That is accuracy. F1 does not use the true negatives.",
            ),
            (
                lambda tn, fp, fn, tp: 2 / ((tp + fp) / tp + (tp + fn) / tp),
                "That is right until TP is 0, where going through precision and recall divides by "
                "zero. Use the counts directly.",
            ),
        ],
        hints=[
            "Do not go through precision and recall. Use the formula just above the exercise.",
            "The top is `2 * tp`. The bottom is that plus both kinds of error, in brackets.",
        ],
        explanation="TN is nowhere in it, so true negatives cannot raise it.",
    ),
    Calculate(
        "recall_for_f1",
        solution="1 / (2 / 0.75 - 1 / 0.9)",
        tolerance=0.0075,
        mistakes=[
            (0.6, "That makes the arithmetic mean 0.75. The harmonic mean asks for more."),
            (0.625, "That makes the geometric mean 0.75. The harmonic mean asks for more."),
            (2 / 0.75 - 1 / 0.9, "That is 1 / recall. Turn it upside down."),
        ],
        hints=[
            "Start from 2 / F1 = 1 / precision + 1 / recall.",
            "Subtract 1 / 0.9 from 2 / 0.75. What is left is 1 / recall.",
        ],
        explanation="Precision is 0.15 above the target, yet recall may be only 0.11 below it. A "
        "surplus in one buys less than the same shortfall in the other costs.",
    ),
]
