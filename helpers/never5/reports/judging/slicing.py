"""The measures, costs and requirements in each site, sex or month."""

import calendar
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from never5.core.measures import Numbers
from never5.core.text import flag, quoted
from never5.reading.cases import Keys
from never5.reports.judging.aims import Aim
from never5.reports.judging.candidates import Candidate, Cells
from never5.reports.judging.costs import Costed, Plan, costed
from never5.reports.judging.measuring import UNDEFINED, Measures
from never5.reports.judging.requirements import Checked, checks_of
from never5.uncertainty.areas import Auc
from never5.uncertainty.intervals import Interval
from never5.uncertainty.outliers import outlying_slices
from never5.uncertainty.shares import Share, rows_by, share_of

MOST_SLICES = 200
BLIND = 0.5  # a 95% interval wider than this could hide nearly any gap

_NUMBER = re.compile(r"((?:(?<![\w.])-)?\d+(?:\.\d+)?)")
_CALENDARS: list[Iterable[str]] = [
    calendar.month_name,
    calendar.month_abbr,
    calendar.day_name,
    calendar.day_abbr,
]


@dataclass(frozen=True)
class Slice:
    """`tested` are the measures that are set against the other slices', the main one first."""

    label: str
    sizes: list[float]
    cells: Cells | None
    measures: Measures
    tested: dict[str, Share | Auc | None]
    costs: Costed | None
    requirements: Checked | None
    stands_out: dict[str, str] = field(default_factory=dict)

    @property
    def main(self) -> tuple[str, Interval]:
        name = next(iter(self.tested))
        return name, self.measures[name]

    @property
    def is_blind(self) -> bool:
        _, (_, low, high) = self.main
        return not high - low <= BLIND


def rows_of(keys: Keys) -> dict[str, Numbers]:
    """Each slice's rows, in the order that a reader expects."""
    if len(keys.labels) > MOST_SLICES:
        raise ValueError(
            f"{quoted(keys.name)} has {len(keys.labels):,} different values, and the limit for "
            f"{flag('by')} is {MOST_SLICES}. Put numbers or dates in bands first. For rows that "
            f"belong together, use {flag('group')}."
        )
    missing, *filled = rows_by(keys.codes + 1, len(keys.labels) + 1)
    found = dict(zip(keys.labels, filled, strict=True))
    found = {label: found[label] for label in _in_reading_order(keys.labels)}
    found["(missing)"] = np.append(found.get("(missing)", missing[:0]), missing)
    return {label: rows for label, rows in found.items() if len(rows)}


def _in_reading_order(names: list[str]) -> list[str]:
    """May comes before June, and (5, 18] before (18, 100]."""
    for words in _CALENDARS:
        known = [word.casefold() for word in words]
        if all(name.casefold() in known for name in names):
            return sorted(names, key=lambda name: known.index(name.casefold()))

    def parts(name: str) -> tuple[list[str | float], str]:
        pieces = enumerate(_NUMBER.split(name.casefold()))
        return [float(each) if at % 2 else each for at, each in pieces], name

    return sorted(names, key=parts)


def measured(label: str, model: Candidate, aim: Aim, over: Plan | None) -> Slice:
    """`model` has only the slice's rows.

    Precision is not tested, nor accuracy for two classes: they differ wherever prevalence does.
    """
    sample, sizes = model.sample, model.sample.sizes.tolist()
    if sample.classes > 2:
        right = share_of(model.is_right, sample)
        return Slice(
            label, sizes, None, {"accuracy": right.interval}, {"accuracy": right}, None, None
        )
    measures, cells, costs, required = {}, None, None, None
    tested: dict[str, Share | Auc | None] = {}
    if model.answers is not None:
        names, cells = ["accuracy", "recall", "specificity", "precision"], Cells.of(model.tally)
        measures = {name: model.tally.share(name).interval for name in names}
    if model.judged is not None:
        tested = {name: model.tally.share(name) for name in ("recall", "specificity")}
        costs = costed(model, aim.prices, over) if aim.prices else None
        required = _checked(model, aim)
    if model.scores is not None:
        tested["auc"] = auc = Auc.of(model.placements, sample) if all(sizes) else None
        measures["auc"] = auc.cautious() if auc else UNDEFINED
    return Slice(label, sizes, cells, measures, tested, costs, required)


def _checked(model: Candidate, aim: Aim) -> Checked | None:
    """A limit on alarms is for all the cases together."""
    limits = {measure: limit for measure, limit in aim.limits.items() if measure != "alarms"}
    checks = checks_of(model.judged_tally, limits)
    if model.source == "found":
        checks = [c._replace(verdict="reachable") if c.verdict == "met" else c for c in checks]
    return Checked(checks) if checks else None


def mark_outliers(slices: list[Slice]) -> int:
    """Fill in one model's `stands_out`, and return how many comparisons that took."""
    families = {m: [each for each in slices if _size(each.tested[m])] for m in slices[0].tested}
    families = {measure: members for measure, members in families.items() if len(members) > 1}
    looks = sum(len(members) if len(members) > 2 else 1 for members in families.values())
    for measure, members in families.items():
        level, tests = 1 - 0.05 / looks, [each.tested[measure] for each in members]  # Bonferroni's
        intervals = [
            each.cautious(level) if isinstance(each, Auc) else each.exact_interval(level)
            for each in filter(None, tests)
        ]
        for place, side in outlying_slices(intervals, list(map(_size, tests))).items():
            members[place].stands_out[measure] = "higher" if side > 0 else "lower"
    return looks


def _size(test: Share | Auc | None) -> float:
    """How many independent cases it is worth, or 0 if it has no interval."""
    if isinstance(test, Share):
        return float(test.rows()[1] * test.design.effective_fraction())
    if test is None or np.isnan(test.standard_error):
        return 0
    return min(test.positives, test.negatives) * test.design.effective_fraction()


def worst(slices: list[Slice]) -> tuple[Slice, str] | None:
    """With the measure that shows it: one that fails a requirement, a starred one, or the main."""
    faults = []
    for each in slices:
        checks = each.requirements.checks if each.requirements else []
        failed = [check.measure for check in checks if check.verdict == "not met"]
        starred = [measure for measure, side in each.stands_out.items() if side == "lower"]
        for gravity, measures in enumerate([failed, starred, [each.main[0]]]):
            faults += [(gravity, each.measures[m].estimate, each, m) for m in measures]
    known = [fault for fault in faults if not np.isnan(fault[1])]
    return min(known, key=lambda fault: fault[:2])[2:] if len(slices) > 1 and known else None
