"""Lesson 18's methods, against other libraries, published figures and simulation."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.datasets import make_moons
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.svm import SVC

from never5 import data_path, report
from never5.exercises import exercise
from tests.authoring.defined import defined


@pytest.fixture
def lesson():
    return defined("18")


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def mistakes_of(name):
    return [value for value, _ in exercise(name)._mistakes]


def test_the_share_flagged_includes_scores_at_the_threshold(lesson):
    shares = lesson.share_flagged(np.array([3, 1, 2, 2]), [0, 2, 2.5, 4])
    assert shares.tolist() == [1, 0.75, 0.25, 0]


def test_the_guarantee_takes_59_positives(lesson):
    assert lesson.misses_allowed(59, 0.95) == 0
    with pytest.raises(ValueError, match="too few positives"):
        lesson.misses_allowed(58, 0.95)


@pytest.mark.parametrize("positives", [59, 92, 93, 200, 2000])
@pytest.mark.parametrize(("recall", "confidence_level"), [(0.95, 0.95), (0.8, 0.99), (0.9, 0.8)])
def test_the_threshold_is_scipys_limit_for_a_quantile(lesson, positives, recall, confidence_level):
    test = stats.quantile_test(np.arange(positives), p=1 - recall, alternative="greater")
    limit = test.confidence_interval(confidence_level).low
    assert lesson.misses_allowed(positives, recall, confidence_level) == limit


@pytest.mark.parametrize(("positives", "recall"), [(59, 0.95), (200, 0.95), (431, 0.9)])
def test_the_report_misses_as_many(lesson, rng, positives, recall):
    truth = np.arange(1000) < positives
    tuning = truth, rng.normal(truth)
    result = report(truth, rng.normal(truth), min_recall=recall, tune_on=tuning).to_dict()
    assert result["models"][0]["tuning"]["fn"] == lesson.misses_allowed(positives, recall)


@pytest.mark.parametrize("positives", [59, 200])
@pytest.mark.parametrize("shape", ["bell", "skewed", "tied"])
def test_the_guarantee_holds_for_any_shape_of_scores(lesson, rng, positives, shape):
    world = rng.normal(size=20000)
    world = {"bell": world, "skewed": np.exp(3 * world), "tied": np.round(2 * world)}[shape]
    studies = np.sort(rng.choice(world, size=(4000, positives)))
    recalls = lesson.share_flagged(world, studies[:, lesson.misses_allowed(positives, 0.95)])
    assert (recalls >= 0.95).mean() > 0.94


@pytest.mark.extra("statsmodels")
@pytest.mark.parametrize(("recall", "margin"), [(0.5, 0.01), (0.8, 0.05), (0.9, 0.05)])
def test_the_plan_for_a_margin_is_statsmodels(lesson, recall, margin):
    from statsmodels.stats.proportion import samplesize_confint_proportion

    theirs = samplesize_confint_proportion(recall, margin)
    assert lesson.positives_for_margin(recall, margin) == np.ceil(theirs)


@pytest.mark.parametrize(("recall", "margin"), [(0.5, 0.05), (0.9, 0.05), (0.95, 0.03)])
def test_with_ten_misses_the_plan_gives_about_its_margin(lesson, rng, recall, margin):
    n = lesson.positives_for_margin(recall, margin)
    assert n * (1 - recall) >= 10
    low, high = stats.binomtest(round(n * recall), n).proportion_ci(method="wilson")
    assert (high - low) / 2 == pytest.approx(margin, rel=0.05)
    assert (abs(rng.binomial(n, recall, 20000) / n - recall) <= margin).mean() > 0.93


@pytest.mark.extra("statsmodels")
@pytest.mark.parametrize(("wins", "losses"), [(8, 2), (2, 8), (5, 5), (0, 0), (6, 0), (70, 48)])
def test_mcnemars_test_is_statsmodels(lesson, wins, losses):
    from statsmodels.stats.contingency_tables import mcnemar

    theirs = mcnemar([[60, wins], [losses, 30]]).pvalue
    assert lesson.mcnemar_p(wins, losses) == pytest.approx(theirs)


@pytest.mark.extra("statsmodels")
@pytest.mark.parametrize(("gain", "disagreement"), [(0.026, 0.105), (0.02, 0.15), (0.05, 0.3)])
def test_the_plan_for_a_gain_gives_its_power(lesson, rng, gain, disagreement):
    from statsmodels.stats.power import NormalIndPower

    n = lesson.positives_for_gain(gain, disagreement)
    theirs = NormalIndPower().solve_power(gain / disagreement**0.5, alpha=0.05, power=0.8, ratio=0)
    assert n == pytest.approx(theirs, rel=0.003)
    assert 0.75 < lesson.power(n, gain, disagreement, rng) < 0.81
    assert lesson.power(n, 0, disagreement, rng) < 0.03


@pytest.mark.parametrize("disagreement", [0.01, 0.1, 0.5])
@pytest.mark.parametrize("gain_as_a_share", [0.1, 0.3, 0.5, 0.7, 1])
def test_a_fifth_more_gives_the_power_however_few_disagree(
    lesson, rng, disagreement, gain_as_a_share
):
    gain = gain_as_a_share * disagreement
    positives = round(1.2 * lesson.positives_for_gain(gain, disagreement))
    assert lesson.power(positives, gain, disagreement, rng) > 0.8


@pytest.mark.parametrize(
    ("positives", "negatives", "fpr", "likeness", "least"),
    [(300, 300, 0.05, 0, 0.25), (300, 300, 0.3, 0, 0.1), (200, 200, 0.1, 0.8, 0.12)],
)
def test_mcnemar_holds_for_fixed_rules_and_not_for_matched_ones(
    lesson, rng, positives, negatives, fpr, likeness, least
):
    def readings(cases):
        shared, own = rng.normal(size=(1500, cases)), rng.normal(size=(2, 1500, cases))
        return likeness**0.5 * shared + (1 - likeness) ** 0.5 * own

    ill = readings(positives) + 1.5
    # The negatives are independent of the positives, so these may be the test's own or any others.
    matched = np.quantile(readings(negatives), 1 - fpr, axis=2, keepdims=True)
    assert lesson.share_with_a_finding(ill, matched) > least
    assert 0.015 < lesson.share_with_a_finding(ill, stats.norm.isf(fpr)) < 0.055


@pytest.mark.parametrize("positives", [10, 100, 2000])
@pytest.mark.parametrize("disagreement", [0.002, 0.1, 1])
def test_equal_rules_keep_to_five_per_cent(lesson, rng, positives, disagreement):
    shares = [disagreement / 2, disagreement / 2, 1 - disagreement]
    wins, losses, _ = rng.multinomial(positives, shares, 10000).T
    assert (lesson.mcnemar_p(wins, losses) < 0.05).mean() < 0.055


@pytest.mark.parametrize("box", [list, lambda values: pd.Series(values, index=[9, 0, 0])])
def test_lists_and_columns_give_what_arrays_do(lesson, box):
    wins, losses, gaps = [8, 0, 9], [2, 0, 0], [0.01, 0.03, 0.02]
    assert list(lesson.mcnemar_p(box(wins), box(losses))) == pytest.approx([112 / 1024, 1, 2 / 512])
    assert list(lesson.shown_better(box(wins), box(losses))) == [False, False, True]
    assert list(lesson.share_flagged(box([1.0, 0.0, 1.0]), [0, 1])) == pytest.approx([1, 2 / 3])
    assert lesson.corrected_p(box(gaps), 2, 1) == pytest.approx(2 * stats.t.sf(4.8**0.5, 2))


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("share_flagged", ([0.2, np.nan], 0.5), "none missing"),
        ("share_flagged", ([], 0.5), "some scores"),
        ("misses_allowed", (0, 0.9), "too few"),
        ("misses_allowed", (200, 95), "between 0 and 1"),
        ("misses_allowed", (200, 1), "between 0 and 1"),
        ("misses_allowed", (200, 0.9, 95), "between 0 and 1"),
        ("positives_for_margin", (1, 0.05), "ten misses"),
        ("positives_for_margin", (0.99, 0.05), "ten misses"),
        ("positives_for_margin", (0.01, 0.05), "ten finds"),
        ("positives_for_margin", (80, 5), "ten misses"),
        ("positives_for_margin", (0.8, 5), "ten misses"),
        ("positives_for_gain", (0, 0.1), "two shares"),
        ("positives_for_gain", (0.2, 0.1), "two shares"),
        ("positives_for_gain", (2, 15), "two shares"),
        ("corrected_p", ([0.1] * 10, 80, 20), "must vary"),
        ("corrected_p", ([0.1], 80, 20), "must vary"),
        ("corrected_p", ([0.1, 0.2, np.nan], 80, 20), "none missing"),
    ],
)
def test_what_is_out_of_range_is_refused(lesson, name, arguments, words):
    with pytest.raises(ValueError, match=words):
        getattr(lesson, name)(*arguments)


@pytest.mark.extra("statsmodels")
def test_dividing_the_cut_off_is_statsmodels_bonferroni(lesson):
    from statsmodels.stats.multitest import multipletests

    wins, losses = np.arange(21, 71), np.full(50, 20)
    theirs = multipletests(lesson.mcnemar_p(wins, losses), method="bonferroni")[0]
    assert 0 < theirs.sum() < lesson.shown_better(wins, losses).sum()
    assert (lesson.shown_better(wins, losses, cut_off=0.05 / 50) == theirs).all()


def test_the_corrected_test_gives_the_figures_in_scikit_learns_example(lesson):
    """Statistical comparison of models using grid search, whose p-values are one-sided."""
    X, y = make_moons(noise=0.352, random_state=1, n_samples=100)
    folds = RepeatedStratifiedKFold(n_splits=10, n_repeats=10, random_state=0)

    def auc(kernel, train, held):  # by counting pairs, which is far quicker than a scorer
        scores = SVC(kernel=kernel).fit(X[train], y[train]).decision_function(X[held])
        return (scores[y[held] == 1, None] > scores[y[held] == 0]).mean()

    gaps = np.array([auc("rbf", *split) - auc("linear", *split) for split in folds.split(X, y)])
    assert round(stats.ttest_1samp(gaps, 0).statistic, 3) == 2.611
    assert round(lesson.corrected_p(gaps, 90, 10) / 2, 3) == 0.227


def test_the_waist_and_its_mistakes_come_from_the_survey(lesson):
    women = pd.read_csv(data_path("survey.csv")).dropna(subset="waist_cm").query("sex == 'female'")
    waists, others = (women.loc[women["diabetes"] == each, "waist_cm"].values for each in (1, 0))
    ranked, n = np.sort(waists), len(waists)
    m = lesson.misses_allowed(n, 0.9)
    plain = ranked[n // 10]

    question = exercise("guaranteed_waist")
    assert question.check(ranked[m]).status == "correct"
    assert mistakes_of("guaranteed_waist") == [
        *(plain, ranked[m - 1], ranked[m + 1], ranked[0], ranked[::-1][m], m),
        *(ranked[lesson.misses_allowed(n, 0.95)], waists[m]),
    ]
    for words in (
        f"Of {n} positives, {m} may be missed",
        f"flags {(others >= ranked[m]).mean():.0%} of",
        f"against {(others >= plain).mean():.0%} at the plain threshold of {plain} cm",
    ):
        assert words in question.solution()


def test_the_mistakes_in_counting_positives_are_what_they_say():
    def exact(recall, chance):
        return np.log(chance) / np.log(recall)

    n = exact(0.99, 0.1)
    others = np.ceil([exact(0.99, 0.05), exact(0.9, 0.01), exact(0.95, 0.05)])
    expected = [int(n), n, *others, 100, np.ceil(exact(0.99, 0.9))]
    assert mistakes_of("positives_for_a_promise") == pytest.approx(expected, abs=0.001)


def test_the_mistakes_in_planning_from_a_pilot_are_what_they_say():
    slips = [(0.05, 0.15), (0.02, 0.1), (0.02, 0.05), (0.02, 30), (0.02**0.5, 0.15), (2, 0.15)]
    expected = [2.8**2 * disagreement / gain**2 for gain, disagreement in slips]
    expected.append(1.96**2 * 0.15 / 0.02**2)
    assert mistakes_of("positives_from_a_pilot") == pytest.approx(expected)
