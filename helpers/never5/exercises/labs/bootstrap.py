"""Judge an interval on a mean saving. A bootstrap is random, so near enough is right."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from never5.exercises.checking.base import is_placeholder
from never5.exercises.labs.step import Mistake, Step, blaming, ends

Costs = NDArray[np.float64]
Z = 1.96


class WriteInterval(Step):
    def is_blank(self, answer: Any) -> bool:
        try:
            with warnings.catch_warnings(action="ignore"):
                made = answer(np.ones(3), np.zeros(3)) if callable(answer) else answer
            return is_placeholder(made)
        except Exception:  # the check will say what went wrong
            return False


def case_costs(truth: NDArray[np.bool_], alarms: NDArray[np.bool_] | bool, miss_cost: int) -> Costs:
    return np.where(truth == alarms, 0.0, np.where(truth, miss_cost, 1))


def standard_error(costs: Costs) -> float:
    return float(costs.std() / np.sqrt(len(costs)))


def judge_function(paired_interval: Any) -> None:
    if not callable(paired_interval):
        raise Mistake("This check needs your function itself: its name, with no brackets after it.")
    rng = np.random.default_rng(0)
    tries = []
    for size in (200, 300, 400, 500, 700, 900):
        # The plans agree on most people, as real ones do. That is what pairing is for.
        theirs = rng.choice([0.0, 1, 5], size, p=[0.5, 0.3, 0.2])
        ours = np.where(rng.random(size) < 0.2, rng.choice([0.0, 1], size), theirs)
        with blaming(f"Your function failed on two arrays of {size} costs"):
            interval = paired_interval(ours.copy(), theirs.copy())
        tries.append((ends("paired_interval(ours, theirs)", interval), ours, theirs))
    check_intervals(tries, leeway=0.08, lean=0.6)


def check_intervals(
    tries: Sequence[tuple[tuple[float, float], Costs, Costs]], leeway: float, lean: float
) -> None:
    """Each try is an interval, our costs and theirs.

    `leeway` is a share of the right width. `lean` is how many standard errors off centre it may
    be: a BCa interval leans on purpose, and more so on few cases.
    """
    low, high = np.array([interval for interval, _, _ in tries]).T
    saving = np.array([(theirs - ours).mean() for _, ours, theirs in tries])
    error = np.array([standard_error(theirs - ours) for _, ours, theirs in tries])
    apart = np.array([np.hypot(standard_error(a), standard_error(b)) for _, a, b in tries])
    people = np.array([len(ours) for _, ours, _ in tries])
    middle, margin = (low + high) / 2, (high - low) / 2

    def is_centred(on: Any, scale: Any = 1) -> bool:
        return bool(np.all(abs(middle / scale - on) < lean * np.maximum(error, margin / scale / Z)))

    width = float(np.mean(margin / (Z * error)))
    if width < 1e-6:
        raise Mistake(
            "Both ends are the same, so every resample was. Draw new rows each time round the "
            "loop, with replacement, from a generator that you made before the loop."
        )
    if np.all(high < saving - error) and width < 0.5:
        raise Mistake(
            "Both ends are low. `np.percentile` takes 2.5 and 97.5, and not 0.025 and 0.975."
        )
    if width > 10 and is_centred(saving, people):
        raise Mistake("That is the total saving. Take the mean, to give it for one person.")
    if not is_centred(saving):
        raise Mistake(
            "The sign is turned. A saving is their cost minus ours."
            if is_centred(-saving)
            else "The interval is not around the mean saving, which is their cost minus ours."
        )
    if abs(width - 1) <= leeway:
        return
    if abs(np.mean(margin / (Z * apart)) - 1) < 0.1:
        raise Mistake(
            "That is not paired: each plan got a resample of its own, which makes the interval "
            f"{width:.1f} times too wide. Draw the rows once, and use them for both."
        )
    raise Mistake(
        f"The interval is {width:.0%} as wide as it should be. Draw as many rows as there are "
        "people, at least 1,000 times, and cut 2.5% off each end."
    )
