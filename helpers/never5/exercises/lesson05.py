"""Exercises of lesson 05: thresholds."""

from typing import Any

import numpy as np

from never5.exercises import cases
from never5.exercises.functions import WriteFunction
from never5.exercises.questions import SelectAll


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
                return scores >= threshold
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
                for threshold in np.sort(scores):
                    alarms = scores >= threshold
                    if y_true[alarms].mean() >= target:
                        return threshold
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
            "do. Or adapt the lesson's lines with `precision_recall_curve` and `argmax`.",
        ],
        explanation="Of all the thresholds that meet the target, none has more recall than this.",
    ),
    WriteFunction(
        "threshold_for_recall",
        solution="""
            def threshold_for_recall(y_true, scores, target):
                for threshold in np.sort(scores)[::-1]:
                    found = scores[y_true == 1] >= threshold
                    if found.mean() >= target:
                        return threshold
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
