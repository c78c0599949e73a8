"""Lesson 15's methods against other libraries, and its claims against simulations."""

import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

from never5 import data_path
from never5.exercises import exercise
from tests.authoring.defined import defined

POSITIVES = [313, 239, 151, 143, 92, 56]  # in the survey's six groups


@pytest.fixture(scope="module")
def lesson():
    return defined("15")


@pytest.fixture(scope="module")
def people():
    return pd.read_csv(data_path("survey.csv")).assign(flagged=lambda table: table["bmi"] >= 30)


def share_of(lesson, hits, total):
    return lesson.share(np.arange(total) < hits)


@pytest.mark.extra("fairlearn")
def test_slices_agree_with_fairlearn(lesson, people):
    from fairlearn.metrics import MetricFrame, false_positive_rate

    truth, flagged = people["diabetes"].to_numpy() == 1, people["flagged"].to_numpy()
    groups = people["ethnicity"].to_numpy()
    measures = {
        "recall": metrics.recall_score,
        "fpr": false_positive_rate,
        "precision": metrics.precision_score,
    }
    frame = MetricFrame(metrics=measures, y_true=truth, y_pred=flagged, sensitive_features=groups)
    parts = {"recall": (flagged, truth), "fpr": (flagged, ~truth), "precision": (truth, flagged)}
    for measure, (hits, rows) in parts.items():
        ours = {name: each[0] for name, each in lesson.by_slice(hits[rows], groups[rows]).items()}
        assert ours == pytest.approx(frame.by_group[measure].to_dict())
        largest = lesson.largest_gap(hits[rows], pd.factorize(groups[rows])[0])
        assert largest == pytest.approx(frame.difference()[measure])


@pytest.mark.extra("statsmodels")
@pytest.mark.parametrize("counts", [(262, 313, 67, 143), (5, 56, 0, 29), (3, 10, 10, 10)])
def test_intervals_agree_with_statsmodels(lesson, counts):
    from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

    first, second = share_of(lesson, *counts[:2]), share_of(lesson, *counts[2:])
    assert first[1:] == pytest.approx(proportion_confint(*counts[:2], method="wilson"))
    theirs = confint_proportions_2indep(*counts, method="newcomb")
    assert lesson.gap_interval(first, second)[1:] == pytest.approx(theirs)


@pytest.mark.parametrize("recalls", [(0.84, 0.47), (0.73, 0.73), (0.9, 0.8)])
def test_a_planned_gap_s_interval_covers(lesson, recalls):
    possible = np.array([share_of(lesson, hits, 50) for hits in range(51)])
    first, second = np.random.default_rng(42).binomial(50, recalls, (20000, 2)).T
    _, low, high = lesson.gap_interval(possible[first].T, possible[second].T)
    true_gap = recalls[0] - recalls[1]
    assert 0.94 < np.mean((low <= true_gap) & (true_gap <= high)) < 0.965


def test_many_looks_find_gaps_that_are_not_there(lesson):
    possible = np.array([share_of(lesson, hits, 50) for hits in range(51)])
    first, second = np.random.default_rng(42).binomial(50, 0.73, (2, 4000, 20))
    _, low, high = lesson.gap_interval(possible[first].T, possible[second].T)
    assert ((low > 0) | (high < 0)).any(axis=0).mean() == pytest.approx(1 - 0.95**20, abs=0.04)
    best, worst = possible[first.max(axis=1)].T, possible[first.min(axis=1)].T
    gap, low, _ = lesson.gap_interval(best, worst)
    # So the lesson's tickets are no lucky draw.
    assert 0.2 < np.median(gap) < 0.27
    assert (low > 0).mean() > 0.8


def test_the_shuffle_test_agrees_with_scipy_s_exact_one(lesson):
    samples = [[1, 1, 1], [1, 0, 0], [0, 0]]
    exact = stats.permutation_test(
        samples,
        lambda *each: np.ptp([np.mean(one) for one in each]),
        alternative="greater",
        n_resamples=np.inf,
    )
    hits, groups = np.concatenate(samples) == 1, np.array(list("aaabbbcc"))
    real, _, p_value = lesson.shuffle_test(hits, groups, np.random.default_rng(42), 4000)
    assert real == exact.statistic
    assert p_value == pytest.approx(exact.pvalue, abs=0.02)


def test_the_shuffle_test_is_seldom_fooled_by_equal_groups(lesson):
    rng, groups = np.random.default_rng(42), np.repeat(range(6), POSITIVES)
    p_values = [
        lesson.shuffle_test(rng.random(len(groups)) < 0.73, groups, rng, 19)[2] for _ in range(1000)
    ]
    assert 0.03 < np.mean(np.array(p_values) <= 0.05) < 0.07


def test_the_villages_match_on_all_three_only_with_no_false_alarms_or_no_finds():
    matches = [
        (tp, fp)
        for tp, fp, other_tp, other_fp in itertools.product(*map(range, (26, 26, 11, 41)))
        if tp * 10 == other_tp * 25 and fp * 40 == other_fp * 25 and tp * other_fp == other_tp * fp
    ]
    assert matches
    assert all(tp == 0 or fp == 0 for tp, fp in matches)


def test_the_bmi_rule_s_answer_and_mistakes_come_from_the_table(lesson, people):
    def by_sex(table, column="flagged"):
        shares = lesson.by_slice(table[column].to_numpy() == 1, table["sex"].to_numpy())
        return shares["female"], shares["male"]

    ill = people[people["diabetes"] == 1]
    counts = ill.groupby("sex")["flagged"].agg(["sum", "size"])
    assert counts.to_numpy().tolist() == [[290, 468], [269, 526]]
    women, men = by_sex(ill)
    gap, low, high = lesson.gap_interval(women, men)
    task = exercise("gap_of_a_bmi_rule")
    assert eval(task._arithmetic) == pytest.approx(low, abs=1e-4)
    slips = [
        gap,
        high,
        lesson.gap_interval(men, women)[1],
        women[1] - men[2],
        lesson.gap_interval(*by_sex(ill.dropna()))[1],
        women[1] - men[0],
        lesson.gap_interval(*by_sex(people[people["flagged"]], "diabetes"))[1],
    ]
    assert [value for value, _ in task._mistakes] == pytest.approx(slips, abs=1e-4)
    assert "use everyone" in task.check(lesson.gap_interval(*by_sex(people))[1]).message

    rng = np.random.default_rng(42)
    for _ in range(20):
        resampled = rng.binomial([468, 526], [women[0], men[0]], (2000, 2)) / [468, 526]
        assert task.check(np.quantile(resampled @ [1, -1], 0.025)).status == "correct"
