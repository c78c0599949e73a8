"""Establish that scores are a model's own, and out of fold."""

from typing import Any

import numpy as np
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, check_cv

from never5.exercises.checking.values import as_numbers
from never5.exercises.labs import refits
from never5.exercises.labs.scoring import Scores, scores_of
from never5.exercises.labs.step import Mistake, blaming
from never5.exercises.labs.tables import Places, Rows

LABELS = "Those are labels, where scores belong."
# What a check tries if it is handed no folds: the two that the labs show.
_USUAL = [5, StratifiedKFold(5, shuffle=True, random_state=42)]

Folds = list[tuple[Places, Places]]


def possible_folds(folds: Any, train: Rows) -> list[Folds]:
    """Each has, for every fold, the positions to fit on and those held out."""
    with blaming("`folds` should be what you gave to `cv=`"):
        ways = [
            list(check_cv(each, train.y, classifier=True).split(train.X, train.y))
            for each in (_USUAL if folds is None else [folds])
        ]
    for way in ways:
        held_out = np.sort(np.concatenate([held for _, held in way]))
        overlap = any(np.isin(held, fitted).any() for fitted, held in way)
        if overlap or not np.array_equal(held_out, np.arange(len(train))):
            raise Mistake("`folds` should hold each training row out once, as k folds do.")
    return ways


def out_of_fold(model: Any, train: Rows, folds: Folds) -> Scores:
    scores = np.empty(len(train))
    for fitted, held in folds:
        scores[held] = scores_of(refits.refit(model, train.take(fitted)), train.take(held))
    return scores


def as_scores(scores: Any, train: Rows) -> Scores:
    """One for each training row, and higher for the positives."""
    given = as_numbers(scores)
    if np.ndim(scores) == 2:
        raise Mistake("`scores` has a column for each class. Keep the one for the positive class.")
    if np.ndim(scores) == 1 and len(set(scores)) <= 2:
        raise Mistake(
            f'{LABELS} To rank the cases, add `method="predict_proba"`. (A single tree also needs '
            "a `max_depth`, or it gives only 0 and 1.)"
        )
    if given is None or given.shape != (len(train),):
        raise Mistake(
            f"`scores` should have a number for each of the {len(train):,} training rows, and for "
            "no others."
        )
    if roc_auc_score(train.truth, given) < 0.4:
        raise Mistake(
            "Your scores are highest for the negative class. That is the wrong `predict_proba` "
            "column, or the wrong sign of `decision_function`. Both follow the sorted labels, so "
            '`[:, 1]` is the positive class only if it sorts last. "long" sorts before "short".'
        )
    return given


def check_out_of_fold(scores: Scores, model: Any, train: Rows, folds: Any, name: str) -> None:
    are_chances = scores.min() >= 0 and scores.max() <= 1
    method = "predict_proba" if are_chances else "decision_function"
    if not hasattr(model, method):
        raise Mistake(f"Those look like the scores of `{method}`, which `{name}` does not have.")

    def is_of_fold(fitted: Places, held: Places) -> bool:
        seen, unseen = train.take(fitted), train.take(held)
        return refits.resembles(
            scores[held],
            model,
            lambda seed: scores_of(refits.refit(model, seen, seed), unseen, method),
        )

    def is_own(fit: Any) -> bool:
        return np.allclose(scores, scores_of(fit, train, method))

    # Asked first, since a noisy model's scores on its own rows can resemble those out of fold.
    is_seen = hasattr(model, "classes_") and is_own(model)
    ways = possible_folds(folds, train)
    if not is_seen and any(all(is_of_fold(*fold) for fold in way) for way in ways):
        return
    if is_seen or is_own(refits.refit(model, train)) or roc_auc_score(train.truth, scores) > 0.999:
        raise Mistake(
            "That is scoring on training rows: the model gave these scores to the cases that it "
            "had learned from. `cross_val_predict` scores each by a model that never saw it."
        )
    raise Mistake(
        f"Those are not the scores that `{name}` gives out of fold, on this `X_train` and these "
        "`folds`. Are they another model's, or from before a new split? Folds that shuffle need a "
        "`random_state`, or they come out differently each time."
    )
