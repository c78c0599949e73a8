"""scikit-learn's cross-validation, answered from stored fits where that is exact."""

from contextlib import suppress
from functools import cache
from typing import Any, Self

import numpy as np
from sklearn import _config, get_config, model_selection
from sklearn.base import BaseEstimator, ClassifierMixin, clone, is_classifier
from sklearn.metrics import get_scorer
from sklearn.model_selection import check_cv
from sklearn.utils import column_or_1d, get_tags, indexable
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import type_of_target

from never5.fits.fingerprint import HandOver
from never5.fits.store import Answers
from never5.fits.training import METHODS, answers_by_fold


def cross_val_predict(
    estimator: Any,
    X: Any,
    y: Any = None,
    *,
    groups: Any = None,
    cv: Any = None,
    n_jobs: int | None = None,
    verbose: int = 0,
    params: dict[str, Any] | None = None,
    pre_dispatch: int | str | None = "2*n_jobs",
    method: str = "predict",
) -> Any:
    """scikit-learn's `cross_val_predict`, without training a stored fold again."""
    return _cross_validate(model_selection.cross_val_predict, **locals())


def cross_val_score(
    estimator: Any,
    X: Any,
    y: Any = None,
    *,
    groups: Any = None,
    scoring: Any = None,
    cv: Any = None,
    n_jobs: int | None = None,
    verbose: int = 0,
    params: dict[str, Any] | None = None,
    pre_dispatch: int | str | None = "2*n_jobs",
    error_score: float | str = np.nan,
) -> Any:
    """scikit-learn's `cross_val_score`, without training a stored fold again."""
    return _cross_validate(model_selection.cross_val_score, **locals())


def fit_then_predict(estimator: Any, X: Any, y: Any, X_new: Any, *, method: str = "predict") -> Any:
    """`clone(estimator).fit(X, y).predict(X_new)`, or `method`, without training it twice."""
    with suppress(Exception, HandOver):
        _check_replayable(estimator, y, method)
        indexable(X, y)
        fold = np.arange(len(y)), np.arange(len(X_new))
        (answers,) = answers_by_fold(estimator, X, y, X_new, [fold], method, None)
        return np.unique(y)[answers[method]] if method == "predict" else answers[method]
    return getattr(clone(estimator).fit(X, y), method)(X_new)


def _check_replayable(model: Any, y: Any, method: str = "predict", **options: Any) -> None:
    scoring: Any = options.get("scoring")
    display = {"display": None, "print_changed_only": None}
    # Any other scorer may look inside the model or at X, so it needs the real ones.
    if type(scoring) is type(get_scorer("accuracy")):
        method, scoring = scoring._response_method, None
    if not (
        is_classifier(model)
        and not (get_tags(model).input_tags.pairwise or options.get("params"))
        and type(scoring) in (type(None), str)
        and set(np.ravel(method)) <= set(METHODS)
        and get_config() | display == _config._global_config | display
        and type_of_target(y) in ("binary", "multiclass")
        and np.ndim(y) == 1
        and column_or_1d(y).dtype == np.asarray(y).dtype  # nullable labels become floats
    ):
        raise HandOver


def _cross_validate(
    run: Any, estimator: Any, X: Any, y: Any, cv: Any, n_jobs: int | None, **options: Any
) -> Any:
    """Call `run` on stand-ins for the estimator and X or, if anything fails, on the real ones."""
    method = options.get("method", "")

    @cache  # run at the first fit, so that a bad argument is refused before any training
    def all_answers() -> list[Answers]:
        with suppress(Exception):
            labels, codes = np.unique(y, return_inverse=True)
            # As scikit-learn does, which matters to a `class_weight` that names labels.
            encode = method in METHODS[1:] and labels.tolist() != list(range(len(labels)))
            return answers_by_fold(estimator, X, codes if encode else y, X, folds, method, n_jobs)
        raise HandOver

    def answers_after(rows: Any) -> dict[bytes, Answers]:
        pairs = zip(folds, all_answers(), strict=True)
        return {test.tobytes(): got for (train, test), got in pairs if np.array_equal(train, rows)}

    with suppress(Exception, HandOver):
        _check_replayable(estimator, y, **options)
        cv = list(check_cv(cv, y, classifier=True).split(*indexable(X, y, options["groups"])))
        rows = np.arange(len(y))
        folds = [(rows[train], rows[test]) for train, test in cv]
        return run(_Replay(answers_after), rows, y, cv=cv, n_jobs=1, **options)
    return run(estimator, X, y, cv=cv, n_jobs=n_jobs, **options)


def _repeat(name: str) -> Any:
    def method(self: Any, rows: Any) -> Any:
        return self.answers_[rows.tobytes()][name]

    method.__name__ = name  # scorers read it
    return available_if(lambda self: all(name in got for got in self.answers_.values()))(method)


class _Replay(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A classifier whose X is row numbers, and which repeats the real one's answers for them."""

    decision_function = _repeat("decision_function")
    predict_proba = _repeat("predict_proba")

    def __init__(self, answers_after: Any) -> None:
        self.answers_after = answers_after

    def fit(self, rows: Any, y: Any) -> Self:
        self.answers_, self.classes_ = self.answers_after(rows), np.unique(y)
        return self

    def predict(self, rows: Any) -> Any:
        return self.classes_[self.answers_[rows.tobytes()]["predict"]]

    def score(self, rows: Any, y: Any) -> float:
        answers = self.answers_[rows.tobytes()]
        return float(answers["score"] if "score" in answers else super().score(rows, y))
