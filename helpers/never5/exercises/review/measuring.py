"""Kinds of question on lessons 05 to 09: thresholds, F1, AUC, many classes, and which measure."""

import itertools
import math

import numpy as np

from never5.exercises.review.question import (
    AS_A_SHARE,
    AT_OR_ABOVE,
    SHARE,
    Kind,
    Question,
    between,
    block,
    choice,
    in_words,
    scored,
    setting,
)
from never5.problems.stories import MEASURES
from never5.problems.sums import Cases, Counts, Dice, Roc, Threshold

_SUITS = {
    "accuracy": "Accuracy suits classes of about the same size, with errors that are equally bad.",
    "precision at a fixed recall": "Fix the recall when the limit is on misses.",
    "recall at a fixed precision": "Fix the precision when the limit is on how many of the alarms "
    "are false.",
    "AUC": "AUC suits a score that will be used at thresholds and prevalences not yet known.",
    "macro recall": "Macro recall suits many classes of unequal size that all matter equally.",
}


def lowest_threshold(dice: Dice) -> Question:
    drawn = Threshold.draw(dice)
    cases, there = drawn.cases, drawn.cases.at(drawn.lowest)
    for_recall = max(each for each in cases.scores if cases.at(each).recall >= drawn.target)
    mistakes = [
        (
            float(drawn.before_the_dip),
            "Precision falls short at the next score down, but recovers later. Try every score.",
        )
    ]
    if not drawn.reaches(for_recall):
        mistakes.append((float(for_recall), "Recall reaches the target there. Precision does not."))
    return Question(
        f"{scored(cases)}{AT_OR_ABOVE} Which is the lowest of these scores that, as the "
        f"threshold, gives a precision of at least {float(drawn.target):.0%}?",
        f"{float(drawn.lowest)}",
        mistakes,
        hint="Go from left to right, and write down the true alarms over all alarms at each score.",
        why=f"There, {there.tp} of {there.tp + there.fp} alarms are true. Precision can dip and "
        "recover, and the lowest threshold that reaches it gives the most recall.",
    )


def recall_at(dice: Dice) -> Question:
    cases = Cases.draw(dice, between(dice, 4, 6))
    # A positive's own score, so that it matters whether a tie is an alarm.
    threshold = list(itertools.compress(cases.scores, cases.truth))[between(dice, 1, 2)]
    c = cases.at(threshold)
    return Question(
        f"{scored(cases, dice.permutation(10))}{AT_OR_ABOVE} What is the recall at a threshold of "
        f"{float(threshold):.2f}? {AS_A_SHARE}",
        f"{c.tp} / {c.tp + c.fn}",
        [
            (float(c.precision), "That is the precision there: you divided by the alarms."),
            ((c.tp - 1) / (c.tp + c.fn), "The score that equals the threshold is an alarm too."),
        ],
        hint="Look only at the positives. How many of them reach the threshold?",
        why="A threshold turns scores into predictions, and recall is counted from those.",
        tolerance=SHARE,
    )


def f1_from_rates(dice: Dice) -> Question:
    p, r = (5 * between(dice, 2, 19) / 100 for _ in range(2))
    return Question(
        f"{setting(dice).detector} has a precision of {p} and a recall of {r}. What is its F1? "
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


def f1_from_counts(dice: Dice) -> Question:
    story, c = setting(dice), Counts.draw(dice)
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


def auc(dice: Dice) -> Question:
    roc = Roc.draw(dice)
    pairs = roc.positives * roc.negatives
    return Question(
        f"{scored(roc.cases)}What is its AUC? {AS_A_SHARE}",
        f"{roc.wins} / ({roc.positives} * {roc.negatives})",
        [
            (1 - roc.wins / pairs, "That is 1 − AUC: you counted the pairs that a negative wins."),
            (
                roc.wins / math.comb(10, 2),
                "You divided by every pair. Count only those with one case from each class.",
            ),
        ],
        hint="For each positive, count the negatives that score lower.",
        why="AUC is the share of pairs of a positive and a negative in which the positive wins.",
        tolerance=SHARE,
    )


def false_positive_rate(dice: Dice) -> Question:
    story, c = setting(dice), Counts.draw(dice)
    return Question(
        f"{in_words(story, c)} What is its false positive rate? {AS_A_SHARE}",
        f"{c.fp} / ({c.fp} + {c.tn})",
        [
            (float(1 - c.precision), "You divided by the alarms. Divide by the real negatives."),
            (float(1 - c.recall), "That is the share of the positives that it misses."),
            (float(1 - c.fpr), "That is the specificity: the share of negatives that it clears."),
        ],
        hint=f"Look only at the ones that really are {story.negative}.",
        why="The false positive rate is the share of the real negatives that are flagged.",
        tolerance=SHARE,
    )


def _three_classes(dice: Dice) -> tuple[list[list[int]], str]:
    matrix = dice.randint(1, 10, size=(3, 3))
    np.fill_diagonal(matrix, [between(dice, 60, 95), between(dice, 8, 30), between(dice, 2, 12)])
    order = dice.permutation(3)
    matrix = matrix[order][:, order]
    lead = "A model sorts birds into three species. In its confusion matrix, rows are the truth:"
    return matrix.tolist(), lead + block([matrix])


def macro_recall(dice: Dice) -> Question:
    rows, text = _three_classes(dice)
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


def class_precision(dice: Dice) -> Question:
    (rows, text), n = _three_classes(dice), between(dice, 0, 2)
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


def precision_elsewhere(dice: Dice) -> Question:
    story = setting(dice)
    found, flagged, rare = 5 * between(dice, 14, 19), between(dice, 2, 12), between(dice, 1, 8)
    return Question(
        f"{story.detector} flags {found}% of {story.positive} {story.things}, and {flagged}% of "
        f"{story.negative} ones. It was tested on equal numbers of each, but in use only {rare}% "
        f"are {story.positive}. If both rates stay the same, what will its precision be in use? "
        f"{AS_A_SHARE}",
        f"{rare} * {found} / ({rare} * {found} + {100 - rare} * {flagged})",
        [
            (
                found / (found + flagged),
                "That is its precision in the test. In use, far more negatives can fool it.",
            ),
            (found / 100, "That is its recall, which divides by the real positives."),
            (rare / 100, "That is the prevalence: the precision of guessing."),
        ],
        hint="Imagine 10,000 cases in use. Count the true alarms and the false ones.",
        why="Even if the two rates carry over, precision falls as the positives get rarer.",
        tolerance=SHARE,
    )


def which_measure(dice: Dice) -> Question:
    measure = MEASURES[dice.randint(len(MEASURES))]
    # On even classes, macro recall is as good an answer as accuracy.
    left_out = {measure.name, "macro recall" if measure.name == "accuracy" else ""}
    return choice(
        dice,
        f"{measure.draw_job(dice)} Which measure suits that job best?",
        right=measure.name,
        wrong={
            name: f"{use} This job is not like that."
            for name, use in _SUITS.items()
            if name not in left_out
        },
        hint="Is there a limit on one kind of error? If not, what else does the job mention?",
        why=_SUITS[measure.name],
    )


BY_LESSON: dict[int, list[Kind]] = {
    5: [lowest_threshold, recall_at],
    6: [f1_from_rates, f1_from_counts],
    7: [auc, false_positive_rate],
    8: [macro_recall, class_precision],
    9: [precision_elsewhere, which_measure],
}
