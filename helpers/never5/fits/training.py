"""A classifier's answers on each fold, from the store or else by training."""

from typing import Any

import joblib
import numpy as np
from sklearn.base import ClassifierMixin, clone
from sklearn.utils import _safe_indexing
from sklearn.utils.parallel import Parallel, delayed

from never5.fits.fingerprint import Fold, fold_keys
from never5.fits.store import Answers, load, save

METHODS = ("predict", "decision_function", "predict_proba")
_FORESTS = {"RandomForestClassifier", "ExtraTreesClassifier"}
# The rest get processes: in threads, liblinear and libsvm would share one random generator.
_THREAD_SAFE = "SGDClassifier"
# Below this many values, starting processes takes longer than they save.
_WORTH_PROCESSES = 500_000
# A running fold holds its rows as float64. With two of MNIST's, the kernel stays under 1 GB.
_BYTES_FOR_FOLDS = 600_000_000


def answers_by_fold(
    model: Any, X: Any, y: Any, X_new: Any, folds: list[Fold], method: str, n_jobs: int | None
) -> list[Answers]:
    """Fit on each fold's rows of `X` and answer its rows of `X_new`, by every method at once."""
    cores = joblib.effective_n_jobs(-1 if n_jobs is None else n_jobs)
    keys = fold_keys(model, X, y, X_new, folds, method)
    results = {key: load(key) or {} for key in keys}
    if missing := {key: fold for key, fold in zip(keys, folds, strict=True) if not results[key]}:
        from tqdm.auto import tqdm  # slow to import, and a stored run never needs it

        name = type(model).__name__
        values = len(folds[0][0]) * X[:1].size
        alone = name in _FORESTS or (name != _THREAD_SAFE and values < _WORTH_PROCESSES)
        parallel = Parallel(
            1 if alone else max(1, min(cores, len(missing), _BYTES_FOR_FOLDS // (8 * values))),
            backend="threading" if name == _THREAD_SAFE else "loky",
            return_as="generator_unordered",
        )
        jobs = (delayed(_train)(*job, clone(model), X, y, X_new, cores) for job in missing.items())
        for key, answers in tqdm(parallel(jobs), f"Training {name}", len(missing), unit="fit"):
            save(key, answers)
            results[key] = answers
    return [results[key] for key in keys]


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
