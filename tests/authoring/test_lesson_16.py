"""Lesson 16's methods against other libraries, and its real-data exercise against the table."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import TimeSeriesSplit, cross_val_score

from never5 import data_path
from never5.exercises import exercise
from tests.authoring.defined import defined


@pytest.fixture(scope="module")
def lesson():
    return defined("16")


@pytest.fixture(scope="module")
def flights():
    """May to December, scored by a rule that needs no fit: the hour, with ties broken by lot."""
    table = pd.read_csv(data_path("daily_flights.csv")).query("month > 4")
    table = table.assign(
        date=100 * table["month"] + table["day"],
        score=table["hour"] + np.random.default_rng(0).uniform(0, 0.5, len(table)),
        alarm=table["hour"] >= 17,
    )
    return table.assign(hit=table["alarm"] & (table["late"] == 1))


def daily(table, *columns):
    return table.groupby("date")[list(columns)].sum().to_numpy().T


def test_the_measures_and_bayes_rule_agree_with_scikit_learn(lesson, flights):
    late, alarm = flights["late"], flights["alarm"]
    found = lesson.measure(flights)
    precision = metrics.precision_score(late, alarm)
    assert found["precision"] == pytest.approx(precision)
    assert found["recall"] == pytest.approx(metrics.recall_score(late, alarm))
    assert found["FPR"] == pytest.approx(1 - metrics.recall_score(late, alarm, pos_label=0))
    assert lesson.precision_at(*found[["prevalence", "recall", "FPR"]]) == pytest.approx(precision)


def test_the_mean_auc_is_cross_val_scores(lesson, flights):
    X, y = flights[["hour", "miles"]].to_numpy()[:3000], flights["late"].to_numpy()[:3000]
    model, splitter = LogisticRegression(), TimeSeriesSplit(3, gap=250)
    expected = cross_val_score(model, X, y, cv=splitter, scoring="roc_auc").mean()
    assert lesson.mean_auc(model, X, y, splitter.split(X)) == pytest.approx(expected)


@pytest.mark.extra("statsmodels")
def test_resampling_days_matches_the_cluster_robust_standard_error(lesson, flights):
    from statsmodels.regression.linear_model import OLS

    flagged = flights[flights["alarm"]]
    fit = OLS(flagged["late"].to_numpy(), np.ones(len(flagged))).fit(
        cov_type="cluster", cov_kwds={"groups": flagged["date"].to_numpy()}
    )
    ends = lesson.by_days(*daily(flights, "hit", "alarm"), np.random.default_rng(0), 5000)
    assert np.ptp(ends) / (2 * 1.96) == pytest.approx(fit.bse[0], rel=0.05)
    assert ends == pytest.approx(fit.conf_int()[0], abs=0.003)


def test_resampling_rows_matches_wilson(lesson, flights):
    hits, alarms = daily(flights, "hit", "alarm")
    wilson = binomtest(hits.sum(), alarms.sum()).proportion_ci(method="wilson")
    ends = lesson.by_rows(hits, alarms, np.random.default_rng(0), 5000)
    assert ends == pytest.approx(tuple(wilson), abs=0.001)


@pytest.mark.parametrize(
    ("shared_luck", "size", "rows", "days"),
    [
        (False, 30, (0.91, 0.98), (0.89, 0.97)),
        (True, 30, (0.3, 0.6), (0.88, 0.96)),
        (True, 5, (0.3, 0.6), (0.7, 0.87)),  # "too few even for the cluster bootstrap"
    ],
)
def test_what_each_interval_covers(lesson, shared_luck, size, rows, days):
    rng = np.random.default_rng(0)
    alarms = rng.poisson(40, 2000)
    hits = rng.binomial(alarms, rng.beta(1, 3, 2000) if shared_luck else 0.25)
    for way, (least, most) in [(lesson.by_rows, rows), (lesson.by_days, days)]:
        assert least < lesson.coverage(way, hits, alarms, rng, size) < most


def test_the_budget_and_its_lift_agree_with_scikit_learn(lesson, flights):
    flagged = flights.groupby("date")["score"].rank(ascending=False) <= 10
    assert sorted(lesson.top_each_day(flights, 10).index) == list(flights.index[flagged])

    names = {"np": np}
    exec(exercise("lift_of_a_budget").solution_code(), names)
    day = flights[flights["date"] == 710]
    expected = metrics.precision_score(day["late"], flagged[day.index]) / day["late"].mean()
    lift = names["lift_at"](day["late"].to_numpy(), day["score"].to_numpy(), 10)
    assert lift == pytest.approx(expected)


def test_the_august_exercise_holds_what_the_table_gives(lesson, flights):
    hits, alarms, late = daily(flights[flights["month"] == 8], "hit", "alarm", "late")
    rng, question = np.random.default_rng(0), exercise("august_by_days")
    low, high = lesson.by_days(hits, alarms, rng, 50000)
    rows = lesson.by_rows(hits, alarms, rng, 50000)
    drawn = rng.integers(31, size=(50000, 31))
    mistakes = [
        rows[0],
        hits.sum() / alarms.sum(),
        high,
        lesson.by_days(hits, late, rng, 50000)[0],
        np.quantile(hits / alarms, 0.025),
        np.quantile(hits[drawn].sum(axis=1) / alarms[drawn].sum(axis=1), 0.05),
    ]
    assert (len(hits), hits.sum(), alarms.sum()) == (31, 255, 1622)
    assert (low, rows[1]) == pytest.approx((0.096, 0.175), abs=0.001)
    assert [value for value, _ in question._mistakes] == pytest.approx(mistakes, abs=0.001)
    for _ in range(100):  # whatever the learner's seed
        answer = round(lesson.by_days(hits, alarms, rng, 2000)[0], 3)
        assert question.check(answer).status == "correct"


def test_the_code_in_the_august_solution_works_on_the_table(flights):
    question, names = exercise("august_by_days"), {"np": np, "august": flights.query("month == 8")}
    exec(question.solution().split("```python")[-1].removesuffix("```"), names)
    assert names["hits"].sum() == 255
    assert question.check(names["answer"]).status == "correct"
