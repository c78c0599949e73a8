"""Lesson 15's methods against other libraries, and its claims against simulations."""

import functools
import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

from never5 import data_path, report
from never5.exercises import exercise
from tests.authoring.defined import defined

POSITIVES = [313, 239, 151, 143, 92, 56]  # in the survey's six groups
TINY = [1, 2] * 5


@pytest.fixture(scope="module")
def lesson():
    return defined("15")


@pytest.fixture(scope="module")
def people():
    return pd.read_csv(data_path("survey.csv")).assign(flagged=lambda table: table["bmi"] >= 30)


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


@pytest.mark.extra("statsmodels")
@pytest.mark.parametrize("counts", [(262, 313, 67, 143), (5, 56, 0, 29), (3, 10, 10, 10)])
def test_intervals_agree_with_statsmodels(lesson, counts):
    from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

    first, second = lesson.share(*counts[:2]), lesson.share(*counts[2:])
    assert first[1:] == pytest.approx(proportion_confint(*counts[:2], method="wilson"))
    theirs = confint_proportions_2indep(*counts, method="newcomb")
    assert lesson.gap_interval(first, second)[1:] == pytest.approx(theirs)


@pytest.mark.parametrize("recalls", [(0.84, 0.47), (0.73, 0.73), (0.9, 0.8)])
def test_a_planned_gap_s_interval_covers(lesson, recalls):
    possible = np.array([lesson.share(hits, 50) for hits in range(51)])
    first, second = np.random.default_rng(42).binomial(50, recalls, (20000, 2)).T
    _, low, high = lesson.gap_interval(possible[first].T, possible[second].T)
    true_gap = recalls[0] - recalls[1]
    assert 0.94 < np.mean((low <= true_gap) & (true_gap <= high)) < 0.965


def test_many_looks_find_gaps_that_are_not_there(lesson):
    possible = np.array([lesson.share(hits, 50) for hits in range(51)])
    first, second = np.random.default_rng(42).binomial(50, 0.73, (2, 4000, 20))
    _, low, high = lesson.gap_interval(possible[first].T, possible[second].T)
    assert ((low > 0) | (high < 0)).any(axis=0).mean() == pytest.approx(1 - 0.95**20, abs=0.04)
    best, worst = possible[first.max(axis=1)].T, possible[first.min(axis=1)].T
    gap, low, _ = lesson.gap_interval(best, worst)
    # So the lesson's tickets are no lucky draw.
    assert 0.2 < np.median(gap) < 0.27
    assert (low > 0).mean() > 0.8


def test_the_shuffle_test_agrees_with_scipy_s_exact_one(lesson):
    samples = [[1, 1, 1, 1], [1, 0, 0], [0, 0]]

    def smallest(*slices):
        return min(
            stats.binomtest(int(sum(each)), len(each), 5 / 9, side).pvalue
            for each in slices
            for side in ("less", "greater")
        )

    remembered = functools.cache(smallest)
    exact = stats.permutation_test(
        samples,
        lambda *slices: remembered(*(tuple(sorted(each)) for each in slices)),
        alternative="less",
        n_resamples=np.inf,
    )
    assert lesson.smallest_chance(np.array([4, 1, 0]), [4, 3, 2], 5 / 9) == pytest.approx(
        exact.statistic
    )
    hits, rng = np.concatenate(samples), np.random.default_rng(42)
    p_value = lesson.shuffle_test(hits, list("aaaabbbcc"), rng, 20000)
    assert p_value == pytest.approx(exact.pvalue, abs=0.006)


def share_with_a_finding(lesson, monkeypatch, sizes, recalls, studies):
    """The studies are drawn as counts, since counting rows would take most of the time."""
    rng = np.random.default_rng(42)
    monkeypatch.setitem(lesson.shuffle_test.__globals__, "count_by_slice", lambda table, _: table)
    tables = (
        pd.DataFrame(np.transpose([rng.binomial(sizes, recalls), sizes])) for _ in range(studies)
    )
    return np.mean([lesson.shuffle_test(table, None, rng, 19) <= 0.05 for table in tables])


@pytest.mark.parametrize(
    ("sizes", "recall"),
    [(POSITIVES, 0.73), (POSITIVES + TINY, 0.98), ([900, 100], 0.02)],
)
def test_the_shuffle_test_is_seldom_fooled_by_equal_groups(lesson, monkeypatch, sizes, recall):
    assert 0.01 < share_with_a_finding(lesson, monkeypatch, sizes, recall, 400) < 0.07


@pytest.mark.parametrize(("usual", "worst"), [(0.75, 0.6), (0.98, 0.9), (0.02, 0.1)])
def test_tiny_slices_do_not_hide_a_real_gap(lesson, monkeypatch, usual, worst):
    sizes = POSITIVES + TINY
    recalls = np.where(np.array(sizes) == 143, worst, usual)
    assert share_with_a_finding(lesson, monkeypatch, sizes, recalls, 60) > 0.65


@pytest.mark.parametrize("group", ["a group of one", None, np.nan, pd.NA])
def test_one_more_miss_in_a_group_of_its_own_changes_nothing(lesson, group):
    hits, groups = [*(np.arange(313) < 262), *(np.arange(143) < 67)], ["a"] * 313 + ["b"] * 143
    p_value = lesson.shuffle_test([*hits, False], [*groups, group], np.random.default_rng(42))
    assert p_value == 1 / 2001


@pytest.mark.parametrize(
    ("hits", "groups"), [([1, 1, 1], "abc"), ([0, 0, 0], "aab"), ([1, 0, 1], "aaa"), ([1], "a")]
)
def test_slices_that_cannot_differ_have_a_p_value_of_one(lesson, hits, groups):
    assert lesson.shuffle_test(hits, list(groups), np.random.default_rng(42)) == 1


@pytest.mark.parametrize(
    ("kind", "box"), [(int, list), (bool, np.array), (float, pd.Series), ("boolean", pd.Series)]
)
@pytest.mark.parametrize(
    "groups",
    [
        pd.Series(["a", "a", "b", None, "a"]),
        pd.Series([1, 1, 2, np.nan, 1], index=[4, 3, 2, 1, 0]),
        pd.Series(pd.Categorical(["a", "a", "b", None, "a"], ["a", "b", "unused"])),
    ],
)
def test_every_coding_gives_the_same_slices(lesson, kind, box, groups):
    hits = box(pd.Series([1, 0, 0, 1, 1], index=[7, 7, 3, 0, 1]).astype(kind))
    assert lesson.by_slice(hits, groups) == {
        groups.iloc[0]: lesson.share(2, 3),
        groups.iloc[2]: lesson.share(0, 1),
        "(missing)": lesson.share(1, 1),
    }
    assert 0.5 < lesson.shuffle_test(hits, groups, np.random.default_rng(42), 50) <= 1


@pytest.mark.parametrize("hits", [[-1, 1], ["no", "yes"], [0.2, 0.9], [1, np.nan], [True, pd.NA]])
def test_other_codings_are_refused(lesson, hits):
    with pytest.raises(ValueError, match="True or False"):
        lesson.by_slice(hits, ["a", "b"])


def test_the_report_names_a_failed_slice_beside_a_tiny_and_a_missing_one():
    groups = pd.Series(["a"] * 600 + ["b"] * 300 + ["tiny", None])
    truth = np.append(np.arange(900) % 2 == 0, [True, True])
    scores = np.random.default_rng(42).normal(2 * truth - (groups == "b"))
    rows = report(truth, scores, threshold=1, by=groups).to_dict()["models"][0]["by"]
    found = {row["label"]: row["stands_out"].get("recall") for row in rows}
    assert found == {"a": None, "b": "lower", "tiny": None, "(missing)": None}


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
