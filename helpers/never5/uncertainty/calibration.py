"""Compare stated probabilities with what happened."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from never5.core.ranking import are_probabilities
from never5.uncertainty.intervals import proportion_interval

_BINS = 10


class Bin(NamedTuple):
    cases: int
    probability: float
    observed: float
    interval: tuple[float, float]


def reliability_bins(target: NDArray[np.bool_], chances: NDArray[np.float64]) -> list[Bin]:
    """The bins of scikit-learn's `calibration_curve`, with the counts that it leaves out."""
    if not are_probabilities(chances):
        raise ValueError(
            f"Probabilities lie from 0 to 1, but these run from {chances.min():g} to "
            f"{chances.max():g}."
        )
    places = np.linspace(0, 1, _BINS + 1)[1:-1].searchsorted(chances)
    sums = (np.bincount(places, weights) for weights in (None, target, chances))
    return [
        Bin(int(cases), float(said / cases), seen.estimate, seen[1:])
        for cases, positives, said in zip(*sums, strict=True)
        if cases and (seen := proportion_interval(positives, cases))
    ]
