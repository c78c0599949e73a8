"""Changes to random data that must leave the verdicts as they were."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import special

from never5 import report

AIMS = [
    {},
    {"miss_cost": 6},
    {"min_recall": 0.8},
    {"min_precision": 0.5},
    {"max_alarms": 90},
    {"miss_cost": 3, "min_recall": 0.6},
]
DESIGNS = [{}, {"group": "ward"}, {"weight": "w"}, {"by": "site"}]
pytestmark = pytest.mark.parametrize("seed", range(24))


def drawn(seed):
    """A table, with ties in every second one, and the options to judge it by."""
    rng = np.random.default_rng(seed)
    n = rng.integers(300, 900)
    y = rng.random(n) < rng.uniform(0.15, 0.5)
    a, b = (rng.normal(y * rng.uniform(1, 3)).round(rng.choice([1, 9])) for _ in "ab")
    table = {"truth": y, "a": a, "b": b, "rule": rng.normal(y * 1.5) > 0.8}
    table |= {"ward": rng.integers(150, size=n), "site": rng.choice([*"xyz"], n)}
    table["w"] = rng.integers(1, 4, n) if seed % 3 else np.where(y, 1, 4)
    return pd.DataFrame(table), AIMS[seed % 6] | DESIGNS[seed // 6 % 4], rng


def judged(table, options, score=("a", "b", "rule")):
    result = report(table, score=score, **options)
    assert len(result.to_dict()["conclusion"].split()) <= 100 and str(result)
    return json.loads(json.dumps(result.to_dict(), allow_nan=False))


def verdicts(found, names=("a", "b", "rule")):
    """With the numbers that they rest on."""
    models = {
        each["name"]: [
            each["against_guessing"],
            each["requirements"] and each["requirements"]["verdict"],
            each["saving"] and np.round(each["saving"]["interval"], 5).tolist(),
            each["held_out"],
            each["worst_slice"],
            [(part["stands_out"], part["requirements"]) for part in each["by"] or []],
        ]
        for each in found["models"]
        if each["name"] in names
    }
    pairs = {
        (frozenset([each["a"], each["b"]]), each["measure"]): (
            each["ahead"],
            f"{each['p_value']:.4f}",
        )
        for each in found["comparisons"]
        if {each["a"], each["b"]} <= set(names)
    }
    return found["best"], models, pairs


def test_an_increasing_transform_changes_no_verdict(seed):
    table, options, _ = drawn(seed)
    changed = table.assign(a=special.expit(table["a"] - 2), b=100 * np.exp(table["b"]))
    assert verdicts(judged(changed, options)) == verdicts(judged(table, options))


def test_a_model_ties_with_a_rescaled_copy_of_itself(seed):
    table, options, _ = drawn(seed)
    chances = special.expit(table["a"])
    found = judged(table.assign(a=chances, b=100 * chances), options, ["a", "b"])
    assert found["best"] is None
    assert {(each["difference"], each["p_value"]) for each in found["comparisons"]} == {(0, 1)}


def test_fewer_of_both_errors_is_never_behind(seed):
    table, options, rng = drawn(seed)
    # This one ranks nearly perfectly, but at its threshold it makes the other's errors and more.
    alarms, y = table["a"] >= 1, table["truth"]
    worse = np.where(rng.random(len(y)) < rng.uniform(0.05, 0.6) * np.where(y, 1, 0.1), ~y, alarms)
    worse = np.where(worse, 1, 0.9) + y / 20 + rng.random(len(y)) / 25
    found = judged(table.assign(b=worse), options | {"threshold": 1}, ["b", "a"])
    b, a = found["models"]
    assert a["fn"] <= b["fn"] and a["fp"] <= b["fp"]
    assert found["best"] != "b"


def test_the_order_of_rows_columns_and_models_changes_no_verdict(seed):
    table, options, _ = drawn(seed)
    shuffled = table.sample(frac=1, random_state=seed).iloc[:, ::-1]
    found = judged(shuffled, options, ["rule", "b", "a"])
    assert verdicts(found) == verdicts(judged(table, options))


def test_a_useless_model_changes_no_verdict_on_the_others(seed):
    table, options, rng = drawn(seed)
    useless = [rng.random(len(table)), rng.random(len(table)) < 0.3, False, True][seed // 2 % 4]
    found = judged(table.assign(useless=useless), options, ["useless", "a", "b", "rule"])
    assert verdicts(found) == verdicts(judged(table, options))


def estimates(found):
    names = ["tp", "fp", "precision", "f1", "npv", "auc", "average_precision", "cost", "threshold"]
    fit = found["models"][0]["calibration"]
    values = [each[name] or 0 for each in found["models"] for name in names]
    values += [
        part[name] for part in found["models"][0]["by"] for name in ("recall", "auc", "cost")
    ]
    values += [fit[name] for name in ("brier", "slope", "intercept")] + [found["n"]]
    values += [each[name] for each in fit["bins"] for name in ("cases", "observed")]
    return values + [each["difference"] for each in found["comparisons"]]


def test_whole_weights_give_the_estimates_of_the_repeated_rows(seed):
    table, _, _ = drawn(seed)
    table["a"] = special.expit(table["a"] - 1)
    options = {"threshold": 0.5, "miss_cost": 5, "by": "site"}
    repeated = judged(table.loc[table.index.repeat(table["w"])], options)
    weighted, counted = (judged(table, options | {role: "w"}) for role in ("weight", "count"))
    assert estimates(weighted) == pytest.approx(estimates(repeated))
    assert [each["cheapest"] for each in weighted["models"]] == [
        each["cheapest"] for each in repeated["models"]
    ]
    assert counted["models"] == repeated["models"]
    widths = [np.ptp(each["models"][0]["intervals"]["specificity"]) for each in (weighted, counted)]
    assert widths[0] > 1.2 * widths[1]


def test_copies_in_a_group_give_much_the_same_intervals_as_one_row(seed):
    table, _, rng = drawn(seed)
    table, k = table.assign(case=table.index), rng.integers(2, 12)
    options = {"threshold": 1, "miss_cost": 5} | ({"weight": "w"} if seed % 2 else {})
    once = judged(table, options)
    copies = judged(pd.concat([table] * k), options | {"group": "case"})
    for alone, grouped in zip(once["models"], copies["models"], strict=True):
        for model in (alone, grouped):
            model["intervals"] |= {"auc_delong": [0, 1], "cost": model["mean_cost"]["interval"]}
        for name, ends in alone["intervals"].items():
            assert grouped["intervals"][name] == pytest.approx(ends, abs=np.ptp(ends) / 6), name
