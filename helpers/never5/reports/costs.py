"""What a model's errors cost, and what they might have."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from never5.core.scored import Ranking


@dataclass(frozen=True)
class Costs:
    miss: float
    alarm: float

    def of(self, fn: Any, fp: Any) -> Any:
        return self.miss * fn + self.alarm * fp


def cost_difference(
    target: NDArray[np.bool_], a: NDArray[Any], b: NDArray[Any], costs: Costs
) -> dict[str, Any]:
    """The cost of a's alarms minus that of b's, by a paired t-test on the cases."""
    each = (a.astype(int) - b) * np.where(target, -costs.miss, costs.alarm)
    if not np.ptp(each):  # no spread to go on
        return {"difference": float(each.sum()), "interval": None, "p_value": math.nan}
    test = stats.ttest_1samp(each, 0)
    return {
        "difference": float(each.sum()),
        "interval": [float(end * len(each)) for end in test.confidence_interval()],
        "p_value": float(test.pvalue),
    }


def saving(target: NDArray[np.bool_], alarms: NDArray[Any], costs: Costs) -> dict[str, Any]:
    """Over the cheaper of never and always raising the alarm."""
    always = costs.of(0, (~target).sum()) < costs.of(target.sum(), 0)
    found = cost_difference(target, np.full(len(target), always), alarms, costs)
    return {
        "over": "always yes" if always else "always no",
        "amount": found["difference"],
        "interval": found["interval"],
    }


def cheapest(ranking: Ranking, costs: Costs) -> dict[str, Any]:
    """The threshold is None where it is cheapest to raise no alarm at all."""
    misses = ranking.positives_below
    false_alarms = ranking.negatives_below[-1] - ranking.negatives_below
    best = int(costs.of(misses, false_alarms).argmin())
    fn, fp = int(misses[best]), int(false_alarms[best])
    threshold = None
    if best < len(ranking.levels):
        below = float(ranking.levels[best - 1]) if best else -math.inf
        threshold = _shortest_between(below, float(ranking.levels[best]))
    return {
        "threshold": threshold,
        "cost": costs.of(fn, fp),
        "fn": fn,
        "fp": fp,
        "chosen_on_this_data": True,
    }


def _shortest_between(below: float, level: float) -> float:
    """A number that is easy to copy, and raises just the alarms that `level` does."""
    middle = level if math.isinf(below) else below / 2 + level / 2
    rounded = (float(f"{middle:.{digits}g}") for digits in range(1, 18))
    return next((value for value in rounded if below < value <= level), level)
