"""What a model's errors cost, and what they might have."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from never5.core.ranking import Ranking
from never5.core.text import printable, quoted
from never5.reports.blocks import Block, Bullets, Ends, Table, amount, exact, rough
from never5.reports.trial import Judged, Prices, Topic, Trial


class Saving(NamedTuple):
    over: str
    amount: float
    interval: Ends


class Cheapest(NamedTuple):
    """The threshold is None where it is cheapest to raise no alarm at all."""

    threshold: float | None
    cost: float
    fn: int
    fp: int
    chosen_on_this_data: bool = True


class Costed(NamedTuple):
    cost: float
    saving: Saving
    cheapest: Cheapest | None


def cost_difference(
    target: NDArray[np.bool_], a: NDArray[Any], b: NDArray[Any], prices: Prices
) -> tuple[float, Ends, float]:
    """The cost of a's alarms minus that of b's, its interval and p, by a paired t-test."""
    from scipy import stats  # slow to import, and a plain report needs none of it

    each = (a.astype(int) - b) * np.where(target, -prices.miss, prices.alarm)
    if not np.ptp(each):  # no spread to go on
        return float(each.sum()), None, math.nan
    test = stats.ttest_1samp(each, 0)
    low, high = (float(end * len(each)) for end in test.confidence_interval())
    return float(each.sum()), (low, high), float(test.pvalue)


def _costed(trial: Trial, model: Judged, prices: Prices) -> Costed:
    """The saving is over the cheaper of never and always raising the alarm."""
    always = prices.of(0, trial.sizes[0]) < prices.of(trial.sizes[1], 0)
    constant = np.full(trial.n, always)
    saved, interval, _ = cost_difference(trial.target, constant, model.predicted, prices)
    _, fp, fn, _ = model.matrix.ravel().tolist()
    return Costed(
        prices.of(fn, fp),
        Saving("always yes" if always else "always no", saved, interval),
        _cheapest(model.ranking, prices) if model.ranking else None,
    )


def _cheapest(ranking: Ranking, prices: Prices) -> Cheapest:
    misses = ranking.positives_below
    false_alarms = ranking.negatives_below[-1] - ranking.negatives_below
    best = int(prices.of(misses, false_alarms).argmin())
    fn, fp = int(misses[best]), int(false_alarms[best])
    threshold = None
    if best < len(ranking.levels):
        below = float(ranking.levels[best - 1]) if best else -math.inf
        threshold = _shortest_between(below, float(ranking.levels[best]))
    return Cheapest(threshold, prices.of(fn, fp), fn, fp)


def _shortest_between(below: float, level: float) -> float:
    """A number that is easy to copy, and raises just the alarms that `level` does."""
    middle = level if math.isinf(below) else below / 2 + level / 2
    rounded = (float(f"{middle:.{digits}g}") for digits in range(1, 18))
    return next((value for value in rounded if below < value <= level), level)


class Costs(Topic):
    title, lessons = "Costs", ("10",)

    def __init__(self, trial: Trial) -> None:
        self.trial, prices = trial, trial.prices
        self.found = {model: _costed(trial, model, prices) for model in trial.models if prices}

    def overall(self) -> dict[str, object]:
        never = always = None
        if prices := self.trial.prices:
            never, always = prices.of(self.trial.sizes[1], 0), prices.of(0, self.trial.sizes[0])
        return {"baselines": {"always_no_cost": never, "always_yes_cost": always}, "costs": prices}

    def of(self, model: Judged) -> dict[str, object]:
        return self.found[model]._asdict() if self.found else dict.fromkeys(Costed._fields)

    def warnings_of(self, model: Judged) -> Iterator[str]:
        if not self.found:
            return
        cost, saving, _ = self.found[model]
        if saving.amount <= 0:
            yield (
                f"It is no better than the baseline: its errors cost {amount(cost)}, and those of "
                f"{saving.over} cost {amount(cost + saving.amount)}."
            )
        elif saving.interval and saving.interval[0] <= 0:
            yield f"It is not clearly cheaper than {saving.over}: the saving could be luck."

    def blocks(self) -> Iterator[Block]:
        if not (prices := self.trial.prices):
            return
        yield f"A miss costs {amount(prices.miss)}, and a false alarm {amount(prices.alarm)}."
        negatives, positives = self.trial.sizes
        rows, savings = [("always no", "", positives, 0), ("always yes", "", 0, negatives)], []
        for model, (_, saving, best) in self.found.items():
            name = printable(model.name)
            cut = "" if model.threshold is None else exact(model.threshold)
            rows.append((name, cut, model.matrix[1, 0], model.matrix[0, 1]))
            if saving.amount > 0 and saving.interval:
                savings.append(
                    f"{quoted(model.name)}{cut and f' at {cut}'} saves {amount(saving.amount)} "
                    f"over {saving.over} (95% interval {' to '.join(map(rough, saving.interval))})."
                )
            if best:
                cut = "above all" if best.threshold is None else exact(best.threshold)
                rows.append((f"{name}, cheapest", cut, best.fn, best.fp))
        written = [[*row[:2], *map(amount, [*row[2:], prices.of(*row[2:])])] for row in rows]
        yield Table(["", "threshold", "misses", "false alarms", "cost"], written)
        if savings:
            yield Bullets(savings)
        if self.trial.rankings:
            yield (
                "The cheapest threshold was chosen on this same data, so its cost flatters it. "
                "Try it on other cases before you quote it."
            )
