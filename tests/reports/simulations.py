"""Made-up worlds whose true values are known, and how often a report on a sample is right."""

from collections import defaultdict

import numpy as np
from scipy import special, stats
from sklearn import metrics

from never5 import report

PREVALENCE, MISS_COST, ROWS_A_GROUP = 0.1, 20, 10
SHAPES = ["normal", "wide positives", "exponential", "some hidden", "negatives on top"]
MEASURES = ["accuracy", "precision", "recall", "f1", "specificity", "npv"]


def scores_of(y, auc, shape, rng):
    """With that AUC. In "some hidden", a few positives look just like negatives.

    In "negatives on top", a tenth of the pairs out of order are due to the very highest scores.
    """
    noise, distance = rng.normal(size=y.shape), stats.norm.ppf(auc)
    if shape == "normal":
        return noise + y * distance * 2**0.5
    if shape == "wide positives":
        return np.where(y, 2 * noise + distance * 5**0.5, noise)
    if shape == "negatives on top":
        on_top = (1 - auc) / 10
        distance = stats.norm.ppf(auc / (1 - on_top))
        return noise + y * distance * 2**0.5 + 20 * (~y & (rng.random(y.shape) < on_top))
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
            "mean cost": cost,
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

    def rates(self, positives, runs, *, pairs=False, grouped=False, keep=None):
        """How often each interval holds the truth and each test fires, and some mean widths.

        `keep` gives each row's chance of being kept, from its class and its alarm.
        """
        found, rng = defaultdict(list), np.random.default_rng(positives)
        for y, a, b in self.samples(positives, runs, rng):
            options = {"group": np.arange(len(y)) // self.y.shape[1]} if grouped else {}
            if keep:
                chances = keep(y, a >= self.threshold)
                rows = rng.random(len(y)) < chances
                options = {name: each[rows] for name, each in options.items()}
                y, a, b, options["weight"] = y[rows], a[rows], b[rows], 1 / chances[rows]
            self.score(found, y, {"a": a, "b": b} if pairs else {"a": a}, options)
        return means(found)

    def score(self, found, y, models, options):
        if min(y.sum(), (~y).sum()) < 2:
            return
        result = report(y, models, threshold=self.threshold, miss_cost=MISS_COST, **options)
        result = result.to_dict()
        first, n = result["models"][0], result["n"]
        intervals = first["intervals"] | {"mean cost": first["mean_cost"]["interval"]}
        intervals[first["saving"]["over"]] = np.divide(first["saving"]["interval"], n)
        pairs = result["comparisons"]
        if pairs:
            labels = {name: scores >= self.threshold for name, scores in models.items()}
            pairs += report(y, labels, **options).to_dict()["comparisons"]
        for pair in pairs:
            name, scale = pair["measure"], n if pair["measure"] == "cost" else 1
            intervals[f"{name} gap"] = pair["interval"] and np.divide(pair["interval"], scale)
            found[f"{name} test"].append(pair["interval"] and pair["p_value"] < 0.05)
        for name, ends in intervals.items():
            if ends is not None:
                key = "saving" if name.startswith("always") else name
                found[key].append(ends[0] <= self.truth[name] <= ends[1])
                found[f"{key} width"].append(ends[1] - ends[0])


def means(found):
    return {name: np.mean([each or 0 for each in values]) for name, values in found.items()}


# Each row's chance of being in the file.
SAMPLINGS = {
    "one negative in ten": lambda y, alarms: np.where(y, 1, 0.1),
    "one quiet case in ten": lambda y, alarms: np.where(alarms, 1, 0.1),
    "a survey": lambda y, alarms: np.resize([1, 0.5, 0.2, 0.05], len(y)),
}
# The rows in each of 30 groups.
SIZES = {
    "equal": lambda rng: np.full(30, 100),
    "log-normal": lambda rng: np.ceil(60 * rng.lognormal(size=30)).astype(int),
    "300 / rank": lambda rng: 750 // np.arange(1, 31),
    "one holds half": lambda rng: np.append(29 * 50, np.full(29, 50)),
}


def _in_sites(sizes, auc, rng):
    """The truth, two equal models' scores and the group. A group shifts and scales the signal."""
    group = np.repeat(np.arange(len(sizes)), sizes)
    y = rng.random(len(group)) < PREVALENCE
    signal = y * stats.norm.ppf(auc) * 2**0.5
    effects = rng.normal(0, 0.4, (2, 2, len(sizes)))[..., group]
    a, b = (rng.normal(signal + shift + y * lift) for shift, lift in effects)
    return y, a, b, group


def unequal_group_rates(sizes, auc, runs):
    rng, found = np.random.default_rng(0), defaultdict(list)
    world = World(*_in_sites(np.ones(1_000_000, int), auc, rng)[:3])
    for _ in range(runs):
        y, a, b, group = _in_sites(SIZES[sizes](rng), auc, rng)
        world.score(found, y, {"a": a, "b": b}, {"group": group})
    return means(found)


def found_threshold_rates(world, positives, runs, grouped=False):
    """How often the cross-fitted intervals hold for the threshold that is printed.

    Also how often one of two equal models is called best, by cost and by a requirement.
    """
    found, (y_all, a_all) = defaultdict(list), (world.y.ravel(), world.a.ravel())
    negatives, sick = np.sort(a_all[~y_all]), np.sort(a_all[y_all])
    for y, a, b in world.samples(positives, runs, np.random.default_rng(positives)):
        group = np.arange(len(y)) // world.y.shape[1] if grouped else None
        costed, required = (
            report(y, {"a": a, "b": b}, group=group, **aim).to_dict()
            for aim in ({"miss_cost": MISS_COST}, {"min_recall": 0.7})
        )
        model = costed["models"][0]
        fp = len(negatives) - negatives.searchsorted(model["threshold"])
        cost = (MISS_COST * sick.searchsorted(model["threshold"]) + fp) / len(y_all)
        plan = world.truth[model["saving"]["over"]] + world.truth["mean cost"]
        for name, true in [("mean_cost", cost), ("saving", (plan - cost) * len(y))]:
            found[name].append(model[name]["interval"][0] <= true <= model[name]["interval"][1])
        model = required["models"][0]
        falls_short = sick.searchsorted(model["threshold"]) > 0.3 * len(sick)
        found["wrongly reachable"].append(
            falls_short and model["requirements"]["verdict"] == "reachable"
        )
        found["best by cost"].append(costed["best"] is not None)
        found["best by recall"].append(required["best"] is not None)
    return means(found)


def rule_rate(world, positives, runs):
    """How often a model, or a rule cut from an equal one, is called best."""
    best = []
    for y, a, b in world.samples(positives, runs, np.random.default_rng(positives)):
        group = np.arange(len(y)) // world.y.shape[1] if world.y.shape[1] > 1 else None
        models = {"a": a, "rule": b >= world.threshold}
        best.append(report(y, models, group=group).to_dict()["best"] is not None)
    return np.mean(best)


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
    "bent": lambda log_odds, prevalence: log_odds + 0.9 * np.sin(2 * log_odds),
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


def grouped_tuned_rate(world, positives, runs, **limit):
    """The same, for `positives` positive groups to tune on."""
    y_all, a_all, kept = world.y.ravel(), world.a.ravel(), []
    negatives, sick = np.sort(a_all[~y_all]), np.sort(a_all[y_all])
    samples = world.samples(positives, 2 * runs, np.random.default_rng(0))
    for (y, a, _), (tuning, scores, _) in zip(samples, samples, strict=True):
        group = np.arange(len(y)) // world.y.shape[1]
        result = report(y, a, group=group, tune_on=(tuning, scores, group + len(y)), **limit)
        (model,) = result.to_dict()["models"]
        fp, tp = (len(each) - each.searchsorted(model["threshold"]) for each in (negatives, sick))
        if model["tuning"]["out_of_reach"]:  # it said that it could promise nothing
            kept.append(True)
        elif "max_alarms" in limit:
            kept.append(model["tp"] + model["fp"] <= limit["max_alarms"])
        elif "min_recall" in limit:
            kept.append(tp >= limit["min_recall"] * len(sick))
        else:
            kept.append(tp >= limit["min_precision"] * (tp + fp))
    return np.mean(kept)
