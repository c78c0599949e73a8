"""Fit a model on one fold and take down its answers, and later repeat any one of them."""

import copy
import json
from typing import Any

import joblib
import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.utils import _safe_indexing

from never5.fits.fingerprint import Fold
from never5.fits.handing_over import HandOver, handing_over_errors
from never5.fits.store import Answers
from never5.fits.warnings_log import LoggedWarning, logging_warnings, warn_again

METHODS = ("predict", "decision_function", "predict_proba")


def is_forest(model: Any) -> bool:
    return isinstance(model, RandomForestClassifier | ExtraTreesClassifier)


def fit_and_answer(model: Any, X: Any, y: Any, X_new: Any, fold: Fold, cores: int) -> Answers:
    """Fit on the fold's rows of `X`, and answer its rows of `X_new` by every method.

    Picking rows by number copies them. ALL_ROWS does not, so its model must not work in place.
    """
    train, test = fold
    y_train = _safe_indexing(y, train)
    answers: Answers = {}
    logs: dict[str, list[LoggedWarning]] = {}

    def call(estimator: Any, method: str, *arguments: Any) -> Any:
        with logging_warnings() as log, handing_over_errors():
            result = getattr(estimator, method)(*arguments)
        logs[method] = log
        return result

    def call_alone(method: str, *more: Any) -> Any:
        # A call may overwrite its rows or draw from the model's generator, so it gets its own.
        return call(copy.deepcopy(model), method, _safe_indexing(X_new, test), *more)

    if is_forest(model):
        with joblib.parallel_config(backend="threading", n_jobs=cores):
            call(model, "fit", _by_column(_safe_indexing(X, train)), y_train)
        # A forest predicts the class with the most votes, so one pass gives both answers.
        answers["predict_proba"] = call(model, "predict_proba", _safe_indexing(X_new, test))
        predicted = model.classes_[answers["predict_proba"].argmax(axis=1)]
        logs["predict"] = logs["predict_proba"]
    else:
        call(model, "fit", _safe_indexing(X, train), y_train)
        answers = {name: call_alone(name) for name in METHODS if hasattr(model, name)}
        predicted = answers["predict"]
        if X_new is X and type(model).score is not ClassifierMixin.score:
            answers["score"] = call_alone("score", _safe_indexing(y, test))

    # Positions among the classes, since npz would have to pickle some labels.
    classes = np.unique(y_train)
    if not np.isin(predicted, classes).all():
        raise HandOver
    answers["predict"] = classes.searchsorted(predicted)
    if classes.dtype.kind in "OU":
        answers["string_type"] = predicted.dtype.str
    answers["warnings"] = json.dumps(logs)
    return {name: np.asarray(value) for name, value in answers.items()}


def _by_column(X: Any) -> Any:
    """A tree reads one feature at a time, which is quicker if its values are side by side."""
    return np.asfortranarray(X) if isinstance(X, np.ndarray) else X


def repeat_warnings(answers: Answers, method: str) -> None:
    warn_again(json.loads(answers["warnings"].item())[method])


def repeat(answers: Answers, method: str, classes: Any) -> Any:
    """Warn and answer as the model did. `classes` are the sorted labels that it learned."""
    if method not in answers:
        raise HandOver
    repeat_warnings(answers, method)
    if method != "predict":
        return answers[method]
    if "string_type" in answers:
        classes = classes.astype(answers["string_type"].item())
    return classes[answers["predict"]]
