"""Paired differences between two models on the same cases."""

from typing import Literal, NamedTuple

import numpy as np

from never5.reports.blocks import Ends, ends
from never5.reports.request import Prices
from never5.reports.trial import Judged, Trial
from never5.uncertainty.areas import auc_difference, placements
from never5.uncertainty.intervals import Comparison
from never5.uncertainty.means import macro_mean, multinomial_mean

_LEADS = [-1, 0, 1]


class Gap(NamedTuple):
    difference: float
    interval: Ends
    p_value: float

    @classmethod
    def of(cls, found: Comparison) -> "Gap":
        return cls(found.difference, ends(found), found.p_value)


class Pair(NamedTuple):
    """`by_class` goes with accuracy: recall and specificity, or for many classes macro recall."""

    a: str
    b: str
    measure: Literal["auc", "cost", "accuracy"]
    difference: float
    interval: Ends
    p_value: float
    at_implied: Gap | None = None
    by_class: dict[str, Gap] | None = None

    @property
    def gap(self) -> Gap:
        return Gap(self.difference, self.interval, self.p_value)


def by_auc(trial: Trial, a: Judged, b: Judged) -> Pair:
    first, second = (placements(trial.target, trial.rankings[each]) for each in (a, b))
    found = auc_difference(trial.target, first - second, trial.groups)
    return Pair(a.name, b.name, "auc", *Gap.of(found))


def by_cost(trial: Trial, a: Judged, b: Judged, prices: Prices) -> Pair:
    implied = None
    if a.implied or b.implied:
        implied = cost_gap(trial, a.implied or a, b.implied or b, prices)
    return Pair(a.name, b.name, "cost", *cost_gap(trial, a, b, prices), at_implied=implied)


def cost_gap(trial: Trial, a: Judged, b: Judged, prices: Prices) -> Gap:
    kinds = 3 * trial.data.truth + a.predicted + 1 - b.predicted
    values = np.outer([prices.alarm, -prices.miss], _LEADS)
    _, low, high, p_value = multinomial_mean(kinds, values, trial.groups, of_two_classes=True)
    _, fp, fn, _ = np.subtract(a.cells, b.cells).tolist()
    return Gap(prices.of(fn, fp), (low * trial.n, high * trial.n), p_value)


def by_accuracy(trial: Trial, a: Judged, b: Judged) -> Pair:
    lead, groups = a.is_right.astype(np.intp) - b.is_right, trial.groups
    whole = Gap.of(multinomial_mean(lead + 1, _LEADS, groups))
    if not groups:
        whole = whole._replace(p_value=_mcnemar(int((lead > 0).sum()), int((lead < 0).sum())))
    if trial.is_binary:
        parts = {
            name: multinomial_mean(lead[rows] + 1, _LEADS, groups and groups.subset(rows))
            for name, rows in [("recall", trial.target), ("specificity", ~trial.target)]
        }
    else:
        parts = {"macro_recall": macro_mean(trial.data.truth, lead, -1, groups)}
    by_class = {name: Gap.of(each) for name, each in parts.items()}
    return Pair(a.name, b.name, "accuracy", *whole, by_class=by_class)


def _mcnemar(wins: int, losses: int) -> float:
    """The exact test."""
    from scipy.special import bdtr

    return (
        1.0 if wins == losses else min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))
    )
