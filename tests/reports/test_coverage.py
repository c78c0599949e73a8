"""A quick, seeded sample of what `tests.benchmarks.coverage` measures."""

import numpy as np
import pytest

from tests.reports import simulations


@pytest.mark.parametrize(
    ("auc", "shape", "positives"), [(0.9, "normal", 10), (0.98, "exponential", 30)]
)
def test_the_intervals_cover_where_the_classical_one_does_not(auc, shape, positives):
    rates = simulations.independent(auc, shape, 200_000).rates(positives, 400)
    assert rates["auc_delong"] < 0.87
    assert min(rates[name] for name in ["auc", "average_precision", "saving"]) >= 0.93


def test_they_are_hardly_wider_where_it_does():
    rates = simulations.independent(0.75, size=50_000).rates(100, 30)
    assert rates["auc width"] < 1.05 * rates["auc_delong width"]


def test_groups_restore_every_interval_and_test():
    world = simulations.in_groups(0.85, size=20_000)
    ignored = world.rates(30, 30, pairs=True)
    assert ignored["auc"] < 0.8 and ignored["auc test"] > 0.15
    rates = world.rates(30, 150, pairs=True, grouped=True)
    fired = [rate for name, rate in rates.items() if name.endswith("test")]
    # So few runs pin down the mean, and each rate only to within about four points.
    assert np.mean(fired) <= 0.08 and max(fired) <= 0.12
    assert np.mean(held(rates)) >= 0.93 and min(held(rates)) >= 0.89


def test_a_slice_is_pointed_to_only_if_it_differs():
    assert sum(simulations.stand_out_rates(12, 3000, 60)) <= 0.1
    found, wrongly = simulations.stand_out_rates(6, 6000, 20, weakened=0.4)
    assert found >= 0.9 and wrongly <= 0.1


@pytest.mark.parametrize(
    "limit", [{"min_recall": 0.9}, {"min_precision": 0.5}, {"max_alarms": 150}]
)
def test_a_tuned_threshold_holds_on_new_cases(limit):
    assert 0.9 <= simulations.tuned_rate(100, 150, **limit) < 1


def held(rates):
    return [rate for name, rate in rates.items() if not name.endswith(("test", "width", "delong"))]


def test_average_precision_allows_for_negatives_on_top():
    world = simulations.independent(0.98, "negatives on top", 200_000)
    assert world.rates(100, 150)["average_precision"] >= 0.93


def test_one_group_may_hold_half_the_rows():
    assert min(held(simulations.unequal_group_rates("one holds half", 0.85, 40))) >= 0.93


@pytest.mark.parametrize("sampling", simulations.SAMPLINGS)
def test_a_sampled_row_is_not_taken_for_many(sampling):
    world = simulations.independent(0.9, size=200_000)
    rates = held(world.rates(100, 120, keep=simulations.SAMPLINGS[sampling]))
    assert np.mean(rates) >= 0.94 and min(rates) >= 0.89


def test_a_found_threshold_is_judged_fairly():
    rates = simulations.found_threshold_rates(simulations.independent(0.75, size=200_000), 60, 80)
    assert min(rates["mean_cost"], rates["saving"]) >= 0.93
    assert max(rates["wrongly reachable"], rates["best by cost"], rates["best by recall"]) <= 0.08


def test_a_rule_is_not_told_from_a_model_that_is_as_good():
    assert simulations.rule_rate(simulations.independent(0.9, size=50_000), 100, 120) <= 0.07


def test_a_threshold_tuned_on_groups_holds_on_new_ones():
    world = simulations.in_groups(0.9, size=20_000)
    assert simulations.grouped_tuned_rate(world, 30, 80, min_recall=0.8) >= 0.93
