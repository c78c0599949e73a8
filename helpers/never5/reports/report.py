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
    """Judge predictions as the course would: measures with intervals, baselines and warnings.

    Parameters
    ----------
    data : array-like, DataFrame, path or Predictions
        The true labels, a table or a file with a row for each case, or what `read_predictions`
        returned.
    scores : array-like or dict, optional
        With true labels as `data`: a score or a predicted label for each case, or several
        models' by name.
    truth : str or int, optional
        With a table or a file: the column of true labels, by name or by number from 1.
    score : str, int or list, optional
        Likewise, the column of scores or of predicted labels. Give several to compare models.
    positive : label, optional
        The positive class. Labels such as 0/1, False/True and no/yes need none.
    threshold : float, list or dict, optional
        A score at or above it is an alarm. Give one for all, or one for each model. By default
        it is 0.5 for scores from 0 to 1, 0 for scores of both signs, and otherwise the median.
    miss_cost, alarm_cost : float, optional
        The cost of a miss and of a false alarm. With either, the verdict is about cost, and one
        left out is 1.
    confidence : str or array-like, optional
        The confidence in each predicted label: a column, or a value for each case.
    group : str or array-like, optional
        Marks rows that belong together, such as a patient's. Every interval allows for them.
    by : str or array-like, optional
        Also give the measures for each of its values, such as each site.
    min_recall, min_precision : float, optional
        Requirements, above 0 and up to 1. One is "met" if its whole 95% interval reaches the
        limit, "not met" if none of it does, and otherwise "cannot tell".
    max_alarms : int, optional
        A requirement on the number of alarms in these cases.
    tune_on : DataFrame, path, Predictions or tuple, optional
        Other cases on which to choose the thresholds, by the costs or the requirements. A tuple
        is `(y_true, scores)`, with the groups as a third item if there are any.

    Returns
    -------
    Report
        It shows itself in a notebook, prints as a summary, and has `to_dict()` and
        `save_html(path)`.

    Examples
    --------
    Finding 45 of 50 positives does not prove a recall of 0.8:

    >>> from never5 import report
    >>> y_true = [0] * 150 + [1] * 50
    >>> scores = [0.1] * 140 + [0.8] * 55 + [0.1] * 5
    >>> (model,) = report(y_true, scores, min_recall=0.8).to_dict()["models"]
    >>> model["recall"], model["requirements"]["verdict"]
    (0.9, 'cannot tell')
    """
    if score is not None and not columns.is_name(score):
        score = list(score)  # type: ignore[arg-type]
    request = Request(
        truth=truth,
        score=score,
        positive=positive,
        confidence=confidence,
        threshold=threshold,
        miss_cost=miss_cost,
        alarm_cost=alarm_cost,
        group=group,
        by=by,
        min_recall=min_recall,
        min_precision=min_precision,
        max_alarms=max_alarms,
        tune_on=tune_on,
    )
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
