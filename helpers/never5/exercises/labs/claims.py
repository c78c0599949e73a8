"""Set the final project's claim beside what the predictions really cost."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from never5.exercises.labs.bootstrap import Costs, Z, case_costs, standard_error

MISS_COST = 6
_PAST_FLIGHTS = 10_000
_FEWEST_TEST_FLIGHTS = 500
# Standard errors. One honest 95% interval in twenty misses, and its author should not fail for it.
_BAD_LUCK = 3


@dataclass(frozen=True)
class Outcome:
    truth: NDArray[np.bool_]
    alarms: NDArray[np.bool_]
    low: float
    high: float

    def costs(self, alarms: NDArray[np.bool_] | bool) -> Costs:
        return case_costs(self.truth, alarms, MISS_COST)

    @property
    def cost(self) -> float:
        return float(self.costs(self.alarms).mean())

    @property
    def baseline(self) -> Costs:
        return min(self.costs(False), self.costs(True), key=np.mean)

    @property
    def beats_the_baseline(self) -> bool:
        saving = self.baseline - self.costs(self.alarms)
        return bool(saving.mean() > Z * standard_error(saving))

    @property
    def surprise(self) -> float:
        """Standard errors from the claim's middle to the cost. Both rest on samples of flights."""
        claimed_error = (self.high - self.low) / 2 / Z
        error = np.hypot(claimed_error, standard_error(self.costs(self.alarms)))
        return float((self.cost - (self.low + self.high) / 2) / error)

    @property
    def flights_implied(self) -> float:
        """How many test flights would give an interval this wide."""
        margin = (self.high - self.low) / 2
        return float((Z * self.costs(self.alarms).std() / margin) ** 2) if margin else np.inf

    def figures(self) -> str:
        late, found = self.truth.sum(), (self.truth & self.alarms).sum()
        margin = Z * standard_error(self.costs(self.alarms))
        return (
            f"You claimed: {self.low:.3f} to {self.high:.3f} a flight.\n"
            f"The truth: {self.cost:.3f} a flight (give or take {margin:.3f}), on "
            f"{len(self.truth):,} new flights.\n"
            f"With no model: {self.baseline.mean():.3f} a flight.\n"
            f"You found {found:,} of the {late:,} late flights, with "
            f"{self.alarms.sum() - found:,} false alarms."
        )

    def faults(self) -> list[str]:
        return [fault for fault in (self._of_the_claim(), self._of_the_predictions()) if fault]

    def praise(self) -> str:
        if self.low <= self.cost <= self.high:
            held = "Your claim held."
        elif abs(self.surprise) <= Z:
            held = "The cost is just outside your interval, by less than the new flights' own luck."
        else:
            one_in = 1 / math.erfc(abs(self.surprise) / math.sqrt(2))
            held = (
                f"Your interval missed. An honest one misses by this much about once in "
                f"{round(one_in, -1):.0f} tries, so it passes, but make sure that your test rows "
                "chose nothing."
            )
        cheaper = "Your predictions are clearly cheaper than having no model."
        if self._is_timid:
            cheaper += " But they flag very few flights, and a lower threshold would save more."
        return f"{held} {cheaper}"

    @property
    def _is_timid(self) -> bool:
        return bool(self.alarms.mean() < self.truth.mean() / 3)

    def _of_the_claim(self) -> str | None:
        if self.surprise > _BAD_LUCK and self.cost > self.high + 0.05:
            leak = (
                "a leaking column. A model that leans on one does well on past flights, and is "
                "lost without it. Which column is not known two hours before take-off?"
            )
            seen = "scoring on training rows, or a model or threshold tuned on the test set."
            first, second = (seen, leak) if self.beats_the_baseline else (leak, seen)
            slip = "Did the new flights get the same threshold as your test flights?"
            if self.low <= self.baseline.mean() - self.cost <= self.high:
                slip = "Is your interval on the saving? It fits that, and the desk wants the cost."
            return (
                f"Your claim was too good to be true. {slip} If that is not it, look first for "
                f"{first} Then look for {second}"
            )
        if self.flights_implied > 1.5 * _PAST_FLIGHTS:
            return (
                f"Your interval is too narrow: all {_PAST_FLIGHTS:,} past flights could not make "
                "you that sure. Resample your test flights, and keep the middle 95% of the means."
            )
        if self.flights_implied < _FEWEST_TEST_FLIGHTS / 1.5:
            return (
                f"Your interval is too wide to be of use: a test on {_FEWEST_TEST_FLIGHTS} flights "
                "would give a narrower one. Hold out more, and give an interval on the mean cost."
            )
        if abs(self.surprise) > _BAD_LUCK:
            return (
                "Your claim missed by more than luck explains. Did your test rows choose anything? "
                f"And does your cost count a miss as {MISS_COST} and a false alarm as 1?"
            )
        return None

    def _of_the_predictions(self) -> str | None:
        if self.beats_the_baseline:
            return None
        lead = "Your predictions are not clearly cheaper than having no model."
        if self.alarms[self.truth].mean() < self.alarms[~self.truth].mean() - 0.02:
            return (
                f"{lead} They flag late flights less often than the others, so they are for the "
                "wrong positive class, or from the wrong `predict_proba` column."
            )
        if self._is_timid:
            return (
                f"{lead} They flag only {self.alarms.mean():.1%} of flights. Do the costs set "
                "your threshold?"
            )
        if self.alarms.mean() > 0.9:
            return (
                f"{lead} They flag {self.alarms.mean():.1%} of flights. Look for the wrong "
                "`predict_proba` column, or a threshold that is far too low."
            )
        return (
            f"{lead} Are they in the order of new_flights.csv, and do the costs set your threshold?"
        )
