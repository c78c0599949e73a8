"""The cases to judge and the cases to tune on, from whatever form they were given in."""

import os
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from never5.core.labels import key_of, translated
from never5.core.text import flag, listed, quoted
from never5.reading import predictions, tables
from never5.reading.predictions import Model, Predictions
from never5.reports import columns
from never5.reports.request import Request


def predictions_from(data: Any, scores: Any, request: Request) -> Predictions:
    truth, score, positive = request.truth, request.score, request.positive
    confidence, names_columns = request.confidence, truth is not None or score is not None
    if isinstance(data, Predictions):
        if names_columns or any(each is not None for each in (positive, scores, confidence)):
            raise ValueError(
                "Give truth, score, positive and confidence to read_predictions, not to report."
            )
        return data
    is_path = isinstance(data, str | os.PathLike)
    aside = [each for each in (request.group, request.by) if columns.is_name(each)]
    if scores is None and is_path:
        return predictions.read_file(
            data, truth, score, positive, sheet=request.sheet, confidence=confidence, aside=aside
        )
    if scores is None and isinstance(data, pd.DataFrame):
        table = tables.from_frame(data)
        return predictions.from_table(
            table, truth, score, positive, confidence=confidence, aside=aside
        )
    if scores is None or names_columns or is_path:
        raise ValueError(
            "Call report(y_true, scores), or report(table, truth=..., score=...) with a DataFrame "
            "or a file and the names of its columns."
        )
    return predictions.from_arrays(data, scores, positive, confidence=confidence)


def tuning_cases(
    test: Predictions, request: Request
) -> tuple[Predictions, columns.Grouping | None]:
    """With the test's scored models, in their order."""
    scored = [model for model in test.models if model.has_scores]
    if request.threshold is not None:
        raise ValueError(f"Give either {flag('threshold')} or {flag('tune_on')}, not both.")
    if not (request.prices() or request.limits().given):
        raise ValueError(
            f"{flag('tune_on')} needs something to aim at. Give a cost, such as "
            f"{flag('miss_cost')}, or a requirement, such as {flag('min_recall')}."
        )
    if not scored:
        raise ValueError("The predictions are labels already, so there is no threshold to tune.")
    try:
        others = _read_like(test, request)
        others = replace(others.using(others.not_used), models=_matched(scored, others))
        group = request.group
        if isinstance(request.tune_on, tuple | list) and len(request.tune_on) > 2:
            group = request.tune_on[2]
        elif group is not None and not columns.is_name(group):
            raise ValueError("These cases need groups too: give (y_true, scores, group).")
        _require_fresh(test, scored, others)
        return others, columns.grouping(others, group)
    except ValueError as error:
        raise ValueError(f"{flag('tune_on')}: {error}") from None


def _read_like(test: Predictions, request: Request) -> Predictions:
    given, scores = request.tune_on, None
    if isinstance(given, tuple | list) and len(given) in (2, 3):
        given, scores = given[0], given[1]
    elif not isinstance(given, Predictions | str | os.PathLike | pd.DataFrame):
        raise ValueError(
            "It takes a file, a DataFrame, what read_predictions returned, or (y_true, scores)."
        )
    like = Request()
    if not isinstance(given, Predictions):
        like = Request(positive=test.positive)
        if scores is None:
            like = replace(
                like, **test.named, sheet=request.sheet, group=request.group, by=request.by
            )
    found = predictions_from(given, scores, like)
    ours, theirs = ([key_of(each) for each in data.classes] for data in (test, found))
    if not found.positive or translated(theirs, ours)[1] != ours[1]:
        raise ValueError(f"The positive class must be {quoted(test.classes[1])} there too.")
    return found


def _matched(scored: list[Model], others: Predictions) -> list[Model]:
    theirs = [model for model in others.models if model.has_scores]
    if len(theirs) == len(scored) == 1 and "model" in (scored[0].name, theirs[0].name):
        return [replace(theirs[0], name=scored[0].name)]  # a lone array has no name to match
    by_key = {key_of(model.name): model for model in theirs}
    if missing := [model.name for model in scored if key_of(model.name) not in by_key]:
        raise ValueError(f"There are no scores for {listed(missing)}.")
    return [replace(by_key[key_of(model.name)], name=model.name) for model in scored]


def _require_fresh(test: Predictions, scored: list[Model], others: Predictions) -> None:
    if len(test.truth) == len(others.truth) and all(
        np.array_equal(np.sort(a.answers[test.truth == c]), np.sort(b.answers[others.truth == c]))
        for a, b in zip(scored, others.models, strict=True)
        for c in (0, 1)
    ):
        raise ValueError(
            "These are the very cases that are being judged. A threshold must be tested on other "
            "cases than those that chose it."
        )
