"""Paired differences between two models on the same cases, and which of them is ahead."""

import math
from typing import Literal, NamedTuple

import numpy as np

from never5.core.measures import Numbers
from never5.reports.judging.aims import Aim
from never5.reports.judging.candidates import Candidate
from never5.reports.judging.costs import cost_gap
from never5.reports.judging.measuring import Standing
from never5.uncertainty.areas import Auc, auc_difference
from never5.uncertainty.design import INDEPENDENT, critical_value
from never5.uncertainty.intervals import Comparison
from never5.uncertainty.means import bounded_mean, macro_mean
from never5.uncertainty.sample import Sample

# A rule of thumb: with 30 cases, a share's interval can still reach 17 points either way.
FEW_CASES = 30

Basis = Literal[
    "requirements",
    "cost",
    "recall",
    "specificity",
    "errors",
    "classes",
    "auc",
    "matched",
    "guessing",
]


class Contender(NamedTuple):
    """`rank` is 1 if it keeps to the requirements, -1 if it fails them, and otherwise 0."""

    model: Candidate
    standing: Standing
    rank: int


class Pair(NamedTuple):
    """`gaps` are a's measures minus b's. `basis` is what the verdict goes by."""

    a: str
    b: str
    gaps: dict[str, Comparison]
    basis: Basis
    ahead: str | None


def compare(first: Contender, second: Contender, aim: Aim) -> Pair:
    a, b = first.model, second.model
    gaps = gaps_between(a, b, aim)
    # The price of keeping to a requirement says nothing of two models that both fail it.
    limits = aim.limits if max(first.rank, second.rank) >= 0 else {}
    basis, lead = _by_measure(a, b, gaps, limits)
    useful = (first.standing == "above") - (second.standing == "above")
    if not lead and not aim.prices and useful and basis != "auc":
        basis, lead = ("guessing", useful) if _side(_informed(a, b, gaps)) == useful else (basis, 0)
    keeps = first.rank - second.rank
    if abs(keeps) == 2 and (first if keeps > 0 else second).standing == "above":
        basis, lead = "requirements", keeps // 2
    # Nobody wins by breaking a requirement that the other keeps, or with more of both errors.
    if lead * keeps < 0 or lead * _fewer_errors(gaps) < 0:
        lead = 0
    return Pair(a.name, b.name, gaps, basis, {1: a.name, 0: None, -1: b.name}[lead])


def gaps_between(a: Candidate, b: Candidate, aim: Aim) -> dict[str, Comparison]:
    sample, gaps = a.sample, {}
    if a.scores is not None and b.scores is not None:
        gaps["auc"] = auc_difference(a.placements - b.placements, sample)
    if a.judged is None or b.judged is None:
        if a.judged is not None or b.judged is not None:
            gaps["matched"] = _matched(a, b) if b.judged is None else _reversed(_matched(b, a))
        return gaps
    lead = a.is_right - b.is_right
    gaps["accuracy"] = bounded_mean(lead, [-1, 1], sample)
    if sample.clusters is None and sample.weights is None and not (lead % 1).any():
        gaps["accuracy"] = gaps["accuracy"]._replace(p_value=_mcnemar(lead))
    if sample.classes > 2:
        return gaps | {"macro_recall": macro_mean(lead, -1, sample)}
    gaps |= {"recall": _among(1, lead, sample), "specificity": _among(0, lead, sample)}
    return gaps | ({"cost": cost_gap(a, b, aim.prices)} if aim.prices else {})


def _by_measure(
    a: Candidate, b: Candidate, gaps: dict[str, Comparison], limits: dict[str, float]
) -> tuple[Basis, int]:
    """What suits the aim, and 1 if a leads in it by more than luck, or -1 if b does."""
    if "cost" in gaps:
        return "cost", -_side(gaps["cost"])
    if "macro_recall" in gaps:
        return "classes", _leads_in_both(gaps["accuracy"], gaps["macro_recall"])
    if "matched" in gaps:
        return "matched", _side(gaps["matched"])
    if "recall" not in gaps:
        return "auc", _by_auc(a, b, gaps["auc"])
    basis: Basis = "specificity" if "recall" in limits else "recall"
    lead = _side(gaps[basis]) if limits else 0
    if not lead:
        lead = _leads_in_both(gaps["recall"], gaps["specificity"])
        basis = basis if limits and not lead else "errors"
    winner, loser = (a, b) if lead > 0 else (b, a)
    # A threshold that was found here had luck of its own, so the loser may use any of its others.
    if lead and loser.source == "found" and _side(_matched(winner, loser)) <= 0:
        lead = 0
    return basis, lead


def _by_auc(a: Candidate, b: Candidate, gap: Comparison) -> int:
    """On few cases the paired test is too easily moved, so their own intervals must be apart."""
    if a.sample.effective_sizes.min() >= FEW_CASES and not math.isnan(gap.p_value):
        return _side(gap)
    first, second = (Auc.of(each.placements, each.sample).cautious() for each in (a, b))
    return int(first.low > second.high) - int(second.low > first.high)


def _side(gap: Comparison, chance: float = 0.05) -> int:
    return int(np.sign(gap.difference)) if gap.p_value < chance else 0


def _leads_in_both(first: Comparison, second: Comparison) -> int:
    """It trails in neither, and leads in one by more than luck explains in two tries."""
    if first.difference * second.difference < 0:
        return 0
    return _side(first, 0.025) or _side(second, 0.025)


def _fewer_errors(gaps: dict[str, Comparison]) -> int:
    if "recall" not in gaps or gaps["recall"].difference * gaps["specificity"].difference < 0:
        return 0
    return int(np.sign(gaps["recall"].difference + gaps["specificity"].difference))


def _informed(a: Candidate, b: Candidate, gaps: dict[str, Comparison]) -> Comparison:
    """The gap in what sets a model apart from guessing: the AUC, which for labels is mean recall.

    Beside labels, a ranking gets only half of its lead over guessing, as some threshold surely has.
    """
    if "macro_recall" in gaps:
        return gaps["macro_recall"]
    if not (a.is_chosen or b.is_chosen):
        return gaps["auc"]
    first, second = (_as_placements(m) if m.is_chosen else m.placements / 2 + 0.25 for m in (a, b))
    found = auc_difference(first - second, a.sample)
    return found._replace(p_value=0) if math.isnan(found.p_value) else found  # one is perfect


def _as_placements(model: Candidate) -> Numbers:
    recalls = model.sample.by_class(model.is_right) / model.sample.sizes
    return np.asarray((model.is_right + recalls[1 - model.sample.truth]) / 2)


def _among(label: int, lead: Numbers, sample: Sample) -> Comparison:
    rows = np.flatnonzero(sample.truth == label)
    return bounded_mean(lead[rows], [-1, 1], sample.subset(rows))


def _matched(rule: Candidate, model: Candidate) -> Comparison:
    """The rule's recall minus the model's, where that raises as many false alarms.

    The threshold is matched on these cases, so its luck counts too: the interval of the gap in
    false alarms is read off the model's ROC curve, and added as Zou and Donner add margins.
    """
    assert rule.judged is not None
    sample, ranking = rule.sample, model.ranking
    fp, tp = (each[::-1] for each in ranking.alarms())
    false = float(sample.by_class(rule.judged)[0])

    def recall_at(false_alarms: float) -> float:
        return float(np.interp(false_alarms, fp, tp) / tp[-1])

    # The level at which the false alarms run out raises the alarm on only a share of its cases.
    steps = np.diff(fp)
    shares = np.where(steps > 0, (false - fp[:-1]) / np.where(steps > 0, steps, 1), false >= fp[1:])
    shares = shares.clip(0, 1)[::-1]
    lead = rule.judged - ranking.by_case(sample.target, shares, shares)
    difference, low, high, _ = _among(1, lead, sample)
    _, fewest, most, _ = _among(0, lead, sample)
    more, less = (recall_at(false + each * fp[-1]) - recall_at(false) for each in (most, fewest))
    below, above = math.hypot(difference - low, more), math.hypot(high - difference, less)
    z = critical_value() * difference / (below if difference > 0 else above)
    ends = max(difference - below, -1), min(difference + above, 1)
    return Comparison(difference, *ends, INDEPENDENT.p_value(z))


def _reversed(gap: Comparison) -> Comparison:
    return Comparison(-gap.difference, -gap.high, -gap.low, gap.p_value)


def _mcnemar(lead: Numbers) -> float:
    """The exact test."""
    from scipy.special import bdtr

    wins, losses = int((lead > 0).sum()), int((lead < 0).sum())
    return min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5))) if lead.any() else 1.0


def advantage(gaps: dict[str, Comparison], basis: Basis) -> float:
    """Above 0 if a does better than b by that basis, luck or no."""
    if basis == "cost":
        return -gaps["cost"].difference
    if basis in gaps:
        return gaps[basis].difference
    names = [name for name in ("recall", "specificity", "macro_recall") if name in gaps] or gaps
    return sum(gaps[name].difference for name in names)
