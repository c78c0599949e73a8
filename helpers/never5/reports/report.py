"""`never5.report`: from its arguments to a report."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from never5.core.text import flag
from never5.reading.predictions import Name
from never5.reports import columns
from never5.reports.analysis import Report, check_size_of_json
from never5.reports.cases import predictions_from, tuning_cases
from never5.reports.request import Request
from never5.reports.topics.tuning import Tuning, Untuned
from never5.reports.trial import Source, Trial


def report(
    data: Any,
    scores: Any = None,
    *,
    truth: Name | None = None,
    score: Name | Iterable[Name] | None = None,
    positive: Any = None,
    threshold: float | Sequence[float] | Mapping[str, float] | None = None,
    miss_cost: float | None = None,
    alarm_cost: float | None = None,
    confidence: Any = None,
    group: Any = None,
    by: Any = None,
    min_recall: float | None = None,
    min_precision: float | None = None,
    max_alarms: int | None = None,
    tune_on: Any = None,
) -> Report:
    """Judge predictions as the course would.

    `data` is what `read_predictions` returned, or a DataFrame or a file whose columns `truth` and
    `score` name, or the true labels. With those, `scores` has a score or a predicted label for each
    case, or is a dictionary of several models'. A score equal to `threshold` counts as positive.
    If only one cost is given, the other is 1.

    `group` (rows that belong together), `by` (slices to compare) and `confidence` (in a predicted
    label) each name a column, or have a value for each case. `tune_on` is other cases on which to
    choose the thresholds: anything that `data` can be, or `(y_true, scores)`.
    """
    if score is not None and not columns.is_name(score):
        score = list(score)  # type: ignore[arg-type]
    request = Request(
        truth, score, positive, confidence, None, threshold, miss_cost, alarm_cost,
        group, by, min_recall, min_precision, max_alarms, tune_on,
    )  # fmt: skip
    return answer(data, scores, request, request.as_call())


def answer(
    data: Any, scores: Any, request: Request, command: str, *, for_json: bool = False
) -> Report:
    prices, limits = request.prices(), request.limits()
    found = predictions_from(data, scores, request)
    if found.positive is None and (prices or limits.given):
        what = "Costs" if prices else "Requirements"
        raise ValueError(f"{what} need a positive class. Choose one with {flag('positive')}.")
    grouping, slicing = columns.grouping(found, request.group), columns.slicing(found, request.by)
    found = found.using([each.name for each in (grouping, slicing) if each])
    names = [model.name for model in found.models]
    thresholds = request.thresholds(names, [m.name for m in found.models if m.has_scores])
    tuning = None
    if request.tune_on is not None:
        tuning = Tuning(*tuning_cases(found, request), prices, limits, found, grouping)
        thresholds = {name: each.threshold for name, each in tuning.found.items()}
    source: Source = "tuned" if tuning else "given"
    trial = Trial(found, thresholds, source, prices, limits, grouping, slicing)
    if for_json:  # before the work that a refusal would waste
        check_size_of_json(trial)
    return Report(trial, tuning or Untuned(), command)
