"""What a report concludes, on cases where the obvious verdict is the wrong one."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import special
from sklearn import metrics

from never5 import report
from never5.reports.words import numbers
from tests.reports import simulations

RNG = np.random.default_rng(0)
Y = RNG.random(4000) < 0.1
GOOD, WEAK = (special.expit(RNG.normal(gap * Y) - 4) for gap in (2.5, 1))
MODELS = {"useless": RNG.random(4000) / 10, "weak": WEAK, "good": GOOD}


def words(result):
    return " ".join(str(result).split())


def from_counts(*rows):
    """Columns from rows that each end with how often they occur."""
    return np.repeat([row[:-1] for row in rows], [row[-1] for row in rows], axis=0).T


def test_it_opens_with_its_columns_and_then_a_conclusion_to_act_on():
    y, said = from_counts((1, 1, 40), (1, 0, 10), (0, 1, 60), (0, 0, 890))
    result = report(pd.DataFrame({"y": y, "pred": said, "age": y + 40}))
    assert words(result).startswith(
        'Never5 report COLUMNS Truth: "y", where "1" is positive. Predictions: "pred". Left out: '
        '"age". CONCLUSION [lesson 14] "pred" finds 40 of 50 positives, with 60 false alarms. That '
        "clearly beats guessing. with 95% intervals recall precision pred 80% (67% to 89%) 40%"
    )


@pytest.mark.parametrize("budget", [100, 450])
def test_a_budget_of_alarms_is_spent_and_the_model_that_finds_most_is_best(budget):
    found = report(Y, MODELS, max_alarms=budget).to_dict()
    good = found["models"][2]
    assert (found["best"], good["requirements"]["verdict"]) == ("good", "reachable")
    assert good["tp"] == Y[np.argsort(-GOOD)[:budget]].sum()
    assert good["held_out"]["tp"] + good["held_out"]["fp"] <= budget


def test_raising_no_alarm_does_not_win_by_keeping_to_a_budget():
    assert report(Y, {"never": 0 * Y, "eager": GOOD > 0.05}, max_alarms=9).to_dict()["best"] is None


@pytest.mark.parametrize(
    ("aim", "verdict"),
    [
        ({"min_recall": 0.1}, "reachable"),
        ({"min_recall": 0.95}, "reachable"),
        ({"min_recall": 0.999}, "cannot tell"),
        ({"min_precision": 0.6}, "reachable"),
        ({"min_recall": 0.95, "min_precision": 0.9}, "not reachable"),
        ({"min_recall": 0.9, "max_alarms": 100}, "not reachable"),
    ],
)
def test_a_threshold_that_is_not_in_use_never_meets_anything(aim, verdict):
    result = report(Y, GOOD, by=np.arange(4000) % 2, **aim)
    (model,) = result.to_dict()["models"]
    assert (model["threshold_from"], model["requirements"]["verdict"]) == ("found", verdict)
    assert "'met'" not in str(model)
    assert "test your own" in words(result)


@pytest.mark.parametrize("aim", [{"miss_cost": 7}, {"min_recall": 0.8}, {"max_alarms": 300}])
def test_the_threshold_printed_is_short_and_gives_its_counts_in_every_part(aim):
    by = np.arange(4000) % 3
    found = report(Y, 100 * GOOD, by=by, **aim).to_dict()
    (model,), (printed,) = found["models"], re.findall(r"at ([\d.]+)\. ", found["conclusion"])
    (again,) = report(Y, 100 * GOOD, by=by, threshold=float(printed)).to_dict()["models"]
    assert len(printed) < 8
    assert model["matrix"] == again["matrix"]
    assert [each["tp"] for each in model["by"]] == [each["tp"] for each in again["by"]]


def test_a_found_threshold_is_not_judged_on_the_cases_that_chose_it():
    rng, savings = np.random.default_rng(0), []
    for _ in range(40):
        y = np.arange(200) < 40
        found = report(y, rng.random(200), miss_cost=4).to_dict()
        (model,) = found["models"]
        savings.append([model["saving"]["amount"], 160 - model["cheapest"]["cost"]])
        assert model["mean_cost"]["amount"] == pytest.approx(model["cost"] / 200)
    held_out, flattered = np.mean(savings, axis=0)
    assert abs(held_out) < 5 and flattered > 15


def test_copies_of_a_case_stay_in_one_fold():
    y, noise = np.arange(100) < 20, np.random.default_rng(1).random((30, 100))
    group = np.repeat(np.arange(100), 10)
    found = [report(y[group], each[group], miss_cost=4, group=group).to_dict() for each in noise]
    assert np.mean([each["models"][0]["saving"]["amount"] for each in found]) < 40


def test_a_rule_is_set_against_a_model_at_its_own_rate_of_false_alarms():
    rule = np.quantile(WEAK, 0.8) < WEAK
    found = report(Y, {"rule": rule, "model": GOOD}).to_dict()
    fpr, recall, _ = metrics.roc_curve(Y, GOOD)
    expected = rule[Y].mean() - np.interp(rule[~Y].mean(), fpr, recall)
    assert found["models"][1]["recall"] < found["models"][0]["recall"]  # at a half
    assert found["comparisons"][0]["difference"] == pytest.approx(expected)
    assert found["best"] == "model"


@pytest.mark.parametrize("scores", [special.logit(GOOD), 100 * GOOD, GOOD - 0.004])
def test_other_scores_than_probabilities_get_no_threshold(scores):
    (model,) = report(Y, scores).to_dict()["models"]
    assert (model["threshold"], model["tp"], model["recall"], model["matrix"]) == (None,) * 4
    assert model["auc"] == pytest.approx(metrics.roc_auc_score(Y, GOOD))


def test_given_thresholds_are_judged_and_not_the_ranking():
    y, old, new = from_counts((1, 0.9, 0.4, 40), (1, 0.1, 0.4, 10), (0, 0.1, 0.1, 950))
    for aim in [{}, {"miss_cost": 10}]:
        found = report(y, {"old": old, "new": new}, threshold=0.5, **aim).to_dict()
        auc, decided = found["comparisons"]
        assert auc["difference"] < 0 and auc["p_value"] < 0.001
        assert found["best"] == auc["ahead"] == "old"
    assert (decided["measure"], decided["difference"]) == ("cost", -400)


def test_a_trade_between_the_errors_needs_costs():
    y, a, b = from_counts((1, 1, 1, 20), (1, 1, 0, 30), (0, 1, 0, 60), (0, 0, 0, 890))
    found = report(y, {"careful": b, "eager": a}).to_dict()
    assert found["best"] is None
    assert '"eager" is cheaper than "careful" if a miss costs over 2 false' in found["conclusion"]


def test_always_no_is_not_ahead_for_being_accurate():
    y, said = from_counts((1, 1, 30), (0, 1, 60), (0, 0, 910))
    (pair,) = report(y, {"never": 0 * y, "model": said}).to_dict()["comparisons"]
    assert (pair["difference"], pair["by_class"]["recall"]["difference"]) == (0.03, -1)
    assert (pair["ahead"], pair["decided_by"]) == ("model", "guessing")


def test_among_many_classes_accuracy_and_macro_recall_must_agree():
    y, fair, lazy = from_counts((0, 0, 0, 800), (0, 1, 0, 100), (1, 1, 0, 40), (2, 2, 2, 40))
    found = report(y, {"lazy": lazy, "fair": fair}).to_dict()
    gap = metrics.balanced_accuracy_score(y, fair) - 2 / 3
    assert found["comparisons"][0]["by_class"]["macro_recall"]["difference"] == pytest.approx(-gap)
    assert found["best"] is None


def test_the_threshold_that_the_costs_imply_is_shown_for_probabilities():
    y, log_odds = simulations.calibrated(3000, 0.03, 0.9, np.random.default_rng(0))
    scores = {"chance": special.expit(log_odds), "margin": log_odds}
    found = report(y, scores, miss_cost=19).to_dict()
    (chance, margin), alarms = found["models"], scores["chance"] >= 0.05
    cost = 19 * (y & ~alarms).sum() + (~y & alarms).sum()
    assert (chance["at_implied"]["threshold"], chance["at_implied"]["cost"]) == (0.05, cost)
    assert (margin["at_implied"], found["best"]) == (None, None)
    assert found["comparisons"][1]["at_implied"]["difference"] == cost - margin["cost"]


def test_a_close_rival_keeps_the_best_of_many_from_being_named():
    many = {f"weak {i}": RNG.normal(Y * 0.5) for i in range(4)} | {"good": GOOD}
    assert report(Y, many).to_dict()["best"] == "good"
    found = report(Y, many | {"twin": GOOD * RNG.normal(1, 0.001, 4000)}).to_dict()
    assert found["best"] is None
    assert re.match(
        'These cases cannot put "(good|twin)" ahead of "(twin|good)"', found["conclusion"]
    )


def test_a_model_that_meets_the_requirement_is_ahead_of_one_that_fails_it():
    found = report(Y, MODELS, threshold=[0.2, 0.01, 0.5], min_recall=0.85).to_dict()
    assert (found["best"], found["comparisons"][2]["decided_by"]) == ("weak", "requirements")


@pytest.mark.parametrize("aim", [{"min_recall": 0.95}, {"min_precision": 0.95}, {"max_alarms": 9}])
def test_failing_a_requirement_by_more_wins_nothing(aim):
    y, near = from_counts((1, 1, 240), (1, 0, 60), (0, 1, 60), (0, 0, 640))
    for far in (0 * y, 0 * y + 1, near * (np.arange(1000) % 5 == 0), near | np.arange(1000) % 2):
        assert report(y, {"far": far, "near": near}, **aim).to_dict()["best"] != "far"


def test_a_requirement_does_not_hide_a_plain_winner():
    y, a, b = from_counts(
        (1, 1, 1, 200), (1, 1, 0, 95), (1, 0, 0, 5), (0, 1, 1, 50), (0, 0, 0, 650)
    )
    assert report(y, {"b": b, "a": a}, min_recall=0.5).to_dict()["best"] == "a"


def test_on_few_cases_only_a_wide_gap_in_auc_counts():
    y, noise = np.arange(100) < 20, np.random.default_rng(0).normal(size=100)
    assert report(y, {"a": noise + 9 * y, "b": noise}).to_dict()["best"] == "a"
    close = report(y, {"a": noise + y, "b": noise + 0.8 * y}).to_dict()
    assert close["comparisons"][0]["p_value"] < 0.05 and close["best"] is None


def test_the_worst_slice_may_be_so_for_its_false_alarms():
    site, y, said = from_counts(
        (0, 1, 1, 80), (0, 1, 0, 20), (0, 0, 0, 300), (1, 1, 1, 85), (1, 1, 0, 15), (1, 0, 1, 300)
    )
    assert 'worst slice is "1" (specificity 0%)' in report(y, said, by=site).to_dict()["conclusion"]


def test_a_declined_case_is_counted_and_shown():
    y, said = from_counts((1, 1, 12), (1, 0, 12), (1, -1, 1), (0, 1, 7), (0, 0, 48))
    found = report(y, said, min_recall=0.8).to_dict()
    (model,) = found["models"]
    assert (model["recall"], model["declined"]) == (12 / 25, 1)
    assert "declined 1 case" in found["conclusion"] and "not met" in found["conclusion"]
    result = report([*"abc" * 40, "a"], [*"abc" * 40, "refused"])
    (model,) = result.to_dict()["models"]
    assert (model["accuracy"], model["declined"], len(model["matrix"])) == (120 / 121, 1, 3)
    assert "(declined)" in str(result) and '"refused"' in str(result)


def test_the_files_own_labels_are_judged_unless_a_threshold_is_given():
    y, chances = from_counts((1, 0.3, 28), (1, 0.1, 4), (0, 0.3, 7), (0, 0.1, 41))
    table = pd.DataFrame({"y_true": y, "y_prob": chances, "y_pred": (chances > 0.2).astype(int)})
    (model,) = report(table, min_recall=0.6).to_dict()["models"]
    assert (model["matrix"], model["requirements"]["verdict"]) == ([[41, 7], [4, 28]], "met")
    assert "TN 41, FP 7, FN 4 and TP 28" in words(report(table, threshold=0.5))
    assert "own predictions" not in words(report(table, threshold=0.2))


def hospitals():
    rows = [(site, 1, 1, 99) for site in range(7)] + [(7, 1, 1, 5), (7, 1, 0, 95)]
    rows += [(site, *kind) for site in range(8) for kind in [(1, 0, 1), (0, 0, 300), (0, 1, 9)]]
    return from_counts(*rows)


def test_requirements_and_costs_are_checked_in_each_slice():
    site, y, said = hospitals()
    found = report(y, said, by=site, min_recall=0.8, miss_cost=1).to_dict()
    (model,) = found["models"]
    assert [each["requirements"]["verdict"] for each in model["by"]] == ["met"] * 7 + ["not met"]
    assert [each["cost"] for each in model["by"]] == [10] * 7 + [105]
    assert "A requirement fails in 1 of the 8" in found["conclusion"]


def test_where_a_test_cannot_see_it_says_so_and_names_the_worst():
    site, y, said = hospitals()
    found = report(y, said, by=site, group=site, min_recall=0.8).to_dict()
    assert 'worst slice is "7" (recall 5.0%)' in found["conclusion"]
    assert "too few groups to see a gap" in found["conclusion"]
    assert "No gap" not in words(report(y, said, by=site, group=site))
    assert found["models"][0]["by"][7]["requirements"]["verdict"] != "met"


def test_it_says_when_the_winner_loses_in_every_slice():
    site = np.arange(4000) % 2
    y = RNG.random(4000) < np.where(site, 0.8, 0.1)
    models = {"knows the site": RNG.normal(0.3 * y + 9 * site), "other": RNG.normal(0.9 * y)}
    found = report(y, models, by=site).to_dict()
    assert (found["best"], found["by"]["best_loses_to"]) == ("knows the site", "other")
    assert 'loses to "other" in every slice' in found["conclusion"]
    assert report(Y, MODELS, by=site).to_dict()["by"]["best_loses_to"] is None


@pytest.mark.parametrize("name", ["m", "a b " * 15])
def test_the_conclusion_is_at_most_100_words(name):
    aims = {"miss_cost": 9, "min_recall": 0.7, "min_precision": 0.3, "max_alarms": 900}
    models = {f"{name}{key}": each for key, each in MODELS.items()}
    conclusion = report(Y, models, by=np.arange(4000) % 40, **aims).to_dict()["conclusion"]
    assert len(conclusion.split()) <= 100
    assert "For your aim" in conclusion and (name != "m" or "worst slice" in conclusion)


@pytest.mark.parametrize(
    ("value", "as_share", "as_percent"),
    [
        (0.8123, "0.812", "81%"),
        (0.04567, "0.046", "4.6%"),
        (0.003124, "0.00312", "0.31%"),
        (0.996876, "0.99688", "99.7%"),
        (0.99996, "0.9999600", "99.996%"),
        (1, "1.000", "100%"),
        (0, "0.000", "0%"),
    ],
)
def test_rare_figures_get_the_digits_that_tell_them_apart(value, as_share, as_percent):
    assert (numbers.share(value), numbers.percent(value)) == (as_share, as_percent)


def test_the_version_and_the_options_are_recorded():
    found = report([0, 1, 1], [0.1, 0.4, 0.9], threshold=0.3, by=np.array([1, 1, 2])).to_dict()
    assert re.fullmatch(r"\d+\.\d+\.\d+", found["version"])
    assert found["command"] == "never5.report(..., threshold=0.3, by=...)"
