"""How far a measure might move on another sample of cases, for a model that stays fixed."""

import math
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from never5.core import measures
from never5.core.scored import Ranking, as_scores, as_target, as_threshold

__all__ = ["auc_interval", "bootstrap", "compare_aucs", "proportion_interval"]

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
    _check_level(level)
    if not 0 <= successes <= total or successes % 1 or total % 1:
        raise ValueError(
            f"Give two whole counts, the part and then the total, not {successes} and {total}."
        )
    if total == 0:
        return Interval(math.nan, math.nan, math.nan)
    # An end at a time: the two-sided test's p-value, which is not wanted, takes far longer.
    above, below = (
        stats.binomtest(int(successes), int(total), alternative=side)
        for side in ("greater", "less")
    )
    low = above.proportion_ci((1 + level) / 2, method="wilson").low
    high = below.proportion_ci((1 + level) / 2, method="wilson").high
    return Interval(float(successes / total), float(low), float(high))


def auc_interval(
    y_true: ArrayLike, scores: ArrayLike, *, positive: Any = None, level: float = 0.95
) -> Interval:
    """AUC with DeLong's interval, cut off at 0 and 1. Its ends are NaN if a class has one case.

    If every pair is in the right order, the interval shrinks to a point and means nothing.
    """
    target = as_target(y_true, positive)
    ranking = Ranking.of(target, as_scores(scores, target, "scores"))
    return auc_from(placements(target, ranking), level)


def compare_aucs(
    y_true: ArrayLike,
    scores_a: ArrayLike,
    scores_b: ArrayLike,
    *,
    positive: Any = None,
    level: float = 0.95,
) -> Comparison:
    """The AUC of a minus that of b on the same cases, with DeLong's interval and two-sided test."""
    target = as_target(y_true, positive)
    a, b = (
        placements(target, Ranking.of(target, as_scores(scores, target, name)))
        for scores, name in [(scores_a, "scores_a"), (scores_b, "scores_b")]
    )
    return comparison_from(a, b, level)


def bootstrap(
    y_true: ArrayLike,
    scores: ArrayLike,
    *,
    threshold: float | None = None,
    positive: Any = None,
    resamples: int = 2000,
    seed: int = 0,
) -> pd.DataFrame:
    """A row of measures for each resample of the cases, with NaN where one is undefined.

    The columns are `auc` and `average_precision`, and with a threshold also `accuracy`,
    `precision`, `recall` and `f1`. The same seed draws the same cases whatever the scores, so
    subtracting one model's table from another's compares them in pairs.
    """
    target = as_target(y_true, positive)
    values = as_scores(scores, target, "scores")
    if not isinstance(resamples, int | np.integer) or resamples < 1:
        raise ValueError(f"resamples must be a whole number above 0, not {resamples!r}.")
    cut = math.inf if threshold is None else as_threshold(threshold)
    # Every measure changes only at a positive's score or at the threshold. Sorting the cases once
    # into bands between those edges leaves each resample with nothing to do but count.
    just_above = np.nextafter(values[target], np.inf)  # parts a positive's ties from its losses
    edges = np.unique(np.concatenate([values[target], just_above, [cut]]))
    bands = len(edges) + 1
    cells = target * bands + len(edges) - edges.searchsorted(values, side="right")
    alarming = int((edges >= cut).sum())

    generator = np.random.default_rng(np.random.SFC64(seed))  # drawing is the slowest step
    areas, counts = np.empty((resamples, 2)), np.empty((resamples, 4), int)
    for row in range(resamples):
        drawn = cells.take(generator.integers(len(cells), size=len(cells)))
        table = np.bincount(drawn, minlength=2 * bands).reshape(2, bands)
        areas[row] = measures.areas(*table)
        counts[row, ::2] = table[:, alarming:].sum(axis=1)
        counts[row, 1::2] = table[:, :alarming].sum(axis=1)
    result = pd.DataFrame(areas, columns=["auc", "average_precision"])
    return result if threshold is None else result.assign(**measures.of_counts(*counts.T))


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
    return Comparison(difference, low, high, float(2 * stats.norm.sf(distance)))


def _delong(shares: Placements, level: float) -> tuple[float, float, float]:
    """The mean, standard error and margin of DeLong, DeLong and Clarke-Pearson (1988)."""
    _check_level(level)
    variance = sum(each.var(ddof=1) / len(each) if len(each) > 1 else math.nan for each in shares)
    error = math.sqrt(variance)
    return float(shares[0].mean()), error, error * float(stats.norm.ppf((1 + level) / 2))


def _check_level(level: float) -> None:
    if not 0 < level < 1:
        raise ValueError(f"level must be between 0 and 1, such as 0.95, not {level!r}.")
