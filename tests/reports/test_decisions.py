"""Groups, slices, requirements and tuning."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats
from sklearn import metrics

from never5 import read_predictions, report
from never5.cli import main


def cases(seed, n=1000):
    rng = np.random.default_rng(seed)
    y, site = rng.random(n) < 0.2, rng.choice(["north", "south", "west"], n)
    a = special.expit(2 * rng.normal(2 * y * (site != "west")) - 3)
    columns = {"patient_id": seed * n + np.arange(n), "site": site, "truth": y.astype(int)}
    return pd.DataFrame(columns | {"score_a": a, "score_b": rng.normal(y - 0.5)})


TEST, TUNING = cases(1), cases(2)
Y, A = TEST["truth"] == 1, TEST["score_a"]


def first(data=TEST, *scores, **options):
    return report(data, *scores, **options).to_dict()["models"][0]


def test_copies_of_a_row_count_as_one_group():
    once, copies = report(TEST).to_dict(), pd.concat([TEST] * 8, ignore_index=True)
    grouped = report(copies, group="patient_id").to_dict()
    assert grouped["group"] == {"column": "patient_id", "groups": 1000, "positive_groups": Y.sum()}
    assert "patient_id" not in " ".join(grouped["warnings"] + grouped["notes"])
    for name, ends in once["models"][0]["intervals"].items():
        if name != "auc_delong":
            assert grouped["models"][0]["intervals"][name] == pytest.approx(ends, abs=0.002), name
    pairs = [each["comparisons"][0] for each in (once, grouped)]
    assert pairs[1]["interval"] == pytest.approx(pairs[0]["interval"], abs=0.002)


def test_groups_serve_many_classes_too():
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=300)
    said = np.where(rng.random(300) < 0.7, y, rng.integers(3, size=300))
    once, copies = first(y, said), first(np.tile(y, 5), np.tile(said, 5), group=[*range(300)] * 5)
    for alone, grouped in [(once, copies), (once["per_class"][1], copies["per_class"][1])]:
        for name, ends in alone["intervals"].items():
            assert grouped["intervals"][name] == pytest.approx(ends, abs=0.004), name


def test_each_slice_has_scikit_learns_measures_and_the_weak_one_is_named():
    result = report(TEST, score="score_a", by="site", threshold=0.2)
    slices = result.to_dict()["models"][0]["by"]
    for found, (label, rows) in zip(slices, TEST.groupby("site"), strict=True):
        y, alarms = rows["truth"], rows["score_a"] >= 0.2
        assert (found["label"], found["n"]) == (label, len(rows))
        assert [found[name] for name in ["recall", "precision", "auc"]] == pytest.approx(
            [
                metrics.recall_score(y, alarms),
                metrics.precision_score(y, alarms),
                metrics.roc_auc_score(y, rows["score_a"]),
            ]
        )
    assert [each["stands_out"] for each in slices] == [{}, {}, {"recall": "lower", "auc": "lower"}]
    assert 'The worst slice is "west"' in result.to_dict()["conclusion"]
    assert "differ by more than luck" in result.to_dict()["conclusion"]


def test_slices_with_gaps_and_with_one_class_are_kept():
    by = np.where(Y, "x", "y").astype(object)
    by[:50] = None
    slices = first(Y, A, by=by)["by"]
    assert [(each["label"], each["auc"] is None) for each in slices] == [
        ("x", True),
        ("y", True),
        ("(missing)", False),
    ]
    assert first([*"abc"] * 4, [*"abb"] * 4, by=[0, 1] * 6)["by"][0]["accuracy"] == 4 / 6


@pytest.mark.parametrize(
    ("limit", "verdict"),
    [
        ({"min_recall": 0.7}, "met"),
        ({"min_recall": 0.75}, "cannot tell"),
        ({"min_recall": 0.85}, "cannot tell"),
        ({"min_recall": 0.9}, "not met"),
        ({"min_precision": 0.5}, "met"),
        ({"min_precision": 0.8}, "not met"),
        ({"max_alarms": 120}, "met"),
        ({"max_alarms": 119}, "not met"),
        ({"min_recall": 0.75, "max_alarms": 10}, "not met"),
    ],
)
def test_a_requirement_is_judged_by_the_interval(limit, verdict):
    y, said = np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], [80, 20, 40, 360], axis=0).T
    found = report(y, said, **limit).to_dict()
    assert found["models"][0]["requirements"]["verdict"] == verdict
    assert f": {verdict}." in found["conclusion"]


@pytest.mark.parametrize("group", [None, np.arange(1000) // 4])
@pytest.mark.parametrize(
    "limit", [{"min_recall": 0.8}, {"min_precision": 0.7}, {"min_recall": 0.4, "max_alarms": 200}]
)
def test_the_threshold_shown_does_meet_it(limit, group):
    shown = first(Y, A, group=group, threshold=0.99, **limit)["requirements"]
    again = first(Y, A, group=group, threshold=shown["threshold"], **limit)
    assert (shown["verdict"] != "met", again["requirements"]["verdict"]) == (True, "met")
    bare = first(Y, A, threshold=shown["bare_threshold"], **limit)["requirements"]["checks"][0]
    assert bare["limit"] <= bare["value"] < bare["limit"] + 0.01


def test_it_says_when_no_threshold_would_do():
    result = report(Y, A, threshold=0.5, min_recall=0.99, min_precision=0.9)
    assert result.to_dict()["models"][0]["requirements"]["bare_threshold"] is None
    assert "No threshold" in str(result)


def test_tuning_by_cost_takes_each_models_cheapest_on_the_other_cases():
    found = report(TEST, tune_on=TUNING, miss_cost=4).to_dict()
    theirs = report(TUNING, miss_cost=4).to_dict()["models"]
    cuts = [each["cheapest"]["threshold"] for each in theirs]
    assert [each["threshold"] for each in found["models"]] == cuts
    assert found["models"][0]["tp"] == (Y & (cuts[0] <= A)).sum()
    assert found["tuned_on"] == {"file": None, "n": 1000, "positives": TUNING["truth"].sum()}


def test_tuning_for_recall_takes_the_order_statistic_that_is_95_percent_safe():
    positives = np.sort(TUNING["score_a"][TUNING["truth"] == 1])
    rank = int(stats.binom.ppf(0.05, len(positives), 0.1))
    model = first(Y, A, tune_on=(TUNING["truth"], TUNING["score_a"]), min_recall=0.9)
    assert positives[rank - 2] < model["threshold"] <= positives[rank - 1]
    sure = stats.binom.sf(rank - 1, len(positives), 0.1)
    assert model["tuning"]["recall_confidence"] == pytest.approx(sure) and sure >= 0.95


def test_copies_of_the_tuning_rows_buy_no_confidence():
    copies = pd.concat([TUNING] * 8, ignore_index=True)
    once, grouped, ignored = (
        first(tune_on=data, min_recall=0.9, group=group)["threshold"]
        for data, group in [(TUNING, None), (copies, "patient_id"), (copies.iloc[:, 1:], None)]
    )
    assert grouped <= once < ignored
    arrays = [copies[name] for name in ("truth", "score_a", "patient_id")]
    assert first(Y, A, group=TEST.index, tune_on=arrays, min_recall=0.9)["threshold"] == grouped


@pytest.mark.parametrize(
    "labels",
    [
        ["Jan", "Feb", "Apr"],
        ["(-5, 5]", "(5, 18]", "(100, 120]"],
        [-1.5, 2.5, 10.5],
        ["ward 2", "Ward 9", "ward 10"],
        pd.to_datetime(["2023-12-31", "2024-01-02", "2024-01-10"]),
    ],
)
def test_slices_come_in_the_order_that_a_reader_expects(labels):
    by = pd.Series(labels)[[2, 0, 1, 2] * 250]
    slices = first(Y, A, by=by)["by"]
    assert [each["label"] for each in slices] == list(pd.Series(labels).astype(str))
    assert [each["n"] for each in slices] == [250, 250, 500]


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ({"min_recall": 0.99}, "too few to promise a recall of 0.99.*299 independent positives"),
        ({"min_recall": 0.9, "min_precision": 0.9}, "No threshold meets the limit on precision"),
        ({"miss_cost": 3, "tune_on": TUNING.eval("score_b = -score_b")}, "other class"),
        ({"miss_cost": 3, "tune_on": TUNING.sort_values("truth")[500:]}, "prevalence is"),
        (
            {"miss_cost": 3, "group": "patient_id", "tune_on": pd.concat([TUNING, TEST[:7]])},
            '7 values of "patient_id"',
        ),
    ],
)
def test_tuning_warns_of_what_it_cannot_promise(options, warning):
    warnings = report(TEST, **{"tune_on": TUNING} | options).to_dict()["warnings"]
    assert pd.Series(warnings).str.contains(warning).any()


@pytest.mark.parametrize("given", [[0.2, -1], np.array([0.2, -1]), {"SCORE_B": -1, "score_a": 0.2}])
def test_each_model_may_have_its_own_threshold(given):
    models = report(TEST, threshold=given).to_dict()["models"]
    assert [(m["threshold"], m["threshold_from"]) for m in models] == [
        (0.2, "given"),
        (-1, "given"),
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"threshold": [0.1, 0.2, 0.3]}, '3 thresholds for the scores "score_a" and "score_b"'),
        ({"threshold": {"c": 0.1}}, 'threshold for "c"'),
        ({"threshold": "0.5"}, "finite number"),
        ({"min_recall": 90}, "such as 0.9"),
        ({"max_alarms": 0.1}, "count of alarms"),
        ({"group": "ward"}, 'no column "ward" for --group'),
        ({"group": [1, 2]}, "lengths differ"),
        ({"group": np.ones(1000)}, "only one group"),
        ({"group": [None, *range(999)]}, "At index 0.*missing"),
        ({"by": "patient_id"}, "1,000 different values.*--group"),
        ({"tune_on": TUNING}, "something to aim at"),
        ({"tune_on": TUNING, "miss_cost": 2, "threshold": 0.5}, "not both"),
        ({"tune_on": TEST.copy(), "miss_cost": 2}, "the very cases"),
        ({"tune_on": TEST[::-1], "miss_cost": 2}, "the very cases"),
        ({"tune_on": TUNING.drop(columns="score_b"), "miss_cost": 2}, '--tune-on.*"score_b"'),
        ({"tune_on": 5, "miss_cost": 2}, "--tune-on.*a DataFrame or a file"),
    ],
)
def test_a_bad_request_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        report(TEST, **options)


def test_each_flag_is_its_keyword(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    TEST.to_csv("test.csv", index=False)
    TUNING.to_csv("tuning.csv", index=False)
    options = {
        "group": "patient_id",
        "by": "site",
        "min_recall": 0.6,
        "min_precision": 0.3,
        "max_alarms": 600,
        "tune_on": "tuning.csv",
    }
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    assert main(["report", "test.csv", *flags, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed.pop("command") == f"never5 report test.csv {' '.join(flags)} --json"
    for data in ["test.csv", read_predictions("test.csv")]:
        found = report(data, **options).to_dict()
        assert {key: found[key] for key in printed} == printed


def test_a_confidence_is_tuned_as_it_is_judged(tmp_path):
    for name, table in [("test.csv", TEST), ("tuning.csv", TUNING)]:
        chances = table["score_a"]
        sure = {"predicted": (chances > 0.5).astype(int), "sure": np.maximum(chances, 1 - chances)}
        table[["truth"]].assign(**sure).to_csv(tmp_path / name, index=False)
    test = read_predictions(tmp_path / "test.csv", confidence="sure")
    found = first(test, tune_on=tmp_path / "tuning.csv", miss_cost=4)
    assert found["cost"] == first(score="score_a", tune_on=TUNING, miss_cost=4)["cost"]


def test_the_tuning_file_is_read_with_the_same_rows_and_weights():
    tuning = TUNING.assign(weight=np.where(TUNING["truth"], 1, 5))
    other = tuning.assign(model="old", score_a=0.5)
    stacked = [
        pd.concat([each.assign(model="new"), other]) for each in (TEST.assign(weight=1), tuning)
    ]
    options = {"where": ["model=new", "site!=west"], "weight": "weight", "score": "score_a"}
    found = first(stacked[0], tune_on=stacked[1], miss_cost=9, **options)
    alone = first(stacked[1], miss_cost=9, **options)
    assert found["threshold"] == alone["threshold"]
