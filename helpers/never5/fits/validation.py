"""scikit-learn's cross-validation, answered from stored fits where that is exact."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

import numpy as np
from sklearn import _config, get_config, model_selection
from sklearn.base import clone, is_classifier
from sklearn.metrics import get_scorer
from sklearn.utils import column_or_1d, get_tags, indexable
from sklearn.utils.multiclass import type_of_target

from never5.fits.answers import METHODS, repeat, repeat_warnings
from never5.fits.fingerprint import ALL_ROWS, Fold, works_in_place
from never5.fits.handing_over import HandOver, handing_over_errors
from never5.fits.progress import saying_if_stopped
from never5.fits.replay import Replay
from never5.fits.store import Answers
from never5.fits.training import answers_by_fold

_NUMPYS_DEFAULTS = {"divide": "warn", "over": "warn", "under": "ignore", "invalid": "warn"}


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
    """Predict each row with a model that did not learn from it.

    This is scikit-learn's `cross_val_predict`, with the same values and warnings, except that a
    fold which has been trained before is not trained again.

    Parameters
    ----------
    estimator : classifier
        It is copied for each fold. Give it a `random_state`, or its fits cannot be stored.
    X, y : array-like
        The table, with a row for each case, and the true labels.
    groups : array-like, optional
        Each row's group, for a splitter such as `GroupKFold`.
    cv : int or splitter, optional
        The number of folds, which is 5 by default, or how to make them.
    n_jobs : int, optional
        The most cores to train on. A fit that can be stored uses them all by default.
    verbose, params, pre_dispatch
        As in scikit-learn.
    method : str, default "predict"
        Use "decision_function" for scores, or "predict_proba" for probabilities.

    Returns
    -------
    ndarray
        The answer for each row of `X`, in the order of the rows.

    Examples
    --------
    >>> from sklearn.datasets import load_breast_cancer
    >>> from sklearn.naive_bayes import GaussianNB
    >>> from never5 import cross_val_predict
    >>> X, y = load_breast_cancer(return_X_y=True)
    >>> y_pred = cross_val_predict(GaussianNB(), X, y, cv=3)
    >>> print((y_pred == y).sum(), "of", len(y))
    533 of 569
    """
    options = {"verbose": verbose, "params": params, "pre_dispatch": pre_dispatch, "method": method}
    run = model_selection.cross_val_predict
    return _cross_validate(run, estimator, X, y, groups, cv, n_jobs, options)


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
    """Score each fold with a model that did not learn from it.

    This is scikit-learn's `cross_val_score`, with the same values and warnings, except that a
    fold which has been trained before is not trained again.

    Parameters
    ----------
    estimator : classifier
        It is copied for each fold. Give it a `random_state`, or its fits cannot be stored.
    X, y : array-like
        The table, with a row for each case, and the true labels.
    groups : array-like, optional
        Each row's group, for a splitter such as `GroupKFold`.
    scoring : str or scorer, optional
        The measure, such as "recall" or "roc_auc". The default is the model's own, which is
        usually accuracy.
    cv : int or splitter, optional
        The number of folds, which is 5 by default, or how to make them.
    n_jobs : int, optional
        The most cores to train on. A fit that can be stored uses them all by default.
    verbose, params, pre_dispatch, error_score
        As in scikit-learn.

    Returns
    -------
    ndarray
        A score for each fold.

    Examples
    --------
    >>> from sklearn.datasets import load_breast_cancer
    >>> from sklearn.naive_bayes import GaussianNB
    >>> from never5 import cross_val_score
    >>> X, y = load_breast_cancer(return_X_y=True)
    >>> cross_val_score(GaussianNB(), X, y, cv=3, scoring="roc_auc").round(2)
    array([0.98, 0.99, 0.99])
    """
    options = {
        "scoring": scoring,
        "verbose": verbose,
        "params": params,
        "pre_dispatch": pre_dispatch,
        "error_score": error_score,
    }
    run = model_selection.cross_val_score
    return _cross_validate(run, estimator, X, y, groups, cv, n_jobs, options)


def fit_then_predict(estimator: Any, X: Any, y: Any, X_new: Any, *, method: str = "predict") -> Any:
    """Train a copy of a model, and answer new rows with it.

    This is `clone(estimator).fit(X, y).predict(X_new)`, with the same values and warnings, except
    that asking again does not train again.

    Parameters
    ----------
    estimator : classifier
        It stays unfitted. Give it a `random_state`, or its fit cannot be stored.
    X, y : array-like
        The table to learn from, and its true labels.
    X_new : array-like
        The rows to answer.
    method : str, default "predict"
        Use "decision_function" for scores, or "predict_proba" for probabilities.

    Returns
    -------
    ndarray
        The answer for each row of `X_new`.

    Examples
    --------
    >>> from sklearn.datasets import load_breast_cancer
    >>> from sklearn.naive_bayes import GaussianNB
    >>> from never5 import fit_then_predict
    >>> X, y = load_breast_cancer(return_X_y=True)
    >>> fit_then_predict(GaussianNB(), X[:500], y[:500], X[500:505])
    array([1, 0, 1, 0, 1])
    """
    with suppress(HandOver):
        _require_replayable(estimator, X, y, [method])
        if works_in_place(estimator):  # it changes the caller's tables, as no stored answer would
            raise HandOver
        (answers,) = answers_by_fold(estimator, X, y, X_new, [(ALL_ROWS, ALL_ROWS)], n_jobs=None)
        repeat_warnings(answers, "fit")
        return repeat(answers, method, np.unique(y))
    with saying_if_stopped():
        return getattr(clone(estimator).fit(X, y), method)(X_new)


def _cross_validate(
    run: Callable[..., Any],
    estimator: Any,
    X: Any,
    y: Any,
    groups: Any,
    cv: Any,
    n_jobs: int | None,
    options: dict[str, Any],
) -> Any:
    """Call scikit-learn's `run` on a stand-in for the estimator, or else on the real one."""
    with suppress(HandOver):
        _require_replayable(estimator, X, y, _methods_called(options))
        rows = np.arange(len(y))
        with handing_over_errors():
            splitter = model_selection.check_cv(cv, y, classifier=True)
            # `cv` keeps them for a hand-over, since a generator gives its folds only once.
            cv = list(splitter.split(*indexable(X, y, groups)))
            folds = [(rows[train], rows[test]) for train, test in cv]
        with suppress(HandOver):  # a dry run, in which a bad argument is refused before training
            run(Replay(_decline), rows, y, cv=folds, n_jobs=1, **options | {"verbose": 0})
        labels = _as_fitted(y, options.get("method"))
        answers = answers_by_fold(estimator, X, labels, X, folds, n_jobs)
        return run(_replay_of(folds, answers), rows, y, cv=folds, n_jobs=1, **options)
    with saying_if_stopped():
        return run(estimator, X, y, groups=groups, cv=cv, n_jobs=n_jobs, **options)


def _decline(rows: Any) -> NoReturn:
    raise HandOver


def _replay_of(folds: list[Fold], answers: list[Answers]) -> Replay:
    by_train: dict[bytes, dict[bytes, Answers]] = {}
    for (train, test), each in zip(folds, answers, strict=True):
        by_train.setdefault(train.tobytes(), {})[test.tobytes()] = each
    return Replay(lambda train: by_train[train.tobytes()])


def _as_fitted(y: Any, method: str | None) -> Any:
    """For scores, `cross_val_predict` numbers the classes, which matters to a `class_weight`."""
    labels, codes = np.unique(y, return_inverse=True)
    is_numbered = labels.tolist() == list(range(len(labels)))
    return y if method in (None, "predict") or is_numbered else codes


def _methods_called(options: dict[str, Any]) -> list[str]:
    """The estimator's methods that could answer this call, of which one is enough."""
    if options["params"]:
        raise HandOver
    if options.get("scoring") is None:
        return [options.get("method", "predict")]
    with handing_over_errors():
        scorer = get_scorer(options["scoring"])
    # Any other scorer may look inside the model or at X, so it needs the real ones.
    if type(scorer) is not type(get_scorer("accuracy")):
        raise HandOver
    return list(np.ravel(scorer._response_method))


def _require_replayable(model: Any, X: Any, y: Any, methods: list[str]) -> None:
    display = {"display": None, "print_changed_only": None}
    has_default_settings = (
        get_config() | display == _config._global_config | display
        and not get_config()["assume_finite"]  # whose default an environment variable can change
        and np.geterr() == _NUMPYS_DEFAULTS
    )
    if not has_default_settings or not all(method in METHODS for method in methods):
        raise HandOver
    with handing_over_errors():
        indexable(X, y)
        is_replayable = (
            is_classifier(model)
            and any(hasattr(model, method) for method in methods)
            and not get_tags(model).input_tags.pairwise
            and type_of_target(y) in ("binary", "multiclass")
            and np.ndim(y) == 1
            and column_or_1d(y).dtype == np.asarray(y).dtype  # nullable labels become floats
        )
    if not is_replayable:
        raise HandOver
