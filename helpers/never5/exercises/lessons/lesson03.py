"""Lesson 03: the four cells."""

from typing import Any

from numpy.random import RandomState

from never5.core.measures import confusion
from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Calculate, Choose
from never5.exercises.problems.numbers import Counts
from never5.exercises.problems.question import Question, block, setting


def _counts(t: cases.Labels, p: cases.Labels) -> Any:
    return confusion(t, p).ravel()


EXERCISES = [
    Choose(
        "name_the_cell",
        right="FN",
        wrong={
            "TN": '"Negative" is right, but "true" would mean that the screen was right.',
            "FP": '"False" is right, but the second word is what the screen said, not the truth.',
            "TP": "The patient really is positive, but the name comes from what the screen said, "
            "and it said no.",
        },
        spelled_out={
            "true negative": "TN",
            "false positive": "FP",
            "false negative": "FN",
            "true positive": "TP",
        },
        hints=[
            "Choose the second letter first: did the screen say positive or negative?",
            "The screen said negative. Was that true or false?",
        ],
        explanation="A false negative is a real positive: the negative verdict is what was false.",
    ),
    WriteFunction(
        "accuracy",
        solution="""
            def accuracy(tn, fp, fn, tp):
                return (tn + tp) / (tn + fp + fn + tp)
        """,
        cases=lambda: cases.counts_with("tn", "fp", "fn", "tp"),
        mistakes=[
            (
                lambda tn, fp, fn, tp: (tn + tp) / (fn + fp),
                "You divided the right answers by the wrong ones. Divide by all four cells.",
            ),
            (
                lambda tn, fp, fn, tp: (fp + fn) / (tn + fp + fn + tp),
                "That is the error rate: you counted the wrong answers.",
            ),
            (
                lambda tn, fp, fn, tp: tp / (tn + fp + fn + tp),
                "You left out the true negatives, which are right answers too.",
            ),
            (
                lambda tn, fp, fn, tp: tn + tp / (tn + fp + fn + tp),
                "Python divides before it adds. Put brackets round `tn + tp`.",
            ),
            (lambda tn, fp, fn, tp: tn + tp, "That counts the right answers. Divide by all cases."),
            (
                lambda tn, fp, fn, tp: tp / (tp + fp),
                'That is precision: you looked only at the cases that got a "yes".',
            ),
            (
                lambda tn, fp, fn, tp: tp / (tp + fn),
                "That is recall: you looked only at the real fives.",
            ),
        ],
        hints=[
            "Accuracy is right answers over all answers. Which two cells hold right answers?",
            "The right answers are the cells whose names start with T. All four make the total.",
        ],
        explanation="Accuracy is the diagonal over the total. It merges the two kinds of error.",
    ),
    Calculate(
        "fewest_found",
        solution="80 - 1000 * (1 - 0.95)",
        tolerance=0.01,
        mistakes=[
            (76, "That is 95% of the tumours. Accuracy need not be the same in both rows."),
            (50, "Those are the errors. If every one is a miss, how many tumours are found?"),
            (55, "That splits the errors evenly. The worst case puts them all in one cell."),
            (80, "That is the most it can have found, with every error a false alarm."),
            (0, "Missing all 80 would be 80 errors. How many does 95% accuracy allow?"),
            (950, "Those are all the right answers, TN and TP together. The question asks for TP."),
        ],
        hints=[
            "Accuracy fixes FP + FN, but not how the errors are split between the two.",
            "There are 50 errors. Which split leaves the fewest of the 80 tumours in TP?",
        ],
        explanation="The same 95% fits a screen that finds all 80 tumours and one that finds 30. "
        "Only the four cells tell you which you have.",
    ),
    WriteFunction(
        "four_counts",
        solution="""
            def four_counts(y_true, y_pred):
                tn = ((y_true == 0) & (y_pred == 0)).sum()
                fp = ((y_true == 0) & (y_pred == 1)).sum()
                fn = ((y_true == 1) & (y_pred == 0)).sum()
                tp = ((y_true == 1) & (y_pred == 1)).sum()
                return tn, fp, fn, tp
        """,
        cases=cases.labels_and_predictions,
        by_hand=True,
        mistakes=[
            (
                lambda t, p: _counts(p, t),
                "FP and FN have changed places. A false positive is a negative called positive.",
            ),
            (
                lambda t, p: _counts(t, p)[[3, 1, 2, 0]],
                "TP and TN have changed places. Return `tn, fp, fn, tp`.",
            ),
            (lambda t, p: _counts(t, p)[::-1], "The order is reversed. Return `tn, fp, fn, tp`."),
            (
                confusion,
                "The counts are right. Return them as four values, not as two rows.",
            ),
            (
                lambda t, p: _counts(t, p) / len(t),
                "Those are shares. Count with `.sum()`, not `.mean()`.",
            ),
        ],
        hints=[
            "`y_true == 0` is True for each negative, and `a & b` is True where both are.",
            "The false positives are `((y_true == 0) & (y_pred == 1)).sum()`. The others follow "
            "that pattern.",
        ],
        explanation="Every case lands in exactly one cell, so the four always add up to the total.",
    ),
    Calculate(
        "spam_matrix",
        solution="[[160 - 6, 6], [40 - 30, 30]]",
        tolerance=0.01,
        mistakes=[
            ([[154, 10], [6, 30]], "Rows and columns have changed places. Rows are the truth."),
            ([[30, 10], [6, 154]], "You put TP at the top left. Here the negatives come first."),
            ([[30, 6], [10, 154]], "You put TP at the top left. Here the negatives come first."),
            ([[160, 6], [10, 30]], "Of the 160 good emails, 6 were flagged. They are not TN."),
            ([[124, 36], [10, 30]], "The 36 flagged emails include the 30 that really were spam."),
        ],
        hints=[
            "Start with TP. Then split the 36 flagged emails, and the 40 spam emails, in two.",
            "The layout is `[[TN, FP], [FN, TP]]`. FP is flagged minus TP. FN is spam minus TP.",
        ],
        explanation="The total, a row's sum, a column's sum and one cell fix the whole matrix.",
    ),
]


def true_negatives(rng: RandomState) -> Question:
    story, counts = setting(rng), Counts.draw(rng)
    total, real, flagged = counts.total, counts.tp + counts.fn, counts.tp + counts.fp
    return Question(
        f"{story.detector} sees {total} {story.things}, of which {real} are {story.positive}. "
        f"It flags {flagged}, and {counts.tp} of those really are {story.positive}. How many true "
        "negatives are there?",
        f"({total} - {real}) - ({flagged} - {counts.tp})",
        [
            (total - real, "Those are all the real negatives. Some of them were flagged."),
            (total - flagged, "Those are all that it let through. Some of them were misses."),
            (total - real - flagged, "You took the true positives away twice."),
            (counts.fp, "Those are the false positives: negatives that were flagged."),
            (counts.fn, "Those are the false negatives: positives that were let through."),
        ],
        hint="Draw the four cells. Fill in TP, then FP and FN.",
        why="The true negatives are the real negatives, less the false alarms.",
    )


def read_matrix(rng: RandomState) -> Question:
    story, c = setting(rng), Counts.draw(rng)
    return Question(
        f"{story.detector} looks for {story.positive} {story.things}, which have the label 1. "
        "scikit-learn prints its confusion matrix:"
        + block([f"[[{c.tn:3d} {c.fp:3d}]", f" [{c.fn:3d} {c.tp:3d}]]"])
        + f"How many of the {story.things} really are {story.positive}?",
        f"{c.fn} + {c.tp}",
        [
            (c.tp, "Those are the ones that it found. A miss is a real positive too."),
            (c.tp + c.fp, "That column holds the alarms. The truth is in the rows."),
            (c.tn + c.fp, "The top row is the negatives. TP is at the bottom right."),
        ],
        hint="The layout is `[[TN, FP], [FN, TP]]`.",
        why="The real positives are the bottom row: those missed and those found.",
    )


REVIEW = [true_negatives, read_matrix]
