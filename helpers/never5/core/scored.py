"""True labels with a score for each: checking them, and counting them at every threshold."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray


def as_labels(values: ArrayLike, name: str) -> NDArray[Any]:
    """One label for each case, with none missing."""
    labels = np.asarray(values)
    if labels.ndim != 1:
        raise ValueError(f"{name} must be a flat list of labels, but its shape is {labels.shape}.")
    if not len(labels):
        raise ValueError(f"{name} is empty.")
    # Asked of the original, because NumPy turns a NaN among words into the word "nan".
    if (missing := np.flatnonzero(pd.isna(pd.Series(values)))).size:
        raise ValueError(f"{name} has a missing label (NaN or None) at position {missing[0]}.")
    return labels


def classes_of(y_true: NDArray[Any]) -> list[Any]:
    """The distinct labels, of which there must be at least two."""
    classes: list[Any] = pd.unique(y_true).tolist()
    if len(classes) == 1:
        raise ValueError(
            f"y_true has a single class: every label is {classes[0]!r}. At least two are needed."
        )
    return classes


def require_equal_lengths(y_true: NDArray[Any], other: NDArray[Any], name: str) -> None:
    if len(y_true) != len(other):
        raise ValueError(
            f"The lengths differ: y_true has {len(y_true):,} and {name} has {len(other):,}."
        )


def as_target(y_true: ArrayLike, positive: Any = None) -> NDArray[np.bool_]:
    """True for the positive class. It must be named unless the labels leave no doubt."""
    labels = as_labels(y_true, "y_true")
    classes = classes_of(labels)
    listed = ", ".join(map(repr, classes[:10])) + (", …" if len(classes) > 10 else "")
    if positive is None:
        if set(classes) not in ({0, 1}, {-1, 1}):
            raise ValueError(f"Say which label is positive, with positive=. They are {listed}.")
        positive = 1
    if positive not in classes:
        raise ValueError(f"positive={positive!r} is not among the labels, which are {listed}.")
    return np.asarray(labels == positive)


def as_scores(values: ArrayLike, target: NDArray[np.bool_], name: str) -> NDArray[np.float64]:
    """One finite number for each case."""
    try:
        scores = np.asarray(values, float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be numbers: {error}") from None
    if scores.ndim != 1:
        raise ValueError(
            f"{name} must be one number for each case, but its shape is {scores.shape}. "
            "From predict_proba, take the positive class's column, such as [:, 1]."
        )
    require_equal_lengths(target, scores, name)
    if (bad := np.flatnonzero(~np.isfinite(scores))).size:
        kind = "NaN" if np.isnan(scores[bad[0]]) else "infinite"
        raise ValueError(f"{name} must be finite, but the one at position {bad[0]} is {kind}.")
    return scores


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

    The counts have one entry more than `levels`, for a threshold above every score.
    """

    order: NDArray[np.intp]
    levels: NDArray[np.float64]
    negatives_below: NDArray[np.intp]
    positives_below: NDArray[np.intp]

    @classmethod
    def of(cls, target: NDArray[np.bool_], scores: NDArray[np.float64]) -> Self:
        order = np.argsort(scores, kind="stable")
        levels, starts = np.unique(scores[order], return_index=True)
        below = np.append(starts, len(scores))
        positives_below = np.append(0, np.cumsum(target[order]))[below]
        return cls(order, levels, below - positives_below, positives_below)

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
        return Ranking(self.order, levels, *(below[places] for below in counts))
