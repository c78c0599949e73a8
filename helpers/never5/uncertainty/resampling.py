"""Every measure on many resamples of the cases."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from never5.core import measures
from never5.core.checking import scored
from never5.core.ranking import as_threshold

if TYPE_CHECKING:
    import pandas as pd


def bootstrap(
    y_true: ArrayLike,
    scores: ArrayLike,
    *,
    threshold: float | None = None,
    positive: Any = None,
    resamples: int = 2000,
    seed: int = 0,
) -> "pd.DataFrame":
    """A row of measures for each resample of the cases, with NaN where one is undefined.

    The columns are `auc` and `average_precision`, and with a threshold also `accuracy`,
    `precision`, `recall` and `f1`. The same seed draws the same cases whatever the scores, so
    subtracting one model's table from another's compares them in pairs.
    """
    import pandas as pd  # here, since the plots import this package

    target, values = scored(y_true, scores, positive)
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
