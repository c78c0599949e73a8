"""Find the threshold for an aim, and judge it on cases that did not choose it."""

import bisect
import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from never5.core.measures import Numbers
from never5.reports.judging.aims import Aim, Prices
from never5.reports.judging.candidates import Candidate
from never5.uncertainty.shares import Share, Tally

CONFIDENCE = 0.95
FOLDS = 10
_ONE_SIDED = 2 * CONFIDENCE - 1


class Tuned(NamedTuple):
    """The counts are on the cases that chose it. `out_of_reach` are the limits that it gave up.

    `recall_confidence` is how sure it is that the recall asked for holds on new cases.
    """

    threshold: float
    fn: float
    fp: float
    tp: float
    recall_confidence: float | None
    out_of_reach: list[str]


class Options:
    """The thresholds that are worth having: each positive's score, and one above every score.

    `fp` and `tp` count the alarms at each. They go by rank alone, so no choice among them changes
    if the scores are rescaled.
    """

    def __init__(self, model: Candidate) -> None:
        self.model, ranking = model, model.ranking
        has_positive = np.diff(ranking.positives_below) > 0
        self.places = np.append(np.flatnonzero(has_positive), len(has_positive))
        self.fp, self.tp = (each[self.places] for each in ranking.alarms())

    def threshold(self, option: int) -> float:
        return self.model.ranking.threshold_at(int(self.places[option]))

    def shares(self, measure: str, like: Share, fp: Numbers, tp: Numbers) -> Share:
        """At every option, with the weights and the design of the share that it is `like`."""
        sides = {
            "recall": (tp, tp[0] - tp),
            "precision": (tp, fp),
            "alarms": (tp + fp, self.model.sample.total - tp - fp),
        }
        return like._replace(part=sides[measure][0], rest=sides[measure][1])

    def share_near(self, measure: str, limit: float) -> Share:
        """At the option that comes nearest to the limit."""
        values = self.shares(measure, Share(0, 0), self.fp, self.tp).estimate
        return self._share_at(int(np.nanargmin(abs(values - limit))), measure)

    def cautious_share(self, measure: str, limit: float) -> Share:
        """Few errors say little on how errors cluster, so also look where half are missed."""
        near = self.share_near(measure, limit)
        if self.model.sample.clusters is None:
            return near
        halfway = self._share_at(int(abs(self.tp - self.tp[0] / 2).argmin()), measure)
        designs = near.design, halfway.design
        return near._replace(design=max(designs, key=lambda each: each.adjusted_critical_value()))

    def _share_at(self, option: int, measure: str) -> Share:
        assert self.model.scores is not None
        return Tally(self.model.sample, self.model.scores >= self.threshold(option)).share(measure)


def best(allowed: Numbers, fp: Numbers, tp: Numbers, aim: Aim) -> int:
    """The cheapest. Without costs, the fewest alarms for a recall, and otherwise the most found."""
    options = np.flatnonzero(allowed)
    if aim.prices:
        costs = aim.prices.of(tp[0] - tp[options], fp[options])
        return int(options[np.argmax(costs <= costs.min() * (1 + 1e-12))])
    return int(options[-1 if "recall" in aim.limits else 0])


class Chooser:
    """Keeps to each limit with a margin for luck. If they conflict, the earlier comes first.

    `judged_size` is how many cases the threshold is for, if they are not the model's own.
    """

    def __init__(self, model: Candidate, aim: Aim, judged_size: float | None = None) -> None:
        self.options, self.aim, self.judged_size = Options(model), aim, judged_size
        self.limits = dict(aim.limits)
        if "alarms" in self.limits:
            self.limits["alarms"] /= judged_size or model.sample.total
        self.likes = {m: self.options.cautious_share(m, limit) for m, limit in self.limits.items()}

    def choose(self, fp: Numbers, tp: Numbers) -> tuple[int, list[str]]:
        """From these counts at each option: the one to take, and the limits that it gives up."""
        allowed, missed = np.append(np.diff(tp) < 0, True), []
        for measure, limit in self.limits.items():
            room = self._room(measure, limit, fp, tp)
            if not (allowed & (room >= 0)).any():
                missed.append(measure)
            allowed &= room >= min(0, room[allowed].max())
        return best(allowed, fp, tp, self.aim), missed

    def _room(self, measure: str, limit: float, fp: Numbers, tp: Numbers) -> Any:
        """How much there is to spare at each option, after the margin."""
        if measure == "recall":
            confidences = range(len(tp))
            unsafe = bisect.bisect(
                confidences, False, key=lambda at: self._sure(tp, at) < CONFIDENCE
            )
            return np.where(np.arange(len(tp)) < unsafe, 0, tp - tp[0] - 1)
        like = self.likes[measure]
        z = like.design.adjusted_critical_value(_ONE_SIDED)
        if measure == "precision":
            return np.nan_to_num(self.options.shares(measure, like, fp, tp).limits(z)[0]) - limit
        # Counting alarms takes no labels, so every case may help, and a budget needs no margin.
        alarms = self.options.shares(measure, like, self.options.fp, self.options.tp)
        if self.judged_size is None:
            return limit - alarms.estimate + 1e-12
        z *= math.sqrt(1 + self.options.model.sample.total / self.judged_size)  # both have luck
        return limit - alarms.limits(z)[1]

    def _sure(self, tp: Numbers, option: int) -> float:
        """The chance that a threshold with too low a recall would have missed more than this one.

        This is the tolerance limit from an order statistic, which holds for any shape of scores.
        """
        from scipy.special import betainc

        share = self.likes["recall"]._replace(part=tp[option], rest=tp[0] - tp[option])
        found, whole = np.multiply(share.rows(), share.design.effective_fraction(_ONE_SIDED))
        limit = share.unscaled(self.limits["recall"])
        chance = 1 - betainc(found, whole - found + 1, limit) if found > 0 else 0
        return float(chance)

    def tuned(self) -> Tuned:
        fp, tp = self.options.fp, self.options.tp
        option, missed = self.choose(fp, tp)
        sure = self._sure(tp, option) if "recall" in self.limits else None
        false, found, positives = fp[option].item(), tp[option].item(), tp[0].item()
        return Tuned(self.options.threshold(option), positives - found, false, found, sure, missed)

    def cross_fitted(self, groups: list[str] | None) -> Numbers:
        """Each case's alarm, at the threshold that the other folds choose."""
        model, options = self.options.model, self.options
        sample, count = model.sample, len(options.places)
        # A case raises the alarm at the first so many options.
        reached = np.bincount(options.places).cumsum()[:-1]
        kinds = 2 * model.ranking.by_case(sample.target, reached, reached).astype(np.intp)
        kinds += sample.truth
        folds = _folds_of_cases(model) if groups is None else _folds_of_groups(model, groups)
        table = np.bincount(2 * count * folds + kinds, sample.weights, 2 * count * FOLDS)
        table = table.reshape(FOLDS, count, 2)
        chosen = np.empty(FOLDS, np.intp)
        for fold in range(FOLDS):
            others = np.delete(table, fold, axis=0).sum(axis=0)
            fp, tp = np.vstack([others[:0:-1].cumsum(axis=0)[::-1], [0, 0]]).T
            chosen[fold] = self.choose(fp, tp)[0]
        alarms = kinds // 2 > chosen[folds]
        if groups is not None:
            return alarms
        # Cases of one kind could have swapped folds, so they share their alarms.
        alarmed = np.bincount(kinds, sample.weighted(alarms))
        return alarmed[kinds] / np.bincount(kinds, sample.weights)[kinds]


def _folds_of_cases(model: Candidate) -> Numbers:
    """At random within each class, but by rank, so that the order of the rows changes nothing."""
    assert model.scores is not None
    sample, order = model.sample, model.ranking.order
    if sample.weights is not None and len(model.ranking.levels) < len(order):
        order = np.lexsort((sample.weights, model.scores))
    folds, generator = np.empty(len(order), np.intp), np.random.RandomState(0)
    for rows in (order[~sample.target[order]], order[sample.target[order]]):
        folds[rows] = generator.permutation(len(rows)) % FOLDS
    return folds


def _folds_of_groups(model: Candidate, names: list[str]) -> Numbers:
    """Dealt in an order that their names fix, the groups with a positive first."""
    sample = model.sample
    sizes = sample.cluster_sizes
    shuffled = pd.util.hash_array(np.array(names[: sizes.shape[1]], object), categorize=False)
    order = np.lexsort((shuffled, sizes[0] == 0, sizes[1] == 0))
    return (order.argsort() % FOLDS)[sample.clusters]


def with_found_threshold(
    model: Candidate, aim: Aim, groups: list[str] | None
) -> tuple[Candidate, Tuned]:
    chooser = Chooser(model, aim)
    tuned = chooser.tuned()
    return replace(model.at(tuned.threshold, "found"), judged=chooser.cross_fitted(groups)), tuned


class Cheapest(NamedTuple):
    """On these same cases. The threshold is None where it is cheapest to raise no alarm at all."""

    threshold: float | None
    cost: float
    fn: float
    fp: float


def cheapest(model: Candidate, prices: Prices) -> Cheapest:
    threshold, fn, fp, tp, *_ = Chooser(model, Aim(prices, {})).tuned()
    return Cheapest(threshold if tp else None, prices.of(fn, fp), fn, fp)
