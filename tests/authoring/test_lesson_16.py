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

RESAMPLED_DAYS = np.random.default_rng(42).integers(31, size=(2000, 31))  # as the exercise gives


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
        (False, 30, (0.91, 0.99), (0.89, 0.98)),
        (True, 30, (0.3, 0.6), (0.88, 0.97)),
        (True, 16, (0.3, 0.6), (0.85, 0.96)),
    ],
)
def test_what_each_interval_covers(lesson, shared_luck, size, rows, days):
    rng = np.random.default_rng(0)
    alarms = rng.poisson(40, 2000)
    hits = rng.binomial(alarms, rng.beta(1, 3, 2000) if shared_luck else 0.25)
    for way, (least, most) in [(lesson.by_rows, rows), (lesson.by_days, days)]:
        assert least < lesson.coverage(way, hits, alarms, rng, size) < most


def test_resampling_days_covers_when_most_days_have_no_alarm(lesson):
    rng = np.random.default_rng(0)
    alarms = rng.poisson(0.6, 20000)
    hits = rng.binomial(alarms, rng.beta(1, 3, 20000))
    assert 0.89 < lesson.coverage(lesson.by_days, hits, alarms, rng, 200, 150) < 0.98


@pytest.mark.parametrize(
    ("hits", "alarms"),
    [([3] * 5, [9] * 5), ([0] * 30, [9] * 30), ([9] * 30, [9] * 30), ([8] + [0] * 29, [9] * 30)],
)
def test_too_few_days_of_either_kind_are_refused(lesson, hits, alarms):
    with pytest.raises(ValueError, match="ten days"):
        lesson.by_days(hits, alarms, np.random.default_rng(0))


@pytest.mark.parametrize("box", [list, lambda counts: pd.Series(counts, index=range(12)[::-1])])
def test_the_counts_may_be_lists_or_columns(lesson, box):
    hits, alarms = np.arange(12), 2 * np.arange(12) + 3
    for way in (lesson.by_days, lesson.by_rows):
        expected = way(hits, alarms, np.random.default_rng(0))
        assert (way(box(hits), box(alarms), np.random.default_rng(0)) == expected).all()


def small_table(**changes):
    columns = {"late": [1, 1, 0, 0, 0], "alarm": [1, 0, 1, 1, 0], "score": [1, 0, 1, 0.5, 0]}
    return pd.DataFrame(columns | changes, index=[1, 0, 7, 7, 2])


@pytest.mark.parametrize("kind", [int, float, bool])
def test_the_measures_take_numbers_or_booleans(lesson, kind):
    found = lesson.measure(small_table().astype({"late": kind, "alarm": kind}))
    assert found.tolist() == pytest.approx([2 / 5, 3 / 5, 2 / 3, 1 / 3, 1 / 2, 1 / 2, 1 / 2])


@pytest.mark.parametrize("column", ["late", "alarm"])
@pytest.mark.parametrize("values", [[1, 1, -1, -1, -1], list("yynnn"), [1, 1, 0, 0, None]])
def test_the_measures_refuse_other_codings(lesson, column, values):
    with pytest.raises(ValueError, match="1 or 0"):
        lesson.measure(small_table(**{column: values}))


def test_a_measure_with_nothing_to_divide_by_is_missing(lesson):
    assert np.isnan(lesson.measure(small_table(alarm=0))["precision"])
    with pytest.warns(UserWarning, match="one class"):
        assert lesson.measure(small_table(late=0))[["recall", "AUC"]].isna().all()


@pytest.mark.parametrize("names", [(0, 1), (False, True), (-1, 1), ("no", "yes")])
def test_the_mean_auc_goes_by_position_and_takes_any_labels(lesson, flights, names):
    table = flights[:900].set_axis(range(900)[::-1])
    X, folds = table[["hour"]], list(TimeSeriesSplit(2).split(table))
    expected = cross_val_score(LogisticRegression(), X, table["late"], cv=folds, scoring="roc_auc")
    y = table["late"].map(dict(enumerate(names)))
    assert lesson.mean_auc(LogisticRegression(), X, y, folds) == pytest.approx(expected.mean())


def test_the_order_of_the_rows_does_not_settle_ties_in_the_budget(lesson):
    table = pd.DataFrame({"date": np.tile(range(100), 20), "late": np.arange(2000) < 1000})
    chosen = lesson.top_each_day(table.assign(score=1.0), 10)
    assert len(chosen) == 1000
    assert chosen["late"].mean() == pytest.approx(0.5, abs=0.05)


def test_a_short_day_and_a_missing_date_stay_in_the_budget(lesson):
    chosen = lesson.top_each_day(small_table(date=[1, 2, 2, 2, None]), 2)
    assert sorted(chosen["score"]) == [0, 0.5, 1, 1]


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
    question = exercise("august_by_days")
    precisions = hits[RESAMPLED_DAYS].sum(axis=1) / alarms[RESAMPLED_DAYS].sum(axis=1)
    low, high = lesson.by_days(hits, alarms, np.random.default_rng(42), 2000)
    rows = lesson.by_rows(hits, alarms, np.random.default_rng(0), 50000)
    assert (len(hits), hits.sum(), alarms.sum()) == (31, 255, 1622)
    assert (low, high, *rows) == pytest.approx((0.096, 0.230, 0.140, 0.175), abs=0.001)
    for right in (low, round(low, 3), *np.sort(precisions)[49:51]):
        assert question.check(right).status == "correct"

    recalls = hits[RESAMPLED_DAYS].sum(axis=1) / late[RESAMPLED_DAYS].sum(axis=1)
    slips = {
        "resampling rows": rows[0],
        "precision itself": hits.sum() / alarms.sum(),
        "high end": high,
        "for recall": np.quantile(recalls, 0.025),
        "single days": np.quantile(hits / alarms, 0.025),
        "not 0.05": np.quantile(precisions, 0.05),
        "mean of the days": np.quantile((hits / alarms)[RESAMPLED_DAYS].mean(axis=1), 0.025),
        "days of your own": lesson.by_days(hits, alarms, np.random.default_rng(2), 2000)[0],
    }
    for words, slip in slips.items():
        for given in (slip, round(slip, 3)):
            assert words in question.check(given).message


def test_the_code_in_the_august_solution_works_on_the_table(flights):
    question = exercise("august_by_days")
    names = {"np": np, "august": flights.query("month == 8"), "resampled_days": RESAMPLED_DAYS}
    exec(question.solution().split("```python")[-1].removesuffix("```"), names)
    assert names["hits"].sum() == 255
    assert question.check(names["answer"]).status == "correct"
