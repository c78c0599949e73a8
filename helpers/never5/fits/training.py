"""A classifier's answers on each fold, from the store or else by training."""

from contextlib import closing
from typing import Any

import joblib
import numpy as np
from sklearn.base import ClassifierMixin, clone
from sklearn.utils import _safe_indexing
from sklearn.utils.parallel import Parallel, delayed

from never5.fits.fingerprint import Fold, fold_keys
from never5.fits.progress import progress
from never5.fits.store import Answers, load, save

METHODS = ("predict", "decision_function", "predict_proba")
_FORESTS = {"RandomForestClassifier", "ExtraTreesClassifier"}
# Below this many values, starting processes takes longer than they save.
_WORTH_PROCESSES = 500_000
# A running fold holds its rows as float64. Two of MNIST's would take the total over 1 GB.
_BYTES_FOR_FOLDS = 400_000_000


def answers_by_fold(
    model: Any, X: Any, y: Any, X_new: Any, folds: list[Fold], method: str, n_jobs: int | None
) -> list[Answers]:
    """Fit on each fold's rows of `X` and answer its rows of `X_new`, by every method at once."""
    cores = joblib.effective_n_jobs(-1 if n_jobs is None else n_jobs)
    keys = fold_keys(model, X, y, X_new, folds, method)
    results = {key: load(key) or {} for key in keys}
    if missing := {key: fold for key, fold in zip(keys, folds, strict=True) if not results[key]}:
        parallel = _runner(model, len(folds[0][0]) * X[:1].size, min(cores, len(missing)))
        jobs = (delayed(_train)(*job, clone(model), X, y, X_new, cores) for job in missing.items())
        title = f"Training {type(model).__name__}"
        # Closing the results ends the workers, wherever an interruption finds us.
        with progress(title, len(missing)) as advance, closing(parallel(jobs)) as finished:
            for key, answers in finished:
                save(key, answers)
                results[key] = answers
                advance()
    return [results[key] for key in keys]


def _runner(model: Any, values: int, wanted: int) -> Any:
    """A long fit gets a process, since Stop can end a process but not a thread or compiled code."""
    if type(model).__name__ in _FORESTS or values < _WORTH_PROCESSES:  # a forest stops at any tree
        return Parallel(1, return_as="generator")
    at_once = max(1, min(wanted, _BYTES_FOR_FOLDS // (8 * values)))
    # With one worker, joblib would train in this process.
    return Parallel(
        max(2, at_once), backend="loky", return_as="generator_unordered",
        pre_dispatch=at_once, batch_size=1,
    )  # fmt: skip


def _train(
    key: str, fold: Fold, model: Any, X: Any, y: Any, X_new: Any, cores: int
) -> tuple[str, Answers]:
    train, test = fold
    y_train = _safe_indexing(y, train)
    if type(model).__name__ in _FORESTS:
        return key, _forest(model, _safe_indexing(X, train), y_train, X_new, test, cores)
    model.fit(_safe_indexing(X, train), y_train)
    X_test = _safe_indexing(X_new, test)
    answers = {name: getattr(model, name)(X_test) for name in METHODS if hasattr(model, name)}
    # Positions, not labels, which npz might have to pickle. One that is no class is a KeyError.
    places = {label: place for place, label in enumerate(np.unique(y_train))}
    answers["predict"] = np.array([places[label] for label in answers["predict"]])
    if X_new is X and type(model).score is not ClassifierMixin.score:
        answers["score"] = np.asarray(model.score(X_test, _safe_indexing(y, test)), float)
    return key, answers


def _forest(forest: Any, X: Any, y: Any, X_new: Any, test: Any, cores: int) -> Answers:
    """One forest keeps every core busy by itself, in less time and memory than several at once."""
    if type(X) is np.ndarray:
        X = np.asfortranarray(X)  # a tree reads one feature at a time
    with joblib.parallel_config(backend="threading", n_jobs=cores):
        forest.fit(X, y)
    # Share out the rows, not the trees, whose votes would add up in another order on each run.
    shares = np.array_split(test, min(cores, len(test)))
    jobs = (delayed(forest.predict_proba)(_safe_indexing(X_new, rows)) for rows in shares)
    votes = np.vstack(Parallel(cores, backend="threading")(jobs))
    return {"predict_proba": votes, "predict": votes.argmax(axis=1)}
