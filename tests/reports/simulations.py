"""Made-up worlds whose true values are known, and how often a report on a sample is right."""

from collections import defaultdict

import numpy as np
from scipy import special, stats
from sklearn import metrics

from never5 import report

PREVALENCE, MISS_COST, ROWS_A_GROUP = 0.1, 20, 10
SHAPES = ["normal", "wide positives", "exponential", "some hidden"]
MEASURES = ["accuracy", "precision", "recall", "f1", "specificity", "npv"]


def scores_of(y, auc, shape, rng):
    """With that AUC. In "some hidden", a few positives look just like negatives."""
    noise, distance = rng.normal(size=y.shape), stats.norm.ppf(auc)
    if shape == "normal":
        return noise + y * distance * 2**0.5
    if shape == "wide positives":
        return np.where(y, 2 * noise + distance * 5**0.5, noise)
    if shape == "exponential":
        return rng.exponential(np.where(y, auc / (1 - auc), 1))
    return noise + 10 * (y & (rng.random(y.shape) < 2 * auc - 1))


class World:
    """A large population, with a row of cases for each group, and two models' scores."""

    def __init__(self, y, a, b):
        self.y, self.a, self.b = y, a, b
        y, a, b = y.ravel(), a.ravel(), b.ravel()
        fpr, recall, cuts = metrics.roc_curve(y, a)
        costs = MISS_COST * y.mean() * (1 - recall) + (1 - y.mean()) * fpr
        # The cheapest, short of raising the alarm on nearly every case.
        self.threshold = float(cuts[np.where(fpr < 0.6, costs, np.inf).argmin()])
        tn, fp, fn, tp = np.bincount(2 * y + (a >= self.threshold)) / len(y)
        _, fp_b, fn_b, _ = np.bincount(2 * y + (b >= self.threshold), minlength=4) / len(y)
        cost = MISS_COST * fn + fp
        self.truth = {
            "accuracy": tn + tp,
            "precision": tp / (tp + fp),
            "recall": tp / (tp + fn),
            "f1": 2 * tp / (2 * tp + fp + fn),
            "specificity": tn / (tn + fp),
            "npv": tn / (tn + fn),
            "auc": metrics.auc(fpr, recall),
            "auc_delong": metrics.auc(fpr, recall),
            "average_precision": metrics.average_precision_score(y, a),
            "always no": MISS_COST * y.mean() - cost,
            "always yes": 1 - y.mean() - cost,
            "auc gap": metrics.auc(fpr, recall) - metrics.roc_auc_score(y, b),
            "cost gap": cost - MISS_COST * fn_b - fp_b,
            "accuracy gap": fp_b + fn_b - fp - fn,
        }

    def samples(self, positives, runs, rng):
        """Each with `positives` positive groups on average, and at least two."""
        while runs:
            rows = rng.integers(len(self.y), size=round(positives / self.y.any(axis=1).mean()))
            if self.y[rows].any(axis=1).sum() > 1:
                runs -= 1
                yield [each[rows].ravel() for each in (self.y, self.a, self.b)]

    def rates(self, positives, runs, *, pairs=False, grouped=False):
        """How often each interval holds the truth and each test fires, and some mean widths."""
        found = defaultdict(list)
        for y, a, b in self.samples(positives, runs, np.random.default_rng(positives)):
            group = np.arange(len(y)) // self.y.shape[1] if grouped else None
            models = {"a": a, "b": b} if pairs else {"a": a}
            result = report(
                y, models, threshold=self.threshold, miss_cost=MISS_COST, group=group
            ).to_dict()
            first = result["models"][0]
            intervals = dict(first["intervals"])
            intervals[first["saving"]["over"]] = np.divide(first["saving"]["interval"], len(y))
            if pairs:
                labels = {name: scores >= self.threshold for name, scores in models.items()}
                by_labels = report(y, labels, group=group).to_dict()
                for pair in result["comparisons"] + by_labels["comparisons"]:
                    name, scale = pair["measure"], len(y) if pair["measure"] == "cost" else 1
                    intervals[f"{name} gap"] = pair["interval"] and np.divide(
                        pair["interval"], scale
                    )
                    found[f"{name} test"].append(pair["interval"] and pair["p_value"] < 0.05)
            for name, ends in intervals.items():
                if ends is not None:
                    key = "saving" if name.startswith("always") else name
                    found[key].append(ends[0] <= self.truth[name] <= ends[1])
                    found[f"{key} width"].append(ends[1] - ends[0])
        return {name: np.mean([each or 0 for each in values]) for name, values in found.items()}


def independent(auc, shape="normal", size=1_000_000):
    """The second model is as good as the first, and agrees with it on half the cases."""
    rng = np.random.default_rng(0)
    y = rng.random((size, 1)) < PREVALENCE
    a, other = (scores_of(y, auc, shape, rng) for _ in "ab")
    return World(y, a, np.where(rng.random(y.shape) < 0.5, a, other))


def in_groups(auc, *, mixed=False, size=100_000):
    """Seven tenths of a score's noise belongs to the group. If `mixed`, so does only some truth."""
    rng, shape = np.random.default_rng(0), (size, ROWS_A_GROUP)
    y = np.repeat(rng.random((size, 1)) < PREVALENCE, ROWS_A_GROUP, axis=1)
    if mixed:
        y &= rng.random(shape) < 0.5

    def noise():
        return 0.7**0.5 * rng.normal(size=(size, 1)) + 0.3**0.5 * rng.normal(size=shape)

    shared = y * stats.norm.ppf(auc) * 2**0.5 + 0.5**0.5 * noise()
    return World(y, *(shared + 0.5**0.5 * noise() for _ in "ab"))


def calibrated(n, prevalence, auc, rng):
    """The truth, and the log odds of a model that is right about its chances."""
    y, distance = rng.random(n) < prevalence, stats.norm.ppf(auc) * 2**0.5
    return y, special.logit(prevalence) + distance * rng.normal(distance * y) - distance**2 / 2


FAULTS = {
    "healthy": lambda log_odds, prevalence: log_odds,
    "tripled": lambda log_odds, prevalence: 3 * log_odds,
    "balanced": lambda log_odds, prevalence: log_odds - special.logit(prevalence),
}


def warning_rate(fault, n, prevalence, auc, runs, **options):
    """For a healthy model any warning counts, and for a faulty one only that of calibration."""
    rng, warned = np.random.default_rng(0), []
    while len(warned) < runs:
        y, log_odds = calibrated(n, prevalence, auc, rng)
        if min(y.sum(), n - y.sum()) >= (30 if fault == "healthy" else 2):
            chances = special.expit(FAULTS[fault](log_odds, prevalence))
            warned.append(_warns(fault, report(y, chances, **options)))
    return np.mean(warned)


def many_class_warning_rate(fault, n, runs):
    rng, shares, warned = np.random.default_rng(0), np.array([0.55, 0.25, 0.12, 0.08]), []
    for _ in range(runs):
        y = rng.choice(4, n, p=shares)
        evidence = 1.5 * rng.normal(1.5 * np.eye(4)[y])
        logs = evidence if fault == "balanced" else evidence + np.log(shares)
        if fault == "tripled":
            logs = 3 * logs
        warned.append(_warns(fault, report(y, special.softmax(logs, axis=1))))
    return np.mean(warned)


def _warns(fault, result):
    warnings = result.to_dict()["warnings"]
    return any(fault == "healthy" or "not calibrated" in each for each in warnings)


def stand_out_rates(slices, n, runs, weakened=1.0):
    """How often slice 0 is pointed to, and how often any other. Its signal is `weakened`."""
    rng, first, others = np.random.default_rng(0), [], []
    for _ in range(runs):
        by = rng.integers(slices, size=n)
        y = rng.random(n) < 0.1 + 0.2 * by / slices
        scores = rng.normal(2 * y * np.where(by == 0, weakened, 1))
        (model,) = report(y, scores, threshold=1, by=by).to_dict()["models"]
        first.append(bool(model["by"][0]["stands_out"]))
        others.append(any(each["stands_out"] for each in model["by"][1:]))
    return np.mean(first), np.mean(others)


def tuned_rate(positives, runs, **limit):
    """How often a threshold tuned for the one limit keeps to it on new cases."""
    rng, kept = np.random.default_rng(0), []
    for _ in range(runs):
        y, tuning = rng.random((2, 10 * positives)) < PREVALENCE
        test, other = rng.normal(2.0 * y), (tuning, rng.normal(2.0 * tuning))
        (model,) = report(y, test, tune_on=other, **limit).to_dict()["models"]
        recall, fpr = stats.norm.sf(model["threshold"] - np.array([2, 0]))
        if "max_alarms" in limit:
            kept.append(model["tp"] + model["fp"] <= limit["max_alarms"])
        elif "min_recall" in limit:
            kept.append(recall >= limit["min_recall"])
        else:
            kept.append(recall / (recall + 9 * fpr) >= limit["min_precision"])
    return np.mean(kept)
