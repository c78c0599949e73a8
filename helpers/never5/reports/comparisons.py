"""Paired comparisons of models on the same cases."""

import itertools
import math
from typing import Any

from numpy.typing import NDArray
from scipy import stats

from never5.reports.costs import Costs, cost_difference
from never5.uncertainty.intervals import Placements, comparison_from

_MOST_MODELS_IN_ALL_PAIRS = 4


def comparisons(
    truth: NDArray[Any],
    predicted: dict[str, NDArray[Any]],
    placements: dict[str, Placements],
    costs: Costs | None,
) -> list[dict[str, Any]]:
    """By AUC where both models have scores, and otherwise by cost or else accuracy."""
    pairs = list(itertools.combinations(predicted, 2))
    if len(predicted) > _MOST_MODELS_IN_ALL_PAIRS:
        pairs = pairs[: len(predicted) - 1]  # the first against each of the rest
    found = []
    for a, b in pairs:
        if a in placements and b in placements:
            measure, result = "auc", _delong(placements[a], placements[b])
        elif costs:
            measure, result = "cost", cost_difference(truth == 1, predicted[a], predicted[b], costs)
        else:
            measure, result = "accuracy", _mcnemar(predicted[a] == truth, predicted[b] == truth)
        found.append({"a": a, "b": b, "measure": measure, **result})
    return found


def _delong(a: Placements, b: Placements) -> dict[str, Any]:
    difference, low, high, p = comparison_from(a, b)
    interval = None if math.isnan(low) else [low, high]
    return {"difference": difference, "interval": interval, "p_value": p}


def _mcnemar(a_is_right: NDArray[Any], b_is_right: NDArray[Any]) -> dict[str, Any]:
    wins, losses = int((a_is_right > b_is_right).sum()), int((a_is_right < b_is_right).sum())
    p = float(stats.binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0
    return {"difference": (wins - losses) / len(a_is_right), "interval": None, "p_value": p}
