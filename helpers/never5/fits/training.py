"""A classifier's answers on each fold, from the store or else by training."""

from contextlib import closing
from importlib import import_module
from typing import Any

import joblib
from sklearn.base import clone
from sklearn.utils import _safe_indexing
from sklearn.utils.parallel import Parallel, delayed

from never5.fits.answers import fit_and_answer, is_forest
from never5.fits.fingerprint import Fold, fold_keys
from never5.fits.progress import progress, stopped
from never5.fits.store import Answers, load, save

# Below this many values, starting processes takes longer than they save.
_WORTH_PROCESSES = 500_000
# A running fold holds its rows as float64. Two of MNIST's would take the total over 1 GB.
_BYTES_FOR_FOLDS = 400_000_000


def answers_by_fold(
    model: Any, X: Any, y: Any, X_new: Any, folds: list[Fold], n_jobs: int | None
) -> list[Answers]:
    keys = fold_keys(model, X, y, X_new, folds)
    found = {key: answers for key in keys if (answers := load(key))}
    missing = {key: fold for key, fold in zip(keys, folds, strict=True) if key not in found}
    if missing:
        try:
            found |= _train(model, X, y, X_new, missing, n_jobs)
        except KeyboardInterrupt:
            raise stopped(kept=sum(load(key) is not None for key in keys), fits=len(keys)) from None
    return [found[key] for key in keys]


def _train(
    model: Any, X: Any, y: Any, X_new: Any, folds: dict[str, Fold], n_jobs: int | None
) -> dict[str, Answers]:
    """Each fit is saved as soon as it ends, so that Stop loses only the others."""
    cores = joblib.effective_n_jobs(-1 if n_jobs is None else n_jobs)
    values = X.shape[1] * max(len(_safe_indexing(y, train)) for train, _ in folds.values())
    parallel = _runner(model, values, min(cores, len(folds)))
    jobs = (
        delayed(_with_key)(key, clone(model), X, y, X_new, fold, cores)
        for key, fold in folds.items()
    )
    trained = {}
    title = f"Training {type(model).__name__}"
    # Closing the results ends the workers, wherever an interruption finds us.
    with progress(title, len(folds)) as advance, closing(parallel(jobs)) as finished:
        for key, answers in finished:
            save(key, answers)
            trained[key] = answers
            advance()
    return trained


def _with_key(key: str, *arguments: Any) -> tuple[str, Answers]:
    return key, fit_and_answer(*arguments)


def _runner(model: Any, values: int, wanted: int) -> Any:
    """A long fit gets a process, since Stop can end a process but not a thread or compiled code.

    A forest needs none. It stops after any tree, and keeps every core busy by itself.
    """
    if is_forest(model) or values < _WORTH_PROCESSES:
        return Parallel(1, return_as="generator")
    at_once = max(1, min(wanted, _BYTES_FOR_FOLDS // (8 * values)))
    return Parallel(
        max(2, at_once),  # with one worker, joblib would train in this process
        backend="loky",
        return_as="generator_unordered",
        pre_dispatch=at_once,
        batch_size=1,
        # Or a worker would spend seconds on its imports only once its turn had come.
        initializer=import_module,
        initargs=(__name__,),
    )
