"""Ask any kind of classifier what it makes of some rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV

from never5.exercises.labs.step import Mistake
from never5.exercises.labs.tables import Rows

Scores = NDArray[np.float64]


def check_is_model(name: str, model: Any) -> None:
    if isinstance(model, type):
        raise Mistake(f"`{name}` is a class. Add `()` after its name to make a model of it.")
    if not (hasattr(model, "fit") and hasattr(model, "predict")):
        raise Mistake(
            f"`{name}` should be a classifier, or a pipeline that ends in one: the model itself, "
            "and not its name or its results."
        )


def core(model: Any) -> Any:
    """The fitted model inside any search or threshold, which is quicker to fit again."""
    wrappers = FixedThresholdClassifier | TunedThresholdClassifierCV | FrozenEstimator
    if isinstance(model, wrappers) and getattr(model, "refit", True):
        return core(vars(model).get("estimator_", model.estimator))
    return core(model.best_estimator_) if hasattr(model, "best_estimator_") else model


def methods_of(model: Any) -> list[str]:
    """Its ways to rank cases, with the best first."""
    methods = ["predict_proba", "decision_function", "predict"]
    return [method for method in methods if hasattr(model, method)]


def scores_of(model: Any, rows: Rows, method: str | None = None) -> Scores:
    """Its scores for the positive class."""
    column = list(model.classes_).index(rows.positive)
    match method or methods_of(model)[0]:
        case "predict_proba":
            return np.asarray(model.predict_proba(rows.X)[:, column])
        case "decision_function":
            return np.asarray(model.decision_function(rows.X) * (1 if column else -1))
    return alarms_of(model, rows).astype(float)


def alarms_of(model: Any, rows: Rows) -> NDArray[np.bool_]:
    return np.asarray(model.predict(rows.X) == rows.positive)
