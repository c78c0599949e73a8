"""Name a fit by everything that decides its result, or decline to name it."""

import hashlib
import inspect
import json
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import sklearn
from numpy.typing import NDArray
from sklearn.base import BaseEstimator

Fold = tuple[NDArray[np.intp], NDArray[np.intp]]


class _NotRepeatable(Exception):
    """Equal descriptions would not guarantee equal results."""


def digest(array: NDArray[Any]) -> str:
    """A hash of an array's type, shape and values, whatever its layout in memory."""
    hashed = hashlib.sha256(f"{array.dtype.str}{array.shape}".encode())
    hashed.update(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
    return hashed.hexdigest()


def is_stock(estimator: Any) -> bool:
    """Whether the estimator, and each one inside it, is of scikit-learn's own making."""
    if not _is_from_sklearn(type(estimator)):
        return False
    parts = [part for part in estimator.get_params().values() if hasattr(part, "fit")]
    return all(_is_from_sklearn(type(part)) for part in parts)


def fold_keys(estimator: Any, X: Any, y: Any, X_new: Any, folds: Sequence[Fold]) -> list[str]:
    """One key for each fold, or no keys if a later run might rightly give another result."""
    labels, codes = np.unique(y, return_inverse=True)
    try:
        common = [
            sklearn.__version__.split(".")[:2],
            _describe(estimator),
            _describe_table(X),
            "the same table" if X_new is X else _describe_table(X_new),
            # scikit-learn turns False and True into 0 and 1 for some methods: it is the same fit.
            _describe((labels.astype(int) if labels.dtype == bool else labels).tolist()),
            digest(codes.astype(np.int64)),
        ]
    except _NotRepeatable:
        return []
    descriptions = ([common, *(digest(rows.astype(np.int64)) for rows in fold)] for fold in folds)
    return [
        f"{type(estimator).__name__}-{hashlib.sha256(json.dumps(each).encode()).hexdigest()[:32]}"
        for each in descriptions
    ]


def _is_from_sklearn(definition: Any) -> bool:
    # Looking the name up catches a learner's class that has borrowed scikit-learn's module name.
    module = definition.__module__
    return (
        str(module).startswith("sklearn.")
        and getattr(sys.modules.get(module), definition.__name__, None) is definition
    )


def _describe_table(X: Any) -> Any:
    if type(X) is pd.DataFrame:
        return [[_describe(name), _describe(column.to_numpy())] for name, column in X.items()]
    if type(X) is np.ndarray:
        return _describe(X)
    raise _NotRepeatable


def _describe(value: Any) -> Any:
    if value is None or type(value) in (bool, int, float, str) or isinstance(value, np.generic):
        return repr(value)
    if type(value) in (list, tuple):
        return [type(value).__name__, [_describe(item) for item in value]]
    if type(value) is dict:
        return ["dict", [_describe(item) for item in value.items()]]
    if type(value) is np.ndarray and value.dtype.kind in "biuf":
        return digest(value)
    if inspect.isfunction(value) and _is_from_sklearn(value):
        return f"{value.__module__}.{value.__name__}"
    if isinstance(value, BaseEstimator) and _is_from_sklearn(type(value)):
        parameters = value.get_params(deep=False)
        is_unseeded = parameters.get("random_state", 0) is None
        # FrozenEstimator's clone keeps what it has learned, which no parameter shows.
        keeps_state = type(value).__sklearn_clone__ is not BaseEstimator.__sklearn_clone__
        if not (is_unseeded or keeps_state):
            return [type(value).__name__, _describe(parameters)]
    raise _NotRepeatable
