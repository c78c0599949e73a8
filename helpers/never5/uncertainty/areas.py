"""Intervals for an AUC, for a difference of two, and for average precision."""

import math
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from never5.core.checking import scored
from never5.core.ranking import Ranking
from never5.uncertainty.design import INDEPENDENT, Clusters, Design, critical_value
from never5.uncertainty.intervals import Comparison, Interval, logit_interval, wilson_interval


def auc_interval(
    y_true: ArrayLike,
    scores: ArrayLike,
    *,
    positive: Any = None,
    level: float = 0.95,
    method: Literal["delong", "cautious"] = "delong",
) -> Interval:
    """Give the area under the ROC curve, with a confidence interval.

    Parameters
    ----------
    y_true : array-like
        The true label of each case.
    scores : array-like
        A score for each case, higher for a likelier positive.
    positive : label, optional
        The positive class. Labels such as 0/1, False/True and no/yes need none.
    level : float, default 0.95
        The confidence level.
    method : {"delong", "cautious"}, default "delong"
        DeLong's is the classical interval. It is too narrow when few pairs are in the wrong
        order, and shrinks to a point when none is. "cautious" is the report's, and does neither.

    Returns
    -------
    Interval
        The named tuple `(estimate, low, high)`. The ends are NaN if a class has only one case.

    Examples
    --------
    Six cases in perfect order do not prove a perfect model:

    >>> from never5.uncertainty import auc_interval
    >>> y_true, scores = [0, 0, 0, 1, 1, 1], [1, 2, 3, 4, 5, 6]
    >>> auc_interval(y_true, scores)
    Interval(estimate=1.0, low=1.0, high=1.0)
    >>> auc_interval(y_true, scores, method="cautious")
    Interval(estimate=1.0, low=0.50..., high=1.0)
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
    """Compare two models' AUCs on the same cases, by DeLong's paired test.

    Parameters
    ----------
    y_true : array-like
        The true label of each case.
    scores_a, scores_b : array-like
        Each model's score for each case.
    positive : label, optional
        The positive class. Labels such as 0/1, False/True and no/yes need none.
    level : float, default 0.95
        The confidence level.

    Returns
    -------
    Comparison
        The named tuple `(difference, low, high, p_value)`, for a's AUC minus b's. The test is
        two-sided. The last three are NaN if the cases cannot show how the difference varies.

    Examples
    --------
    On six cases, a lead of 0.22 could easily be luck:

    >>> from never5.uncertainty import compare_aucs
    >>> compare_aucs([0, 0, 0, 1, 1, 1], [1, 2, 4, 3, 5, 6], [1, 3, 5, 2, 4, 6])
    Comparison(difference=0.222..., low=-0.085..., high=0.530..., p_value=0.157...)
    """
    target, a = scored(y_true, scores_a, positive, "scores_a")
    _, b = scored(y_true, scores_b, positive, "scores_b")
    placements_a = placements(target, Ranking.of(target, a))
    placements_b = placements(target, Ranking.of(target, b))
    return auc_difference(target, placements_a - placements_b, level=level)


def placements(target: NDArray[np.bool_], ranking: Ranking) -> NDArray[np.float64]:
    """Each case's placement value: the share of its pairs with the other class that are in order.

    These are DeLong's structural components. In either class, their mean is the AUC.
    """
    return ranking.by_case(target, *_placements_by_level(ranking))


def _placements_by_level(ranking: Ranking) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    negatives, positives = ranking.negatives_below, ranking.positives_below
    # Midway between the counts below and up to a score, so that a tie is half a win.
    of_positives = (negatives[:-1] + negatives[1:]) / (2 * negatives[-1])
    of_negatives = 1 - (positives[:-1] + positives[1:]) / (2 * positives[-1])
    return of_positives, of_negatives


def _auc_design(
    target: NDArray[np.bool_], placement_values: NDArray[np.float64], clusters: Clusters
) -> Design:
    """A case's influence is its placement value less the AUC, over the size of its class."""
    positives = np.count_nonzero(target)
    weights = np.where(target, 1, positives / (len(target) - positives))
    influence = (placement_values - placement_values[target].mean()) * weights
    return clusters.design_for(influence, of_two_classes=True)


class Auc(NamedTuple):
    """`standard_error` is that of DeLong, DeLong and Clarke-Pearson (1988), for independent rows.

    `concentration` is the sum of the squares of the cases' shares in the variance (Herfindahl's
    index). It is near 0 if many cases contribute, and 1 if a single one does.
    """

    estimate: float
    standard_error: float
    concentration: float
    positives: int
    negatives: int
    design: Design

    @classmethod
    def of(cls, ranking: Ranking, clusters: Clusters | None = None) -> "Auc":
        """The variance is the sum, over both classes, of var(placement values) / class size."""
        positives, negatives = np.diff(ranking.positives_below), np.diff(ranking.negatives_below)
        of_positives, of_negatives = _placements_by_level(ranking)
        auc = float((positives * of_positives).sum() / positives.sum())

        variance = sum_of_squares = 0.0
        for counts, values in [(positives, of_positives), (negatives, of_negatives)]:
            n = int(counts.sum())
            contributions = (values - auc) ** 2 / (n * (n - 1) if n > 1 else math.nan)
            variance += float((counts * contributions).sum())
            sum_of_squares += float((counts * contributions**2).sum())

        design = INDEPENDENT
        if clusters:
            target = clusters.truth == 1
            design = _auc_design(target, placements(target, ranking), clusters)
        return cls(
            estimate=auc,
            standard_error=math.sqrt(variance),
            concentration=sum_of_squares / variance**2 if variance != 0 else 0.0,
            positives=int(positives.sum()),
            negatives=int(negatives.sum()),
            design=design,
        )

    def delong(self, level: float = 0.95) -> Interval:
        """The Wald interval. It is always for independent rows, as other software gives it."""
        margin = self.standard_error * critical_value(level)
        low, high = np.clip([self.estimate - margin, self.estimate + margin], 0, 1).tolist()
        return Interval(self.estimate, low, high)

    def cautious(self, level: float = 0.95) -> Interval:
        """The outer ends of Newcombe's score interval and of DeLong's on the logit scale.

        Each covers where the other is too narrow.
        """
        auc, z = self.estimate, self.design.adjusted_critical_value(level)
        if math.isnan(self.standard_error):
            return Interval(auc, math.nan, math.nan)
        low = self._newcombe_lower_limit(auc, z)
        high = 1 - self._newcombe_lower_limit(1 - auc, z)  # the variance is symmetric about 1/2
        if 0 < auc < 1:
            # Our own step: a standard error that rests on a few cases is itself unsure.
            widening = 1 + min(0.3 * self.concentration, 0.1)
            logit = logit_interval(auc, z * self.standard_error * widening)
            low, high = min(low, logit.low), max(high, logit.high)
        return Interval(auc, low, high)

    def _newcombe_lower_limit(self, auc: float, z: float) -> float:
        """The θ below `auc` at which (auc - θ)² = z² variance(θ)."""
        from scipy.optimize import brentq

        def excess(theta: float) -> float:
            return (auc - theta) ** 2 - z**2 * self._newcombe_variance(theta)

        if auc == 0:
            return 0.0
        # For an AUC of 1, θ = 1 is a root too, so stop short of it.
        return float(brentq(excess, 0, min(auc, 1 - 1e-15)))

    def _newcombe_variance(self, theta: float) -> float:
        """Hanley and McNeil's variance at a true AUC of θ, as Newcombe (2006) modified it."""
        mean_size = (self.positives + self.negatives) / 2
        shape = (1 - theta) / (2 - theta) + theta / (1 + theta)
        pairs = self.positives * self.negatives
        return theta * (1 - theta) * (1 + (mean_size - 1) * shape) / pairs


def auc_difference(
    target: NDArray[np.bool_],
    differences: NDArray[np.float64],
    clusters: Clusters | None = None,
    level: float = 0.95,
) -> Comparison:
    """DeLong's paired interval and test, from one model's placement values minus another's."""
    design = _auc_design(target, differences, clusters) if clusters else INDEPENDENT
    difference = float(differences[target].mean())
    variance = _variance_of_mean(differences[target]) + _variance_of_mean(differences[~target])
    standard_error = math.sqrt(variance)
    margin = standard_error * design.adjusted_critical_value(level)
    if standard_error == 0 and difference != 0:  # every case differs alike: no spread to go on
        return Comparison(difference, math.nan, math.nan, math.nan)
    low, high = np.clip([difference - margin, difference + margin], -1, 1).tolist()
    z = difference / standard_error if standard_error != 0 else 0.0
    return Comparison(difference, low, high, design.p_value(z))


def _variance_of_mean(values: NDArray[np.float64]) -> float:
    return float(values.var(ddof=1)) / len(values) if len(values) > 1 else math.nan


def average_precision_interval(
    estimate: float, ranking: Ranking, clusters: Clusters | None = None
) -> Interval:
    """The logit interval of Boyd, Eng and Page (2013), or at 1, where that fails, Wilson's."""
    positives = int(ranking.positives_below[-1])
    design = _average_precision_design(estimate, ranking, clusters) if clusters else INDEPENDENT
    z = design.adjusted_critical_value()
    if estimate == 1:
        return wilson_interval(positives, positives, z)
    return logit_interval(estimate, z * math.sqrt(estimate * (1 - estimate) / positives))


def _average_precision_design(estimate: float, ranking: Ranking, clusters: Clusters) -> Design:
    """A case influences the precision at every positive that scores no higher than it does.

    There, one more positive adds FP / (TP + FP)², and one more negative takes TP / (TP + FP)².
    A positive also brings its own precision to the average.
    """
    fp, tp = (counts[:-1] for counts in ranking.alarms())
    weights = np.diff(ranking.positives_below) / (tp + fp) ** 2
    if_positive = tp / (tp + fp) - estimate + np.cumsum(weights * fp)
    if_negative = -np.cumsum(weights * tp)
    influence = ranking.by_case(clusters.truth == 1, if_positive, if_negative)
    return clusters.design_for(influence, of_two_classes=True)
