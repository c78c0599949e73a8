"""Whether each model meets what was asked of it."""

import functools
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from never5.core.ranking import Ranking
from never5.core.text import flag, printable, quoted
from never5.reports import thresholds
from never5.reports.blocks import (
    Block,
    Bullets,
    Ends,
    Table,
    amount,
    counted,
    ends,
    exact,
    with_span,
)
from never5.reports.thresholds import Places
from never5.reports.trial import Judged, Topic, Trial
from never5.uncertainty.design import critical_value

Verdict = Literal["not met", "cannot tell", "met"]
_WORST_FIRST: tuple[Verdict, ...] = ("not met", "cannot tell", "met")


class Check(NamedTuple):
    measure: str
    limit: float
    value: float
    interval: Ends
    verdict: Verdict


class Checked(NamedTuple):
    """At `threshold` every check would be met. At `bare_threshold` only the estimates would do."""

    verdict: Verdict
    checks: list[Check]
    threshold: float | None
    bare_threshold: float | None
    chosen_on_this_data: bool = True


def _check(trial: Trial, alarms: Places, measure: str, limit: float) -> Check:
    if measure == "alarms":  # a count on these cases, so there is nothing to be unsure of
        count = int(np.count_nonzero(alarms))
        return Check(measure, limit, count, None, "met" if count <= limit else "not met")
    found = thresholds.share_at(measure, alarms, trial.target, trial.groups).interval
    verdict: Verdict = "met" if found.low >= limit else "cannot tell"
    return Check(
        measure, limit, found.estimate, ends(found), "not met" if found.high < limit else verdict
    )


def _checks(trial: Trial, alarms: Places) -> list[Check]:
    return [_check(trial, alarms, *each) for each in trial.limits.given.items()]


def _threshold(trial: Trial, ranking: Ranking, z: float) -> float | None:
    limits = trial.limits.given
    each = (thresholds.meeting(ranking, measure, limit, z) for measure, limit in limits.items())
    places = functools.reduce(np.logical_and, each)
    if not places.any():
        return None
    return ranking.threshold_at(thresholds.best(places, ranking, limits, trial.prices))


def _sure_threshold(trial: Trial, model: Judged, ranking: Ranking) -> float | None:
    """With groups the margin differs from one threshold to the next, so widen it until it does."""
    z = critical_value()
    while (found := _threshold(trial, ranking, z)) is not None:
        if all(each.verdict == "met" for each in _checks(trial, model.answers >= found)):
            break
        z *= 1.1
    return found


def _checked(trial: Trial, model: Judged) -> Checked:
    checks, ranking = _checks(trial, model.predicted == 1), model.ranking
    verdict = min((each.verdict for each in checks), key=_WORST_FIRST.index)
    if not ranking:
        return Checked(verdict, checks, None, None)
    sure, bare = _sure_threshold(trial, model, ranking), _threshold(trial, ranking, 0)
    return Checked(verdict, checks, sure, bare)


def _asked(check: Check) -> str:
    if check.measure == "alarms":
        return f"at most {amount(check.limit)} alarms"
    return f"{check.measure} at least {exact(check.limit)}"


class Requirements(Topic):
    title, lessons = "Requirements", ("10", "11", "18")

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.found = {each: _checked(trial, each) for each in trial.models if trial.limits.given}

    def overall(self) -> dict[str, object]:
        return {"requirements": self.trial.limits if self.found else None}

    def of(self, model: Judged) -> dict[str, object]:
        return {"requirements": self.found.get(model)}

    def front_runners(self) -> list[Judged]:
        """The models with the best verdict, or all of them if nothing is required."""
        places = {model: _WORST_FIRST.index(each.verdict) for model, each in self.found.items()}
        best = max(places.values(), default=0)
        return [model for model in self.trial.models if places.get(model, 0) == best]

    def verdict_on(self, model: Judged) -> Iterator[str]:
        for check in self.found[model].checks if self.found else ():
            where = " at that threshold" if model.implied else ""
            yield f"{_asked(check).capitalize()}: {check.verdict}{where}."

    def blocks(self) -> Iterator[Block]:
        if not self.found:
            return
        rows = [
            [
                f"{_asked(check)}, {printable(model.name)}"
                if len(self.found) > 1
                else _asked(check),
                amount(check.value) if check.measure == "alarms" else with_span(*check[2:4]),
                check.verdict,
            ]
            for model, found in self.found.items()
            for check in found.checks
        ]
        yield Table(["asked for", "found (95%)", "verdict"], rows)
        if set(self.trial.limits.given) != {"alarms"}:
            yield "Met: the whole interval reaches the limit. Not met: none of it does."
        unmet = [m for m in self.trial.rankings if self.found[m].verdict != "met"]
        if unmet:
            yield Bullets(list(map(self._remedy, unmet)))
        if any(self.found[model].bare_threshold is not None for model in unmet):
            note = "A threshold shown here was chosen on this same data, which cannot then test it."
            if not any(model.source == "tuned" for model in unmet):
                note += f" Choose yours on other cases, with {flag('tune_on')}."
            yield note

    def _remedy(self, model: Judged) -> str:
        _, checks, sure, bare, _ = self.found[model]
        name, what = quoted(model.name), "it" if len(checks) == 1 else "them all"
        if bare is None:
            return f"No threshold of {name} meets {what} on these cases."

        def priced(threshold: float) -> str:
            alarms = model.answers >= threshold
            found, raised = int(alarms[self.trial.target].sum()), int(alarms.sum())
            if raised == self.trial.n:
                return f"{exact(threshold)}, but only by raising the alarm on every case"
            return f"{exact(threshold)}, finding {found:,} with {counted(raised, 'alarm')}"

        if sure is None:
            return (
                f"{name} would just reach {what} at a threshold of {priced(bare)}. No threshold "
                "leaves enough to spare for these cases to show it."
            )
        remedy = f"{name} would meet {what} at a threshold of {priced(sure)}."
        if bare != sure:
            remedy += f" At {exact(bare)} it would just get there, with no margin for luck."
        return remedy
