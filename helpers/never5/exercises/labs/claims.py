"""Set the final project's claim beside what the predictions really cost."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from never5.exercises.checking.values import as_numbers
from never5.exercises.labs.bootstrap import Costs, Z, case_costs, standard_error
from never5.exercises.labs.step import Mistake

MISS_COST = 6
# The cost of a flight that gets three fifths of the worked solution's saving.
HIGHEST_COST = 0.52
WIDEST = 0.18
_NARROWEST = 0.04  # all 10,000 past flights give about 0.05
# Standard errors. One honest 95% interval in twenty misses, and its author should not fail for it.
_BAD_LUCK = 3
_HALF_THE_PAST = 5000
_NO_HONEST_CLAIM = 0.33  # what is known two hours ahead does not get the cost this low

_LEAK = (
    "Look for a leaking column. `pushback` is not known two hours before take-off, so a model "
    "that leans on it does well on past flights, and is lost on new ones."
)
_ROWS_SEEN = "Look for scoring on training rows, or a model or threshold tuned on the test set."


def check_claim(low: float, high: float, test_costs: Any) -> None:
    """All that can be said of a claim while the labels are sealed."""
    if high > MISS_COST or high < 0:
        raise Mistake(f"`claim` is the mean cost of one flight, so it lies from 0 to {MISS_COST}.")
    if test_costs is not None:
        _check_grounds(low, high, as_numbers(test_costs))
    elif high - low < _NARROWEST:
        raise Mistake("Your interval is too narrow: no test on these flights is that sure.")
    if high - low > WIDEST + 1e-9:
        raise Mistake(
            f"Your interval is too wide for the desk's budget, which needs {WIDEST} or less from "
            "end to end. Hold out 2,000 flights or more."
        )


def _check_grounds(low: float, high: float, costs: Costs | None) -> None:
    if costs is None or costs.ndim != 1 or not np.isin(costs, [0, 1, MISS_COST]).all():
        raise Mistake(
            f"`test_costs` should have what each of your test flights cost: {MISS_COST} for a "
            "miss, 1 for a false alarm, and otherwise 0."
        )
    if len(costs) > _HALF_THE_PAST:
        raise Mistake(
            f"`test_costs` has {len(costs):,} flights. It should have only those that you held "
            "out, and at most half of the past flights. Is this scoring on training rows?"
        )
    if not (costs == 1).any() or (costs == MISS_COST).mean() > 0.15:
        raise Mistake(
            "`test_costs` has no false alarms, or more misses than there are late flights. A false "
            f"alarm costs 1, and a miss {MISS_COST}. And do the costs set your threshold?"
        )
    error = standard_error(costs)
    rounding = 0.005 if (round(low, 2), round(high, 2)) == (low, high) else 0
    if not abs((low + high) / 2 - costs.mean()) <= 0.5 * error + rounding:
        raise Mistake(
            f"Your claim is not around the mean of `test_costs`, {costs.mean():.3f}. Is it a "
            "guess, or an interval on the saving? Or did you give `np.percentile` shares?"
        )
    if not 0.9 * Z * error - rounding <= (high - low) / 2 <= 1.25 * Z * error + rounding:
        too = "narrow" if high - low < 2 * Z * error else "wide"
        raise Mistake(
            f"Your interval is too {too} for {len(costs):,} test flights. Resample them, and keep "
            "the middle 95% of the means."
        )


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
    def surprise(self) -> float:
        """Standard errors from the claim's middle to the cost. Both rest on samples of flights."""
        claimed_error = (self.high - self.low) / 2 / Z
        error = np.hypot(claimed_error, standard_error(self.costs(self.alarms)))
        return float((self.cost - (self.low + self.high) / 2) / error)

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

    def fault(self) -> str | None:
        """What failed, and its likeliest cause."""
        is_dear = self.cost > HIGHEST_COST
        if self.surprise > _BAD_LUCK and (self.low + self.high) / 2 < _NO_HONEST_CLAIM:
            # Scoring on its own rows leaves a model as good as it was, and a leak does not.
            is_seen = self.cost < 0.47 or self.high < 0.08
            first, second = (_ROWS_SEEN, _LEAK) if is_seen else (_LEAK, _ROWS_SEEN)
            return f"Your claim was too good to be true. {first}\nIf that is not it: {second}"
        if is_dear:
            lead = f"Your predictions cost more than the {HIGHEST_COST} that the desk will pay."
            return f"{lead} {self._why_so_dear()}"
        if self.surprise > _BAD_LUCK:
            return f"Your predictions are cheap enough, but your claim was too good. {_ROWS_SEEN}"
        if self.surprise < -_BAD_LUCK:
            return (
                "Your predictions are cheap enough, but your claim was too gloomy, by more than "
                "luck explains. Did the new flights get the model and threshold that you tested?"
            )
        return None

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
        return (
            f"{held} Your predictions cost no more than the {HIGHEST_COST} that the desk will pay."
        )

    def _why_so_dear(self) -> str:
        flagged = f"They flag {self.alarms.mean():.1%} of flights"
        is_too_good = self.surprise > _BAD_LUCK
        lift = self.alarms[self.truth].mean() - self.alarms[~self.truth].mean()
        if lift < -0.02 or self.alarms.mean() > 0.9:
            return (
                f"{flagged}, and late ones no more often than others. Look for the wrong "
                "`predict_proba` column, or a threshold that is far too low."
            )
        if self.alarms.mean() < self.truth.mean() or self.alarms.mean() > 0.5:
            same = " Did they get the same threshold as your test flights?" if is_too_good else ""
            return f"{flagged}.{same} Do the costs set your threshold? `predict` cuts at 0.5."
        if lift < 0.02:
            return "They tell nothing of lateness. Are they in the order of new_flights.csv?"
        if is_too_good:
            return f"And your claim was too good. {_ROWS_SEEN}"
        return "Choose the threshold by its cost on validation folds, and try a stronger model."
