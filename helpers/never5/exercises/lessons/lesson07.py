"""Lesson 07: the ROC curve and its area."""

import math
from typing import Any

import numpy as np
from numpy.random import RandomState

from never5.core.ranking import Ranking
from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.miswritten import BRACKETS
from never5.exercises.checking.questions import Calculate, Choose
from never5.exercises.problems.numbers import Counts, Roc
from never5.exercises.problems.question import (
    AS_A_SHARE,
    SHARE,
    Question,
    in_words,
    scored,
    setting,
)


def _margins(y_true: cases.Labels, scores: Any) -> Any:
    return scores[y_true == 1][:, None] - scores[y_true == 0]


def _auc(y_true: cases.Labels, scores: Any) -> float:
    return Ranking.of(y_true, scores).areas()[0]


_HARD_LABELS = "You cut the scores into yes and no first. AUC needs the scores themselves."

EXERCISES = [
    WriteFunction(
        "false_positive_rate",
        solution="""
            def false_positive_rate(tn, fp, fn, tp):
                return fp / (fp + tn)
        """,
        cases=lambda: cases.counts_with("tn", "fp"),
        mistakes=[
            (
                lambda tn, fp, fn, tp: fp / (fp + tp),
                "That is 1 − precision: you divided by the alarms. Divide by the real negatives.",
            ),
            (
                lambda tn, fp, fn, tp: tn / (fp + tn),
                "That is specificity, the share cleared. You want the share wrongly flagged.",
            ),
            (
                lambda tn, fp, fn, tp: fn / (fn + tp),
                "That is the false negative rate, which is about the real positives.",
            ),
            (
                lambda tn, fp, fn, tp: fp / (tn + fp + fn + tp),
                "You divided by all the cases. Only real negatives can become false positives.",
            ),
            (
                lambda tn, fp, fn, tp: fp / (tn + fn),
                'You divided by the cases that got a "no". The real negatives are TN and FP.',
            ),
            (lambda tn, fp, fn, tp: fp / fp + tn, BRACKETS),
        ],
        hints=[
            "It is recall's twin, for the other row of the matrix.",
            "The real negatives are TN plus FP. What share of them set off the alarm?",
        ],
        explanation="It stays inside the negative row, so the number of positives cannot move it.",
    ),
    Calculate(
        "fpr_from_precision",
        solution="(0.9 * 200 / 0.6 - 0.9 * 200) / (1000 - 200)",
        tolerance=0.002,
        mistakes=[
            (0.4, "That is 1 − precision: a share of the alarms, and not of the real negatives."),
            (0.1, "That is 1 − recall, the false negative rate. It is about the spam."),
            (120, "That is the number of false alarms. What share of the real negatives is it?"),
            (120 / 1000, "You divided by all the emails. Leave out the spam."),
            (120 / 700, 'You divided by the emails that got a "no". Divide by the real negatives.'),
            (300 / 800, "You counted every alarm. Take away the true ones."),
            (0.4 * 180 / 800, "The false alarms are 40% of all the alarms, not of the true ones."),
            (680 / 800, "That is the specificity. The false positive rate is one minus that."),
        ],
        hints=[
            "Rebuild the matrix. The recall gives you TP, and then the precision gives the alarms.",
            "It finds 180 spam emails, which are 60% of its alarms. The other alarms are false.",
        ],
        explanation="The same 120 false alarms are 40% of the alarms, and 15% of the good emails. "
        "The two shares are linked through the prevalence.",
    ),
    WriteFunction(
        "auc",
        solution="""
            def auc(y_true, scores):
                if not np.isin(y_true, [1, 0, -1]).all():
                    raise ValueError("Labels must be True and False, 1 and 0, or 1 and -1.")
                y_true, scores = np.asarray(y_true), np.asarray(scores)
                positives = scores[y_true == 1]
                negatives = scores[y_true != 1]
                if len(positives) == 0 or len(negatives) == 0:
                    raise ValueError("AUC needs both positives and negatives.")
                wins = 0
                for positive in positives:
                    for negative in negatives:
                        if positive > negative:
                            wins += 1
                        elif positive == negative:
                            wins += 0.5
                return wins / (len(positives) * len(negatives))
        """,
        cases=cases.labels_and_scores,
        by_hand=True,
        mistakes=[
            (lambda y, s: np.mean(_margins(y, s) > 0), "A tie counts as half a win, not a loss."),
            (lambda y, s: np.mean(_margins(y, s) >= 0), "A tie counts as half a win, not a win."),
            (
                lambda y, s: _auc(y, -s),
                "That is 1 − AUC: you counted the pairs in which the negative scores higher.",
            ),
            (
                lambda y, s: _auc(y, s) * _margins(y, s).size,
                "That is the number of wins. Divide by the number of pairs.",
            ),
            (
                lambda y, s: _auc(y, s) * _margins(y, s).size / len(y) ** 2,
                "You divided by all pairs of cases. Count only a positive paired with a negative.",
            ),
            (
                lambda y, s: _auc(y, s) * _margins(y, s).size / 35,
                "Only the dozen has 35 pairs. Work out the number of pairs from `y_true`.",
            ),
            (lambda y, s: _auc(y, s >= 0), _HARD_LABELS),
            (lambda y, s: _auc(y, s > 0), _HARD_LABELS),
            (lambda y, s: _auc(y, s >= 0.5), _HARD_LABELS),
            (lambda y, s: _auc(y, s > 0.5), _HARD_LABELS),
            (
                lambda y, s: Ranking.of(y, s).areas()[1],
                "That is average precision, which belongs to the PR curve.",
            ),
        ],
        hints=[
            "The positives score `scores[y_true == 1]`, and the negatives `scores[y_true == 0]`.",
            "Loop over one inside the other. Add 1 for a win and 0.5 for a tie.",
            "Divide by the number of pairs: the number of positives times the number of negatives.",
        ],
        explanation="AUC is a share of pairs, so it needs no curve and no threshold.",
    ),
    Choose(
        "auc_below_half",
        right="b",
        wrong={
            "a": "A model that knows nothing gets about 0.5. To be wrong so reliably takes skill.",
            "c": "AUC compares positives with negatives in pairs, however few of either there are.",
            "d": "AUC uses no threshold. It looks only at the order of the scores.",
        },
        hints=[
            "Say it as a sentence: in 3% of pairs, the positive has the higher score.",
            "What would the AUC be if you turned the order of the scores round?",
        ],
        explanation="Reversed, the same scores give 0.97. Check which class is positive and which "
        "column you took, rather than flipping the number and moving on.",
    ),
]


def auc(rng: RandomState) -> Question:
    roc = Roc.draw(rng)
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


def false_positive_rate(rng: RandomState) -> Question:
    story, c = setting(rng), Counts.draw(rng)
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


REVIEW = [auc, false_positive_rate]
