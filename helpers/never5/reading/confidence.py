"""A column with the confidence in each predicted label, as Weka and Hugging Face write it."""

import numpy as np
from numpy.typing import NDArray

from never5.core.column import Column
from never5.core.text import flag, quoted
from never5.reading.traits import are_apart

NOISE = 1e-6  # by which arithmetic in single precision may overshoot 0 or 1
_LEAST_PER_CENT = 10  # so that marks out of 5 or 10 are not taken for per cents


def shares(column: Column, notes: list[str]) -> NDArray[np.float64]:
    """The confidences, from 0 to 1."""
    scale = 100 if np.median(column.scores) > _LEAST_PER_CENT else 1
    values = column.scores / scale
    column.refuse((values < -NOISE) | (values > 1 + NOISE), f"a confidence from 0 to {scale}")
    if scale > 1:
        notes.append(f"{quoted(column.name)} was read as per cents.")
        values = values.round(15)
    return values.clip(0, 1)


def of_positive(column: Column, alarms: NDArray[np.bool_], notes: list[str]) -> NDArray[np.float64]:
    """The probability of the positive class, of two."""
    sure = shares(column, notes)
    chances = np.where(alarms, sure, (1 - sure).round(15))  # so that 1 - 0.8 reaches 0.2
    chances[~alarms & (sure == 0.5)] = np.nextafter(0.5, 0)  # a tie keeps its label
    # Below a half is sound only if the labels were cut at some other threshold.
    is_cut = alarms.any() and not alarms.all() and chances[alarms].min() >= chances[~alarms].max()
    if not is_cut or are_apart(sure, alarms):
        column.refuse(
            sure < 0.5,
            "a confidence in the likelier of two classes, as that is at least a half. For one "
            f"class's probability, or for the labels alone, use only {flag('score')}",
        )
    return chances
