"""Lesson 05: thresholds."""

import itertools
from typing import Any

import numpy as np
from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import SelectAll
from never5.exercises.problems.numbers import ScoredCases, Threshold
from never5.exercises.problems.question import (
    AS_A_SHARE,
    AT_OR_ABOVE,
    SHARE,
    Question,
    between,
    scored,
)


def _scores_and_a_threshold() -> cases.Cases:
    yield np.array([-1.0, 2.0, 3.0]), 2.0
    for _, scores in cases.labels_and_scores():
        for threshold in (scores[0], scores.min() - 1, scores.max() + 1, 0.25, 0):
            yield scores, float(threshold)


def _precisions(y_true: cases.Labels, scores: Any) -> Any:
    return np.array([y_true[scores >= threshold].mean() for threshold in np.unique(scores)])


def _reachable_targets() -> cases.Cases:
    yield np.array([False, True, False, True, True]), np.array([1.0, 2.0, 3.0, 4.0, 5.0]), 0.75
    for y_true, scores in cases.labels_and_scores():
        # A target that is met exactly is exact in binary, however a learner works out precision.
        for target in (0.5, 0.75, 1.0, 0.66666):
            if _precisions(y_true, scores).max() >= target:
                yield y_true, scores, target


def _recalls(y_true: cases.Labels, scores: Any) -> Any:
    return np.array([np.mean(scores[y_true] >= threshold) for threshold in np.unique(scores)])


def _recall_targets() -> cases.Cases:
    yield np.array([True, False, True, False, True]), np.array([1.0, 2.0, 3.0, 4.0, 5.0]), 0.5
    for y_true, scores in cases.labels_and_scores():
        for target in (0.5, 0.75, 1.0, 0.66666, 0.33334):
            yield y_true, scores, target


EXERCISES = [
    WriteFunction(
        "predict_at",
        solution="""
            def predict_at(scores, threshold):
                return np.asarray(scores) >= threshold
        """,
        cases=_scores_and_a_threshold,
        mistakes=[
            (lambda s, t: s > t, "A score equal to the threshold is positive: use `>=`, not `>`."),
            (lambda s, t: s <= t, "That is back to front: the high scores are the positives."),
            (lambda s, t: s < t, "That is back to front: the high scores are the positives."),
            (lambda s, t: s >= 0, "That always cuts at 0. Use `threshold`."),
            (lambda s, t: s[s >= t], "That picks out scores. Return True or False for each one."),
        ],
        hints=[
            "One comparison does it, for the whole array at once.",
            "A score exactly on the threshold counts as positive. Which comparison is that?",
        ],
        explanation="One comparison is all that separates a score from a decision.",
    ),
    SelectAll(
        "raise_threshold",
        right={
            "b": "Can a higher threshold ever sound an alarm that the lower one did not?",
            "d": "What happens to precision when the only case you lose is a real five?",
        },
        wrong={
            "a": "Raising the threshold only takes alarms away. TP cannot grow, so nor can recall.",
            "c": "If the case you lose is a real five, precision falls. You saw it in the dozen.",
            "e": "The scores belong to the model. The threshold only decides where to cut them.",
        },
        hints=[
            "Move the threshold past one digit. It is either a five or not: try both.",
            "Passing a five turns a TP into an FN. Passing a non-five turns an FP into a TN.",
        ],
        explanation="Alarms only disappear, so TP, FP and recall cannot rise. Precision is a ratio "
        "of two shrinking counts, and can go either way.",
    ),
    WriteFunction(
        "threshold_for_precision",
        solution="""
            def threshold_for_precision(y_true, scores, target):
                if not np.isin(y_true, [1, 0, -1]).all():
                    raise ValueError("Labels must be True and False, 1 and 0, or 1 and -1.")
                y_true, scores = np.asarray(y_true), np.asarray(scores)
                for threshold in np.sort(scores):
                    alarms = scores >= threshold
                    if (y_true[alarms] == 1).mean() >= target:
                        return threshold
                raise ValueError("No threshold reaches that precision.")
        """,
        cases=_reachable_targets,
        mistakes=[
            (
                lambda y, s, target: np.unique(s)[_precisions(y, s) >= target][-1],
                "That is the highest threshold that works. The lowest keeps more recall.",
            ),
            (
                lambda y, s, target: next(t for t in s if y[s >= t].mean() >= target),
                "The scores arrive in no order. Sort them, so that you try the lowest first.",
            ),
            (
                lambda y, s, target: np.argmax(_precisions(y, s) >= target),
                "That is the threshold's position in the array. Return the threshold itself.",
            ),
            (
                lambda y, s, target: np.unique(s)[_precisions(y, s) > target][0],
                "A precision equal to the target is good enough: use `>=`, not `>`.",
            ),
            (
                lambda y, s, target: _precisions(y, s)[np.argmax(_precisions(y, s) >= target)],
                "That is the precision you reached. Return the threshold that reaches it.",
            ),
            (
                lambda y, s, target: np.unique(s)[_precisions(y, s) >= 0.9][0],
                "That always aims for 90%. Use `target`.",
            ),
        ],
        hints=[
            "Only the scores themselves are worth trying. Go through them from lowest to highest.",
            "`y_true[scores >= t].mean()` is the precision at `t`. Return the first `t` that will "
            "do.",
        ],
        explanation="Of all the thresholds that meet the target, none has more recall than this.",
    ),
    WriteFunction(
        "threshold_for_recall",
        solution="""
            def threshold_for_recall(y_true, scores, target):
                if not np.isin(y_true, [1, 0, -1]).all():
                    raise ValueError("Labels must be True and False, 1 and 0, or 1 and -1.")
                y_true, scores = np.asarray(y_true), np.asarray(scores)
                for threshold in np.sort(scores)[::-1]:
                    found = scores[y_true == 1] >= threshold
                    if found.mean() >= target:
                        return threshold
                raise ValueError("No threshold reaches that recall.")
        """,
        cases=_recall_targets,
        mistakes=[
            (
                lambda y, s, target: s.min(),
                "That is the lowest score, which makes everything an alarm. Recall falls as the "
                "threshold rises, so look from the other end.",
            ),
            (
                lambda y, s, target: s[y].min(),
                "That finds every positive, whatever `target` is. Can the threshold go higher?",
            ),
            (
                lambda y, s, target: next(t for t in s if np.mean(s[y] >= t) >= target),
                "The scores arrive in no order. Sort them, so that you try the highest first.",
            ),
            (
                lambda y, s, target: np.unique(s)[_recalls(y, s) > target][-1],
                "A recall equal to the target is good enough: use `>=`, not `>`.",
            ),
            (
                lambda y, s, target: np.unique(s)[_precisions(y, s) >= target][-1],
                "That aims for a precision. Recall divides by the real positives.",
            ),
            (
                lambda y, s, target: np.flatnonzero(_recalls(y, s) >= target)[-1],
                "That is the threshold's position in the array. Return the threshold itself.",
            ),
        ],
        hints=[
            "Every low threshold reaches the target. Which of them raises the fewest alarms?",
            "`(scores[y_true == 1] >= t).mean()` is the recall at `t`. Try the scores from the "
            "highest down, and return the first that will do.",
        ],
        explanation="For a precision, take the lowest threshold that reaches it. For a recall, "
        "take the highest, which raises the fewest alarms.",
    ),
]


def lowest_threshold(rng: RandomState) -> Question:
    drawn = Threshold.draw(rng)
    ten, there = drawn.cases, drawn.cases.at(drawn.lowest)
    for_recall = max(each for each in ten.scores if ten.at(each).recall >= drawn.target)
    mistakes = [
        (
            float(drawn.before_the_dip),
            "Precision falls short at the next score down, but recovers later. Try every score.",
        )
    ]
    if not drawn.reaches(for_recall):
        mistakes.append((float(for_recall), "Recall reaches the target there. Precision does not."))
    return Question(
        f"{scored(ten)}{AT_OR_ABOVE} Which is the lowest of these scores that, as the "
        f"threshold, gives a precision of at least {float(drawn.target):.0%}?",
        f"{float(drawn.lowest)}",
        mistakes,
        hint="Go from left to right, and write down the true alarms over all alarms at each score.",
        why=f"There, {there.tp} of {there.tp + there.fp} alarms are true. Precision can dip and "
        "recover, and the lowest threshold that reaches it gives the most recall.",
    )


def recall_at(rng: RandomState) -> Question:
    ten = ScoredCases.draw(rng, between(rng, 4, 6))
    # A positive's own score, so that it matters whether a tie is an alarm.
    threshold = list(itertools.compress(ten.scores, ten.truth))[between(rng, 1, 2)]
    c = ten.at(threshold)
    return Question(
        f"{scored(ten, rng.permutation(10))}{AT_OR_ABOVE} What is the recall at a threshold of "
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


REVIEW = [lowest_threshold, recall_at]
