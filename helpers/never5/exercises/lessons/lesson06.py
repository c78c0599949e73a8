"""Lesson 06: the F1 score."""

import itertools
import math

from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Calculate
from never5.exercises.problems.numbers import Counts
from never5.exercises.problems.question import (
    AS_A_SHARE,
    SHARE,
    Question,
    between,
    in_words,
    setting,
)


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
    Calculate(
        "f1_without_looking",
        solution="2 * 0.6 * 1 / (0.6 + 1)",
        tolerance=0.005,
        mistakes=[
            (0, 'That is what "no" gets every time. Try the other answer.'),
            (0.6, 'That is the precision of always saying "yes", and its accuracy. Now find F1.'),
            (1, 'That is the recall of always saying "yes". F1 needs its precision too.'),
            (0.8, "You have the precision and the recall, but that is their arithmetic mean."),
            (0.6**0.5, "You have the precision and the recall, but that is their geometric mean."),
            (0.8 / 1.4, "That makes the other emails the positive class. It is the complaints."),
            (0.5, "A half is no baseline for F1. Work out the precision and the recall first."),
        ],
        hints=[
            "Call every email a complaint. What share of the real complaints have you found?",
            "Your recall is 1, and your precision is the share of emails that are complaints.",
        ],
        explanation="Calling everything a complaint gets 0.75, which beats the paper. An F1 means "
        "little until you know the prevalence.",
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
        "found_from_f1",
        solution="0.6 * (60 + 40) / 2",
        tolerance=0.01,
        mistakes=[
            (0.6 * 40, "That makes the recall 0.6. F1 depends on the alarms too."),
            (0.6 * 60, "That makes the precision 0.6. F1 depends on the real spam too."),
            (0.6 * 100, "That is 2 × TP, and more than all the spam. Halve it."),
            (1.2 / (1 / 60 + 1 / 40), "That makes the arithmetic mean 0.6, and not F1."),
            (0.6 * 100 / 1.6, "You counted TP once. F1 counts it twice, above and below the line."),
            (0.6 * 100 / 0.8, "FP is not 60, nor FN 40: each of those totals includes TP."),
            (30 / 40, "That is the recall. How many emails does it stand for?"),
        ],
        hints=[
            "The alarms are TP + FP, and the real spam is TP + FN. Find both in F1's denominator.",
            "The denominator is 60 + 40, so 2 × TP / 100 is 0.6.",
        ],
        explanation="F1 is the true positives divided by the mean of two totals: the alarms and "
        "the real positives. The 500 plays no part, since true negatives do not count.",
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


def f1_from_rates(rng: RandomState) -> Question:
    p, r = (5 * between(rng, 2, 19) / 100 for _ in range(2))
    return Question(
        f"{setting(rng).detector} has a precision of {p} and a recall of {r}. What is its F1? "
        f"{AS_A_SHARE}",
        f"2 * {p} * {r} / ({p} + {r})",
        [
            ((p + r) / 2, "That is the arithmetic mean. F1 is the harmonic mean, which is lower."),
            (math.sqrt(p * r), "That is the geometric mean. F1 is the harmonic mean."),
            (p * r / (p + r), "That is half of F1. The top of the fraction has a 2 in it."),
        ],
        hint="F1 is the harmonic mean: twice the product, over the sum.",
        why="F1 stays near the lower of the two, so it is high only when both are.",
        tolerance=SHARE,
    )


def f1_from_counts(rng: RandomState) -> Question:
    story, c = setting(rng), Counts.draw(rng)
    return Question(
        f"{in_words(story, c)} What is its F1? {AS_A_SHARE}",
        f"2 * {c.tp} / (2 * {c.tp} + {c.fp} + {c.fn})",
        [
            (float(c.halfway), "That is halfway between precision and recall. F1 is lower."),
            (c.tp / (c.tp + c.fp + c.fn), "TP counts twice, above the line and below it."),
            (float(c.accuracy), "That is accuracy. F1 leaves out the true negatives."),
        ],
        hint="Find the precision and the recall, and take their harmonic mean.",
        why="F1 is 2 TP / (2 TP + FP + FN). The true negatives play no part.",
        tolerance=SHARE,
    )


REVIEW = [f1_from_rates, f1_from_counts]
