"""What an estimate with an interval looks like, and Wilson's interval for a share."""

import math
from typing import Any, NamedTuple

from never5.uncertainty.luck import reach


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
    z = reach(level)
    if not 0 <= successes <= total or successes % 1 or total % 1:
        raise ValueError(
            f"Give two whole counts, the part and then the total, not {successes} and {total}."
        )
    return share_interval(successes, total, z)


def share_interval(part: float, whole: float, z: float) -> Interval:
    if whole == 0:
        return Interval(math.nan, math.nan, math.nan)
    part, whole = float(part), float(whole)
    low, high = wilson(part, whole, z)
    return Interval(part / whole, low if part else 0.0, high if part < whole else 1.0)


def wilson(part: Any, whole: Any, z: float) -> tuple[Any, Any]:
    """The two ends, for numbers or arrays."""
    middle, spread = part + z**2 / 2, z * (part * (whole - part) / whole + z**2 / 4) ** 0.5
    return (middle - spread) / (whole + z**2), (middle + spread) / (whole + z**2)
