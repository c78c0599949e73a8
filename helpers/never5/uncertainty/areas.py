"""Intervals for an AUC, for a difference of two, and for average precision."""

import math
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from never5.core.checking import scored
from never5.core.ranking import Ranking
from never5.uncertainty.design import Design, critical_value
from never5.uncertainty.intervals import Comparison, Interval, logit_interval, wilson_interval
from never5.uncertainty.sample import Sample, typical_size

# If none was seen, there may still be this many on average: the rule of three.
_UNSEEN = 3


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
    target, values = scored(y_true, scores, positive)
    auc = Auc.of(placements(target, Ranking.of(target, values)), Sample(target))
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
    return auc_difference(placements_a - placements_b, Sample(target), level)


def placements(target: NDArray[np.bool_], ranking: Ranking) -> NDArray[np.float64]:
    """Each case's placement value: the share of its pairs with the other class that are in order.

    These are DeLong's structural components. In either class, their mean is the AUC.
    """
    negatives, positives = ranking.negatives_below, ranking.positives_below
    # Midway between the counts below and up to a score, so that a tie is half a win.
    of_positives = (negatives[:-1] + negatives[1:]) / (2 * negatives[-1])
    of_negatives = 1 - (positives[:-1] + positives[1:]) / (2 * positives[-1])
    return ranking.by_case(target, of_positives, of_negatives)


class Auc(NamedTuple):
    """`standard_error` is that of DeLong, DeLong and Clarke-Pearson (1988), for independent rows.

    `concentration` is the sum of the squares of the cases' shares in the variance (Herfindahl's
    index). It is near 0 if many cases contribute, and 1 if a single one does. With weights, the
    sizes of the classes are the effective ones.
    """

    estimate: float
    standard_error: float
    concentration: float
    negatives: float
    positives: float
    design: Design

    @classmethod
    def of(cls, placement_values: NDArray[np.float64], sample: Sample) -> "Auc":
        """The variance is the sum, over both classes, of var(placement values) / class size."""
        auc = float(sample.by_class(placement_values)[1] / sample.sizes[1])
        influence = (placement_values - auc) / sample.sizes[sample.truth]
        corrections = [n / (n - 1) if n > 1 else math.nan for n in np.bincount(sample.truth)]
        contributions = sample.weighted(influence) ** 2 * np.take(corrections, sample.truth)
        variance = float(contributions.sum())
        # A heavy row that the sample happens not to hold could be far out of order.
        heavier = sample.unseen_weights - sample.sizes / np.bincount(sample.truth)
        variance += float(np.square(heavier.clip(0).round(9) / 2 / sample.sizes).sum())
        concentration = float(np.square(contributions).sum()) / variance**2 if variance else 0.0
        negatives, positives = sample.effective_sizes.tolist()
        design = sample.design_for(influence)
        return cls(auc, math.sqrt(variance), concentration, negatives, positives, design)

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
        """The θ below `auc` at which (auc - θ)² = z² variance(θ).

        The variance is Hanley and McNeil's, as Newcombe (2006) modified it. With N the mean size
        of the classes, it is θ (1 - θ) (1 + (N - 1) ((1 - θ) / (2 - θ) + θ / (1 + θ))) / pairs.
        Multiplied out, the equation is a quartic. It is solved for the gap, auc - θ.
        """
        mean_size, pairs = (self.positives + self.negatives) / 2, self.positives * self.negatives
        # Polynomials in the gap, with the highest power first. The divisor is (2 - θ) (1 + θ).
        spread = np.array([-1, 2 * auc - 1, auc * (1 - auc)])  # θ (1 - θ)
        divisor, shape = spread + np.array([0, 0, 2]), 2 * spread + np.array([0, 0, 1])
        variance = np.convolve(spread, divisor + (mean_size - 1) * shape)
        roots = np.roots(pairs * np.append(divisor, [0, 0]) - z**2 * variance)
        gaps = [each for each in np.real(roots).astype(float).tolist() if 0 < each < auc]
        return auc - float(max(gaps, default=auc))


def auc_difference(
    differences: NDArray[np.float64], sample: Sample, level: float = 0.95
) -> Comparison:
    """DeLong's paired interval and test, from one model's placement values minus another's."""
    difference, standard_error, *_, design = Auc.of(differences, sample)
    margin = standard_error * design.adjusted_critical_value(level)
    if standard_error < 1e-15 < abs(difference):  # every case differs alike: no spread to go on
        return Comparison(difference, math.nan, math.nan, math.nan)
    low, high = np.clip([difference - margin, difference + margin], -1, 1).tolist()
    z = difference / standard_error if standard_error != 0 else 0.0
    return Comparison(difference, low, high, design.p_value(z))


def average_precision_interval(ranking: Ranking, sample: Sample) -> Interval:
    """The logit interval of Boyd, Eng and Page (2013), widened for the luck in the negatives.

    Theirs counts only the positives. Ours takes the variance from every case's influence, if that
    is larger. One negative at the very top lowers every precision, so the low end also allows for
    a few that the sample happens not to hold.
    """
    has_positive = np.diff(ranking.positives_below) > 0
    fp, tp = (counts[:-1][has_positive] for counts in ranking.alarms())
    steps, alarms = -np.diff(tp, append=0) / sample.sizes[1], tp + fp
    precisions = tp / alarms
    estimate = 1 - float((steps * (1 - precisions)).sum())
    # One more case changes the precision at every positive that scores no higher than it does.
    if_negative = -np.cumsum(steps * precisions / alarms)
    if_positive = np.cumsum(steps / alarms) + if_negative
    if_positive += (precisions - estimate) / sample.sizes[1]
    passed = has_positive.cumsum()
    by_level = (np.append(0, each)[passed] for each in (if_positive, if_negative))
    influence = ranking.by_case(sample.target, *by_level)

    z, positives = sample.design_for(influence).adjusted_critical_value(), sample.effective_sizes[1]
    if estimate == 1:
        _, low, high = wilson_interval(positives, positives, z)
    else:
        boyd = estimate * (1 - estimate) / positives
        variance = max(boyd, float(np.square(sample.weighted(influence)).sum()))
        _, low, high = logit_interval(estimate, z * math.sqrt(variance))
    unseen = _UNSEEN * sample.unseen_weights[0]
    if sample.clusters is not None:  # each may be a whole cluster
        unseen = max(unseen, _UNSEEN * typical_size(sample.cluster_sizes[0]))
    return Interval(estimate, min(low, float((steps * tp / (alarms + unseen)).sum())), high)
