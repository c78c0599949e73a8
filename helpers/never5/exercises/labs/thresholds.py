"""Judge a threshold: where was it chosen, and is it any good?"""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from never5.exercises.labs.models import Scores, core, scores_of
from never5.exercises.labs.splits import Split
from never5.exercises.labs.step import Mistake
from never5.exercises.labs.tables import Rows

ON_THE_TEST_SET = (
    "A threshold tuned on the test set flatters the result, and leaves nothing to test on. "
    "Choose it on out-of-fold scores of the training rows."
)
ON_TRAINING_ROWS = (
    "The model has seen those rows, so their scores are too good to be a guide. Choose it on "
    "out-of-fold scores."
)
_HUNDREDTHS = np.arange(1, 100) / 100
# The folds that the labs use. Each one more would excuse more thresholds that deserve the blame.
_FOLDS = [StratifiedKFold(5), StratifiedKFold(5, shuffle=True, random_state=42)]


@dataclass(frozen=True)
class Goal:
    """`loss` takes the truth and the alarms. `by_rule` is a threshold that needs no data."""

    loss: Callable[[NDArray[np.bool_], NDArray[np.bool_]], float]
    slack: float  # how much more than the least loss an honest choice may have
    advice: str
    by_rule: float | None = None

    def excess(self, threshold: float, rows: Rows, scores: Scores) -> float:
        """How much worse than the best of 0.01, 0.02 and so on it is, on these rows."""
        least = min(self.loss(rows.truth, scores >= each) for each in _HUNDREDTHS)
        return self.loss(rows.truth, scores >= threshold) - least


def check_chosen_by_hand(threshold: float, model: Any, split: Split, goal: Goal) -> None:
    """A bare number has no history, so it is suspected only if it is the test set's very best."""
    if not 0 < threshold < 1:
        raise Mistake(f"A threshold on probabilities lies between 0 and 1. Yours is {threshold:g}.")
    model, train, test = core(model), split.train, split.test
    by_rule = goal.by_rule is not None and abs(threshold - goal.by_rule) < 0.004
    if by_rule or goal.excess(threshold, test, scores_of(model, test)) > 1e-12:
        return
    column = list(model.classes_).index(train.positive)
    for folds in _FOLDS:
        chances = cross_val_predict(
            clone(model), train.X, train.y, cv=folds, method="predict_proba"
        )
        if goal.excess(threshold, train, chances[:, column]) <= 1e-12:
            return
    raise Mistake(
        f"{threshold:.3g} is the very best threshold on the test rows, and not on the training "
        f"rows. {ON_THE_TEST_SET} (If you did, and this is luck, let the check retrace it: use "
        "`cv=5` and a model with a `random_state`, or `TunedThresholdClassifierCV`.)"
    )


def check_tuned(tuned: Any, split: Split) -> None:
    """With `cv="prefit"` nothing is held out: it was tuned on whatever `fit` was given."""
    if not (isinstance(tuned.cv, str) and tuned.cv == "prefit"):
        return
    for rows, where, why in [
        (split.test, "the test rows", ON_THE_TEST_SET),
        (split.train, "the rows that the model was fitted on", ON_TRAINING_ROWS),
    ]:
        again = copy.copy(tuned).fit(rows.X, rows.y)
        if (again.best_threshold_, again.best_score_) == (tuned.best_threshold_, tuned.best_score_):
            raise Mistake(f'With `cv="prefit"`, the threshold was chosen on {where}. {why}')


def check_useful(threshold: float, model: Any, split: Split, goal: Goal) -> None:
    model, train, test = core(model), split.train, split.test
    if goal.excess(threshold, test, scores_of(model, test)) <= goal.slack:
        return
    if threshold != 0.5 and goal.excess(threshold, train, scores_of(model, train)) <= 1e-12:
        raise Mistake(
            f"{threshold:.3g} is the best threshold on the training rows. {ON_TRAINING_ROWS}"
        )
    raise Mistake(f"{threshold:.3g} is far from the best threshold for this job. {goal.advice}")
