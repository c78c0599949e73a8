"""`never5.report`: from its arguments to a report."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from never5.core.text import flag
from never5.reading.cases import Cases
from never5.reading.predictions import Predictions, cases_from
from never5.reading.tables import OF_TRUTH_FILE
from never5.reading.told import Name, Question, Told, is_name, several
from never5.reports.judging.aims import Aim
from never5.reports.judging.findings import judge
from never5.reports.judging.tuning import Tuning, tune
from never5.reports.request import Request, as_call
from never5.reports.result import Report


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
    weight: Any = None,
    count: Any = None,
    where: Any = None,
    ignore: Name | Iterable[Name] | None = None,
    spelling: str | None = None,
    truth_file: Any = None,
    on: Name | None = None,
    sheet: str | None = None,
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
        A score at or above it is an alarm. Give one for all, or one for each model. With none,
        it finds the threshold for your costs or requirements, or else judges the ranking.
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
        limit, "not met" if none of it does, and otherwise "cannot tell". At a threshold that the
        report had to find, it is at best "reachable".
    max_alarms : int, optional
        A requirement on the number of alarms in these cases.
    tune_on : DataFrame, path, Predictions or tuple, optional
        Other cases on which to choose the thresholds, by the costs or the requirements. A tuple
        is `(y_true, scores)`, followed by the groups and the weights if there are any.
    weight, count : str or array-like, optional
        How many cases a row stands for. Use `weight` if the rows are a sample, and `count` if a
        row is exactly that many identical cases.
    where : str, list or dict, optional
        The rows to keep, as in `"split=test"`, `"y_true!=-100"` or `{"split": "test"}`.
    ignore : str or list, optional
        Columns that mean nothing here.
    spelling : {"exact", "loose"}, optional
        Whether labels such as "a" and "A" are different classes.
    truth_file : path or DataFrame, optional
        A second table, which has the true labels.
    on : str, optional
        The column that names the case in both tables.
    sheet : str, optional
        The sheet, if a workbook has tables on several.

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
    >>> (model,) = report(y_true, scores, threshold=0.5, min_recall=0.8).to_dict()["models"]
    >>> model["recall"], model["requirements"]["verdict"]
    (0.9, 'cannot tell')
    """
    keywords = {name: value for name, value in locals().items() if name not in ("data", "scores")}
    if score is not None and not is_name(score):
        keywords["score"] = several(score)
    try:
        return answer(data, scores, keywords, as_call(data, keywords))
    except Question as question:
        if scores is not None:
            raise
        example = as_call(data, _answered(keywords, question))
        raise Question(f"{question} For example: {example}", **question.answer) from None


def _answered(keywords: dict[str, Any], question: Question) -> dict[str, Any]:
    if keywords["where"] and "where" in question.answer:
        given = map(str, Told(where=keywords["where"]).conditions())
        return keywords | {"where": [*given, question.answer["where"]]}
    return keywords | question.answer


def answer(data: Any, scores: Any, keywords: dict[str, Any], command: str) -> Report:
    asked = {field.name for field in fields(Request)}
    request = Request(**{name: value for name, value in keywords.items() if name in asked})
    told = Told(**{name: value for name, value in keywords.items() if name not in asked})
    aim, cases = request.aim(), cases_from(data, scores, told)
    if cases.positive is None and aim.is_given:
        what = "Costs" if aim.prices else "Requirements"
        raise ValueError(f"{what} need a positive class. Choose one with {flag('positive')}.")
    scored = [model.name for model in cases.models if model.scores is not None]
    thresholds = request.thresholds([model.name for model in cases.models], scored)
    tuning = None
    if request.tune_on is not None:
        if thresholds:
            raise ValueError(f"Give either {flag('threshold')} or {flag('tune_on')}, not both.")
        if not scored:
            raise ValueError(
                "The predictions are labels already, so there is no threshold to tune."
            )
        if isinstance(data, Predictions):
            told = replace(data.told, **told.given())
        tuning = _tuning(request.tune_on, told, cases, aim)
    return Report(judge(cases, aim, thresholds, tuning), command)


def _tuning(given: Any, told: Told, test: Cases, aim: Aim) -> Tuning:
    if not aim.is_given:
        raise ValueError(
            f"{flag('tune_on')} needs something to aim at. Give a cost, such as "
            f"{flag('miss_cost')}, or a requirement, such as {flag('min_recall')}."
        )
    try:
        others = _read_like(given, told, test)
        if test.groups and not others.groups:
            raise ValueError("These cases need groups too: give (y_true, scores, group).")
        if test.weights is not None and others.weights is None:
            raise ValueError("These cases need weights too: give (y_true, scores, group, weight).")
        return tune(others, test, aim)
    except ValueError as error:
        raise ValueError(f"{flag('tune_on')}: {error}") from None


def _read_like(given: Any, told: Told, test: Cases) -> Cases:
    """The tuning cases, with their columns in the same roles as the test's."""
    if isinstance(given, tuple | list) and 2 <= len(given) <= 4:
        y_true, scores, group, weight = [*given, None, None][:4]
        like = Told(positive=test.positive, group=group, weight=weight, spelling=told.spelling)
        return cases_from(y_true, scores, like)
    roles = {r: name for r in ("group", "weight", "count") if is_name(name := getattr(told, r))}
    like = Told(**roles)
    if not isinstance(given, Predictions):
        like = replace(told, by=None, truth_file=None, on=None, positive=test.positive)
        like = replace(like, **dict.fromkeys(["group", "weight", "count"]) | roles)
        if test.place != "position":
            like = replace(like, truth=test.columns["truth"][0].removesuffix(OF_TRUTH_FILE))
    return cases_from(given, None, like, is_second=True)
