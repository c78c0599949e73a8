"""What a model's errors cost, and what that saves over having no model."""

from typing import Literal, NamedTuple

import numpy as np

from never5.reports.judging.aims import Prices
from never5.reports.judging.candidates import Candidate
from never5.uncertainty.intervals import Comparison, Interval
from never5.uncertainty.means import bounded_mean
from never5.uncertainty.sample import Sample

# Errors come whole. With only a few, an interval needs this share of one more at each end.
_SLACK = 0.1
# Each fold's threshold has luck of its own, which the cases' spread does not show. Simulation says
# that this much more standard error allows for it.
CROSS_FITTED = 1.25

Plan = Literal["always no", "always yes"]


class Costed(NamedTuple):
    """Both are for a case. The saving is `over` the cheaper plan that needs no model."""

    cost: Interval
    saving: Interval
    over: Plan


def plans(sample: Sample, prices: Prices) -> dict[Plan, float]:
    negatives, positives = sample.sizes.tolist()
    return {"always no": prices.of(positives, 0), "always yes": prices.of(0, negatives)}


def costed(model: Candidate, prices: Prices, over: Plan | None = None) -> Costed:
    sample = model.sample
    costs = plans(sample, prices)
    over = over or min(costs, key=costs.__getitem__)
    slack = (
        _SLACK * float((sample.unseen_weights * [prices.alarm, prices.miss]).sum()) / sample.total
    )
    cost, low, high, _ = _over_plan(model, [0, 1], prices)  # being right costs nothing
    loss, least, most, _ = _over_plan(model, [over == "always yes"] * 2, prices)
    saving = Interval(0 - loss, -most - slack, slack - least)
    return Costed(Interval(cost, max(0, low - slack), high + slack), saving, over)


def _over_plan(model: Candidate, plan: list[int], prices: Prices) -> Comparison:
    """The extra cost of a case, over a plan that says for each class whether to raise the alarm."""
    by_cell = ([0, 1] - np.array(plan)[:, None]) * np.array([[prices.alarm], [-prices.miss]])
    quiet, alarmed = (each[model.sample.truth] for each in by_cell.T)
    return bounded_mean(
        quiet + model.judged * (alarmed - quiet), by_cell, model.sample, _widening(model)
    )


def _widening(*models: Candidate) -> float:
    return CROSS_FITTED if any(each.source == "found" for each in models) else 1


def cost_gap(a: Candidate, b: Candidate, prices: Prices) -> Comparison:
    """In all, and not for a case."""
    assert a.judged is not None and b.judged is not None
    sample, of_alarm = a.sample, np.array([prices.alarm, -prices.miss])
    extra = (1.0 * a.judged - b.judged) * of_alarm[sample.truth]
    _, low, high, p_value = bounded_mean(
        extra, np.outer(of_alarm, [-1, 1]), sample, _widening(a, b)
    )
    difference = round(float(sample.weighted(extra).sum()), 9)
    return Comparison(difference, low * sample.total, high * sample.total, p_value)
