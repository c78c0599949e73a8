"""The findings as JSON. docs/report.md gives the keys."""

import math
from typing import Any

import numpy as np

from never5.reports.judging import slicing
from never5.reports.judging.calibrating import Calibrated
from never5.reports.judging.candidates import Cells
from never5.reports.judging.comparing import Pair
from never5.reports.judging.costs import Costed
from never5.reports.judging.findings import Findings
from never5.reports.judging.measuring import SHARES, Measures, macro
from never5.reports.judging.requirements import Checked
from never5.reports.judging.results import Result
from never5.reports.judging.slicing import Slice
from never5.uncertainty.intervals import Comparison, Interval

Json = dict[str, Any]
_LIMITS = ("min_recall", "min_precision", "max_alarms")
_BY_CLASS = ("recall", "specificity", "macro_recall")


def as_json(found: Findings) -> Json:
    is_binary, total, tuning = found.is_binary, found.total, found.tuning
    largest = int(np.argmax(found.sizes))
    columns = {role: names[0] for role, names in found.columns.items()}
    entries = list(map(_entries, found.pairs))
    whole = {
        "best": found.best,
        "n": total,
        "rows": found.rows,
        "positives": found.sizes[1] if is_binary else None,
        "positive_label": found.classes[1] if is_binary else None,
        "prevalence": found.sizes[1] / total if is_binary else None,
        "truth_column": columns["truth"],
        "columns": {"used": found.columns, "left_out": found.left_out},
        "classes": found.classes,
        "baselines": {
            "always_no_accuracy": found.sizes[0] / total if is_binary else None,
            "largest_class": found.classes[largest],
            "largest_class_accuracy": found.sizes[largest] / total,
            "always_no_cost": found.plans.get("always no"),
            "always_yes_cost": found.plans.get("always yes"),
        },
        "costs": found.aim.prices,
        "requirements": {k: found.aim.limits.get(k[4:]) for k in _LIMITS}
        if found.aim.limits
        else None,
        "group": found.groups
        and {
            "column": columns["group"],
            "groups": found.groups,
            "positive_groups": found.units[1] if is_binary else None,
        },
        "by": columns.get("by")
        and {
            "column": columns["by"],
            "looks": sum(each.looks for each in found.models),
            "best_loses_to": found.loses_to,
        },
        "tuned_on": tuning
        and {
            "file": tuning.path and str(tuning.path),
            "n": sum(tuning.sizes),
            "positives": tuning.sizes[1],
        },
        "own_predictions": [
            {"name": m.labels_name, **m.own._asdict()} for m in found.models if m.own
        ],
        "models": [_model(each, found) for each in found.models],
        # An entry for each pair comes first, so that a program can find it by its place.
        "comparisons": [each[0] for each in entries] + [x for each in entries for x in each[1:]],
        "notes": found.notes,
    }
    return dict(_plain(whole))


def _model(model: Result, found: Findings) -> Json:
    per_class, implied = model.per_class, model.implied
    worst = slicing.worst(model.slices or [])
    return {
        "name": model.name,
        "threshold": model.threshold,
        "threshold_from": None if model.threshold is None else model.source,
        **dict.fromkeys([*SHARES, "f1", "auc", "average_precision"]),
        **_cells(model.cells),
        **_measures(model.measures),
        "held_out": model.judged if model.source == "found" else None,
        "declined": model.declined,
        "against_guessing": model.standing,
        "matrix": model.confusion and model.confusion.matrix(len(found.classes)),
        "per_class": [
            {"label": label, "cases": each.cases, **_measures(each.measures)}
            for label, each in zip(found.classes, per_class, strict=False)
        ],
        "macro_recall": macro(per_class, "recall") if per_class else None,
        "macro_f1": macro(per_class, "f1") if per_class else None,
        "calibration": model.calibration and _calibration(model.calibration),
        **_costs(model.costs, found.total),
        "cheapest": model.cheapest and model.cheapest._asdict() | {"chosen_on_this_data": True},
        "at_implied": implied
        and {
            "threshold": implied.threshold,
            **_cells(implied.cells),
            **_costs(implied.costs, found.total),
        },
        "requirements": _requirements(model.requirements),
        "tuning": model.tuning,
        "by": model.slices and list(map(_slice, model.slices)),
        "worst_slice": worst and worst[0].label,
        "confident_errors": model.errors,
    }


def _ends(found: Interval | Comparison, scale: float = 1) -> list[float] | None:
    return None if math.isnan(found.low) else [found.low * scale, found.high * scale]


def _cells(cells: Cells | None) -> Json:
    return cells._asdict() if cells else dict.fromkeys(Cells._fields)


def _measures(measures: Measures) -> Json:
    values = {name: each.estimate for name, each in measures.items() if name != "auc_delong"}
    return values | {"intervals": {name: _ends(each) for name, each in measures.items()}}


def _costs(costs: Costed | None, total: float) -> Json:
    if not costs:
        return dict.fromkeys(["cost", "mean_cost", "saving"])
    cost, saving = (float(f"{each.estimate * total:.12g}") for each in costs[:2])
    return {
        "cost": cost,
        "mean_cost": {"amount": costs.cost.estimate, "interval": _ends(costs.cost)},
        "saving": {"over": costs.over, "amount": saving, "interval": _ends(costs.saving, total)},
    }


def _requirements(required: Checked | None) -> Json | None:
    if not required:
        return None
    checks = [
        {
            "measure": measure,
            "limit": limit,
            "value": found.estimate,
            "interval": _ends(found),
            "verdict": verdict,
        }
        for measure, limit, found, verdict in required.checks
    ]
    return required._asdict() | {
        "verdict": required.verdict,
        "checks": checks,
        "chosen_on_this_data": True,
    }


def _calibration(found: Calibrated) -> Json:
    bins = [
        {
            "cases": each.cases,
            "probability": each.probability,
            "observed": each.observed.estimate,
            "interval": _ends(each.observed.interval),
        }
        for each in found.bins
    ]
    names = ["brier", "mean_probability", "observed", "intercept", "slope"]
    return {name: getattr(found, name) for name in names} | {"bins": bins}


def _slice(part: Slice) -> Json:
    counts = {"positives": part.sizes[1], **_cells(part.cells)} if len(part.sizes) == 2 else {}
    return {
        "label": part.label,
        "n": sum(part.sizes),
        **counts,
        **_measures(part.measures),
        **_costs(part.costs, sum(part.sizes)),
        "requirements": _requirements(part.requirements),
        "stands_out": part.stands_out,
        "too_small": part.is_blind,
    }


def _entries(pair: Pair) -> list[Json]:
    """One for the ranking if both have one, and one for the decisions if either has one."""
    gaps = {
        name: {"difference": gap.difference, "interval": _ends(gap), "p_value": gap.p_value}
        for name, gap in pair.gaps.items()
    }
    decisions = [name for name in ("cost", "matched", "accuracy") if name in gaps][:1]
    by_class = {name: gaps[name] for name in _BY_CLASS if name in gaps}
    return [
        {
            "a": pair.a,
            "b": pair.b,
            "measure": measure,
            **gaps[measure],
            "at_implied": gaps.get("at_implied") if measure == "cost" else None,
            "by_class": by_class if measure in ("cost", "accuracy") else None,
            "ahead": pair.ahead,
            "decided_by": pair.basis,
        }
        for measure in ["auc", *decisions]
        if measure in gaps
    ]


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    return None if isinstance(value, float) and math.isnan(value) else value
