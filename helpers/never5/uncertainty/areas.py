"""Intervals for an AUC, for a difference of two, and for average precision."""

import math
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from never5.core.checking import scored
from never5.core.ranking import Ranking
from never5.uncertainty.intervals import Comparison, Interval, share_interval
from never5.uncertainty.luck import INDEPENDENT, Groups, Luck, reach
from never5.uncertainty.roots import boundary


def auc_interval(
    y_true: ArrayLike,
    scores: ArrayLike,
    *,
    positive: Any = None,
    level: float = 0.95,
    method: Literal["delong", "cautious"] = "delong",
) -> Interval:
    """AUC with an interval, whose ends are NaN if a class has only one case.

    DeLong's is the classical one. It is too narrow when few pairs are in the wrong order, and
    shrinks to a point when none is. "cautious" is the report's, and keeps its promise there too.
    """
    if method not in ("delong", "cautious"):
        raise ValueError(f'method must be "delong" or "cautious", not {method!r}.')
    auc = Auc.of(Ranking.of(*scored(y_true, scores, positive)))
    return auc.delong(level) if method == "delong" else auc.cautious(level)


def compare_aucs(
    y_true: ArrayLike,
    scores_a: ArrayLike,
    scores_b: ArrayLike,
    *,
    positive: Any = None,
    level: float = 0.95,
) -> Comparison:
    """The AUC of a minus that of b on the same cases, with DeLong's interval and two-sided test."""
    target, a = scored(y_true, scores_a, positive, "scores_a")
    _, b = scored(y_true, scores_b, positive, "scores_b")
    shares = [placements(target, Ranking.of(target, each)) for each in (a, b)]
    return auc_difference(target, shares[0] - shares[1], level=level)


def _placements_by_level(ranking: Ranking) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    negatives, positives = ranking.negatives_below, ranking.positives_below
    # Midway between the counts below and up to a score, so that a tie is half a win.
    beaten = (negatives[:-1] + negatives[1:]) / (2 * negatives[-1])
    beating = 1 - (positives[:-1] + positives[1:]) / (2 * positives[-1])
    return beaten, beating


def placements(target: NDArray[np.bool_], ranking: Ranking) -> NDArray[np.float64]:
    """For each case, the share of its pairs with the other class that are in the right order."""
    return ranking.by_case(target, *_placements_by_level(ranking))


def _luck_of(target: NDArray[np.bool_], shares: NDArray[np.float64], groups: Groups) -> Luck:
    positives = np.count_nonzero(target)
    weights = np.where(target, 1, positives / (len(target) - positives))
    return groups.luck((shares - shares[target].mean()) * weights, of_two_classes=True)


class Auc(NamedTuple):
    """`error` is the standard error of DeLong, DeLong and Clarke-Pearson (1988).

    `lumpiness` is near 0 if many cases share in that error, and 1 if it comes from a single one.
    """

    estimate: float
    error: float
    lumpiness: float
    positives: int
    negatives: int
    luck: Luck

    @classmethod
    def of(cls, ranking: Ranking, groups: Groups | None = None) -> "Auc":
        counts = np.diff(ranking.positives_below), np.diff(ranking.negatives_below)
        sizes, shares = [int(each.sum()) for each in counts], _placements_by_level(ranking)
        auc, variance, lumps = float((counts[0] * shares[0]).sum() / sizes[0]), 0.0, 0.0
        for size, count, share in zip(sizes, counts, shares, strict=True):
            parts = (share - auc) ** 2 / (size * (size - 1) or math.nan)
            variance += float((count * parts).sum())
            lumps += float((count * parts**2).sum())
        lumpiness = lumps / variance**2 if variance else 0.0
        luck = INDEPENDENT
        if groups:
            target = groups.truth == 1
            luck = _luck_of(target, ranking.by_case(target, *shares), groups)
        return cls(auc, math.sqrt(variance), lumpiness, sizes[0], sizes[1], luck)

    def delong(self, level: float = 0.95) -> Interval:
        """Always for independent rows, as other software gives it."""
        auc, margin = self.estimate, self.error * reach(level)
        return Interval(auc, *np.clip([auc - margin, auc + margin], 0, 1).tolist())

    def cautious(self, level: float = 0.95) -> Interval:
        """The outer ends of two intervals, each of which covers where the other is too narrow."""
        auc, z = self.estimate, self.luck.z(level)
        if math.isnan(self.error):
            return Interval(auc, math.nan, math.nan)

        def is_near(true: float) -> bool:
            return (auc - true) ** 2 <= z**2 * self._variance_if(true)

        low, high = boundary(is_near, auc, 0), boundary(is_near, auc, 1)
        if 0 < auc < 1:
            # An error that rests on a few hard cases is itself unsure, as in Student's t.
            allowance = 1 + min(0.3 * self.lumpiness, 0.1)
            _, below, above = _on_log_odds(auc, z * self.error * allowance)
            low, high = min(low, below), max(high, above)
        return Interval(auc, low, high)

    def _variance_if(self, auc: float) -> float:
        """Newcombe's form of Hanley and McNeil's variance, which needs only the classes' sizes."""
        shape = (1 - auc) / (2 - auc) + auc / (1 + auc)
        others = (self.positives + self.negatives) / 2 - 1
        return auc * (1 - auc) * (1 + others * shape) / (self.positives * self.negatives)


def _on_log_odds(share: float, margin: float) -> Interval:
    """`share` plus and minus `margin`, worked out on the log odds so as to stay from 0 to 1."""
    factor = math.exp(min(margin / (share * (1 - share)), 700))
    ends = (share / (share + (1 - share) * each) for each in (factor, 1 / factor))
    return Interval(share, *ends)


def auc_difference(
    target: NDArray[np.bool_],
    gaps: NDArray[np.float64],
    groups: Groups | None = None,
    level: float = 0.95,
) -> Comparison:
    """`gaps` are one model's placements minus another's."""
    luck = _luck_of(target, gaps, groups) if groups else INDEPENDENT
    classes = gaps[target], gaps[~target]
    variance = sum(each.var(ddof=1) / len(each) if len(each) > 1 else math.nan for each in classes)
    difference, error = float(classes[0].mean()), math.sqrt(variance)
    margin = error * luck.z(level)
    if error == 0 != difference:  # every case differs alike, so there is no spread to go on
        return Comparison(difference, math.nan, math.nan, math.nan)
    low, high = np.clip([difference - margin, difference + margin], -1, 1).tolist()
    return Comparison(difference, low, high, luck.p(difference / error if error else 0.0))


def average_precision_interval(
    estimate: float, ranking: Ranking, groups: Groups | None = None
) -> Interval:
    """The logit interval of Boyd, Eng and Page (2013), or at 1, where that fails, Wilson's."""
    positives = int(ranking.positives_below[-1])
    z = (_luck_of_precisions(estimate, ranking, groups) if groups else INDEPENDENT).z()
    if estimate == 1:
        return share_interval(positives, positives, z)
    return _on_log_odds(estimate, z * math.sqrt(estimate * (1 - estimate) / positives))


def _luck_of_precisions(estimate: float, ranking: Ranking, groups: Groups) -> Luck:
    """A case moves the precision at every positive that scores no higher than it does."""
    false, found = (each[:-1] for each in ranking.alarms())
    weights = np.diff(ranking.positives_below) / (found + false) ** 2
    as_positive = found / (found + false) - estimate + np.cumsum(weights * false)
    pulls = ranking.by_case(groups.truth == 1, as_positive, -np.cumsum(weights * found))
    return groups.luck(pulls, of_two_classes=True)
