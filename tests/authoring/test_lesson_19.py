"""Lesson 19's methods, against other libraries and by simulation, and its loans exercise."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit, ndtri
from sklearn.calibration import calibration_curve
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression

from never5 import data_path, report
from never5.exercises import exercise
from tests.authoring.defined import defined

lesson = defined("19")


def made_up(size, *, slope=1.0, shift=0.0, seed=0, centre=-1.7, spread=1.1):
    """Labels, and probabilities whose log-odds need that slope and then that shift."""
    rng = np.random.default_rng(seed)
    log_odds = rng.normal(centre, spread, size)
    return rng.random(size) < expit(log_odds), expit((log_odds - shift) / slope)


def gain_over_all(truth, chances, threshold=0.1):
    return lesson.gain_with_interval(truth, chances, np.ones(len(truth)), threshold)[0]


def reported(truth, chances):
    return report(truth, chances).to_dict()["models"][0]["calibration"]


@pytest.fixture(scope="module")
def survey():
    """The labels to check on, and a function that gives a model's probabilities for them."""
    table = pd.read_csv(data_path("survey.csv"))
    X, y = table[["age", "bmi", "waist_cm", "systolic"]].to_numpy(), table["diabetes"].to_numpy()
    return y[1::2] == 1, lambda model: lesson.chances_from(model, X[::2], y[::2], X[1::2])


@pytest.mark.extra("dcurves")
def test_net_benefit_is_that_of_dcurves(survey):
    from dcurves import dca

    truth, chances_of = survey
    chances = chances_of(LogisticRegression(class_weight={0: 1, 1: 4}))
    data = pd.DataFrame({"truth": truth.astype(int), "model": chances})
    theirs = dca(data, "truth", ["model"], thresholds=[0.05, 0.1, 0.2, 0.35])
    plans = {"model": chances, "all": np.ones(len(truth)), "none": np.zeros(len(truth))}
    ours = [lesson.net_benefit(truth, plans[r.model], r.threshold) for r in theirs.itertuples()]
    assert len(ours) == 12
    assert ours == pytest.approx(list(theirs["net_benefit"]))
    (spared,) = theirs.query("model == 'model' and threshold == 0.1")["net_intervention_avoided"]
    assert 9 * gain_over_all(truth, chances) == pytest.approx(spared)


@pytest.mark.extra("statsmodels")
@pytest.mark.parametrize(("slope", "shift"), [(1, 0), (0.5, -0.8), (1.6, 0), (1, -np.log(4))])
def test_slope_and_intercept_are_those_of_statsmodels_and_the_report(slope, shift):
    from statsmodels.genmod.families import Binomial
    from statsmodels.genmod.generalized_linear_model import GLM

    truth, chances = made_up(1500, slope=slope, shift=shift)
    ones, log_odds = np.ones(len(truth)), logit(chances)
    line = GLM(truth * 1.0, np.c_[ones, log_odds], Binomial()).fit()
    ours = lesson.slope_with_interval(truth, chances)
    assert ours == pytest.approx([line.params[1], *line.conf_int()[1]], abs=1e-3)

    (intercept,) = GLM(truth * 1.0, ones, Binomial(), offset=log_odds).fit().params
    shifted = lesson.undo(chances, np.exp(-intercept))
    assert lesson.ratio_with_interval(truth, shifted)[0] == pytest.approx(1)

    said = reported(truth, chances)
    assert [said["slope"], said["intercept"]] == pytest.approx([ours[0], intercept], abs=1e-3)
    ratio = said["observed"] / said["mean_probability"]
    assert ratio == pytest.approx(lesson.ratio_with_interval(truth, chances)[0])


def rounded():
    truth, chances = made_up(2000)
    return truth, chances.round(1).clip(0.05, 0.95)


def with_an_outlier():
    truth, chances = made_up(2000)
    chances[np.argmin(truth)] = 1e-300
    return truth, chances


SHAPES = {
    "twelve cases": lambda: made_up(12, centre=0),
    "ties": rounded,
    "rare": lambda: made_up(20_000, centre=-8, spread=2),
    "rare and overconfident": lambda: made_up(20_000, centre=-8, spread=2, slope=0.4),
    "log-odds far below -40": lambda: made_up(3000, centre=-4, spread=2, slope=0.125),
    "backwards": lambda: made_up(1000, slope=-1),
    "one probability of 1e-300": with_an_outlier,
}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_slope_is_the_reports(shape):
    truth, chances = SHAPES[shape]()
    slope, _, _ = lesson.slope_with_interval(truth, chances)
    assert slope == pytest.approx(reported(truth, chances)["slope"], rel=1e-3)


@pytest.mark.parametrize("certainty", [0, 1])
def test_the_slope_leaves_exactly_0_and_1_to_the_report(certainty):
    truth, chances = made_up(300)
    chances[0] = certainty
    with pytest.raises(ValueError, match="Exactly 0 or 1"):
        lesson.slope_with_interval(truth, chances)
    assert 0 < reported(truth, chances)["slope"] < 2


@pytest.mark.parametrize(
    ("truth", "chances"),
    [
        ([0, 0, 1, 1], [0.1, 0.2, 0.3, 0.4]),
        ([1, 1, 0, 0], [0.1, 0.2, 0.3, 0.4]),
        ([0, 0, 1, 1], [0.1, 0.2, 0.2, 0.4]),
        ([0, 1, 0, 1], [0.2] * 4),
        ([0, 0], [0.1, 0.2]),
        ([1], [0.5]),
    ],
)
def test_a_slope_that_the_cases_do_not_settle_is_refused(truth, chances):
    with pytest.raises(ValueError, match="both classes"):
        lesson.slope_with_interval(truth, chances)


MEASURES = {
    "ratio": lesson.ratio_with_interval,
    "slope": lesson.slope_with_interval,
    "net benefit": lambda y, p: lesson.net_benefit(y, p, 0.2),
    "gain": lambda y, p: lesson.gain_with_interval(y, p, [0] * len(y), 0.2),
    "ece": lambda y, p: lesson.ece(y, p, 10),
}


def codings(truth):
    signed = np.where(truth, 1, -1)
    backwards = pd.Series(truth, index=range(len(truth), 0, -1))
    return [truth * 1, truth * 1.0, signed, list(signed), backwards, backwards.astype(object)]


@pytest.mark.parametrize("measure", MEASURES.values(), ids=MEASURES)
def test_the_coding_of_the_labels_changes_nothing(measure):
    truth, chances = made_up(300)
    for labels in codings(truth):
        for said in (list(chances), pd.Series(chances)):
            assert measure(labels, said) == measure(truth, chances)


@pytest.mark.parametrize("measure", MEASURES.values(), ids=MEASURES)
def test_unclear_labels_and_scores_that_are_no_probabilities_are_refused(measure):
    for labels in (["no", "yes", "no"], [1, 2, 1], [-1, 0, 1], [0, 1, np.nan], [0, 1, None]):
        with pytest.raises(ValueError, match="which label is positive"):
            measure(labels, [0.2, 0.5, 0.7])
    for said in ([0.2, 0.5, 7], [-1, 0, 1], [0.2, 0.5, np.nan], [0.2], [[0.4, 0.6]] * 3):
        with pytest.raises(ValueError, match="one probability"):
            measure([0, 1, 0], said)


def test_the_chances_are_of_the_positive_class_however_it_is_coded():
    truth, chances = made_up(100)
    X = chances.reshape(-1, 1)
    expected = lesson.chances_from(LogisticRegression(), X, truth, X)
    for labels in codings(truth):
        assert lesson.chances_from(LogisticRegression(), X, labels, X) == pytest.approx(expected)
    with pytest.raises(ValueError, match="which label is positive"):
        lesson.chances_from(LogisticRegression(), X, np.where(truth, "bad", "good"), X)


def test_exactly_0_and_1_and_no_positives():
    assert lesson.undo([0, 1e-12, 0.5, 1], 4) == pytest.approx([0, 2.5e-13, 0.2, 1], 1e-9, 0)
    truth, chances = [0, 1, 1, 0], [0, 0, 1, 0.2]
    assert lesson.ratio_with_interval(truth, chances)[0] == pytest.approx(2 / 1.2)
    assert lesson.net_benefit(truth, chances, 0.2) == (1 - 1 / 4) / 4
    with pytest.raises(ValueError, match="above 0"):  # where "treat none" would treat everyone
        lesson.net_benefit(truth, chances, 0)
    assert lesson.ece(truth, chances, 10) == pytest.approx(1.2 / 4)
    assert max(lesson.ece_by_luck([0, 1, 1], 10)) == 0
    ratio, low, high = lesson.ratio_with_interval([0] * 100, [0.01] * 100)
    assert ratio == low == 0 and high > 3
    with pytest.raises(ValueError, match="expects no positives"):
        lesson.ratio_with_interval([0, 1], [0, 0])
    with pytest.raises(ValueError, match="below 1"):
        lesson.net_benefit(truth, chances, 1)


@pytest.mark.parametrize(("miss", "alarm"), [(9, 1), (35, 5)])
def test_the_reports_saving_over_the_cost_of_a_miss_is_the_gain(miss, alarm):
    truth, chances = made_up(600)
    result = report(truth, chances, miss_cost=miss, alarm_cost=alarm).to_dict()
    implied = result["models"][0]["at_implied"]
    assert implied["saving"]["over"] == "always yes"
    gain = gain_over_all(truth, chances, implied["threshold"])
    assert implied["saving"]["amount"] / miss == pytest.approx(gain * len(truth))


@pytest.mark.parametrize("bins", [5, 10, 50])
def test_ece_is_the_mean_gap_in_scikit_learns_diagram(bins):
    truth, chances = made_up(800, slope=0.5)
    chances = chances.round(2)  # so that some lie on an edge, and at 0
    seen, said = calibration_curve(truth, chances, n_bins=bins)
    sizes = pd.cut(chances, np.linspace(0, 1, bins + 1), include_lowest=True).value_counts()
    expected = np.average(abs(seen - said), weights=sizes[sizes > 0])
    assert lesson.ece(truth, chances, bins) == pytest.approx(expected)


WORLDS = {
    "usual": {"size": 600},
    "small": {"size": 60, "centre": -0.5},
    "about ten positives": {"size": 2000, "centre": -6},
}


@pytest.mark.parametrize("world", WORLDS.values(), ids=WORLDS)
def test_the_slopes_interval_covers(world):
    samples = (made_up(**world, slope=0.5, seed=seed) for seed in range(80))
    found = [lesson.slope_with_interval(*each) for each in samples]
    assert np.mean([low <= 0.5 <= high for _, low, high in found]) >= 0.9


@pytest.mark.parametrize("world", WORLDS.values(), ids=WORLDS)
def test_the_ratios_interval_covers(world):
    found = [lesson.ratio_with_interval(*made_up(**world, seed=seed)) for seed in range(200)]
    assert np.mean([low <= 1 <= high for _, low, high in found]) >= 0.93


@pytest.mark.parametrize("rival", [0, 1], ids=["treat none", "treat all"])
@pytest.mark.parametrize(
    ("size", "centre", "threshold"),
    [(1500, -1.7, 0.1), (30, -1.7, 0.2), (300, -1.7, 0.5), (1000, -5, 0.01), (1000, -6, 0.005)],
)
def test_the_gains_interval_covers(size, centre, threshold, rival):
    risks = expit(centre + 1.1 * ndtri(np.arange(0.5, 20_000) / 20_000))
    worth = risks - (1 - risks) * threshold / (1 - threshold)
    gain = np.mean(worth * ((risks >= threshold) - float(rival)))
    samples = (made_up(size, centre=centre, seed=seed) for seed in range(400))
    found = [lesson.gain_with_interval(*each, np.full(size, rival), threshold) for each in samples]
    gains, lows, highs = np.transpose(found)
    assert np.mean((lows <= gain) & (gain <= highs)) >= 0.92
    assert np.mean(highs - gains) < 2 * 1.96 * gains.std()  # widest with about one miss


def test_a_calibrated_model_loses_to_neither_plan():
    truth, chances = made_up(100_000)
    for threshold in (0.05, 0.2, 0.35):
        assert lesson.net_benefit(truth, chances, threshold) > 0
        assert gain_over_all(truth, chances, threshold) > 0


def test_undoing_a_weight_suits_logistic_regression_and_overshoots_on_a_forest(survey):
    truth, chances_of = survey
    weight = {0: 1, 1: 4}
    undone = lesson.undo(chances_of(LogisticRegression(class_weight=weight)), 4)
    assert abs(undone - chances_of(LogisticRegression())).mean() < 0.01
    forest = chances_of(RandomForestClassifier(20, class_weight=weight, random_state=42))
    assert lesson.ratio_with_interval(truth, lesson.undo(forest, 4))[0] > 1.2


@pytest.fixture(scope="module")
def loans():
    table = pd.read_csv(data_path("loans.csv"))
    columns = [
        table["seniority"],
        table["amount"] / table["price"],
        table["records"] == "yes",
        table["job"] == "partime",
    ]
    return np.column_stack(columns).astype(float), (table["status"] == "bad").to_numpy()


SCORECARD = np.array([-0.08, 2.7, 1.8, 1.0]), -1.8


def test_the_scorecard_is_a_weighted_fit_to_the_first_half_rounded(loans):
    X, bad = loans
    assert len(bad) == 2 * 2226
    fit = LogisticRegression(class_weight={0: 1, 1: 3}).fit(X[:2226], bad[:2226])
    assert [*fit.coef_[0], *fit.intercept_] == pytest.approx(np.r_[SCORECARD], rel=0.05)


def test_the_loans_answer_and_each_mistake_follow_from_the_table(loans):
    X, bad = (each[2226:] for each in loans)
    said = expit(X @ SCORECARD[0] + SCORECARD[1])
    undone = lesson.undo(said, 3)
    assert abs(undone - 0.2).min() > 1e-6  # so no rounding can change a count

    def total(flagged, price=0.25):
        return (flagged & bad).sum() - price * (flagged & ~bad).sum()

    everyone, flagged = np.ones(len(bad), bool), undone >= 0.2
    right = total(flagged) - total(everyone)
    question = exercise("worth_reviewing_loans")
    assert question.check(right).status == "correct"
    counts = [(rows & kind).sum() for rows in (flagged, everyone) for kind in (bad, ~bad)]
    assert question.solution_code() == "answer = ({} - {} / 4) - ({} - {} / 4)".format(*counts)

    mistakes = {
        "face value": total(said >= 0.2) - total(everyone),
        "lead over reviewing none": total(flagged),
        "and then take off": total(said >= 0.2),
        "How far above": total(everyone),
        "not the probability": total(said / 3 >= 0.2) - total(everyone),
        "cut the odds": total(said / (1 - said) / 3 >= 0.2) - total(everyone),
        "by 3 again": total(lesson.undo(said, 1 / 3) >= 0.2) - total(everyone),
        "at 0.5": total(said >= 0.5) - total(everyone),
        "upside down": total(flagged, 4) - total(everyone, 4),
        "threshold's odds": total(flagged, 0.2) - total(everyone, 0.2),
        "for each loan": right / len(bad),
        "for 100 loans": 100 * right / len(bad),
    }
    assert list(mistakes.values()) == pytest.approx([value for value, _ in question._mistakes])
    for words, value in mistakes.items():
        assert words in question.check(value).message
