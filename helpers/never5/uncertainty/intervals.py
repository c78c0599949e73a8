"""Wilson's interval for a share, and DeLong's for an AUC and for a difference of two."""

import math
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from never5.core.checking import scored
from never5.core.ranking import Ranking

Placements = tuple[NDArray[np.float64], NDArray[np.float64]]


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


class Comparison(NamedTuple):
    difference: float
    low: float
    high: float
    p_value: float


def proportion_interval(successes: int, total: int, *, level: float = 0.95) -> Interval:
    """A share with Wilson's interval. All three values are NaN if `total` is 0."""
    z = _reach(level)
    if not 0 <= successes <= total or successes % 1 or total % 1:
        raise ValueError(
            f"Give two whole counts, the part and then the total, not {successes} and {total}."
        )
    if total == 0:
        return Interval(math.nan, math.nan, math.nan)
    part, whole = float(successes), float(total)
    middle, spread = part + z**2 / 2, z * math.sqrt(part * (whole - part) / whole + z**2 / 4)
    low, high = ((middle + side * spread) / (whole + z**2) for side in (-1, 1))
    return Interval(part / whole, low if part else 0.0, high if part < whole else 1.0)


def auc_interval(
    y_true: ArrayLike, scores: ArrayLike, *, positive: Any = None, level: float = 0.95
) -> Interval:
    """AUC with DeLong's interval, cut off at 0 and 1. Its ends are NaN if a class has one case.

    If every pair is in the right order, the interval shrinks to a point and means nothing.
    """
    return auc_from(_placements_of(*scored(y_true, scores, positive)), level)


def compare_aucs(
    y_true: ArrayLike,
    scores_a: ArrayLike,
    scores_b: ArrayLike,
    *,
    positive: Any = None,
    level: float = 0.95,
) -> Comparison:
    """The AUC of a minus that of b on the same cases, with DeLong's interval and two-sided test."""
    a = _placements_of(*scored(y_true, scores_a, positive, "scores_a"))
    return comparison_from(
        a, _placements_of(*scored(y_true, scores_b, positive, "scores_b")), level
    )


def _placements_of(target: NDArray[np.bool_], scores: NDArray[np.float64]) -> Placements:
    return placements(target, Ranking.of(target, scores))


def placements(target: NDArray[np.bool_], ranking: Ranking) -> Placements:
    """For each positive, and then each negative, the share of its pairs in the right order."""
    negatives, positives = ranking.negatives_below, ranking.positives_below
    level = np.empty(len(target), np.intp)
    level[ranking.order] = np.repeat(np.arange(len(ranking.levels)), np.diff(negatives + positives))
    # Midway between the counts below and up to a score, so that a tie is half a win.
    beaten = (negatives[:-1] + negatives[1:]) / (2 * negatives[-1])
    beating = 1 - (positives[:-1] + positives[1:]) / (2 * positives[-1])
    return beaten[level[target]], beating[level[~target]]


def auc_from(shares: Placements, level: float = 0.95) -> Interval:
    auc, _, margin = _delong(shares, level)
    return Interval(auc, *np.clip([auc - margin, auc + margin], 0, 1).tolist())


def comparison_from(a: Placements, b: Placements, level: float = 0.95) -> Comparison:
    difference, error, margin = _delong((a[0] - b[0], a[1] - b[1]), level)
    if error == 0 != difference:  # every case differs alike, so there is no spread to go on
        return Comparison(difference, math.nan, math.nan, math.nan)
    distance = 0.0 if error == 0 else abs(difference) / error
    low, high = np.clip([difference - margin, difference + margin], -1, 1).tolist()
    return Comparison(difference, low, high, math.erfc(distance / math.sqrt(2)))


def _delong(shares: Placements, level: float) -> tuple[float, float, float]:
    """The mean, standard error and margin of DeLong, DeLong and Clarke-Pearson (1988)."""
    variance = sum(each.var(ddof=1) / len(each) if len(each) > 1 else math.nan for each in shares)
    error = math.sqrt(variance)
    return float(shares[0].mean()), error, error * _reach(level)


def _reach(level: float) -> float:
    """In standard errors. Importing SciPy for this would hold up every lesson's first cell."""
    if not 0 < level < 1:
        raise ValueError(f"level must be between 0 and 1, such as 0.95, not {level!r}.")
    return NormalDist().inv_cdf((1 + level) / 2)
