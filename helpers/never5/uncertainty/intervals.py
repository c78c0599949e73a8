"""An estimate with its confidence interval, and the intervals for a proportion."""

import math
from typing import Any, NamedTuple

from never5.uncertainty.design import critical_value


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
    """Give Wilson's confidence interval for a share, such as an accuracy or a recall.

    Parameters
    ----------
    successes : int
        The part. For recall, it is the true positives.
    total : int
        The whole. For recall, it is all the real positives.
    level : float, default 0.95
        The confidence level.

    Returns
    -------
    Interval
        The named tuple `(estimate, low, high)`. All three are NaN if `total` is 0.

    Examples
    --------
    >>> from never5.uncertainty import proportion_interval
    >>> proportion_interval(45, 50)
    Interval(estimate=0.9, low=0.786..., high=0.956...)
    """
    z = critical_value(level)
    if not 0 <= successes <= total or successes % 1 != 0 or total % 1 != 0:
        raise ValueError(
            f"Give two whole counts, the part and then the total, not {successes} and {total}."
        )
    return wilson_interval(successes, total, z)


def wilson_interval(successes: float, total: float, z: float) -> Interval:
    """Wilson's score interval at the critical value `z`, with an end of exactly 0 or 1 if due."""
    if total == 0:
        return Interval(math.nan, math.nan, math.nan)
    successes, total = float(successes), float(total)
    low, high = wilson_limits(successes, total, z)
    if successes == 0:
        low = 0.0
    if successes == total:
        high = 1.0
    return Interval(successes / total, low, high)


def wilson_limits(successes: Any, total: Any, z: float) -> tuple[Any, Any]:
    """(x + z²/2 ± z sqrt(x (n - x) / n + z²/4)) / (n + z²), for numbers or arrays."""
    centre = successes + z**2 / 2
    margin = z * (successes * (total - successes) / total + z**2 / 4) ** 0.5
    return (centre - margin) / (total + z**2), (centre + margin) / (total + z**2)


def clopper_pearson_interval(successes: float, total: float, level: float) -> Interval:
    """The exact interval, from beta quantiles. At a very high level, Wilson's is too short."""
    from scipy.special import betaincinv

    tail = (1 - level) / 2
    failures = total - successes
    low = betaincinv(successes, failures + 1, tail) if successes > 0 else 0
    high = betaincinv(successes + 1, failures, 1 - tail) if failures > 0 else 1
    return Interval(successes / total, float(low), float(high))


def logit_interval(estimate: float, margin: float) -> Interval:
    """expit(logit(p) ± margin / (p (1 - p))): the delta method, which stays from 0 to 1."""
    logit_margin = margin / (estimate * (1 - estimate))
    odds_ratio = math.exp(min(logit_margin, 700))  # more would overflow
    low = estimate / (estimate + (1 - estimate) * odds_ratio)
    high = estimate / (estimate + (1 - estimate) / odds_ratio)
    return Interval(estimate, low, high)
