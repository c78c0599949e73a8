"""The measures of one model's predicted classes, each with its interval."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from never5.core import measures
from never5.reports.blocks import Ends, ends
from never5.reports.trial import Judged, Share, Trial
from never5.uncertainty.intervals import Interval
from never5.uncertainty.means import macro_mean


class OfClass(NamedTuple):
    label: str
    cases: int
    precision: float
    recall: float
    f1: float
    intervals: dict[str, Ends]


class Measured(NamedTuple):
    accuracy: float
    intervals: dict[str, Ends]
    per_class: list[OfClass]
    macro_recall: float
    macro_f1: float


def f1_interval(overlap: Share) -> Interval:
    """F1 is 2J / (1 + J) for the plain share J = TP / (TP + FP + FN), so Wilson's method serves."""
    f1 = float(measures.share(2 * overlap.part, overlap.part + overlap.whole))
    return Interval(f1, *(2 * end / (1 + end) for end in overlap.interval[1:]))


def rows_by(codes: NDArray[Any], count: int) -> list[NDArray[np.intp]]:
    """The rows with each code."""
    order = np.argsort(codes.astype(np.min_scalar_type(count)), kind="stable")  # small sorts fast
    return np.split(order, np.bincount(codes, minlength=count).cumsum()[:-1])


def _shares(trial: Trial, model: Judged) -> list[list[Share]]:
    """For each class, its precision, its recall and J."""
    count, truth, right = len(trial.sizes), trial.data.truth, model.is_right
    if not trial.groups:
        hits = np.bincount(truth[right], minlength=count).tolist()
        calls = np.bincount(model.predicted, minlength=count).tolist()
        return [
            [Share(tp, said), Share(tp, real), Share(tp, said + real - tp)]
            for tp, said, real in zip(hits, calls, trial.sizes, strict=True)
        ]
    return [
        [
            Share.of(right, rows, trial.groups)
            for rows in (said, real, np.r_[real, said[~right[said]]])
        ]
        for said, real in zip(rows_by(model.predicted, count), rows_by(truth, count), strict=True)
    ]


def _of_class(label: str, said: Share, real: Share, overlap: Share) -> OfClass:
    found = {"precision": said.interval, "recall": real.interval, "f1": f1_interval(overlap)}
    precision, recall, f1 = (each.estimate for each in found.values())
    intervals = {name: ends(each) for name, each in found.items()}
    return OfClass(label, real.whole, precision, recall, f1, intervals)


def measured(trial: Trial, model: Judged) -> Measured:
    shares = zip(trial.data.classes, _shares(trial, model), strict=True)
    per_class = [_of_class(label, *each) for label, each in shares]
    accuracy = Share(int(np.count_nonzero(model.is_right)), trial.n)
    if trial.groups:
        accuracy = accuracy._replace(design=trial.groups.design_for(model.is_right))
    intervals = {"accuracy": ends(accuracy.interval)}
    if trial.is_binary:
        no, yes = (each.intervals for each in per_class)
        intervals |= {**yes, "specificity": no["recall"], "npv": no["precision"]}
    else:
        recall = macro_mean(trial.data.truth, model.is_right, 0, trial.groups)
        intervals["macro_recall"] = ends(recall)
    macro = np.nanmean([(each.recall, each.f1) for each in per_class], axis=0).tolist()
    return Measured(accuracy.interval.estimate, intervals, per_class, *macro)
