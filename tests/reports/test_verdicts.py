"""What a report concludes, on cases where the obvious verdict is the wrong one."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import special
from sklearn import metrics

from never5 import report
from never5.reports import blocks
from tests.reports import simulations


def words(result):
    return " ".join(str(result).split())


def from_counts(*rows):
    """Columns from rows that each end with how often they occur."""
    return np.repeat([row[:-1] for row in rows], [row[-1] for row in rows], axis=0).T


def test_the_conclusion_comes_first_and_can_be_acted_on():
    y, said = from_counts((1, 1, 40), (1, 0, 10), (0, 1, 60), (0, 0, 890))
    names = np.array(["fine", "fraud"])
    result = report(names[y], names[said], positive="fraud")
    conclusion = result.to_dict()["conclusion"]
    assert words(result).startswith(f"Never5 report CONCLUSION [lesson 14] {conclusion}")
    for part in [
        '40 of the 50 cases of "fraud"',
        "80% (95% interval 67% to 89%)",
        "100 alarms in 1,000",
        "60 of them false",
        "clearly beats the baseline",
        "at random would be right 5.0%",
    ]:
        assert part in conclusion


def test_always_no_is_not_ahead_for_being_accurate():
    y, said = from_counts((1, 1, 30), (0, 1, 60), (0, 0, 910))
    result = report(y, {"never": 0 * y, "model": said})
    (pair,) = result.to_dict()["comparisons"]
    assert (pair["difference"], pair["by_class"]["recall"]["difference"]) == (0.03, -1)
    assert 0 < pair["interval"][0] < 0.03 < pair["interval"][1]
    assert "is ahead" not in words(result)
    assert '"model" finds 30 more than "never", at the price of 60' in words(result)
    assert "more than 2 times as much" in words(result)
    assert not any('"model"' in each for each in result.to_dict()["warnings"])


def test_fewer_errors_of_both_kinds_do_settle_it():
    y, a, b = from_counts((1, 1, 1, 20), (1, 1, 0, 20), (0, 0, 1, 3), (0, 0, 0, 400))
    conclusion = report(y, {"b": b, "a": a}).to_dict()["conclusion"]
    assert '"a" has no more misses than "b"' in conclusion
    assert "It leads in recall by more than luck" in conclusion


def test_accuracy_decides_between_classes_of_like_size():
    y, a, b = from_counts((1, 1, 1, 70), (1, 1, 0, 30), (0, 0, 1, 20), (0, 0, 0, 80))
    assert '"a" is ahead' in report(y, {"b": b, "a": a}).to_dict()["conclusion"]


def test_among_many_unequal_classes_accuracy_neither_condemns_nor_crowns():
    y, fair = from_counts((0, 0, 800), (0, 1, 100), (1, 1, 40), (2, 2, 40))
    found = report(y, {"largest": 0 * y, "fair": fair}).to_dict()
    assert '"fair" has the better macro recall, and "largest" the better acc' in found["conclusion"]
    assert all(each.startswith('"largest"') for each in found["warnings"])
    gap = metrics.balanced_accuracy_score(y, fair) - 1 / 3
    assert found["comparisons"][0]["by_class"]["macro_recall"]["difference"] == pytest.approx(-gap)


def test_with_costs_the_cheaper_model_wins_whatever_its_auc():
    y, old, new = from_counts((1, 0.9, 0.4, 40), (1, 0.1, 0.4, 10), (0, 0.1, 0.1, 950))
    result = report(y, {"old": old, "new": new}, miss_cost=10, threshold=0.5)
    auc, cost = result.to_dict()["comparisons"]
    assert (auc["measure"], cost["measure"], cost["difference"]) == ("auc", "cost", -400)
    assert auc["difference"] < 0 and auc["p_value"] < 0.001
    assert '"old" is ahead by more than luck explains: 100 against 500' in words(result)
    assert 'AUC points the other way, to "new"' in words(result)
    assert '"new" is ahead' not in words(result)


def test_probabilities_are_also_judged_where_the_costs_put_the_threshold():
    y, log_odds = simulations.calibrated(3000, 0.03, 0.9, np.random.default_rng(0))
    scores = {"chance": special.expit(log_odds), "margin": log_odds}
    found = report(y, scores, miss_cost=19).to_dict()
    chance, margin = found["models"]
    alarms = scores["chance"] >= 0.05
    cost = 19 * (y & ~alarms).sum() + (~y & alarms).sum()
    assert (chance["threshold"], margin["at_implied"]) == (0.5, None)
    assert (chance["at_implied"]["threshold"], chance["at_implied"]["cost"]) == (0.05, cost)
    assert found["comparisons"][1]["at_implied"]["difference"] == cost - margin["cost"]
    assert "At 0.05, the threshold that the costs imply" in found["conclusion"]
    given = report(y, scores, miss_cost=19, threshold=0.3).to_dict()
    assert given["models"][0]["at_implied"] is None


def test_the_best_of_many_is_named_with_its_close_rivals():
    rng = np.random.default_rng(0)
    y = rng.random(2000) < 0.3
    scores = {f"weak {i}": rng.normal(y * 0.5) for i in range(4)} | {"best": rng.normal(y * 2.0)}
    assert re.search('"best" has the highest AUC.*"best" is ahead', words(report(y, scores)))
    scores["twin"] = scores["best"] + rng.normal(0, 0.01, 2000)
    assert "cannot tell them apart" in report(y, scores, miss_cost=3).to_dict()["conclusion"]


def test_of_many_it_names_the_one_that_meets_the_requirement_and_the_one_that_ranks_best():
    rng = np.random.default_rng(0)
    y = rng.random(2000) < 0.3
    scores = {name: rng.normal(y * gap) for name, gap in [("a", 1.5), ("b", 1.0), ("c", 3.0)]}
    cuts = [0, 0.5, 4.5]
    required = report(y, scores, threshold=cuts, min_recall=0.85).to_dict()["conclusion"]
    assert required.startswith('Of the 3 models, what you require is met only by "a".')
    costed = report(y, scores, threshold=cuts, miss_cost=5).to_dict()["conclusion"]
    assert re.search('"a" has the lowest cost.*AUC points the other way, to "c"', costed)


def test_a_threshold_that_does_not_suit_a_model_does_not_decide_against_it():
    y, log_odds = simulations.calibrated(4000, 0.09, 0.92, np.random.default_rng(0))
    _, noise = simulations.calibrated(4000, 0.5, 0.7, np.random.default_rng(1))
    balanced, weaker = log_odds + np.log(10), 0.7 * (log_odds + 2 * noise) - 0.5
    scores = {"balanced": special.expit(balanced), "weaker": special.expit(weaker)}
    found = report(y, scores, miss_cost=10).to_dict()
    assert found["comparisons"][1]["at_implied"]["difference"] > 0
    assert '"balanced" is ahead' in found["conclusion"]
    assert '"weaker" is ahead' not in found["conclusion"]
    shifted = report(y, log_odds + 100, miss_cost=2).to_dict()
    assert shifted["warnings"] == [] and "Nobody chose that threshold" in shifted["conclusion"]


@pytest.mark.parametrize("options", [{}, {"miss_cost": 5}, {"threshold": 0.9}])
def test_it_never_advises_trying_other_thresholds(options, tmp_path):
    y, log_odds = simulations.calibrated(600, 0.1, 0.8, np.random.default_rng(0))
    result = report(y, special.expit(log_odds - 3), **options)
    assert not re.search(r"(?i)\btry\b|(another|other) threshold", words(result))


def test_an_answer_that_is_no_class_is_explained():
    y = [*"abc" * 40, "a"]
    (warning,) = report(y, [*y[:-1], "refused"]).to_dict()["warnings"]
    true_only = metrics.f1_score(y, [*y[:-1], "refused"], labels=[*"abc"], average="macro")
    assert re.search(rf'"refused".*never the truth.*is 0\.747\..*{true_only:.5f}', warning)


def test_the_files_own_predictions_are_shown_where_they_differ():
    y, chances = from_counts((1, 0.3, 28), (1, 0.1, 4), (0, 0.3, 7), (0, 0.1, 41))
    table = pd.DataFrame({"y_true": y, "y_prob": chances, "y_pred": (chances > 0.2).astype(int)})
    found = report(table).to_dict()
    assert found["own_predictions"] == [{"name": "y_pred", "tn": 41, "fp": 7, "fn": 4, "tp": 28}]
    assert any("TN 41, FP 7, FN 4 and TP 28" in each for each in found["warnings"])
    assert "own predictions" not in words(report(table, threshold=0.2))


def test_a_doubt_about_the_rows_opens_the_report():
    table = pd.DataFrame({"actual": [0, 0, 1, 1], "pred": [0, 1, 0, 1], "count": [900, 50, 20, 30]})
    found = report(table).to_dict()
    assert found["conclusion"].startswith('These figures may mislead, because of "count"')
    assert "1,000" in found["warnings"][0]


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
    assert (blocks.share(value), blocks.percent(value)) == (as_share, as_percent)


def test_the_version_and_the_options_are_recorded():
    found = report([0, 1, 1], [0.1, 0.4, 0.9], threshold=0.3, by=np.array([1, 1, 2])).to_dict()
    assert re.fullmatch(r"\d+\.\d+\.\d+", found["version"])
    assert found["command"] == "never5.report(..., threshold=0.3, by=...)"
