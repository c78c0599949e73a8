"""`never5.report`: from its arguments to a report."""

import math
import numbers
import os
from collections.abc import Iterable
from typing import Any

import pandas as pd

from never5.core.text import flag
from never5.reading import predictions, tables
from never5.reading.predictions import Name, Predictions
from never5.reports.analysis import Report
from never5.reports.trial import Prices, Trial


def report(
    data: Any,
    scores: Any = None,
    *,
    truth: Name | None = None,
    score: Name | Iterable[Name] | None = None,
    positive: Any = None,
    threshold: float | None = None,
    miss_cost: float | None = None,
    alarm_cost: float | None = None,
) -> Report:
    """Judge predictions as the course would.

    `data` is what `read_predictions` returned, or a DataFrame or a file whose columns `truth` and
    `score` name, or the true labels. With those, `scores` has a score or a predicted label for each
    case, or is a dictionary of several models'. A score equal to `threshold` counts as positive.
    If only one cost is given, the other is 1.
    """
    found = _predictions(data, scores, truth, score, positive)
    cut = None if threshold is None else _finite(threshold, "The threshold")
    costs = None
    if miss_cost is not None or alarm_cost is not None:
        given = (miss_cost, alarm_cost)
        costs = Prices(*(1.0 if each is None else _finite(each, "A cost") for each in given))
        if min(costs) <= 0:
            raise ValueError("A cost must be above 0.")
    if costs and found.positive is None:
        raise ValueError(f"Costs need a positive class. Choose one with {flag('positive')}.")
    return Report(Trial(found, cut, costs))


def _predictions(data: Any, scores: Any, truth: Any, score: Any, positive: Any) -> Predictions:
    names_columns = truth is not None or score is not None
    if isinstance(data, Predictions):
        if names_columns or positive is not None or scores is not None:
            raise ValueError("Give truth, score and positive to read_predictions, not to report.")
        return data
    is_path = isinstance(data, str | os.PathLike)
    if scores is None and is_path:
        return predictions.read_predictions(data, truth, score, positive)
    if scores is None and isinstance(data, pd.DataFrame):
        return predictions.from_table(tables.from_frame(data), truth, score, positive)
    if scores is None or names_columns or is_path:
        raise ValueError(
            "Call report(y_true, scores), or report(table, truth=..., score=...) with a DataFrame "
            "or a file and the names of its columns."
        )
    return predictions.from_arrays(data, scores, positive)


def _finite(value: Any, name: str) -> float:
    if not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, not {value!r}.")
    return float(value)
