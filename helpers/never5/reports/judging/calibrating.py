"""Whether probabilities can be taken at their word."""

import math
from typing import Literal, NamedTuple

import numpy as np

from never5.core.measures import Numbers
from never5.uncertainty import calibration
from never5.uncertainty.calibration import Bin, Recalibration
from never5.uncertainty.sample import Sample
from never5.uncertainty.shares import Share

# A fault must be both large and clear: on a million cases, any model's is clear.
LARGEST_SHIFT, SLOPES, CLEAR = 0.3, (0.7, 1.4), 0.01
_CLASSES_FITTED = 3


class Fault(NamedTuple):
    """What was said and what happened: on average, in one bin, or for the class `label`."""

    kind: Literal["overconfident", "timid", "level", "bent", "class"]
    said: float
    happened: float
    label: int | None = None


class Calibrated(NamedTuple):
    """With many classes, this is of the confidence in the predicted class."""

    brier: float
    mean_probability: float
    observed: float
    intercept: float
    slope: float
    bins: list[Bin]
    is_crowded: bool
    faults: list[Fault]


def calibrated(
    events: Numbers, said: Numbers, sample: Sample, chances: Numbers | None
) -> Calibrated:
    """`chances` has a column for each of many classes, if the model gives that."""
    unrounded = calibration.unrounded(events, said, sample)
    fit = calibration.recalibration(events, unrounded, sample)
    is_crowded = calibration.are_crowded(said, sample)
    bins = calibration.reliability_bins(events, said, sample, is_balanced=is_crowded)
    means, faults = (sample.mean(said), sample.mean(events)), []
    if fit.slope_p < CLEAR and fit.slope > 0 and not SLOPES[0] <= fit.slope <= SLOPES[1]:
        faults.append(Fault("overconfident" if fit.slope < 1 else "timid", *means))
    if _is_shifted(fit, CLEAR):
        faults.append(Fault("level", *means))
    faults = faults or _bent(events, unrounded, sample) or _of_classes(chances, sample)
    brier = sample.mean((said - events) ** 2)
    return Calibrated(brier, *means, fit.intercept, fit.slope, bins, is_crowded, faults)


def _is_shifted(fit: Recalibration, clear: float) -> bool:
    """With no event at all the intercept is undefined, and as large as can be."""
    return fit.intercept_p < clear and not abs(fit.intercept) <= LARGEST_SHIFT


def _bent(events: Numbers, chances: Numbers, sample: Sample) -> list[Fault]:
    """A curve can be right on average, and in its slope, and still be far off in places.

    Some bin must be, and the bins together must fail the likelihood-ratio test.
    """
    bins = calibration.reliability_bins(events, chances, sample, is_balanced=True)
    far = [Fault("bent", said, each.estimate) for said, each in bins if _is_far(said, each)]
    if not far:
        return []
    residuals = events - chances
    design = sample.design_for(residuals - sample.mean(residuals))
    if calibration.goodness_of_fit(bins, design) >= CLEAR:
        return []
    return [max(far, key=lambda each: abs(each.said - each.happened))]


def _is_far(said: float, observed: Share) -> bool:
    seen, low, high = observed.interval
    odds = (seen * (1 - said), said * (1 - seen))
    # Far out, even a slope that is near enough to 1 moves the log odds a long way.
    allowed = LARGEST_SHIFT * max(1, abs(math.log(said / (1 - said))) / 2)
    return not low <= said <= high and max(odds) > math.exp(allowed) * min(odds)


def _of_classes(chances: Numbers | None, sample: Sample) -> list[Fault]:
    """The confidence can be right on average while one class is given too much."""
    if chances is None:
        return []
    expected, faults = sample.weighted(chances.T).sum(axis=1), []
    surprise = np.abs(sample.sizes - expected) / np.sqrt(sample.sizes + expected + 1)
    for label in np.argsort(-surprise)[:_CLASSES_FITTED].tolist():
        events = sample.truth == label
        said = calibration.unrounded(events, chances[:, label], sample)
        if _is_shifted(calibration.recalibration(events, said, sample), CLEAR / len(expected)):
            faults.append(Fault("class", sample.mean(said), sample.mean(events), label))
    return faults
