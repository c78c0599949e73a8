"""Get a classifier's answers on each fold: from the store if it has them, else by training."""

from collections.abc import Sequence
from typing import Any

import joblib
import numpy as np
from sklearn.base import ClassifierMixin, clone
from sklearn.utils import _safe_indexing
from sklearn.utils.parallel import Parallel, delayed

from never5.fits import store
from never5.fits.fingerprint import Fold, fold_keys

_SCORES = ("decision_function", "predict_proba")
METHODS = ("predict", *_SCORES)

_FORESTS = {"RandomForestClassifier", "ExtraTreesClassifier"}
# Threads share the data and start at once, but not every model gives the same results in them:
# those built on liblinear or libsvm share a single random generator. So the rest get processes.
_THREAD_SAFE = {"SGDClassifier"}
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
        cores = joblib.effective_n_jobs(n_jobs or -1)
        parallel = Parallel(
            min(cores, len(missing), _folds_at_once(name, X, len(folds[0][0]))),
            backend="threading" if name in _THREAD_SAFE else "loky",
            return_as="generator_unordered",
        )
        jobs = (delayed(_try_fold)(i, estimator, X, y, X_new, folds[i], cores) for i in missing)
        with tqdm(total=len(missing), desc=f"Training {name}", unit="fit") as progress:
            for index, result in parallel(jobs):
                if keys and not isinstance(result, Exception):
                    store.save(keys[index], result)
                results[index] = result
                progress.update()
    return [results[index] for index in range(len(folds))]


def _folds_at_once(name: str, X: Any, training_rows: int) -> int:
    values = max(1, training_rows * int(np.prod(getattr(X, "shape", ())[1:])))
    if name in _FORESTS or (name not in _THREAD_SAFE and values < _WORTH_PROCESSES):
        return 1
    return max(1, _BYTES_FOR_RUNNING_FOLDS // (8 * values))


def _try_fold(
    index: int, estimator: Any, X: Any, y: Any, X_new: Any, fold: Fold, cores: int
) -> tuple[int, store.Answers | Exception]:
    train, test = fold
    model = clone(estimator)
    try:
        if type(model).__name__ in _FORESTS:
            return index, _forest_answers(model, X, y, X_new, fold, cores)
        model.fit(_safe_indexing(X, train), y[train])
        X_test = _safe_indexing(X_new, test)
        answers = {name: getattr(model, name)(X_test) for name in _SCORES if hasattr(model, name)}
        # Positions, not labels: labels may be Python objects, which npz could only pickle.
        answers["predict"] = np.searchsorted(np.unique(y[train]), model.predict(X_test))
        if X_new is X and getattr(type(model), "score", None) is not ClassifierMixin.score:
            answers["score"] = np.asarray(model.score(X_test, y[test]))
    except Exception as error:
        return index, error
    return index, answers


def _forest_answers(
    forest: Any, X: Any, y: Any, X_new: Any, fold: Fold, cores: int
) -> store.Answers:
    """One forest keeps every core busy by itself, in less time and memory than several at once."""
    train, test = fold
    X_train = _safe_indexing(X, train)
    if type(X_train) is np.ndarray:
        X_train = np.asfortranarray(X_train)  # a tree reads one feature at a time
    with joblib.parallel_config(backend="threading", n_jobs=cores):
        forest.fit(X_train, y[train])
    # Share out the rows, not the trees, whose votes would add up in another order on each run.
    shares = np.array_split(test, max(1, min(cores, len(test))))
    probabilities = np.vstack(
        Parallel(cores, backend="threading")(
            delayed(forest.predict_proba)(_safe_indexing(X_new, rows)) for rows in shares
        )
    )
    return {"predict_proba": probabilities, "predict": probabilities.argmax(axis=1)}
