"""Every number in a report. The dictionaries here are its JSON, with NaN where that has null."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from never5.core import measures
from never5.core.scored import Ranking, are_probabilities, natural_threshold
from never5.reading.predictions import Model, Predictions
from never5.reports.comparisons import comparisons
from never5.reports.costs import Costs, cheapest, saving
from never5.uncertainty import intervals as uncertainty
from never5.uncertainty.calibration import reliability_bins

Facts = dict[str, Any]

_ERRORS_OF_EACH_KIND = 5
_NOT_ALWAYS_THERE = [
    "threshold", "tn", "fp", "fn", "tp", "accuracy", "precision", "recall", "f1", "auc",
    "average_precision", "intervals", "matrix", "per_class", "macro_recall", "macro_f1",
    "calibration", "cost", "saving", "cheapest", "confident_errors",
]  # fmt: skip


@dataclass(frozen=True)
class Analysis:
    """`rankings` are those of the models that have scores, by name."""

    predictions: Predictions
    facts: Facts
    rankings: dict[str, Ranking]
    threshold_was_given: bool


def analyse(data: Predictions, threshold: float | None, costs: Costs | None) -> Analysis:
    sizes = np.bincount(data.truth, minlength=len(data.classes))
    n, is_binary = len(data.truth), data.positive is not None
    target = data.truth == 1
    models, rankings, placements, labels = [], {}, {}, {}
    for model in data.models:
        cut, predicted = None, model.answers
        if model.has_scores:
            cut = natural_threshold(model.answers) if threshold is None else threshold
            predicted = model.answers >= cut
        facts: Facts = {"name": model.name, **dict.fromkeys(_NOT_ALWAYS_THERE), "threshold": cut}
        facts |= _of_labels(data, predicted)
        if costs:
            facts["cost"] = costs.of(facts["fn"], facts["fp"])
            facts["saving"] = saving(target, predicted, costs)
        if cut is not None:
            ranking = rankings[model.name] = Ranking.of(target, model.answers)
            placements[model.name] = uncertainty.placements(target, ranking)
            facts |= _of_scores(data, model, ranking, cut, costs)
            facts["intervals"]["auc"] = _ends(uncertainty.auc_from(placements[model.name]))
        labels[model.name] = predicted
        models.append(facts)

    negatives, positives = sizes[:2].tolist()
    summary = {
        "n": n,
        "positives": positives if is_binary else None,
        "positive_label": data.positive,
        "prevalence": positives / n if is_binary else None,
        "truth_column": data.truth_name,
        "classes": data.classes,
        "baselines": {
            "always_no_accuracy": negatives / n if is_binary else None,
            "largest_class": data.classes[sizes.argmax()],
            "largest_class_accuracy": int(sizes.max()) / n,
            "always_no_cost": costs and costs.of(positives, 0),
            "always_yes_cost": costs and costs.of(0, negatives),
        },
        "costs": costs and {"miss": costs.miss, "alarm": costs.alarm},
        "models": models,
        "comparisons": comparisons(data.truth, labels, placements, costs),
    }
    return Analysis(data, summary, rankings, threshold is not None)


def f1_interval(tp: int, errors: int) -> uncertainty.Interval:
    """F1 is 2J / (1 + J) for the plain share J = TP / (TP + FP + FN), so Wilson's method serves."""
    _, *ends = uncertainty.proportion_interval(tp, tp + errors)
    f1 = float(measures.share(2 * tp, 2 * tp + errors))
    return uncertainty.Interval(f1, *(2 * end / (1 + end) for end in ends))


def _ends(interval: uncertainty.Interval) -> list[float] | None:
    return None if math.isnan(interval.low) else [interval.low, interval.high]


def _of_labels(data: Predictions, predicted: NDArray[Any]) -> Facts:
    count = len(data.classes)
    matrix = np.bincount(count * data.truth + predicted, minlength=count**2).reshape(count, count)
    counts = zip(data.classes, matrix.diagonal(), matrix.sum(1), matrix.sum(0), strict=True)
    per_class = [
        _of_class(label, int(tp), int(real), int(said)) for label, tp, real, said in counts
    ]
    accuracy = uncertainty.proportion_interval(matrix.trace(), len(predicted))
    facts = {
        "accuracy": accuracy.estimate,
        "intervals": {"accuracy": _ends(accuracy)},
        "matrix": matrix.tolist(),
        "per_class": per_class,
        "macro_recall": float(np.nanmean([each["recall"] for each in per_class])),
        "macro_f1": float(np.nanmean([each["f1"] for each in per_class])),
    }
    if data.positive is not None:
        facts |= dict(zip(["tn", "fp", "fn", "tp"], matrix.ravel().tolist(), strict=True))
        facts |= {name: per_class[1][name] for name in ("precision", "recall", "f1")}
        facts["intervals"] = {"accuracy": _ends(accuracy), **per_class[1]["intervals"]}
    return facts


def _of_class(label: str, tp: int, real: int, said: int) -> Facts:
    estimates = {
        "precision": uncertainty.proportion_interval(tp, said),
        "recall": uncertainty.proportion_interval(tp, real),
        "f1": f1_interval(tp, real + said - 2 * tp),
    }
    return {
        "label": label,
        "cases": real,
        **{name: each.estimate for name, each in estimates.items()},
        "intervals": {name: _ends(each) for name, each in estimates.items()},
    }


def _of_scores(
    data: Predictions, model: Model, ranking: Ranking, cut: float, costs: Costs | None
) -> Facts:
    by_level = (np.diff(each)[::-1] for each in (ranking.negatives_below, ranking.positives_below))
    auc, average_precision = measures.areas(*by_level)
    target, scores = data.truth == 1, model.answers
    in_order = target[ranking.order]
    worst = {
        "false_alarms": ranking.order[~in_order][::-1][:_ERRORS_OF_EACH_KIND],
        "misses": ranking.order[in_order][:_ERRORS_OF_EACH_KIND],
    }
    return {
        "auc": auc,
        "average_precision": average_precision,
        "calibration": _calibration(target, scores) if are_probabilities(scores) else None,
        "cheapest": costs and cheapest(ranking, costs),
        "confident_errors": {
            kind: [
                {"row": _plain(data.rows[case]), "score": float(scores[case])}
                for case in cases
                if (scores[case] >= cut) != target[case]
            ]
            for kind, cases in worst.items()
        },
    }


def _plain(row: Any) -> int | str:
    return int(row) if isinstance(row, int | np.integer) else str(row)


def _calibration(target: NDArray[np.bool_], chances: NDArray[np.float64]) -> Facts:
    return {
        "brier": float(np.mean((chances - target) ** 2)),
        "mean_probability": float(chances.mean()),
        "bins": [
            {"cases": cases, "probability": said, "observed": seen[0], "interval": _ends(seen)}
            for cases, said, seen in reliability_bins(target, chances)
        ],
    }
