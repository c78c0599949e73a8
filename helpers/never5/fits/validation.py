"""scikit-learn's cross-validation functions, answered from stored fits where that is exact."""

from collections.abc import Callable
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn import model_selection
from sklearn.base import BaseEstimator, ClassifierMixin, clone, is_classifier
from sklearn.metrics import get_scorer
from sklearn.utils import get_tags, indexable
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import type_of_target

from never5.fits.fingerprint import is_stock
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
    """`sklearn.model_selection.cross_val_predict`, without training a stored fold again."""
    if not params and _can_replay(estimator, y, method):
        labels, codes = np.unique(y, return_inverse=True)
        if method != "predict" and labels.tolist() != list(range(len(labels))):
            y = codes  # as scikit-learn does, which matters to a `class_weight` that names labels
        estimator, X, cv = _replay(estimator, X, y, groups, cv, n_jobs)
        groups = n_jobs = None
    return model_selection.cross_val_predict(
        estimator, X, y, groups=groups, cv=cv, n_jobs=n_jobs, verbose=verbose, params=params,
        pre_dispatch=pre_dispatch, method=method,
    )  # fmt: skip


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
    """`sklearn.model_selection.cross_val_score`, without training a stored fold again."""
    # Any other scorer may look inside the model or at X, so it needs the real ones.
    reads_only_answers = type(scoring) in (type(None), str, type(get_scorer("accuracy")))
    if not params and reads_only_answers and _can_replay(estimator, y, "predict"):
        estimator, X, cv = _replay(estimator, X, y, groups, cv, n_jobs)
        groups = n_jobs = None
    return model_selection.cross_val_score(
        estimator, X, y, groups=groups, scoring=scoring, cv=cv, n_jobs=n_jobs, verbose=verbose,
        params=params, pre_dispatch=pre_dispatch, error_score=error_score,
    )  # fmt: skip


def fit_then_predict(estimator: Any, X: Any, y: Any, X_new: Any, *, method: str = "predict") -> Any:
    """What `clone(estimator).fit(X, y).predict(X_new)` returns, or the `method` in its place.

    A stored fit is not trained again, and `estimator` itself stays unfitted.
    """
    if not _can_replay(estimator, y, method):
        return getattr(clone(estimator).fit(X, y), method)(X_new)
    X, y = indexable(X, np.asarray(y))
    (X_new,) = indexable(X_new)
    everything = (np.arange(len(y)), np.arange(np.shape(X_new)[0]))
    (answers,) = answers_by_fold(estimator, X, y, X_new, [everything])
    if isinstance(answers, Exception):
        raise answers
    return np.unique(y)[answers["predict"]] if method == "predict" else answers[method]


def _can_replay(estimator: Any, y: Any, method: str) -> bool:
    return (
        is_stock(estimator)
        and is_classifier(estimator)
        and not get_tags(estimator).input_tags.pairwise
        and method in METHODS
        and hasattr(estimator, method)
        and np.ndim(y) == 1
        and type_of_target(y) in ("binary", "multiclass")
    )


def _replay(
    estimator: Any, X: Any, y: Any, groups: Any, cv: Any, n_jobs: int | None
) -> tuple["_Replay", NDArray[np.intp], list[Any]]:
    """Stand-ins for the estimator, X and cv, with which scikit-learn does all but the training.

    Its own argument checks, scorers, column order and handling of failed fits therefore apply.
    """
    X, y, groups = indexable(X, y, groups)
    rows = np.arange(len(y))
    splits = model_selection.check_cv(cv, y, classifier=True).split(X, y, groups)
    folds = [(rows[train], rows[test]) for train, test in splits]

    @cache  # run at the first fit, so that a bad argument is refused before any training
    def all_answers() -> list[Answers | Exception]:
        return answers_by_fold(estimator, X, np.asarray(y), X, folds, n_jobs)

    def answers_after(train: NDArray[np.intp]) -> dict[bytes, Answers]:
        by_test_rows = {}
        for (fold_train, fold_test), answers in zip(folds, all_answers(), strict=True):
            if np.array_equal(fold_train, train):
                if isinstance(answers, Exception):
                    raise answers
                by_test_rows[fold_test.tobytes()] = answers
        return by_test_rows

    return _Replay(answers_after), rows, folds


def _has_answered(method: str) -> Callable[["_Replay"], bool]:
    return lambda replay: all(method in answers for answers in replay.answers_.values())


class _Replay(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A classifier whose X is row numbers, and which repeats the real one's answers for them."""

    def __init__(self, answers_after: Callable[[NDArray[np.intp]], dict[bytes, Answers]]) -> None:
        self.answers_after = answers_after

    def fit(self, rows: NDArray[np.intp], y: Any) -> Self:
        self.answers_ = self.answers_after(rows)
        self.classes_ = np.unique(y)
        return self

    def predict(self, rows: NDArray[np.intp]) -> Any:
        return self.classes_[self.answers_[rows.tobytes()]["predict"]]

    @available_if(_has_answered("decision_function"))  # type: ignore[untyped-decorator]
    def decision_function(self, rows: NDArray[np.intp]) -> Any:
        return self.answers_[rows.tobytes()]["decision_function"]

    @available_if(_has_answered("predict_proba"))  # type: ignore[untyped-decorator]
    def predict_proba(self, rows: NDArray[np.intp]) -> Any:
        return self.answers_[rows.tobytes()]["predict_proba"]

    def score(self, rows: NDArray[np.intp], y: Any) -> float:
        answers = self.answers_[rows.tobytes()]
        return float(answers["score"] if "score" in answers else super().score(rows, y))
