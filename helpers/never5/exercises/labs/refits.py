"""Establish where a model or its scores came from, by making them again."""

import itertools
import re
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

_FEWEST_FITS = 3
_MOST_FITS = 20
_SLACK = 1.1
_ROUNDING = 1e-4  # of the scores' standard deviation


def refit(model: Any, rows: Rows, seed: int = 0) -> Any:
    """A fresh fit of the same recipe. `seed` goes wherever the learner gave none."""
    twin = clone(model)
    frozen = {k: v for k, v in twin.get_params().items() if isinstance(v, FrozenEstimator)}
    twin.set_params(**{name: clone(step.estimator) for name, step in frozen.items()})
    twin.set_params(**dict.fromkeys(_missing_seeds(twin), seed))
    return twin.fit(rows.X, rows.y)


def _missing_seeds(model: Any) -> list[str]:
    settings = model.get_params().items()
    return [k for k, v in settings if k.endswith("random_state") and not isinstance(v, Integral)]


def recipe(model: Any) -> str:
    """Its steps and settings, as text that is the same for any copy of it, fitted or not."""
    if isinstance(model, FrozenEstimator):
        model = model.estimator
    return re.sub(r" at 0x\w+", "", repr((type(model), clone(model).get_params())))


def distance(first: Scores, second: Scores) -> float:
    return float(np.abs(first - second).mean())


def resembles(given: Scores, model: Any, make: Callable[[int], Scores]) -> bool:
    """Whether it is as near to what `make` gives for some seed as two of those are to each other.

    `make` fits `model` afresh. With a seed of its own it always comes out the same, so must match.
    """
    fresh = []
    for seed in range(_MOST_FITS if _missing_seeds(model) else _FEWEST_FITS):
        fresh.append(make(seed))
        nearest = min(distance(given, each) for each in fresh)
        apart = [distance(*pair) for pair in itertools.combinations(fresh, 2)] or [0]
        if nearest <= _SLACK * max(apart) + _ROUNDING * given.std():
            return True
        # A forest's fits are all about as far apart, so more would show nothing new. A tree's
        # fall into a few kinds, and it takes many to meet a rare one.
        if len(fresh) > _FEWEST_FITS and min(apart) > 0.9 * max(apart):
            break
    return False


def is_fitted_on(model: Any, train: Rows, unseen: Rows) -> bool:
    return is_prepared_on(model, train, unseen) and resembles(
        scores_of(model, unseen), model, lambda seed: scores_of(refit(model, train, seed), unseen)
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
