"""Establish where a model or its scores came from, by making them again."""

import itertools
from collections.abc import Callable
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator
from sklearn.pipeline import Pipeline

from never5.exercises.labs.scoring import Scores, scores_of
from never5.exercises.labs.tables import Rows

_MOST_FITS = 10
_SLACK = 1.1
_ROUNDING = 1e-4  # of the scores' standard deviation


def refit(model: Any, rows: Rows, seed: int = 0) -> Any:
    """A fresh fit of the same recipe. `seed` goes wherever the learner gave none."""
    twin = clone(model)
    frozen = {k: v for k, v in twin.get_params().items() if isinstance(v, FrozenEstimator)}
    twin.set_params(**{name: clone(step.estimator) for name, step in frozen.items()})
    for name, value in twin.get_params().items():
        if name.endswith("random_state") and not isinstance(value, Integral):
            twin.set_params(**{name: seed})
    return twin.fit(rows.X, rows.y)


def distance(first: Scores, second: Scores) -> float:
    return float(np.abs(first - second).mean())


def resembles(given: Scores, make: Callable[[int], Scores]) -> bool:
    """Whether it is as near to what `make` gives for some seed as two of those are to each other.

    A model with a seed of its own always comes out the same, so it has to match.
    """
    fresh = []
    for seed in range(_MOST_FITS):
        fresh.append(make(seed))
        nearest = min(distance(given, each) for each in fresh)
        spread = max(itertools.starmap(distance, itertools.combinations(fresh, 2)), default=0)
        if nearest <= _SLACK * spread + _ROUNDING * given.std():
            return True
        if spread == 0 and len(fresh) == 3:
            break
    return False


def is_fitted_on(model: Any, train: Rows, unseen: Rows, recipe: Any = None) -> bool:
    """Whether it is what `recipe`, or else its own recipe, gives on `train`."""
    recipe = model if recipe is None else recipe
    return is_prepared_on(model, train, unseen) and resembles(
        scores_of(model, unseen), lambda seed: scores_of(refit(recipe, train, seed), unseen)
    )


def is_prepared_on(model: Any, train: Rows, unseen: Rows) -> bool:
    """A classifier's randomness can hide which rows it saw. Its scaler still gives them away."""
    if not isinstance(model, Pipeline) or len(model) == 1:
        return True
    steps = [model[:-1], refit(model[:-1], train, 0), refit(model[:-1], train, 1)]
    given, fresh, again = (prepared(each, unseen) for each in steps)
    return _agree(given, fresh) or not _agree(fresh, again)


def prepared(steps: Pipeline, rows: Rows) -> Scores:
    """The columns of numbers that these steps hand on."""
    made = steps.transform(rows.X)
    dense = made.toarray() if hasattr(made, "toarray") else made
    return np.asarray(pd.DataFrame(dense).infer_objects().select_dtypes("number"), float)


def _agree(first: Scores, second: Scores) -> bool:
    return first.shape == second.shape and np.allclose(first, second, equal_nan=True)
