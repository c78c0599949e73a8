"""Name a fit by everything that decides its result, or decline to name it."""

import hashlib
import json
import sys
import zlib
from inspect import isfunction, signature
from typing import Any

import numpy as np
import pandas as pd
import sklearn
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin

Fold = tuple[NDArray[Any], NDArray[Any]]

# These answer in a type of their own, read -1 as no label, or draw numbers that no seed fixes.
_INEXACT = {"dummy", "RadiusNeighborsClassifier", "semi_supervised", "Isomap"}
# Other classifiers may give string labels back in another dtype.
_KEEP_STRINGS = {"_logistic", "calibration", "ensemble", "neighbors", "svm", "tree"}
_KEPT_BY_CLONE = {"_sklearn_output_config", "_metadata_request", "_skl_callbacks"}
_MNIST_CHECKSUMS = (0xF3639B56, 0x24908D82)
_MNIST_DIGEST = "7c4d6faa0fdbd8587405ced2f3c4c89b90d9a067c6ad6bd0bd09823241b4417e"


class HandOver(BaseException):
    """The call is left to scikit-learn, which would take an Exception for a failed fit."""


def digest(array: NDArray[Any]) -> str:
    """A hash of an array's type, shape and values, whatever its layout in memory."""
    header = f"{array.dtype.str}{array.shape}"
    data = np.ascontiguousarray(array).reshape(-1).view(np.uint8).data
    # Recognising the lessons' training set is much quicker than hashing it.
    if header == "|u1(60000, 784)" and (zlib.crc32(data), zlib.adler32(data)) == _MNIST_CHECKSUMS:
        return _MNIST_DIGEST
    hashed = hashlib.sha256(header.encode())
    hashed.update(data)
    return hashed.hexdigest()


def fold_keys(model: Any, X: Any, y: Any, X_new: Any, folds: list[Fold], method: str) -> list[str]:
    """One key for each fold, if equal keys would mean equal results."""
    labels, codes = np.unique(y, return_inverse=True)
    parts: list[Any] = []
    common = [
        sklearn.__version__.split(".")[:2],
        _describe(model, parts),
        _describe_table(X),
        "the same table" if X_new is X else _describe_table(X_new),
        # scikit-learn turns False and True into 0 and 1 for some methods: it is the same fit.
        _describe((labels.astype(int) if labels.dtype == bool else labels).tolist(), []),
        digest(codes.astype(np.int64)),
    ]
    is_narrowed = labels.dtype.kind in "OU" and labels.dtype != np.array(labels.tolist()).dtype
    keep_strings = (
        _KEEP_STRINGS & _path(part) for part in parts if isinstance(part, ClassifierMixin)
    )
    if method == "predict" and is_narrowed and not all(keep_strings):
        raise HandOver
    # Old caches may hold, under the plain key, a fit on categories or after `set_output`.
    names = [type(part).__name__ for part in parts]
    later = names[[*names, "Pipeline"].index("Pipeline") + 2 :]
    given_frames = later if type(X) is np.ndarray else names
    if "ColumnTransformer" in later or "HistGradientBoostingClassifier" in given_frames:
        common.append("plain columns")
    texts = (json.dumps([common, *(digest(rows.astype(np.int64)) for rows in f)]) for f in folds)
    return [f"{names[0]}-{hashlib.sha256(text.encode()).hexdigest()[:32]}" for text in texts]


def _path(part: Any) -> set[str]:
    return {*part.__module__.split("."), type(part).__name__}


def _is_from_sklearn(definition: Any) -> bool:
    # Looking the name up catches a learner's class that has borrowed scikit-learn's module name.
    module = str(definition.__module__)
    found = getattr(sys.modules.get(module), definition.__name__, None)
    return module.startswith("sklearn.") and found is definition


def _describe_table(X: Any) -> Any:
    if type(X) is np.ndarray:
        return _describe(X, [])
    if type(X) is pd.DataFrame:
        # `values` is not an ndarray for a category, nullable or sparse column.
        return [[_describe(name, []), _describe(column.values, [])] for name, column in X.items()]
    raise HandOver


def _describe(value: Any, parts: list[Any]) -> Any:
    """`value` as JSON. Each estimator met on the way is added to `parts`."""
    if value is None or type(value) in (bool, int, float, str) or isinstance(value, np.generic):
        return repr(value)
    if type(value) in (list, tuple):
        return [type(value).__name__, [_describe(item, parts) for item in value]]
    if type(value) is dict:  # parameters, or a search's grid of them
        seeds = [seed for name, seed in value.items() if str(name).endswith("random_state")]
        if not any(None in np.ravel(seed) for seed in seeds):
            return ["dict", [_describe(item, parts) for item in value.items()]]
    if type(value) is np.ndarray and value.dtype.kind in "biuf":
        return digest(value)
    is_stock = isfunction(value) and _is_from_sklearn(value)
    if is_stock and "random_state" not in signature(value).parameters:
        return f"{value.__module__}.{value.__name__}"
    if (
        _is_from_sklearn(type(value))
        # A clone can keep state that no parameter shows, as FrozenEstimator's does.
        and getattr(type(value), "__sklearn_clone__", None) is BaseEstimator.__sklearn_clone__
        and _KEPT_BY_CLONE.isdisjoint(vars(value))
        and not _INEXACT & _path(value)
    ):
        parts.append(value)
        return [type(value).__name__, _describe(value.get_params(deep=False), parts)]
    raise HandOver
