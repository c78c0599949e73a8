"""Whether probabilities can be taken at their word."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from never5.core.text import printable, quoted
from never5.reports.blocks import Aside, Block, Picture, Table, percent, share
from never5.reports.trial import Judged, Share, Topic, Trial
from never5.uncertainty import calibration
from never5.uncertainty.calibration import Bin, Recalibration

if TYPE_CHECKING:
    from never5.reports.figures import Panels

# A fault must be both large and clear: on a million cases, any model's is clear.
LARGEST_SHIFT, SLOPES, CLEAR = 0.3, (0.7, 1.4), 0.01
# A probability of exactly 0 or 1 may have been rounded, so it may be wrong this often.
_ROUNDING = 0.01
_CLASSES_FITTED = 3


class Calibrated(NamedTuple):
    """With many classes, this is of the confidence in the predicted class."""

    brier: float
    mean_probability: float
    observed: float
    intercept: float
    slope: float
    bins: list[Bin]


class Calibration(Topic):
    title, lessons = "Calibration", ("12", "19")

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.found: dict[Judged, Calibrated] = {}
        self.faults: dict[Judged, list[str]] = {}
        self.is_crowded = False
        for model in trial.models:
            if model.has_probabilities:
                self._judge(model, trial.target, model.answers)
            elif not trial.is_binary and (confidence := _confidence(model)) is not None:
                self._judge(model, model.is_right, confidence)

    def _judge(self, model: Judged, events: NDArray[np.bool_], said: NDArray[np.float64]) -> None:
        groups = self.trial.groups
        fit = calibration.recalibration(events, said, groups)
        bins = calibration.reliability_bins(events, said, calibration.useful_edges(said), groups)
        brier, means = float(np.mean((said - events) ** 2)), (said.mean(), events.mean())
        found = Calibrated(brier, float(means[0]), float(means[1]), fit.intercept, fit.slope, bins)
        self.found[model] = found
        self.is_crowded |= calibration.are_crowded(said)
        faults = [*self._of_fit(found, fit), *self._of_certainties(events, said)]
        self.faults[model] = faults or list(self._of_classes(model))

    def _of_fit(self, found: Calibrated, fit: Recalibration) -> Iterator[str]:
        if fit.slope_p < CLEAR and fit.slope > 0 and not SLOPES[0] <= fit.slope <= SLOPES[1]:
            fault = "overconfident, too near 0 and 1" if fit.slope < 1 else "too timid"
            yield f"they are {fault} (calibration slope {fit.slope:.2f}, where 1 is right)"
        if _is_shifted(fit, CLEAR):
            happened = "of its answers are right"
            if self.trial.is_binary:
                happened = f"of the cases are {quoted(self.trial.data.classes[1])}"
            yield (
                f"they average {percent(found.mean_probability)}, where {percent(found.observed)} "
                f"{happened}"
            )

    def _of_certainties(
        self, events: NDArray[np.bool_], said: NDArray[np.float64]
    ) -> Iterator[str]:
        for certainty in (0, 1):
            wrong = Share.of(events != certainty, said == certainty, self.trial.groups)
            if wrong.part > 2 and wrong.interval.low > _ROUNDING:
                yield (
                    f"a probability of exactly {certainty} is wrong in {wrong.part:,} of "
                    f"{wrong.whole:,} cases"
                )

    def _of_classes(self, model: Judged) -> Iterator[str]:
        """The confidence can be right on average while one class is given too much."""
        if (chances := model.model.chances) is None or self.trial.is_binary:
            return
        trial, expected = self.trial, chances.sum(axis=0)
        surprise = np.abs(trial.sizes - expected) / np.sqrt(trial.sizes + expected + 1)
        for label in np.argsort(-surprise)[:_CLASSES_FITTED]:
            events = trial.data.truth == label
            fit = calibration.recalibration(events, chances[:, label], trial.groups)
            if _is_shifted(fit, CLEAR / len(expected)):
                yield (
                    f"those of {quoted(trial.data.classes[label])} average "
                    f"{percent(expected[label] / trial.n)}, where it is {percent(events.mean())} "
                    "of the cases"
                )

    def of(self, model: Judged) -> dict[str, object]:
        return {"calibration": self.found.get(model)}

    def warnings_of(self, model: Judged) -> Iterator[str]:
        if faults := self.faults.get(model):
            warning = (
                f"Its probabilities are not calibrated: {', and '.join(faults)}. Do not read them "
                "as chances."
            )
            if model.implied:
                warning += " The threshold that the costs imply relies on them too."
            yield warning

    def blocks(self) -> Iterator[Block]:
        if not self.found:
            return
        rows = [
            [
                printable(model.name),
                share(each.mean_probability),
                share(each.observed),
                "undefined" if math.isnan(each.slope) else f"{each.slope:.2f}",
                share(each.brier),
            ]
            for model, each in self.found.items()
        ]
        head = ["", "mean confidence", "share right"]
        if self.trial.is_binary:
            head, constant = ["", "mean probability", "share positive"], self.trial.prevalence
            brier = share(constant * (1 - constant))
            rows.append(["always the prevalence", share(constant), share(constant), "", brier])
        yield Table([*head, "slope", "Brier score"], rows)
        yield "A slope under 1 means overconfidence. A lower Brier score is better."
        yield Picture(
            self.draw, "What happened against the probability given, and each bin's size."
        )
        aside = (
            "The scores lie from 0 to 1, so they were taken for probabilities. If they are good "
            "ones, the bars (95% intervals) mostly cross the diagonal."
        )
        if self.is_crowded:
            aside += (
                " The axes are stretched near 0 and 1, and a share of exactly that is on the edge."
            )
        yield Aside(aside)

    def draw(self, panels: "Panels") -> None:
        from never5.plots.estimates import draw_bins  # here, since text needs no matplotlib

        diagram, sizes = panels.axes
        shown = {model: each.bins for model, each in self.found.items()}
        limits = (-0.03, 1.03)
        if self.is_crowded:
            limits = _limits_in_odds([each for bins in shown.values() for each in bins])
            shown = {m: [_within(each, *limits) for each in bins] for m, bins in shown.items()}
            panels.spread_ends(limits, diagram.xaxis, diagram.yaxis, sizes.xaxis)
        for model, bins in shown.items():
            style = panels.styles[model]
            panels.keys.append((model.name, draw_bins(diagram, bins, clip_on=False, **style)))
            said, cases = [each.probability for each in bins], [each.cases for each in bins]
            sizes.plot(said, cases, marker="o", ms=5, clip_on=False, **style)
        panels.diagonal("calibrated", limits if self.is_crowded else (0, 1))
        across = {"xlabel": "Probability given", "xlim": limits}
        diagram.set(title="Reliability diagram", ylim=limits, **across)
        if not self.trial.is_binary:
            diagram.set_ylabel("Share that are right")
        sizes.set(title="The cases behind each point", ylabel="Cases", ylim=(0, None), **across)
        sizes.locator_params(axis="y", integer=True)
        sizes.yaxis.set_major_formatter("{x:,.0f}")


def _confidence(model: Judged) -> NDArray[np.float64] | None:
    chances = model.model.chances
    return model.model.confidence if chances is None else chances.max(axis=1).clip(0, 1)


def _is_shifted(fit: Recalibration, clear: float) -> bool:
    """With no event at all the intercept is undefined, and as large as can be."""
    return fit.intercept_p < clear and not abs(fit.intercept) <= LARGEST_SHIFT


def _limits_in_odds(bins: list[Bin]) -> tuple[float, float]:
    """A little beyond every value. A share of exactly 0 or 1 is drawn on the edge."""
    values = [v for each in bins for v in (each.probability, *each.interval) if 0 < v < 1]
    odds = np.clip(np.array(values) / np.subtract(1, values), 1e-6, 1e6)
    low, high = odds.min() / 2, odds.max() * 2
    return float(low / (1 + low)), float(high / (1 + high))


def _within(each: Bin, low: float, high: float) -> Bin:
    said, seen, *ends = np.clip([each.probability, each.observed, *each.interval], low, high)
    return Bin(each.cases, said, seen, (ends[0], ends[1]))
