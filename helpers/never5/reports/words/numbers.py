"""How a report's numbers are written."""

import math
from collections.abc import Callable

from never5.reports.blocks import Estimate
from never5.uncertainty.intervals import Comparison, Interval

Writer = Callable[[float], str]


def share(value: float) -> str:
    """To three places. Within 0.01 of 0 or 1, the gap gets three digits of its own."""
    return _written(value, _places(value))


def _places(value: float) -> int:
    zeros = _zeros(min(abs(value), abs(1 - abs(value))))
    return 3 + zeros if zeros > 1 else 3


def _written(value: float, places: int) -> str:
    """With more places if it would look like exactly 0 or 1."""
    if math.isnan(value):
        return "undefined"
    places = next(
        (p for p in range(places, places + 3) if abs(round(value, p)) not in (0, 1)), places
    )
    return f"{value:z.{places}f}"


def percent(value: float) -> str:
    """With two digits for a small share, and one for a small gap from 100%."""
    if math.isnan(value):
        return "undefined"
    return f"{value:.{_zeros(value) if value < 0.5 else max(_zeros(1 - value) - 1, 0)}%}"


def _zeros(gap: float) -> int:
    """After the point, and before the first digit that counts."""
    return max(0, -math.floor(math.log10(gap * (1 + 1e-9))) - 1) if gap > 1e-12 else 0


def estimate(found: Interval | Comparison, write: Writer | None = None) -> Estimate | str:
    """By default as a share, with its ends to as many places as it has."""
    value, low, high = found[:3]
    write = write or (lambda each: _written(each, _places(value)))
    if math.isnan(low):
        return write(value)
    return Estimate(write(value), f"{write(low)} to {write(high)}")


def exact(value: float) -> str:
    """A threshold, in full, so that it can be typed in again."""
    return repr(value).removesuffix(".0")


def amount(value: float) -> str:
    """A count or a cost. Weights can make either a fraction."""
    return f"{value:z,.0f}" if abs(value) >= 100 else f"{float(f'{value:.3g}'):zg}"


def p_text(p: float) -> str:
    return "" if math.isnan(p) else "< 0.001" if p < 0.001 else f"{p:.3f}"


def counted(count: float, one: str, many: str = "") -> str:
    return f"{amount(count)} {one if count == 1 else many or one + 's'}"
