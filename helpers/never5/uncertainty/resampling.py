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
    """Measure a model on many resamples of the cases, drawn with replacement.

    Parameters
    ----------
    y_true : array-like
        The true label of each case.
    scores : array-like
        A score for each case, higher for a likelier positive.
    threshold : float, optional
        A score at or above it is an alarm. It adds the measures that need one.
    positive : label, optional
        The positive class. Labels such as 0/1, False/True and no/yes need none.
    resamples : int, default 2000
        How many to draw.
    seed : int, default 0
        The same seed draws the same cases whatever the scores, so subtracting one model's table
        from another's compares them in pairs.

    Returns
    -------
    pandas.DataFrame
        A row for each resample. The columns are `auc` and `average_precision`, and with a
        threshold also `accuracy`, `precision`, `recall` and `f1`. An undefined value is NaN.

    Examples
    --------
    A recall of 0.8 on 50 positives, and its 95% percentile interval:

    >>> from never5.uncertainty import bootstrap
    >>> y_true = [0] * 50 + [1] * 50
    >>> scores = [0.1] * 60 + [0.9] * 40
    >>> table = bootstrap(y_true, scores, threshold=0.5)
    >>> table["recall"].quantile([0.025, 0.975]).round(1).tolist()
    [0.7, 0.9]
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
    band_of_case = len(edges) - edges.searchsorted(values, side="right")  # highest scores first
    cells = np.where(target, bands + band_of_case, band_of_case)  # in a table of class by band
    alarm_bands = int((edges >= cut).sum())

    generator = np.random.default_rng(np.random.SFC64(seed))  # drawing is the slowest step
    areas, counts = np.empty((resamples, 2)), np.empty((resamples, 4), int)
    for row in range(resamples):
        drawn = cells.take(generator.integers(len(cells), size=len(cells)))
        table = np.bincount(drawn, minlength=2 * bands).reshape(2, bands)
        areas[row] = measures.areas(*table)
        tn, fn = table[:, alarm_bands:].sum(axis=1)
        fp, tp = table[:, :alarm_bands].sum(axis=1)
        counts[row] = tn, fp, fn, tp
    result = pd.DataFrame(areas, columns=["auc", "average_precision"])
    return result if threshold is None else result.assign(**measures.of_counts(*counts.T))
