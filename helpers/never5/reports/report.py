"""`never5.report`, and what it returns."""

import math
import numbers
import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from never5.reading import predictions, tables
from never5.reading.predictions import Name, Predictions
from never5.reading.words import flag, printable
from never5.reports.analysis import Analysis, analyse
from never5.reports.cautions import cautions
from never5.reports.costs import Costs
from never5.reports.sections import sections
from never5.reports.text import as_text

_OUR_PAGE = b'<meta name="generator" content="never5 report">'


class Report:
    """Shows itself in a notebook, and prints as a short summary."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._cautions = cautions(analysis)
        self._sections = sections(analysis, self._cautions)
        path = analysis.predictions.path
        self._title = "Never5 report" + (f" on {printable(path.name)}" if path else "")

    def to_dict(self) -> dict[str, Any]:
        """What `never5 report --json` prints. An undefined value is None."""
        words = {"warnings": self._cautions, "notes": self._analysis.predictions.notes}
        result: dict[str, Any] = _without_nan(self._analysis.facts | words)
        return result

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Write one page that works offline. It may replace an earlier report, but nothing else."""
        from never5.reports import page  # here, since matplotlib takes a second to import

        path, source = Path(path).expanduser(), self._analysis.predictions.path
        if path.is_file() and path.stat().st_size:
            if source and source.exists() and path.samefile(source):
                raise FileExistsError(f"{path} is the input. Choose another name for the page.")
            with path.open("rb") as file:
                if _OUR_PAGE not in file.read(200):
                    raise FileExistsError(f"{path} exists and is no report. Choose another name.")
        html = page.as_page(self._title, self._sections, self._analysis, path.parent)
        path.write_text(html, encoding="utf-8")

    def __repr__(self) -> str:
        return as_text(self._title, self._sections)

    def _repr_html_(self) -> str:
        return self._fragment

    @cached_property
    def _fragment(self) -> str:
        from never5.reports import page

        return page.as_fragment(self._title, self._sections, self._analysis)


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
        costs = Costs(*(1.0 if each is None else _finite(each, "A cost") for each in given))
        if min(costs.miss, costs.alarm) <= 0:
            raise ValueError("A cost must be above 0.")
    if costs and found.positive is None:
        raise ValueError(f"Costs need a positive class. Choose one with {flag('positive')}.")
    return Report(analyse(found, cut, costs))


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


def _without_nan(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nan(each) for key, each in value.items()}
    if isinstance(value, list):
        is_counts = bool(value) and isinstance(value[0], int)  # a matrix has millions
        return value.copy() if is_counts else [_without_nan(each) for each in value]
    return None if isinstance(value, float) and math.isnan(value) else value
