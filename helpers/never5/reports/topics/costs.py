"""What a model's errors cost, and what they might have."""

from collections.abc import Iterator
from typing import NamedTuple

from never5.core.ranking import Ranking
from never5.core.text import printable, quoted
from never5.reports.blocks import Block, Bullets, Table, amount, counted, exact, rough, span
from never5.reports.request import Prices
from never5.reports.thresholds import costs_along
from never5.reports.trial import Judged, Topic, Trial
from never5.uncertainty.means import multinomial_mean

# Errors come whole. With only a few, the interval needs this share of one more at each end.
_SLACK = 0.1
_PLANS = {"always yes": "raising the alarm on every case", "always no": "raising no alarm"}


class Saving(NamedTuple):
    over: str
    amount: float
    interval: tuple[float, float]


class Cheapest(NamedTuple):
    """The threshold is None where it is cheapest to raise no alarm at all."""

    threshold: float | None
    cost: float
    fn: int
    fp: int
    chosen_on_this_data: bool = True


class Implied(NamedTuple):
    threshold: float | None
    tn: int
    fp: int
    fn: int
    tp: int
    cost: float
    saving: Saving


class Costed(NamedTuple):
    cost: float
    saving: Saving
    cheapest: Cheapest | None
    at_implied: Implied | None


def cost_of(model: Judged, prices: Prices) -> float:
    _, fp, fn, _ = model.cells
    return float(prices.of(fn, fp))


def costs_of(trial: Trial) -> dict[Judged, float]:
    """Of each model, and of each at its implied threshold. Empty without prices."""
    judged = [*trial.models, *(each.implied for each in trial.models if each.implied)]
    return {each: cost_of(each, trial.prices) for each in judged if trial.prices}


def at_its_cheaper(model: Judged, costs: dict[Judged, float]) -> Judged:
    """Of its own threshold and the implied one."""
    return min(model, model.implied or model, key=costs.__getitem__)


def _saving(trial: Trial, model: Judged, prices: Prices) -> Saving:
    """Over the cheaper of never and always raising the alarm."""
    never, always = prices.of(trial.sizes[1], 0), prices.of(0, trial.sizes[0])
    miss, alarm = prices
    over, by_cell = "always no", [0, -alarm, 0, miss]
    if always < never:
        over, by_cell = "always yes", [alarm, 0, -miss, 0]
    cells = 2 * trial.data.truth + model.predicted
    _, low, high, _ = multinomial_mean(cells, by_cell, trial.groups, of_two_classes=True)
    saved = min(never, always) - cost_of(model, prices)
    slack = _SLACK * (miss + alarm)
    return Saving(over, saved, (low * trial.n - slack, high * trial.n + slack))


def _costed(trial: Trial, model: Judged, prices: Prices) -> Costed:
    implied = None
    if other := model.implied:
        tn, fp, fn, tp = other.cells
        saving = _saving(trial, other, prices)
        implied = Implied(other.threshold, tn, fp, fn, tp, cost_of(other, prices), saving)
    cheapest = _cheapest(model.ranking, prices) if model.ranking else None
    return Costed(cost_of(model, prices), _saving(trial, model, prices), cheapest, implied)


def _cheapest(ranking: Ranking, prices: Prices) -> Cheapest:
    best = int(costs_along(ranking, prices).argmin())
    fn, fp = int(ranking.positives_below[best]), int(ranking.alarms()[0][best])
    threshold = ranking.threshold_at(best) if best < len(ranking.levels) else None
    return Cheapest(threshold, prices.of(fn, fp), fn, fp)


def _in_words(saving: Saving) -> str:
    low, high = saving.interval
    if saving.amount == 0:
        return "no saving"
    said = f"a {'saving' if saving.amount > 0 else 'loss'} of {amount(abs(saving.amount))}"
    if low <= 0 <= high:
        ends = f"from a loss of {rough(-low)} to a saving of {rough(high)}"
        return f"{said}, which could be luck ({ends})"
    return f"{said} ({span((low, high) if low > 0 else (-high, -low), rough)})"


class Costs(Topic):
    title, lessons = "Costs", ("10", "19")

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

    def verdict_on(self, model: Judged) -> Iterator[str]:
        if not self.found:
            return
        cost, saving, _, implied = self.found[model]
        plan = _PLANS[saving.over]
        yield (
            f"Its errors cost {amount(cost)}, against {amount(cost + saving.amount)} for {plan}: "
            f"{_in_words(saving)}."
        )
        if implied and implied.threshold != model.threshold:
            yield (
                f"At {implied.threshold:.3g}, the threshold that the costs imply, it finds "
                f"{implied.tp:,} with {counted(implied.fp, 'false alarm')}, and costs "
                f"{amount(implied.cost)}: {_in_words(implied.saving)}."
            )

    def warnings_of(self, model: Judged) -> Iterator[str]:
        if not (prices := self.trial.prices):
            return
        cost, saving, _, implied = self.found[model]
        fails = saving.amount <= 0
        # Nobody chose a default. Only a clear loss, at the implied threshold too, counts.
        if model.source == "default":
            savings, dearest = [saving, implied.saving] if implied else [], max(prices)
            losses = [each.interval[1] < 0 and each.amount < -dearest for each in savings]
            fails = bool(losses) and all(losses)
        if fails:
            yield (
                f"It is no better than the baseline: its errors cost {amount(cost)}, against "
                f"{amount(cost + saving.amount)} for {_PLANS[saving.over]}."
            )

    def blocks(self) -> Iterator[Block]:
        if not (prices := self.trial.prices):
            return
        implies = ""
        if any(each.at_implied for each in self.found.values()):
            implies = (
                f" For calibrated probabilities, that implies a threshold of {amount(prices.alarm)}"
                f" / {amount(prices.alarm + prices.miss)}, whatever these cases hold."
            )
        yield (
            f"A miss costs {amount(prices.miss)}, and a false alarm {amount(prices.alarm)}."
            + implies
        )
        negatives, positives = self.trial.sizes
        rows, savings = [("always no", "", positives, 0), ("always yes", "", 0, negatives)], []
        for model, (_, saving, best, implied) in self.found.items():
            name, (_, fp, fn, _) = printable(model.name), model.cells
            cut = "" if model.threshold is None else exact(model.threshold)
            rows.append((name, cut, fn, fp))
            savings.append((model, cut, saving))
            if implied and implied.threshold != model.threshold:
                cut = f"{implied.threshold:.3g}"
                rows.append((f"{name}, implied", cut, implied.fn, implied.fp))
                savings.append((model, cut, implied.saving))
            if best:
                cut = "above all" if best.threshold is None else exact(best.threshold)
                rows.append((f"{name}, cheapest", cut, best.fn, best.fp))
        written = [[*row[:2], *map(amount, [*row[2:], prices.of(*row[2:])])] for row in rows]
        yield Table(["", "threshold", "misses", "false alarms", "cost"], written)
        if gains := [
            f"{quoted(model.name)}{cut and f' at {cut}'} saves {amount(saving.amount)} over "
            f"{saving.over} (95% interval {span(saving.interval, rough)})."
            for model, cut, saving in savings
            if saving.amount > 0
        ]:
            yield Bullets(gains)
        if self.trial.rankings:
            yield (
                "The cheapest threshold was chosen on this same data, so its cost flatters it. "
                "If these are your test cases, do not switch to it or quote it."
            )
