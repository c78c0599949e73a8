"""Get a classifier's answers on each fold: from the store if it has them, else by training."""

from collections.abc import Sequence
from typing import Any

import joblib
import numpy as np
from sklearn.base import ClassifierMixin, clone
from sklearn.utils import _safe_indexing
from sklearn.utils.parallel import Parallel, delayed

from never5 import store
from never5.fingerprint import Fold, fold_keys

METHODS = ("predict", "decision_function", "predict_proba")

# Threads share the data and start at once, but only these are known to give the same results in
# them. Models built on liblinear or libsvm, for one, share a single random generator.
_THREAD_SAFE = {"SGDClassifier", "RandomForestClassifier", "ExtraTreesClassifier"}
# Below this many values, starting processes takes longer than they save.
_WORTH_PROCESSES = 500_000
# Each running fold holds its rows as float64. Two MNIST folds fit, and the kernel stays under 1 GB.
_BYTES_FOR_RUNNING_FOLDS = 600_000_000


def answers_by_fold(
    estimator: Any, X: Any, y: Any, X_new: Any, folds: Sequence[Fold], n_jobs: int | None = None
) -> list[store.Answers | Exception]:
    """Fit on each fold's rows of `X` and answer its rows of `X_new`. A failed fit gives its error.

    Every method is asked at once, so accuracy, labels and scores all come from a single fit.
    """
    keys = fold_keys(estimator, X, y, X_new, folds)
    stored = {index: store.load(key) for index, key in enumerate(keys)}
    results: dict[int, store.Answers | Exception] = {
        index: answers for index, answers in stored.items() if answers is not None
    }
    missing = [index for index in range(len(folds)) if index not in results]
    if missing:
        from tqdm.auto import tqdm  # slow to import, and a stored run never needs it

        name = type(estimator).__name__
        in_threads = name in _THREAD_SAFE
        workers = n_jobs or _folds_at_once(X, len(folds[0][0]), in_threads)
        threads = (n_jobs or joblib.cpu_count()) if in_threads else 1
        with tqdm(total=len(missing), desc=f"Training {name}", unit="fit") as progress:
            for index, result in Parallel(
                workers if len(missing) > 1 else 1,
                backend="threading" if in_threads else "loky",
                return_as="generator_unordered",
            )(delayed(_try_fold)(i, estimator, X, y, X_new, folds[i], threads) for i in missing):
                if keys and not isinstance(result, Exception):
                    store.save(keys[index], result)
                results[index] = result
                progress.update()
    return [results[index] for index in range(len(folds))]


def _folds_at_once(X: Any, training_rows: int, in_threads: bool) -> int:
    values = max(1, training_rows * int(np.prod(getattr(X, "shape", ())[1:])))
    if not in_threads and values < _WORTH_PROCESSES:
        return 1
    return max(1, min(int(joblib.cpu_count()), _BYTES_FOR_RUNNING_FOLDS // (8 * values)))


def _try_fold(
    index: int, estimator: Any, X: Any, y: Any, X_new: Any, fold: Fold, threads: int
) -> tuple[int, store.Answers | Exception]:
    train, test = fold
    try:
        # A forest's trees use whatever core the other folds leave idle. Predicting stays outside
        # this block: threads would add up the trees' votes in a different order on each run.
        with joblib.parallel_config(backend="threading", n_jobs=threads):
            model = clone(estimator).fit(_safe_indexing(X, train), y[train])
        X_test = _safe_indexing(X_new, test)
        answers = {name: getattr(model, name)(X_test) for name in METHODS if hasattr(model, name)}
        # Positions, not labels: labels may be Python objects, which npz could only pickle.
        answers["predict"] = np.searchsorted(np.unique(y[train]), answers["predict"])
        if X_new is X and type(model).score is not ClassifierMixin.score:
            answers["score"] = np.asarray(model.score(X_test, y[test]))
    except Exception as error:
        return index, error
    return index, answers
