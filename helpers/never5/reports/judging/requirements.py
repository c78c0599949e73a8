"""Whether a model keeps to what was asked of it."""

from typing import Literal, NamedTuple

import numpy as np

from never5.core.measures import Numbers
from never5.reports.judging.aims import Aim
from never5.reports.judging.candidates import Candidate
from never5.reports.judging.thresholds import Options, Tuned, best
from never5.uncertainty.intervals import Interval
from never5.uncertainty.shares import Tally

# A threshold that was found here is not in use, so it never gets "met".
Verdict = Literal["not met", "not reachable", "cannot tell", "reachable", "met"]
RANK: dict[Verdict, int] = {
    "not met": -1,
    "not reachable": -1,
    "cannot tell": 0,
    "reachable": 1,
    "met": 1,
}


class Check(NamedTuple):
    measure: str
    limit: float
    found: Interval
    verdict: Verdict


class Checked(NamedTuple):
    """At `threshold` every check would be met. At `bare_threshold` only the estimates would do."""

    checks: list[Check]
    threshold: float | None = None
    bare_threshold: float | None = None

    @property
    def verdict(self) -> Verdict:
        return min((each.verdict for each in self.checks), key=RANK.__getitem__)


def checks_of(tally: Tally, limits: dict[str, float]) -> list[Check]:
    checks = []
    for measure, limit in limits.items():
        share = tally.share(measure)
        found = share.interval
        passes, fails = found.low >= limit, found.high < limit
        if measure == "alarms":  # a count on these cases, so there is nothing to be unsure of
            found = Interval(round(share.part, 6), np.nan, np.nan)
            passes, fails = found.estimate <= limit, found.estimate > limit
        verdict: Verdict = "met" if passes else "not met" if fails else "cannot tell"
        checks.append(Check(measure, limit, found, verdict))
    return checks


def checked(model: Candidate, aim: Aim, tuned: Tuned | None) -> Checked:
    checks = checks_of(model.judged_tally, aim.limits)
    if model.scores is None:
        return Checked(checks)
    options = Options(model)
    if tuned and model.source == "found":
        is_possible = bool(_keeping(options, aim, -1).any())
        checks = [each._replace(verdict=_reach(each, tuned, is_possible)) for each in checks]
    return Checked(checks, _sure_threshold(options, aim), _threshold(options, aim, 0))


def _reach(check: Check, tuned: Tuned, is_possible: bool) -> Verdict:
    """It must hold with a margin where it was found, and hold on the cases that were left out."""
    if check.measure in tuned.out_of_reach:
        return "cannot tell" if is_possible else "not reachable"
    holds = check.verdict == "met" or (
        check.measure != "alarms" and check.found.estimate >= check.limit
    )
    return "reachable" if holds else "cannot tell"


def _keeping(options: Options, aim: Aim, margins: float) -> Numbers:
    """Where every limit is kept with so many 95% margins to spare. With -1, where it may be."""
    kept = options.tp + options.fp <= aim.limits.get("alarms", np.inf)
    for measure in aim.limits.keys() - {"alarms"}:
        like = options.share_near(measure, aim.limits[measure])
        z = margins * like.design.adjusted_critical_value()
        low, _ = options.shares(measure, like, options.fp, options.tp).limits(z)
        kept &= low >= aim.limits[measure] - 1e-12
    return np.asarray(kept)


def _threshold(options: Options, aim: Aim, margins: float) -> float | None:
    kept = _keeping(options, aim, margins)
    return options.threshold(best(kept, options.fp, options.tp, aim)) if kept.any() else None


def _sure_threshold(options: Options, aim: Aim) -> float | None:
    """With groups the margin differs from one threshold to the next, so widen it until it does."""
    for step in range(30):
        if (found := _threshold(options, aim, 1.1**step)) is None:
            break
        if Checked(checks_of(options.model.at(found, "given").tally, aim.limits)).verdict == "met":
            return found
    return None
