"""Judge a fitted model by what it does, so that any kind of model will do."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV

from never5.exercises.checking.values import brief
from never5.exercises.labs.splits import BEFORE_THE_SPLIT, Split, sound_split
from never5.exercises.labs.step import Mistake, blaming
from never5.exercises.labs.tables import LabData, Rows

Scores = NDArray[np.float64]

_STATISTICS = ("statistics_", "mean_", "center_", "data_min_", "data_max_")


def core(model: Any) -> Any:
    """The fitted model inside any search or threshold, which is quicker to fit again."""
    if isinstance(model, FixedThresholdClassifier | TunedThresholdClassifierCV):
        return core(getattr(model, "estimator_", model.estimator))
    return core(model.best_estimator_) if hasattr(model, "best_estimator_") else model


def scores_of(model: Any, rows: Rows) -> Scores:
    """Its scores for the positive class, of the best kind that it has."""
    column = list(model.classes_).index(rows.positive)
    if hasattr(model, "predict_proba"):
        return np.asarray(model.predict_proba(rows.X)[:, column])
    if hasattr(model, "decision_function"):
        return np.asarray(model.decision_function(rows.X) * (1 if column else -1))
    return alarms_of(model, rows).astype(float)


def alarms_of(model: Any, rows: Rows) -> NDArray[np.bool_]:
    return np.asarray(model.predict(rows.X) == rows.positive)


def check_is_model(name: str, model: Any) -> None:
    if isinstance(model, type):
        raise Mistake(f"`{name}` is a class. Add `()` after its name to make a model of it.")
    if not (hasattr(model, "fit") and hasattr(model, "predict")):
        raise Mistake(
            f"`{name}` should be a classifier, or a pipeline that ends in one: the model itself, "
            "and not its name or its results."
        )


def sound_model(table: LabData, model: Any, *parts: Any, name: str = "model") -> Split:
    """Check that it learned from the training rows alone, and from no leak. Return the split."""
    split = sound_split(table, *parts)
    check_is_model(name, model)
    with blaming(
        f"`{name}` cannot predict from the rows of `X_test` as they are. Filling gaps and "
        "encoding text belong inside it, in a pipeline"
    ):
        try:
            predicted = model.predict(split.test.X)
        except NotFittedError:
            raise Mistake(f"`{name}` is not fitted yet. Call `.fit(X_train, y_train)`.") from None
    if not set(predicted) <= set(split.test.y):
        raise Mistake(
            f"`{name}` predicts `{brief(predicted[:3])}`, which are not the labels in `y_test`. "
            "Is it a classifier, and was it fitted to this `y_train`?"
        )
    is_tuned = isinstance(model, TunedThresholdClassifierCV)
    model = core(model)
    scores = scores_of(model, split.test)
    _check_for_leaks(model, split, scores)
    _check_training_rows(model, split, scores, is_tuned)
    if roc_auc_score(split.test.truth, scores) < 0.55:
        raise Mistake(f"`{name}` does no better than guessing. Do the columns reach it?")
    return split


def _check_for_leaks(model: Any, split: Split, scores: Scores) -> None:
    """A leak may stay in `X` if the model takes no notice of it."""
    test = split.test
    for column, why in split.table.leaks.items():
        shuffled = test.X.copy()
        for place in split.table.copies_of(column, test):
            cells = shuffled.iloc if isinstance(shuffled, pd.DataFrame) else shuffled
            cells[:, place] = np.roll(np.asarray(cells[:, place]), 1)
        if not np.allclose(
            scores_of(model, Rows(shuffled, test.y, test.places, test.truth)), scores
        ):
            raise Mistake(f"The model uses `{column}`, which is a leaking column. {why}")


def _check_training_rows(model: Any, split: Split, scores: Scores, is_tuned: bool) -> None:
    """Fit copies to the training rows, to all and to the test rows, and see which it resembles."""

    def distance(twin: Any) -> float:
        return float(np.abs(scores_of(twin, split.test) - scores).mean())

    honest = clone(model).fit(split.train.X, split.train.y)
    if (from_honest := distance(honest)) < 1e-9:
        return
    on_all = clone(model).fit(*_all_rows(split))
    on_test = clone(model).fit(split.test.X, split.test.y)
    also = ", at a threshold tuned on the test set" if is_tuned else ""
    # Half the distance: a model with no seed is as far from one copy as chance puts it.
    for twin, rows in [(on_all, "every row, the test rows too"), (on_test, "the test rows")]:
        if distance(twin) < from_honest / 2:
            raise Mistake(
                f"The model was fitted on {rows}, so any score would be a score on its own "
                f"training rows{also}. Fit it on `X_train` and `y_train`, and again after any new "
                "split."
            )
    learned = list(_statistics(model))
    if learned == list(_statistics(on_all)) != list(_statistics(honest)):
        raise Mistake(f"The model's means or medians are those of every row. {BEFORE_THE_SPLIT}")


def _all_rows(split: Split) -> tuple[Any, Any]:
    """In the table's order, so that a model with a seed comes out just as the learner's would."""
    train, test = split.train, split.test
    order = np.argsort(np.r_[train.places, test.places], kind="stable")
    y = np.r_[np.asarray(train.y), np.asarray(test.y)][order]
    if isinstance(train.X, pd.DataFrame):
        return pd.concat([train.X, test.X]).iloc[order], y
    return np.vstack([train.X, test.X])[order], y


def _statistics(step: Any) -> Iterator[str]:
    """What the preprocessing steps have learned, as text that can be compared."""
    for part in [*getattr(step, "steps", []), *getattr(step, "transformers_", [])]:
        yield from _statistics(part[1])
    for name in _STATISTICS:
        if (values := getattr(step, name, None)) is not None:
            yield from map(brief, values)
