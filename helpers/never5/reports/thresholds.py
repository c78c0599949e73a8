"""Which of a ranking's thresholds are cheapest, and which meet a requirement.

A threshold goes by its place in the ranking's levels. The last place is above every score.
"""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from never5.core import measures
from never5.core.ranking import Ranking
from never5.reports.request import Prices
from never5.reports.trial import Share
from never5.uncertainty.design import Clusters
from never5.uncertainty.intervals import wilson_limits

Places = NDArray[np.bool_]


def costs_along(ranking: Ranking, prices: Prices) -> NDArray[np.float64]:
    return np.asarray(prices.of(ranking.positives_below, ranking.alarms()[0]))


def meeting(ranking: Ranking, measure: str, limit: float, z: float = 0) -> Places:
    """Where recall or precision reaches the limit with `z` to spare, or the alarms stay in it."""
    false, found = ranking.alarms()
    if measure == "alarms":
        return found + false <= limit
    whole = found[0] if measure == "recall" else found + false
    with np.errstate(invalid="ignore", divide="ignore"):
        value = wilson_limits(found, whole, z)[0] if z else measures.share(found, whole)
    return np.asarray(value >= limit)


def best(places: Places, ranking: Ranking, asked: Collection[str], prices: Prices | None) -> int:
    """The cheapest. Without costs, the fewest alarms for a recall, and otherwise the most found."""
    allowed = np.flatnonzero(places)
    if prices:
        return int(allowed[costs_along(ranking, prices)[allowed].argmin()])
    if "recall" in asked:
        return int(allowed[-1])
    found = ranking.alarms()[1][allowed]
    return int(allowed[found == found[0]][-1])


def share_at(
    measure: str, alarms: NDArray[np.bool_], target: NDArray[np.bool_], groups: Clusters | None
) -> Share:
    if measure == "alarms":
        return Share.of(alarms, np.arange(len(alarms)), groups)
    hits, rows = (alarms, target) if measure == "recall" else (target, alarms)
    return Share.of(hits, rows, groups)
