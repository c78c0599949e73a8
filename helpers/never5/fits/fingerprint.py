"""Name a fit by everything that decides its result, or decline to name it."""

import hashlib
import json
import sys
from inspect import isfunction, signature
from typing import Any

import numpy as np
import pandas as pd
import sklearn
from numpy.typing import NDArray
from sklearn.base import BaseEstimator

from never5.fits.handing_over import HandOver

Fold = tuple[Any, Any]  # the rows to train on and to answer: their numbers, or ALL_ROWS
ALL_ROWS = slice(None)

# Raise it if stored fits may be wrong or lack something. Older files are then never opened.
KEY_VERSION = 2

# These answer in a type of their own, read -1 as no label, or draw numbers that no seed fixes.
_INEXACT = {"dummy", "RadiusNeighborsClassifier", "semi_supervised", "Isomap"}
_KEPT_BY_CLONE = {"_sklearn_output_config", "_metadata_request", "_skl_callbacks"}


def digest(array: NDArray[Any]) -> str:
    """A hash of an array's type, shape and values, whatever its layout in memory."""
    hashed = hashlib.sha256(f"{array.dtype.str}{array.shape}".encode())
    hashed.update(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
    return hashed.hexdigest()


def fold_keys(model: Any, X: Any, y: Any, X_new: Any, folds: list[Fold]) -> list[str]:
    """One key for each fold, if equal keys would mean equal results."""
    common = [
        KEY_VERSION,
        sklearn.__version__.split(".")[:2],
        _describe(model),
        _describe_table(X),
        "the same table" if X_new is X else _describe_table(X_new),
        _describe_labels(y),
    ]
    keys = []
    for train, test in folds:
        text = json.dumps([common, _describe_rows(X, train), _describe_rows(X_new, test)])
        keys.append(f"{type(model).__name__}-{hashlib.sha256(text.encode()).hexdigest()[:32]}")
    return keys


def works_in_place(value: Any) -> bool:
    """Whether any part of a model is told not to copy its input, as by `copy=False`."""
    if isinstance(value, BaseEstimator):
        return works_in_place(value.get_params(deep=False))
    if isinstance(value, dict):
        return not all(_settings(value, "copy")) or works_in_place(list(value.values()))
    return isinstance(value, list | tuple) and any(map(works_in_place, value))


def _settings(parameters: dict[Any, Any], prefix: str) -> list[Any]:
    """The values of the parameters whose names begin so. A search's grid may list several."""
    values = []
    for name, value in parameters.items():
        if str(name).rpartition("__")[2].startswith(prefix):
            values += list(value) if isinstance(value, list | tuple | np.ndarray) else [value]
    return values


def _describe_rows(X: Any, rows: Any) -> Any:
    if isinstance(rows, slice):  # a whole table keeps its layout, which changes how sums round
        return "all, by column" if np.asarray(X).flags.f_contiguous else "all, by row"
    return digest(rows.astype(np.int64))


def _describe_labels(y: Any) -> Any:
    labels, codes = np.unique(y, return_inverse=True)
    if labels.dtype == bool:  # scikit-learn turns these into 0 and 1 for some methods: the same fit
        labels = labels.astype(int)
    # The type in which a model gives strings back depends on the type that it was given.
    string_type = labels.dtype.str if labels.dtype.kind in "OU" else None
    return [_describe(labels.tolist()), string_type, digest(codes.astype(np.int64))]


def _describe_table(X: Any) -> Any:
    if type(X) is np.ndarray and X.ndim == 2:
        return _describe(X)
    if type(X) is pd.DataFrame:
        # `values` is not an ndarray for a category, nullable or sparse column.
        return [[_describe(name), _describe(column.values)] for name, column in X.items()]
    raise HandOver


def _describe(value: Any) -> Any:
    """`value` as JSON."""
    if value is None or type(value) in (bool, int, float, str) or isinstance(value, np.generic):
        return repr(value)
    if type(value) in (list, tuple):
        return [type(value).__name__, [_describe(item) for item in value]]
    if type(value) is dict and all(seed is not None for seed in _settings(value, "random_state")):
        return ["dict", [_describe(item) for item in value.items()]]
    if type(value) is np.ndarray and value.dtype.kind in "biuf":
        return digest(value)
    if _is_plain_function(value):
        return f"{value.__module__}.{value.__name__}"
    if _is_plain_estimator(value):
        return [type(value).__name__, _describe(value.get_params(deep=False))]
    raise HandOver


def _is_plain_function(value: Any) -> bool:
    """Whether it is scikit-learn's, and draws no random numbers."""
    return (
        isfunction(value)
        and _is_from_sklearn(value)
        and "random_state" not in signature(value).parameters
    )


def _is_plain_estimator(value: Any) -> bool:
    """Whether it is scikit-learn's, and its parameters alone say what a clone of it will do."""
    kind = type(value)
    return (
        _is_from_sklearn(kind)
        # A clone can keep state that no parameter shows, as FrozenEstimator's does.
        and getattr(kind, "__sklearn_clone__", None) is BaseEstimator.__sklearn_clone__
        # A deprecated class has its own `__new__`, which warns whenever it is copied.
        and not isfunction(kind.__new__)
        and _KEPT_BY_CLONE.isdisjoint(vars(value))
        and _INEXACT.isdisjoint([*kind.__module__.split("."), kind.__name__])
    )


def _is_from_sklearn(definition: Any) -> bool:
    # Looking the name up catches a learner's class that has borrowed scikit-learn's module name.
    module = str(definition.__module__)
    found = getattr(sys.modules.get(module), definition.__name__, None)
    return module.startswith("sklearn.") and found is definition
