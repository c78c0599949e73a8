"""`never5 report` on the case files' worlds, where the true saving is known."""

import numpy as np
import pandas as pd

import never5
from authoring.lessons import ROOT
from tests.practice.playing import NAMES, opened, seeds_with

SEEDS = 40


def reported(file, name):
    """With the flags that the flaw calls for. Return the JSON, and the cases that it stands for."""
    case, t = file._case, pd.DataFrame(file.table)
    flaw = case.flaws[0] if case.flaws else None
    t["fair"] = eval(flaw.keep, {"t": t, "np": np}) if flaw and flaw.keep else True
    t["model"] = t[flaw.alarm if flaw else "alarm"].fillna(0).astype(int)
    if flaw and flaw.audits:
        audit = np.random.default_rng(0).choice(len(t), file.budget, replace=False)
        t.loc[audit, "label"], t["fair"] = file.label(audit), t.index.isin(audit)
    flags, columns = {}, ["label", "model", "today", "fair"]
    if name == "repeated":
        flags["group"] = case.world.setting.person
    if name == "sampled":
        real, seen = case.world.prevalence, t["label"].mean()
        t["weight"] = np.where(t["label"], 1, (1 - real) / real * seen / (1 - seen))
        flags["weight"] = "weight"
    costs = {"miss_cost": case.world.miss_cost, "alarm_cost": case.world.alarm_cost}
    roles = {"truth": "label", "score": ["model", "today"], "where": "fair=True"}
    result = never5.report(t[[*columns, *flags.values()]], **roles, **costs, **flags).to_dict()
    return result, result["n"]


def true_saving_over(baseline, model, case):
    """Of the model or of today's practice, over "always no" or "always yes"."""
    world = case.world
    alarms = {"always no": (0, 0), "always yes": (1, 1)}[baseline]
    todays = 1000 * (world._mean_cost(*alarms) - world._mean_cost(*world.today))
    return todays + (case.truth if model == "model" else 0)


def test_its_interval_covers_the_truth_and_it_calls_no_loss_clear():
    covered = {name: [] for name in NAMES}
    for name in NAMES:
        for file in map(opened, seeds_with(name, SEEDS)):
            case, (result, cases) = file._case, reported(file, name)
            (comparison,) = result["comparisons"]
            high, low = (-1000 * end / cases for end in comparison["interval"])
            covered[name].append(low <= case.truth <= high)
            assert result["best"] != ("today" if case.truth > 0 else "model"), file.seed
            for model in result["models"]:
                saving = model["saving"]
                if saving["interval"][0] > 0:  # which it words as "a clear saving"
                    assert true_saving_over(saving["over"], model["name"], case) > 0, file.seed
    assert all(np.mean(each) >= 0.85 for each in covered.values())
    share = np.mean(list(covered.values()))
    assert share >= 0.93
    manual = " ".join((ROOT / "docs" / "case-files.md").read_text(encoding="utf-8").split())
    assert f"{SEEDS * len(NAMES)} cases, its interval held the truth in {share:.0%}" in manual
