"""One model's measures, each with its interval, and how it stands against guessing."""

import math
from typing import Literal, NamedTuple

import numpy as np

from never5.core.measures import Numbers
from never5.reports.judging.candidates import Candidate
from never5.uncertainty.areas import Auc, average_precision_interval
from never5.uncertainty.intervals import Interval
from never5.uncertainty.means import macro_mean
from never5.uncertainty.shares import Tally, rows_by, share_of

Measures = dict[str, Interval]
Standing = Literal["above", "unclear", "not above"]
UNDEFINED = Interval(math.nan, math.nan, math.nan)
SHARES = ("accuracy", "precision", "recall", "specificity", "npv")


class OfClass(NamedTuple):
    cases: float
    measures: Measures


class Confusion(NamedTuple):
    """The cells that are not empty, since thousands of classes make far more cells than cases."""

    truth: Numbers
    answers: Numbers
    counts: Numbers

    @classmethod
    def of(cls, model: Candidate) -> "Confusion":
        assert model.answers is not None
        sample, is_class = model.sample, model.answers >= 0
        places = (sample.truth * sample.classes + model.answers)[is_class]
        counts = np.bincount(places, None if sample.weights is None else sample.weights[is_class])
        filled = np.flatnonzero(counts)
        return cls(*np.divmod(filled, sample.classes), counts[filled])

    def matrix(self, classes: int) -> Numbers:
        matrix = np.zeros((classes, classes), self.counts.dtype)
        matrix[self.truth, self.answers] = self.counts
        return matrix


def of_ranking(model: Candidate) -> Measures:
    auc = Auc.of(model.placements, model.sample)
    return {
        "auc": auc.cautious(),
        "auc_delong": auc.delong(),
        "average_precision": average_precision_interval(model.ranking, model.sample),
    }


def of_two(model: Candidate) -> tuple[Measures, list[OfClass]]:
    assert model.answers is not None
    found = {name: model.tally.share(name).interval for name in SHARES}
    found["f1"] = model.tally.f1()
    no = {"precision": found["npv"], "recall": found["specificity"], "f1": model.tally.f1(0)}
    yes = {name: found[name] for name in no}
    return found, list(map(OfClass, model.sample.sizes.tolist(), [no, yes]))


def of_many(model: Candidate) -> tuple[Measures, list[OfClass]]:
    assert model.answers is not None
    sample, per_class = model.sample, []
    _, *answered = rows_by(model.answers + 1, sample.classes + 1)  # the first were declined
    for label, real in enumerate(rows_by(sample.truth, sample.classes)):
        rows = np.append(real, answered[label][sample.truth[answered[label]] != label])
        tally = Tally(
            sample.subset(rows), model.answers[rows] == label, sample.truth[rows] == label
        )
        measures = {name: tally.share(name).interval for name in ("precision", "recall")}
        per_class.append(OfClass(sample.sizes[label].item(), measures | {"f1": tally.f1()}))
    found = {
        "accuracy": share_of(model.is_right, sample).interval,
        "macro_recall": Interval(*macro_mean(model.is_right, 0, sample)[:3]),
    }
    return found, per_class


def macro(per_class: list[OfClass], measure: str) -> float:
    """Over the classes for which it is defined."""
    return float(np.nanmean([each.measures[measure].estimate for each in per_class]))


def standing(model: Candidate, measures: Measures) -> Standing:
    """Guessing gets an AUC of a half, and a mean recall of 1 over the number of classes."""
    if model.judged is None:
        (estimate, low, _), guessing = measures["auc"], 0.5
    elif model.sample.classes > 2:
        estimate, low, _ = measures["macro_recall"]
        guessing = 1 / int(np.count_nonzero(model.sample.sizes))
    else:  # Newcombe's interval for a sum of two shares
        both = [model.judged_tally.share(name).interval for name in ("recall", "specificity")]
        estimate, guessing = sum(each.estimate for each in both), 1
        low = estimate - math.hypot(*(each.estimate - each.low for each in both))
    if estimate <= guessing + 1e-12:
        return "not above"
    return "above" if low > guessing else "unclear"
