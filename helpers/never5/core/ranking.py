"""Thresholds, and the cases on each side of every one."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from never5.core.measures import areas


def as_threshold(value: float) -> float:
    if math.isnan(value):
        raise ValueError("The threshold is NaN. It must be a number.")
    return float(value)


def are_probabilities(scores: NDArray[np.float64]) -> bool:
    return bool(scores.min() >= 0 and scores.max() <= 1)


def natural_threshold(scores: NDArray[np.float64]) -> float:
    """A half for probabilities, 0 for scores of both signs, and otherwise the median."""
    if are_probabilities(scores):
        return 0.5
    return 0.0 if scores.min() < 0 <= scores.max() else float(np.median(scores))


@dataclass(frozen=True)
class Ranking:
    """Cases sorted once by score. A threshold at `levels[i]` turns away `…_below[i]` of a class.

    The counts have one entry more than `levels`, for a threshold above every score. Those of the
    classes are sums of weights, if there are any, and `rows_below` never is.
    """

    order: NDArray[np.intp]
    levels: NDArray[np.float64]
    negatives_below: NDArray[Any]
    positives_below: NDArray[Any]
    rows_below: NDArray[np.intp]

    @classmethod
    def of(
        cls,
        target: NDArray[np.bool_],
        scores: NDArray[np.float64],
        weights: NDArray[np.float64] | None = None,
    ) -> Self:
        order = np.argsort(scores)
        ordered = scores[order]
        below = np.flatnonzero(np.r_[True, ordered[1:] != ordered[:-1], True])
        levels, n = ordered[below[:-1]], len(scores)
        if len(levels) < n:
            # Ties keep the cases' order. Sorting again by (level, case) beats one stable sort.
            level_numbers = np.repeat(np.arange(len(levels)), np.diff(below))
            order = np.sort(level_numbers * n + order) % n
        cases = 1 if weights is None else weights[order]
        positives = target[order] * cases
        negatives_below = np.append(0, np.cumsum(cases - positives))[below]
        positives_below = np.append(0, np.cumsum(positives))[below]
        return cls(order, levels, negatives_below, positives_below, below)

    def alarms(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """False and true alarms at each threshold."""
        negatives, positives = self.negatives_below, self.positives_below
        return negatives[-1] - negatives, positives[-1] - positives

    def threshold_at(self, place: int) -> float:
        """A number that is easy to copy, and raises just the alarms that `levels[place]` does."""
        below = float(self.levels[place - 1]) if place else -math.inf
        if place == len(self.levels):
            level = below + (abs(below) or 1) / 100
        else:
            level = float(self.levels[place])
        middle = below / 2 + level / 2 if place else level
        for digits in range(1, 18):
            rounded = float(f"{middle:.{digits}g}")
            if below < rounded <= level:
                return rounded
        return level

    def by_case(
        self,
        target: NDArray[np.bool_],
        if_positive: NDArray[Any],
        if_negative: NDArray[Any],
    ) -> NDArray[np.float64]:
        """Each case's value, from a value for each level and class."""
        ties = np.diff(self.rows_below)
        values = np.empty(len(target))
        values[self.order] = np.where(
            target[self.order], np.repeat(if_positive, ties), np.repeat(if_negative, ties)
        )
        return values

    def curves(self) -> tuple[NDArray[np.float64], ...]:
        """False positive rate, recall and precision. The last precision repeats the one before."""
        fp, tp = self.alarms()
        precision = tp[:-1] / (tp + fp)[:-1]
        return fp / fp[0], tp / tp[0], np.append(precision, precision[-1])

    def areas(self) -> tuple[float, float]:
        """AUC and average precision."""
        return areas(np.diff(self.negatives_below)[::-1], np.diff(self.positives_below)[::-1])

    def thinned(self, most: int, keep: float | None = None) -> "Ranking":
        """About `most` thresholds, spread evenly through each class, and `keep` among them."""
        if len(self.levels) <= most:
            return self
        counts = (self.negatives_below, self.positives_below)
        steps = [
            below.searchsorted(np.linspace(0, below[-1], most // 2, endpoint=False), "right") - 1
            for below in counts
        ]
        places = np.unique(np.concatenate([*steps, [0, len(self.levels) - 1]]))
        levels = self.levels[places]
        if keep is not None and levels[0] < keep < levels[-1]:
            levels = np.union1d(levels, [keep])
        places = np.append(self.levels.searchsorted(levels), len(self.levels))
        return Ranking(self.order, levels, *(below[places] for below in (*counts, self.rows_below)))
