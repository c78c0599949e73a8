"""Measures from counts. One with nothing to divide by is NaN."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Numbers = NDArray[Any]


def share(part: ArrayLike, whole: ArrayLike) -> Any:
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.true_divide(part, whole)


def confusion(truth: Numbers, predicted: Numbers, classes: int = 2) -> Numbers:
    """The confusion matrix, from each case's true and predicted place among the classes."""
    return np.bincount(classes * truth + predicted, minlength=classes**2).reshape(classes, classes)


def of_counts(tn: Any, fp: Any, fn: Any, tp: Any) -> dict[str, Any]:
    return {
        "accuracy": share(tn + tp, tn + fp + fn + tp),
        "precision": share(tp, tp + fp),
        "recall": share(tp, tp + fn),
        "f1": share(2 * tp, 2 * tp + fp + fn),
    }


def areas(negatives: Numbers, positives: Numbers) -> tuple[float, float]:
    """AUC and average precision, from each class's count at each score, highest score first."""
    tp, fp = positives.cumsum(), negatives.cumsum()
    discordant_pairs = (positives * (fp - negatives / 2)).sum()  # a tie counts as half
    # With no alarms yet there are no positives either, so any divisor will do.
    precisions = tp / np.maximum(tp + fp, 1e-300)
    return (
        float(1 - share(discordant_pairs, tp[-1] * fp[-1])),
        float(share((positives * precisions).sum(), tp[-1])),
    )
